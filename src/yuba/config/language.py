"""Yuba's own words in the user's language. English is written in the code, and is the key of each translation."""

import functools
import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

Language = Literal["en", "zh", "ja"]


def terminal_language(environ: Mapping[str, str] = os.environ) -> Language:
    """Never Japanese: the terminal has no such words, and its commands' replies must match the rest."""
    chosen = next(filter(None, map(environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return "zh" if chosen.startswith("zh") else "en"


class Words:
    """`words("Mode: {mode}", mode=mode)`. The translations are in a file such as `zh.toml`, in the given folder."""

    def __init__(self, folder: Path, language: Language) -> None:
        self._path = None if language == "en" else folder / f"{language}.toml"

    def __call__(self, english: str, /, **values: object) -> str:
        return (_read(self._path).get(english, english) if self._path else english).format(**values)


@functools.cache
def _read(path: Path) -> dict[str, str]:
    return tomllib.loads(path.read_text("utf-8"))
