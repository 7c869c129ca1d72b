"""Makes recorded changes to the files as they now are. Undo, redo and applying a scratch copy are all this."""

import contextlib
import os
import stat
from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from yuba.core.changes import PathChange, State, by_path, file_state, kind_of, same, uncopied_moves, uncopied_state
from yuba.workspace import files
from yuba.workspace.paths import Workspace
from yuba.workspace.snapshots.merge import merge
from yuba.workspace.snapshots.objects import Objects
from yuba.workspace.snapshots.trees import LEFT_OUT

MERGE_UP_TO = 4 * 1024 * 1024
REASONS = OVERLAPS, CHANGED, REMOVED, TOO_LARGE, BEHIND_LINK, NOT_OWN = (
    "It has been changed since, in the same place.",
    "It has been changed since.",
    "It has been removed since.",
    "It has been changed since, and is too large to merge.",
    "A folder above it has become a link.",
    "It is outside your own folder.",
)


class Replayed(Struct):
    done: set[Path] = set()
    """Also those that were already as they should be."""
    changed: set[Path] = set()
    conflicts: dict[Path, str] = {}
    """Each was left exactly as it was, for this reason."""
    not_covered: set[Path] = set()


class _Clash(Exception):
    pass


class _Missing(Exception):
    pass


def replay(objects: Objects, changes: list[PathChange]) -> Replayed:
    """Doing it again, as after a crash halfway, changes nothing more."""
    return _Replay(objects).run(by_path(changes))


def replay_in(workspace: Workspace, objects: Objects, changes: list[PathChange]) -> Replayed:
    """A member's is kept to their folders and their disk limit, whatever they changed as an admin."""
    if (member := workspace.member) is None:
        return replay(objects, changes)
    own = [each for each in changes if member.holds(each.path.parent)]
    member.check_room(sum(_size(each.after) - _size(each.before) for each in own))
    objects.size()  # the store cannot be opened from behind the fence
    result = workspace.fenced(replay, objects, own)
    result.conflicts |= {each.path: NOT_OWN for each in changes if not member.holds(each.path.parent)}
    return result


def _size(state: State | None) -> int:
    return state.size if state and state.kind == "file" else 0


