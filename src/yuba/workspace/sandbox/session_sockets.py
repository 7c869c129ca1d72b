"""Keeps a command that shares the machine's network from its abstract sockets, on which X11 and D-Bus may listen.

They have no path, so no mount hides them.
"""

import ctypes
import errno
import os
import platform
import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from yuba.core.errors import Refused

_LANDLOCK_CREATE, _LANDLOCK_RESTRICT, _SCOPE_ABSTRACT_SOCKETS = 444, 446, 1
_NO_NEW_PRIVILEGES, _SET_SECCOMP, _FILTER_MODE = 38, 22, 2
_MACHINES = {"x86_64": (0xC000003E, 41), "aarch64": (0xC00000B7, 198)}
"""The kernel's number for each, and that of its `socket` call."""
_IO_URING_SETUP = 425


def spawn_without(*arguments: Any, **options: Any) -> "subprocess.Popen[Any]":
    """Both restrictions bind only the thread that asks and its children, so a thread is spent on each command."""

    def spawn() -> "subprocess.Popen[Any]":
        libc = ctypes.CDLL(None)
        if libc.prctl(_NO_NEW_PRIVILEGES, 1, 0, 0, 0) or not (_scope(libc) or _forbid_unix_sockets(libc)):
            raise Refused(
                "This kernel cannot keep a command with network from your session's sockets, so it was not run."
            )
        return subprocess.Popen(*arguments, **options)

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(spawn).result()


def _scope(libc: ctypes.CDLL) -> bool:
    """Landlock, since Linux 6.12, refuses just the sockets that were made outside."""
    wish = struct.pack("QQQ", 0, 0, _SCOPE_ABSTRACT_SOCKETS)
    ruleset = libc.syscall(_LANDLOCK_CREATE, wish, ctypes.c_size_t(len(wish)), 0)
    if ruleset < 0:
        return False
    try:
        return not libc.syscall(_LANDLOCK_RESTRICT, ruleset, 0)
    finally:
        os.close(ruleset)


def _forbid_unix_sockets(libc: ctypes.CDLL) -> bool:
    """A seccomp filter cannot read an address, so it refuses them all. Socket pairs still work."""
    if platform.machine() not in _MACHINES:
        return False
    machine, socket_call = _MACHINES[platform.machine()]
    load, if_equal, if_at_least, answer = 0x20, 0x15, 0x35, 0x06
    steps = [  # each is an operation, the steps to skip if true and if false, and a value
        (load, 0, 0, 4),
        (if_equal, 0, 7, machine),
        (load, 0, 0, 0),
        (if_at_least, 5, 0, 0x40000000),  # the x32 calls
        (if_equal, 4, 0, _IO_URING_SETUP),
        (if_equal, 0, 2, socket_call),
        (load, 0, 0, 16),
        (if_equal, 1, 0, 1),  # AF_UNIX
        (answer, 0, 0, 0x7FFF0000),
        (answer, 0, 0, 0x00050000 | errno.EPERM),
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    return not libc.prctl(_SET_SECCOMP, _FILTER_MODE, struct.pack("HP", len(steps), ctypes.addressof(code)), 0, 0)
