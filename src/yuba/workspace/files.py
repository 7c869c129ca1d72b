"""Reads and writes a workspace's files, keeping their links, modes and owners.

Paths are real ones. A link that a command has put on the way since a path was checked is never followed.
"""

import contextlib
import errno
import hashlib
import io
import os
import shutil
import stat
from collections.abc import Iterator
from pathlib import Path

from yuba.core.errors import BadInput
from yuba.core.text import Decoded, decode

MAX_FILE_BYTES = 64 * 1024 * 1024
os.umask(UMASK := os.umask(0o077))  # it can be read only by setting it, so that is done once, before any file is made
_NEW = os.O_WRONLY | os.O_CREAT | os.O_EXCL
_ON_THE_WAY = getattr(os, "O_PATH", os.O_RDONLY) | os.O_DIRECTORY | os.O_NOFOLLOW


@contextlib.contextmanager
def _folder_of(path: Path) -> Iterator[int]:
    held = os.open("/", _ON_THE_WAY)
    try:
        for name in path.parts[1:-1]:
            above, held = held, os.open(name, _ON_THE_WAY, dir_fd=held)
            os.close(above)
        yield held
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        os.close(held)


def open_real(path: Path, flags: int, mode: int = 0o666) -> int:
    with _folder_of(path) as folder:
        return os.open(path.name or ".", flags | os.O_NOFOLLOW | os.O_NONBLOCK, mode, dir_fd=folder)


def opened(path: Path) -> io.BufferedReader:
    """A plain file: a pipe in its place would hang the reader."""
    if not stat.S_ISREG(os.fstat(descriptor := open_real(path, os.O_RDONLY)).st_mode):
        os.close(descriptor)
        raise OSError(errno.EINVAL, "Not a plain file", str(path))
    return os.fdopen(descriptor, "rb")


def set_mode(path: Path, mode: int) -> None:
    with _folder_of(path) as folder:
        try:
            os.chmod(path.name, mode, dir_fd=folder, follow_symlinks=False)
        except (NotImplementedError, ValueError):
            raise OSError(errno.ELOOP, "It has become a link") from None


def copy(origin: Path, target: Path) -> None:
    """To a new file, with the same permissions and times."""
    with opened(origin) as old, os.fdopen(open_real(target, _NEW, 0o600), "wb") as new:
        shutil.copyfileobj(old, new, 1 << 20)
        new.flush()
        about = os.fstat(old.fileno())
        os.fchmod(new.fileno(), stat.S_IMODE(about.st_mode))
        os.utime(new.fileno(), ns=(about.st_atime_ns, about.st_mtime_ns))


def read(path: Path) -> bytes | None:
    """None if there is no such file."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(status.st_mode):
        raise BadInput(f"{path.name} is a folder. Use list_dir to see what it holds.")
    if not stat.S_ISREG(status.st_mode):
        raise BadInput(f"{path.name} is a pipe, socket or device, not a file.")
    if status.st_size > MAX_FILE_BYTES:
        raise BadInput(f"{path.name} is {status.st_size:,} bytes, over the limit of 64 MB. Use grep or run_command.")
    with opened(path) as file:
        return file.read(MAX_FILE_BYTES) if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES else file.read()


def as_text(path: Path, data: bytes) -> Decoded:
    decoded = decode(data)
    if decoded.is_binary or data.startswith(b"%PDF-"):
        raise BadInput(f"{path.name} is a binary file of {len(data):,} bytes, not text.")
    return decoded


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def digest_of_file(file: io.BufferedReader) -> str:
    return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def present_digest(path: Path) -> str | None:
    data = read(path)
    return None if data is None else digest(data)


def write(path: Path, data: bytes) -> None:
    """Replace the file in one step. `path` has no links in it, so a link to it stays a link."""
    before = path.stat() if path.exists() else None
    if before and not (before.st_mode & 0o222 and os.access(path, os.W_OK)):
        raise BadInput(f"{path.name} is read-only. Ask the user whether it should be changed.")
    if before and before.st_nlink > 1:
        write_in_place(path, data)  # renaming would part it from its other names
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    swap_in(path, data, stat.S_IMODE(before.st_mode) if before else None)


def swap_in(path: Path, data: bytes, mode: int | None) -> None:
    """Put a new file under this name, with the old one's owner."""
    draft = _temporary(path)
    with _folder_of(path) as folder:
        _unlink(draft, folder)
        try:
            with os.fdopen(os.open(draft, _NEW, 0o666, dir_fd=folder), "wb") as file:
                with contextlib.suppress(PermissionError, FileNotFoundError):
                    before = os.lstat(path.name, dir_fd=folder)
                    os.fchown(file.fileno(), before.st_uid, before.st_gid)
                if mode is not None:
                    os.fchmod(file.fileno(), mode)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, path.name, src_dir_fd=folder, dst_dir_fd=folder)
        except BaseException:
            _unlink(draft, folder)
            raise


def write_in_place(path: Path, data: bytes) -> None:
    """The file grows first, so a full disk is met before any of its bytes has changed."""
    with io.FileIO(open_real(path, os.O_RDWR), "r+") as file:
        old = file.readall()
        try:
            _write_at(file.fileno(), data[len(old) :], len(old))
            _write_at(file.fileno(), data[: len(old)], 0)
        except OSError:
            file.truncate(len(old))
            _write_at(file.fileno(), old, 0)
            raise
        file.truncate(len(data))


def _write_at(descriptor: int, data: bytes, offset: int) -> None:
    written = 0
    while written < len(data):
        written += os.pwrite(descriptor, data[written:], offset + written)
    os.fsync(descriptor)


def remove_leftover(path: Path) -> None:
    """Remove what a write that died halfway left beside the file."""
    with contextlib.suppress(FileNotFoundError), _folder_of(path) as folder:
        _unlink(_temporary(path), folder)


def _unlink(name: str, folder: int) -> None:
    with contextlib.suppress(FileNotFoundError):
        os.unlink(name, dir_fd=folder)


def _temporary(path: Path) -> str:
    return f".yuba-{digest(os.fsencode(path.name))[:12]}.tmp"
