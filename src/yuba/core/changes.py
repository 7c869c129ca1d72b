"""What a path was, and what a step made of it."""

import os
import stat
from pathlib import Path
from typing import Literal

from msgspec import Struct


class State(Struct, frozen=True, array_like=True, gc=False):
    kind: Literal["file", "link", "folder", "uncovered"]
    """What is `uncovered` was not copied, so it cannot be brought back."""
    mode: int = 0
    digest: str = ""
    """Of a file's bytes, or of a link's target."""
    size: int = 0
    inode: int = 0
    """Only for a file that has other names too."""


class PathChange(Struct, frozen=True):
    path: Path
    before: State | None
    """None if there was nothing, like `after`."""
    after: State | None

    @property
    def is_covered(self) -> bool:
        return "uncovered" not in (kind_of(self.before), kind_of(self.after))

    @property
    def reversed(self) -> "PathChange":
        return PathChange(self.path, self.after, self.before)


def file_state(status: os.stat_result, digest: str, size: int) -> State:
    return State("file", stat.S_IMODE(status.st_mode), digest, size, status.st_ino if status.st_nlink > 1 else 0)


def uncopied_state(status: os.stat_result) -> State:
    """It stays the same when the file is moved."""
    return State("uncovered", 0, str(hash((status.st_mtime_ns, status.st_ino, status.st_mode))), status.st_size)


def kind_of(state: State | None) -> str | None:
    return state.kind if state else None


def same(one: State | None, other: State | None) -> bool:
    if one is None or other is None:
        return one is other
    return (one.kind, one.mode, one.digest) == (other.kind, other.mode, other.digest)


def by_path(changes: list[PathChange]) -> dict[Path, list[PathChange]]:
    """Each path's changes in order. Those that follow on from each other become one, or none if they cancel out."""
    chains: dict[Path, list[PathChange]] = {}
    for change in changes:
        chain = chains.setdefault(change.path, [])
        if chain and change.is_covered and same(chain[-1].after, change.before):
            change = PathChange(change.path, chain.pop().before, change.after)
        if not (change.is_covered and same(change.before, change.after)):
            chain.append(change)
    return chains


def worth_naming(changes: list[PathChange]) -> list[PathChange]:
    """Leaves out a folder that only came or went with what is in it."""
    parents = {change.path.parent for change in changes}
    return [
        change
        for change in changes
        if change.path not in parents or {kind_of(change.before), kind_of(change.after)} != {"folder", None}
    ]


def uncopied_moves(chains: dict[Path, list[PathChange]]) -> dict[Path, Path]:
    """From where to where each thing went that has no copy: a file, or a left-out folder along with its parent."""
    ends = {path: (chain[0].before, chain[-1].after) for path, chain in chains.items() if chain}
    found: dict[str | Path, tuple[list[Path], list[Path]]] = {}
    for path, (old, new) in ends.items():
        if (state := old or new) is None or state.kind != "uncovered" or (old and new):
            continue
        along = ("folder", None) if old else (None, "folder")
        tops = [parent for parent in path.parents if tuple(map(kind_of, ends.get(parent, ()))) == along]
        if state.digest or tops:
            found.setdefault(state.digest or path.relative_to(tops[-1]), ([], []))[old is None].append(path)
    return {went[0]: came[0] for went, came in found.values() if len(went) == len(came) == 1}
