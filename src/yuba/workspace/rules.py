"""Finds the files in which a project tells agents how to work in it."""

import contextlib
import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from msgspec import Struct

from yuba.core.text import BOM, decode, readable
from yuba.workspace import files
from yuba.workspace.paths import Workspace

NAMES = ("agents.md", "claude.md", "yuba.md")
"""In any letter case. A later one has the last word, as does one in a deeper folder."""
MAX_BYTES = 64 * 1024
NOT_TEXT = "This file holds binary data, so no rules could be read from it. The user has to save it as UTF-8 text."
_NEVER_IN_TEXT = re.compile(r"[\x01-\x08\x0e-\x19]")


class RuleFile(Struct, frozen=True):
    name: str
    text: str
    digest: str
    is_cut: bool


def find_rules(workspace: Workspace, visited: Collection[str] = ()) -> list[RuleFile]:
    """Those of the repository above the workspace, of each root, and on the way to each visited folder."""
    above = _repository_above(workspace.root)
    if workspace.member and not all(map(workspace.member.holds, above)):
        above = []
    inside = {
        folder
        for each in map(Path, visited)
        for folder in (each, *each.parents)
        if any(map(folder.is_relative_to, workspace.roots))
    }
    found: dict[str, RuleFile] = {}
    for folder in dict.fromkeys([*above, *workspace.roots, *sorted(inside)]):
        for path in _candidates(folder):
            # A cloned project could link its rules to a private file, to have that sent to the model.
            try:
                real = workspace.real(path)
            except OSError:
                continue
            is_own = any(map(real.is_relative_to, (*workspace.roots, *above))) and not workspace.is_secret(real)
            if is_own and (rules := _read(real, readable(workspace.name_of(path)))):
                found.setdefault(f"{folder}/{rules.digest}", rules)
    return list(found.values())


def _repository_above(root: Path) -> list[Path]:
    """Outermost first."""
    folders: list[Path] = []
    for folder in (root, *root.parents):
        if folder == Path.home():
            break
        folders.insert(0, folder)
        if os.path.lexists(folder / ".git"):
            return folders[:-1]
    return []


def _candidates(folder: Path) -> Iterator[Path]:
    with contextlib.suppress(OSError):
        names = [name for name in os.listdir(folder) if name.lower() in NAMES]  # noqa: PTH208 - no Path for each name
        yield from (folder / name for name in sorted(names, key=str.lower))


def _read(path: Path, name: str) -> RuleFile | None:
    with contextlib.suppress(OSError):
        if path.is_file():
            with files.opened(path) as file:
                data, is_cut = file.read(MAX_BYTES), bool(file.read(1))
            if text := _text_of(data).strip():
                return RuleFile(name, text, files.digest(text.encode()), is_cut)
    return None


def _text_of(data: bytes) -> str:
    """A stray NUL, or the run of them that a crash leaves, does not make the rest any less the user's rules."""
    if (decoded := decode(data)).is_binary and not decoded.exact.startswith(BOM):
        decoded = decode(data.replace(b"\0", b""))
        if _NEVER_IN_TEXT.search(decoded.exact):
            return NOT_TEXT
    return decoded.plain.replace("\0", "")
