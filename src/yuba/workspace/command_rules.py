"""Holds a shell command against the owner's rules, without running it."""

from collections.abc import Collection
from pathlib import Path
from typing import Literal

from msgspec import Struct


class Ruling(Struct, frozen=True):
    verdict: Literal["allow", "deny"] | None
    """None leaves it to the mode."""
    reason: str = ""
    """For a denial: what the model is told."""


def rule_on(command: str, folder: Path, allow: Collection[str], deny: Collection[str]) -> Ruling:
    return Ruling(None)
