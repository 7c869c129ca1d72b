"""Reads and writes a workspace's files, keeping their links, modes and owners."""

import contextlib
import hashlib
import io
import os
import stat
from pathlib import Path

from yuba.core.errors import BadInput
from yuba.core.text import Decoded, decode

MAX_FILE_BYTES = 64 * 1024 * 1024
os.umask(UMASK := os.umask(0o077))  # it can be read only by setting it, so that is done once, before any file is made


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
    return path.read_bytes()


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
    remove_leftover(path)
    try:
        with _temporary(path).open("xb") as file:
            with contextlib.suppress(PermissionError, FileNotFoundError):
                before = path.stat()
                os.fchown(file.fileno(), before.st_uid, before.st_gid)
            if mode is not None:
                os.fchmod(file.fileno(), mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _temporary(path).replace(path)
    finally:
        remove_leftover(path)


def write_in_place(path: Path, data: bytes) -> None:
    """The file grows first, so a full disk is met before any of its bytes has changed."""
    old = path.read_bytes()
    with path.open("r+b", buffering=0) as file:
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
    _temporary(path).unlink(missing_ok=True)


def _temporary(path: Path) -> Path:
    return path.with_name(f".yuba-{digest(os.fsencode(path.name))[:12]}.tmp")
