"""Takes one snapshot of a folder, reading only what has changed since the last."""

import contextlib
import io
import os
import stat
import threading
import time
from collections.abc import Collection
from pathlib import Path

import msgspec
from msgspec import Struct

from yuba.core.changes import State, file_state, uncopied_state
from yuba.workspace import files
from yuba.workspace.snapshots import coverage
from yuba.workspace.snapshots.objects import Objects
from yuba.workspace.snapshots.trees import EMPTY, Folder

MAX_ENTRIES = 500_000
MAX_DEPTH = 100
SMALL_BYTES = 256 * 1024
BATCH_BYTES = 8 * 1024 * 1024
TICK_NS = 20_000_000
"""A file can change twice within one tick of the system's clock, and keep its times."""
_OPEN_FOLDER = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW
_OPEN_FILE = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK


class Limits(Struct, frozen=True):
    cap: int
    file: int


class Abandoned(Exception):
    """Nobody wants the snapshot any longer."""


class Walk:
    def __init__(
        self,
        objects: Objects,
        earlier: dict[str, Folder],
        limits: Limits,
        secret: Collection[bytes],
        stop: threading.Event,
    ) -> None:
        self.folders: dict[str, Folder] = {}
        self.left_out: list[Path] = []
        self._objects, self._earlier, self._limits, self._secret, self._stop = objects, earlier, limits, secret, stop
        self._began = time.time_ns()
        self._entries = 0
        # Large files have a share of their own, so that data never crowds out the code.
        self._room = {
            False: limits.cap // 2 - sum(folder.small_bytes for folder in earlier.values()),
            True: limits.cap // 4 - sum(folder.large_bytes for folder in earlier.values()),
        }
        self._unsaved: dict[str, bytes] = {}
        self._unsaved_bytes = 0
        self._root = b""

    def take(self, root: Path, head: str | None) -> str:
        self._root = bytes(root)
        digest = self._visit(None, self._root, self._root.rstrip(b"/"), head, 0) or self._add(EMPTY)
        self._save()
        return digest

    def _visit(self, parent: int | None, name: bytes, path: bytes, before: str | None, depth: int) -> str | None:
        """The folder's digest, which is empty if it is left out. None if it has gone."""
        if self._stop.is_set():
            raise Abandoned
        too_much = depth > MAX_DEPTH or self._entries > MAX_ENTRIES
        if too_much or (depth and coverage.is_left_out(self._root, path, name)):
            return self._leave_out(path)
        try:
            is_root = parent is None
            descriptor = (
                files.open_real(Path(os.fsdecode(name)), _OPEN_FOLDER)
                if is_root
                else os.open(name, _OPEN_FOLDER, dir_fd=parent)
            )
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError:
            return self._leave_out(path)
        try:
            return self._read_folder(descriptor, path, before, depth)
        except OSError:
            return self._leave_out(path)
        finally:
            os.close(descriptor)

    def _read_folder(self, descriptor: int, path: bytes, before: str | None, depth: int) -> str:
        old, status = self._earlier[before] if before else EMPTY, os.fstat(descriptor)
        stamp = self._trusted(status)
        names, subfolders = (
            (old.names, [*old.folders]) if stamp and stamp == old.stamp else self._list(descriptor, path)
        )
        # A folder that already had files of its own stays covered when an environment is made in it.
        is_fresh = depth and names is not old.names and not old.small_bytes
        if is_fresh and not coverage.MARKERS.isdisjoint([*names, *subfolders]):
            return self._leave_out(path)
        self._entries += len(names) + len(subfolders)
        statuses = _statuses(descriptor, names)
        stamps = [hash((each.st_ctime_ns, each.st_mtime_ns, each.st_size, each.st_ino)) for each in statuses]
        new = old if stamps == old.stamps and names == old.names else self._read_files(descriptor, names, old)
        folders = {
            name: digest
            for name in subfolders
            if (digest := self._visit(descriptor, name, path + b"/" + name, old.folders.get(name), depth + 1))
            is not None
        }
        if before and new is old and stamp == old.stamp != 0 and folders == old.folders:
            self.folders[before] = old
            return before
        return self._add(msgspec.structs.replace(new, mode=stat.S_IMODE(status.st_mode), stamp=stamp, folders=folders))

    def _list(self, descriptor: int, path: bytes) -> tuple[list[bytes], list[bytes]]:
        found: tuple[list[bytes], list[bytes]] = ([], [])
        with os.scandir(descriptor) as entries:
            for entry in entries:
                if path + b"/" + (name := os.fsencode(entry.name)) not in self._secret:
                    found[entry.is_dir(follow_symlinks=False)].append(name)
        return sorted(found[0]), sorted(found[1])

    def _read_files(self, descriptor: int, names: list[bytes], old: Folder) -> Folder:
        stamps_before, states_before = dict(zip(old.names, old.stamps, strict=True)), old.states
        stamps, states = [], {}
        for name in names:
            with contextlib.suppress(FileNotFoundError):
                status = os.lstat(name, dir_fd=descriptor)
                stamp, before = self._trusted(status), states_before.get(name)
                known = before if stamp and stamp == stamps_before.get(name) else None
                states[name] = known or self._read_file(descriptor, name, status, before)
                stamps.append(stamp)
        sizes = [state.size for state in states.values() if state.kind == "file"]
        large = sum(size for size in sizes if size > SMALL_BYTES)
        packed = msgspec.msgpack.encode([*states.values()])
        return Folder(0, 0, [*states], stamps, packed, {}, sum(sizes) - large, large)

    def _read_file(self, descriptor: int, name: bytes, status: os.stat_result, before: State | None) -> State:
        if self._stop.is_set():
            raise Abandoned
        if stat.S_ISLNK(status.st_mode):
            return State("link", 0, self._keep(os.readlink(name, dir_fd=descriptor), before))
        if before and before.kind == "file":
            self._room[before.size > SMALL_BYTES] += before.size
        is_large = status.st_size > SMALL_BYTES
        if stat.S_ISREG(status.st_mode) and status.st_size <= min(self._limits.file, self._room[is_large]):
            with contextlib.suppress(OSError), io.FileIO(os.open(name, _OPEN_FILE, dir_fd=descriptor)) as file:
                data = file.readall() or b""  # None from a pipe that has just taken its place
                self._room[is_large] -= len(data)
                return file_state(status, self._keep(data, before), len(data))
        return uncopied_state(status)

    def _trusted(self, status: os.stat_result) -> int:
        """The stamp, or 0 if the path changed so lately that it could change again and keep it."""
        in_whole_seconds = status.st_ctime_ns % 10**9 == 0
        if status.st_ctime_ns > self._began - (2 * 10**9 if in_whole_seconds else TICK_NS):
            return 0
        return hash((status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino))

    def _leave_out(self, path: bytes) -> str:
        self.left_out.append(Path(os.fsdecode(path)))
        return ""

    def _add(self, folder: Folder) -> str:
        data = msgspec.msgpack.encode(folder)
        if (digest := files.digest(data)) not in self._earlier:
            self._keep(data, None)
        self.folders[digest] = folder
        return digest

    def _keep(self, data: bytes, before: State | None) -> str:
        digest = files.digest(data)
        if before is None or before.digest != digest:
            self._unsaved[digest] = data
            self._unsaved_bytes += len(data)
            if self._unsaved_bytes > BATCH_BYTES:
                self._save()
        return digest

    def _save(self) -> None:
        if self._unsaved:
            self._objects.put(self._unsaved)
        self._unsaved, self._unsaved_bytes = {}, 0


def _statuses(descriptor: int, names: list[bytes]) -> list[os.stat_result]:
    """Empty if one has just gone, which makes the folder be read again."""
    try:
        return [os.lstat(name, dir_fd=descriptor) for name in names]
    except FileNotFoundError:
        return []
