"""Finds the files in which a project tells agents how to work in it."""

import contextlib
import os
from collections.abc import Collection, Iterator
from pathlib import Path

from msgspec import Struct

from yuba.core.text import decode, readable
from yuba.workspace import files
from yuba.workspace.paths import Workspace

NAMES = ("agents.md", "claude.md", "yuba.md")
"""In any letter case. A later one has the last word, as does one in a deeper folder."""
MAX_BYTES = 64 * 1024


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
            if (text := (decoded := decode(data)).plain.strip()) and not decoded.is_binary:
                return RuleFile(name, text, files.digest(text.encode()), is_cut)
    return None
