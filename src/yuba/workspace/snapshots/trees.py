"""A snapshot is a tree of folders, each stored under its digest. This is their shape, and how two differ."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from yuba.core.changes import PathChange, State, same

_decode_states = msgspec.msgpack.Decoder(list[State]).decode


class Folder(Struct, frozen=True, array_like=True):
    """A stamp sums up a path's status. While it stays the same, the path is not read again. 0 matches none."""

    mode: int
    stamp: int
    names: list[bytes]
    """Of all but its folders, in the order of the next two."""
    stamps: list[int]
    packed_states: bytes
    """Unpacked only when something in the folder has changed."""
    folders: dict[bytes, str]
    """The digest of each. It is empty for one that was left out."""
    small_bytes: int
    large_bytes: int
    """What its own files take up in the store."""

    @property
    def states(self) -> dict[bytes, State]:
        return dict(zip(self.names, _decode_states(self.packed_states), strict=True))


Load = Callable[[str], Folder]
EMPTY = Folder(0, 0, [], [], msgspec.msgpack.encode([]), {}, 0, 0)
LEFT_OUT = State("uncovered")
decode_folder = msgspec.msgpack.Decoder(Folder).decode


def differences(load: Load, path: Path, before: str | None, after: str | None) -> Iterator[PathChange]:
    """Under this folder, with each folder before what is in it."""
    old, new = load(before) if before else EMPTY, load(after) if after else EMPTY
    changed = {name for name, _ in old.folders.items() ^ new.folders.items()}
    if (old.names, old.packed_states) == (new.names, new.packed_states):
        was, now = {}, {}
    else:
        was, now = old.states, new.states
        changed.update(name for name, _ in was.items() ^ now.items())
    for name in sorted(changed):
        first, second = old.folders.get(name), new.folders.get(name)
        change = PathChange(
            path / os.fsdecode(name), was.get(name) or _state(load, first), now.get(name) or _state(load, second)
        )
        if not same(change.before, change.after):
            yield change
        # What was in a folder that was left out is not known, so nothing in it may pass for new.
        if (first or second) and change.is_covered:
            yield from differences(load, change.path, first, second)


def _state(load: Load, digest: str | None) -> State | None:
    return None if digest is None else State("folder", load(digest).mode) if digest else LEFT_OUT


def digests_in(load: Load, digest: str) -> Iterator[str]:
    folder = load(digest)
    yield digest
    yield from (state.digest for state in folder.states.values() if state.kind != "uncovered")
    for child in filter(None, folder.folders.values()):
        yield from digests_in(load, child)
