"""Keeps Yuba's own work on a member's files inside that member's folders.

A command can swap a folder for a link between Yuba's check of a path and its use of it. So the work is done in a
thread that the kernel, through Landlock, lets open nothing else but Yuba's own code and the system's libraries.
"""

import contextlib
import contextvars
import ctypes
import functools
import os
import struct
import sys
import sysconfig
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
_CREATE, _ADD_RULE, _RESTRICT = 444, 445, 446
_ASK_VERSION, _BENEATH, _NO_NEW_PRIVILEGES = 1, 1, 38
_EXECUTE, _READ_FILE, _READ_FOLDER, _TRUNCATE = 1, 4, 8, 1 << 14
_LIBRARIES = ("/usr/lib", "/usr/lib64", "/usr/local/lib", "/lib", "/lib64", "/nix/store", "/etc/ld.so.cache")
_libc = ctypes.CDLL(None, use_errno=True)


@functools.cache
def _version() -> int:
    return int(_libc.syscall(_CREATE, None, ctypes.c_size_t(0), _ASK_VERSION)) if sys.platform == "linux" else 0


def exists() -> bool:
    """The first version lets no file move between folders. Without a fence, members get no commands."""
    return _version() >= 2


def run(folders: Iterable[Path], secret: Iterable[Path], work: Callable[[], T]) -> T:
    """No command may be able to rename one of `folders`. Programs that the work starts are bound too."""

    def fenced() -> T:
        if exists():
            _restrict(folders, tuple(secret))
        return work()

    with ThreadPoolExecutor(1) as thread:  # a thread can never be freed again
        return thread.submit(contextvars.copy_context().run, fenced).result()


@functools.cache
def _code() -> list[Path]:
    own = (sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib", "scripts"))
    user = (sysconfig.get_path(name, sysconfig.get_preferred_scheme("user")) for name in ("purelib", "scripts"))
    places = (*own, *user, f"{sys.base_prefix}/lib", str(Path(__file__).parents[1]), *_LIBRARIES)
    return list({Path(each).resolve() for each in places})


def _restrict(folders: Iterable[Path], secret: tuple[Path, ...]) -> None:
    everything = _TRUNCATE * 2 - 1 if _version() >= 3 else _TRUNCATE - 1
    ruleset = _checked(_libc.syscall(_CREATE, struct.pack("Q", everything), ctypes.c_size_t(8), 0))

    def allow(path: Path, rights: int) -> None:
        with contextlib.suppress(FileNotFoundError, PermissionError):
            held = os.open(path, os.O_PATH | os.O_NOFOLLOW)
            try:
                _checked(_libc.syscall(_ADD_RULE, ruleset, _BENEATH, struct.pack("=Qi", rights, held), 0))
            finally:
                os.close(held)

    try:
        for path in _code():
            if not any(str(each).startswith(f"{path}/") for each in secret):
                allow(path, _EXECUTE | _READ_FILE | (_READ_FOLDER if os.path.isdir(path) else 0))  # noqa: PTH112
        allow(Path(os.devnull), _READ_FILE | 2)
        for folder in folders:
            allow(folder, everything & ~_EXECUTE)
        _checked(_libc.prctl(_NO_NEW_PRIVILEGES, 1, 0, 0, 0))
        _checked(_libc.syscall(_RESTRICT, ruleset, 0))
    finally:
        os.close(ruleset)


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
