"""Confines commands to their workspace."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Literal

from msgspec import Struct


class SandboxStatus(Struct, frozen=True):
    kind: Literal["bubblewrap", "sandlock", "seatbelt"] | None
    """None if commands run unconfined."""
    cause: Literal["off", "missing", "failed"] | None = None
    """Why there is none."""
    detail: str = ""
    """The cause in full, with the way out."""


class Sandbox:
    def __init__(self, home: Path, wanted: Callable[[], bool], also_read: Callable[[], Collection[str]]) -> None:
        self._home, self._wanted, self._also_read = home, wanted, also_read

    async def status(self) -> SandboxStatus:
        return SandboxStatus(None, "missing")

    async def close(self) -> None:
        pass
