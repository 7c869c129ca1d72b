"""Measures the disk space of a folder that commands may be changing meanwhile."""

import contextlib
import os
import stat
from pathlib import Path

BLOCK = 4096
"""The least that an entry counts for, so that empty files are not free."""
MAX_DEPTH = 200
UNMEASURABLE = 1 << 60
_FOLDER = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW


def disk_used(folder: Path, give_to: int | None = None) -> int:
    """No link is followed. `give_to` is the account that should own whatever lies in its subfolders, and those."""
    seen: set[int] = set()

    def visit(parent: int | None, name: str | Path, depth: int) -> int:
        if depth > MAX_DEPTH:
            return UNMEASURABLE
        total, held = 0, _open(parent, name)
        try:
            for each in os.listdir(held):  # noqa: PTH208 - a descriptor
                with contextlib.suppress(FileNotFoundError, NotADirectoryError):
                    about = os.lstat(each, dir_fd=held)
                    is_own = about.st_nlink == 1 or stat.S_ISDIR(about.st_mode)  # another name may be outside
                    if give_to is not None and about.st_uid != give_to and is_own:
                        os.chown(each, give_to, give_to, dir_fd=held, follow_symlinks=False)
                    if stat.S_ISDIR(about.st_mode):
                        total += BLOCK + visit(held, each, depth + 1)
                    elif about.st_nlink > 1 and about.st_ino in seen:
                        total += BLOCK // 16
                    else:
                        seen.update([about.st_ino] if about.st_nlink > 1 else ())
                        total += max(BLOCK, about.st_size, about.st_blocks * 512)  # a hole can be filled at any time
        finally:
            os.close(held)
        return total

    try:
        return visit(None, folder, 0)
    except OSError:
        return UNMEASURABLE if folder.exists() else 0


def size_of_copy(path: Path) -> int:
    """What a copy would take up, in which holes are filled and each name is a file of its own."""
    inside = (os.lstat(name, dir_fd=held) for *_, folders, names, held in os.fwalk(path) for name in folders + names)
    about = path.lstat()
    return sum(max(BLOCK, each.st_size) for each in (about, *(inside if stat.S_ISDIR(about.st_mode) else ())))


def _open(parent: int | None, name: str | Path) -> int:
    """A folder that its owner has closed would hide what it holds, so it is opened up again."""
    held = os.open(name, _FOLDER | getattr(os, "O_PATH", 0), dir_fd=parent)
    try:
        if os.geteuid() and (mode := os.fstat(held).st_mode) & 0o500 != 0o500:
            Path(f"/proc/self/fd/{held}").chmod(mode | 0o500)
        return os.open(".", _FOLDER, dir_fd=held)
    finally:
        os.close(held)