class _Replay:
    def __init__(self, objects: Objects) -> None:
        self._objects = objects
        self._result = Replayed()
        self._at_hand: dict[str, Callable[[], bytes]] = {}
        """The present path's contents that are not in the store: what it holds now, and what has been merged."""
        self._folder_modes: dict[Path, int] = {}

    def run(self, chains: dict[Path, list[PathChange]]) -> Replayed:
        for origin, target in uncopied_moves(chains).items():
            with contextlib.suppress(_Missing, _Clash, OSError):  # then both are reported as not covered
                self._move(origin, target, chains)
        chains = {path: chain for path, chain in chains.items() if path not in self._result.done}
        # What goes is dealt with first, from the bottom up, since something else may need its name.
        going = [path for path, chain in chains.items() if chain and chain[-1].after is None]
        for path in [*sorted(going, reverse=True), *sorted(chains.keys() - going)]:
            with self._noting(path):
                self._bring_about(path, chains[path])
                self._result.done.add(path)
        for path, mode in reversed(self._folder_modes.items()):
            with self._noting(path):
                files.set_mode(path, mode)
        return self._result

    @contextlib.contextmanager
    def _noting(self, path: Path) -> Iterator[None]:
        try:
            yield
        except _Missing:
            self._result.not_covered.add(path)
        except _Clash as clash:
            self._result.conflicts[path] = str(clash)
        except OSError as error:
            self._result.conflicts[path] = f"{error.strerror}."

    def _move(self, origin: Path, target: Path, chains: dict[Path, list[PathChange]]) -> None:
        if any(os.path.realpath(path.parent) != str(path.parent) for path in (origin, target)):
            raise _Clash(BEHIND_LINK)
        expected = chains[origin][0].before
        if os.path.lexists(target) or expected != (LEFT_OUT if origin.is_dir() else uncopied_state(origin.lstat())):
            raise _Missing
        for folder in reversed(target.parents):
            self._bring_about(folder, chains.get(folder, []))
        origin.rename(target)
        self._result.done |= {origin, target}
        self._result.changed |= {origin, target}

    def _bring_about(self, path: Path, chain: list[PathChange]) -> None:
        if not chain:
            return
        is_direct = os.path.realpath(path.parent) == str(path.parent)
        if not all(change.is_covered for change in chain):
            if is_direct and self._unlock(path, chain[-1].after):
                return
            raise _Missing
        if not is_direct:
            raise _Clash(BEHIND_LINK)
        present = goal = state_of(path)
        self._at_hand = {present.digest: lambda: _contents_of(path)} if present and present.kind == "file" else {}
        for change in chain:
            goal = self._after(change, goal)
        if not same(present, goal):
            data = self._contents(goal) if goal and goal.kind != "folder" else b""
            if present and present.kind == "file" and not self._objects.has(present.digest):
                self._objects.put({files.digest(kept := _contents_of(path)): kept})  # for redo
            path.parent.mkdir(parents=True, exist_ok=True)
            with _writable(path.parent):
                self._put(path, present, goal, data)
            self._result.changed.add(path)

    def _unlock(self, path: Path, goal: State | None) -> bool:
        """What was made unreadable could not be copied. Put its mode back, and say whether that was all."""
        with contextlib.suppress(OSError):
            mode = path.lstat().st_mode
            kind, needed = ("folder", 0o500) if stat.S_ISDIR(mode) else ("file", stat.S_IRUSR)
            if goal and goal.kind == kind and mode & needed != needed:
                files.set_mode(path, goal.mode)
                self._result.changed.add(path)
                return kind == "file" and same(state_of(path), goal)
        return False

    def _after(self, change: PathChange, present: State | None) -> State | None:
        """What the change makes of a path that is now in this state."""
        old, new = change.before, change.after
        if same(present, old) or same(present, new):
            return new
        if present is None or present.kind == "link":
            raise _Clash(REMOVED if present is None else CHANGED)
        if kind_of(old) != kind_of(new):
            if old and (present.kind, present.digest) == (old.kind, old.digest):
                return new
            if new and (present.kind, present.digest) == (new.kind, new.digest):
                return present
        if not (old and new and present.kind == old.kind == new.kind):
            raise _Clash(CHANGED)
        mode = new.mode if present.mode == old.mode else present.mode
        if present.digest == old.digest:
            return msgspec.structs.replace(new, mode=mode)
        if new.digest in (old.digest, present.digest):
            return msgspec.structs.replace(present, mode=mode)
        if max(old.size, new.size, present.size) > MERGE_UP_TO:
            raise _Clash(TOO_LARGE)
        if (merged := merge(self._contents(old), self._contents(present), self._contents(new))) is None:
            raise _Clash(OVERLAPS)
        self._at_hand[digest := files.digest(merged)] = lambda: merged
        return State("file", mode, digest, len(merged), new.inode)

    def _contents(self, state: State) -> bytes:
        if state.digest in self._at_hand:
            return self._at_hand[state.digest]()
        if (data := self._objects.get(state.digest)) is None:
            raise _Missing
        return data

    def _put(self, path: Path, present: State | None, goal: State | None, data: bytes) -> None:
        if present and (goal is None or present.kind != goal.kind or present.kind == "link"):
            (path.rmdir if present.kind == "folder" else path.unlink)()
            present = None
        if goal is None:
            return
        if goal.kind == "folder":
            path.mkdir(0o700, exist_ok=True)
            self._folder_modes[path] = goal.mode
        elif goal.kind == "link":
            path.symlink_to(os.fsdecode(data))
        elif present and present.inode and present.inode == goal.inode:
            files.write_in_place(path, data)
            files.set_mode(path, goal.mode)
        else:
            files.swap_in(path, data, goal.mode)


def _contents_of(path: Path) -> bytes:
    with files.opened(path) as file:
        return file.read()


def state_of(path: Path) -> State | None:
    try:
        status = path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    if stat.S_ISLNK(status.st_mode):
        return State("link", 0, files.digest(os.readlink(bytes(path))))  # noqa: PTH115 - Path's would tidy the target
    if stat.S_ISDIR(status.st_mode):
        return State("folder", stat.S_IMODE(status.st_mode))
    if not stat.S_ISREG(status.st_mode):
        return LEFT_OUT
    with files.opened(path) as file:
        return file_state(status, files.digest_of_file(file), status.st_size)


@contextlib.contextmanager
def _writable(folder: Path) -> Iterator[None]:
    """A command may have made the folder read-only after changing what is in it."""
    mode = stat.S_IMODE(folder.stat().st_mode)
    if mode & stat.S_IWUSR:
        yield
        return
    files.set_mode(folder, mode | stat.S_IWUSR)
    try:
        yield
    finally:
        files.set_mode(folder, mode)
