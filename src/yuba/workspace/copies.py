"""Makes and removes the copy of a workspace that scratch mode works on."""

import contextlib
import os
import shutil
import stat
from collections.abc import Collection, Iterator
from pathlib import Path

from msgspec.structs import replace

from yuba.core.errors import BadInput
from yuba.workspace import files
from yuba.workspace.paths import Workspace
from yuba.workspace.usage import BLOCK

MAX_FILES = 500_000
MAX_BYTES = 5 * 1024**3


def make_copy(workspace: Workspace, target: Path, secret: Collection[bytes]) -> None:
    """All of it, dependencies and history too, so that its tests can run. Either the whole copy appears, or none."""
    source, partial = workspace.root, target.with_name(f"{target.name}.partial")
    try:
        remove_copy(partial)
        entries, size = workspace.fenced(_measured, source, secret)
        if workspace.member:
            workspace.member.check_room(size)
            workspace = replace(workspace, member=replace(workspace.member, copy=partial))
        partial.mkdir(0o700, parents=True)
        workspace.fenced(_copy, entries, bytes(source), bytes(partial), bytes(target))
        partial.rename(target)
    except OSError as error:
        remove_copy(partial)
        where = os.fsdecode(error.filename or source)
        raise BadInput(
            f"Cannot make the scratch copy: {error.strerror}: {where}. Put that right, and try again."
        ) from None


def _measured(source: Path, secret: Collection[bytes]) -> tuple[list[os.DirEntry[bytes]], int]:
    entries, size = [], 0
    for entry in _entries(bytes(source), secret):
        entries.append(entry)
        size += max(BLOCK, entry.stat(follow_symlinks=False).st_size)
        if len(entries) > MAX_FILES or size > MAX_BYTES:
            raise BadInput(f"{source} is over 5 GB or 500,000 files, too much to copy. Choose a folder inside it.")
    return entries, size


def _entries(folder: bytes, secret: Collection[bytes]) -> Iterator[os.DirEntry[bytes]]:
    waiting = [folder]
    while waiting:
        with os.scandir(waiting.pop()) as scan:
            for entry in scan:
                # A worktree's .git is a file that points at the real repository, which the copy must not touch.
                if entry.path not in secret and not (entry.path == folder + b"/.git" and entry.is_file()):
                    yield entry
                    waiting += [entry.path] if entry.is_dir(follow_symlinks=False) else []


def _copy(entries: list[os.DirEntry[bytes]], source: bytes, copy: bytes, final: bytes) -> None:
    folders = []
    for entry in entries:
        path = copy + entry.path.removeprefix(source)
        if entry.is_symlink():
            link = os.readlink(entry.path)  # noqa: PTH115
            leads_inside = (link + b"/").startswith(source + b"/")
            os.symlink(final + link.removeprefix(source) if leads_inside else link, path)  # noqa: PTH211
        elif entry.is_dir():
            os.mkdir(path)  # noqa: PTH102
            folders.append((entry.path, path))
        elif entry.is_file():
            files.copy(Path(os.fsdecode(entry.path)), Path(os.fsdecode(path)))
    for original, path in reversed(folders):
        shutil.copystat(original, path, follow_symlinks=False)


def remove_copy(copy: Path) -> None:
    for folder, names, _ in os.walk(copy):
        for path in (Path(folder, name) for name in names):
            with contextlib.suppress(OSError):
                if not path.is_symlink():
                    files.set_mode(path, stat.S_IRWXU)  # some tools make their folders read-only
    with contextlib.suppress(FileNotFoundError):
        shutil.rmtree(copy)
