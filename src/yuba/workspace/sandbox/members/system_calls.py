"""The seccomp filter of members' commands. It refuses what would get past a limit, or is shared by the machine."""

import errno
import functools
import platform
import struct

_MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
"""Each one's place in the pairs of numbers below, and the kernel's name for it."""
_REFUSED = {
    "sched_setaffinity": ((203, 122), errno.EPERM),
    # Memory that is in no process, and disk space that takes no time to fill. Programs fall back on plain files.
    "memfd_create": ((319, 279), errno.ENOSYS),
    "memfd_secret": ((447, 447), errno.ENOSYS),
    "shmget": ((29, 194), errno.ENOSYS),
    "msgget": ((68, 186), errno.ENOSYS),
    "semget": ((64, 190), errno.ENOSYS),
    "fallocate": ((285, 47), errno.EOPNOTSUPP),
    # The keyrings are those of Yuba's own account.
    "add_key": ((248, 217), errno.ENOSYS),
    "request_key": ((249, 218), errno.ENOSYS),
    "keyctl": ((250, 219), errno.ENOSYS),
    "syslog": ((103, 116), errno.EPERM),
    "bpf": ((321, 280), errno.EPERM),
    "perf_event_open": ((298, 241), errno.EPERM),
    "userfaultfd": ((323, 282), errno.EPERM),
    # A filter cannot see what these two are asked for.
    "io_uring_setup": ((425, 425), errno.ENOSYS),
    "clone3": ((435, 435), errno.ENOSYS),
}
_CLONE, _UNSHARE, _SOCKET = (56, 220), (272, 97), (41, 198)
_NEW_USER_NAMESPACE = 0x10000000
_FAMILIES = (1, 2, 10, 16)
"""Unix, IPv4, IPv6 and netlink. Some others, such as a virtual machine's line to its host, know no namespaces."""
_LOAD, _IF_EQUAL, _IF_AT_LEAST, _IF_ANY_BIT, _ANSWER = 0x20, 0x15, 0x35, 0x45, 0x06
_CALL, _MACHINE, _FIRST_ARGUMENT = ((_LOAD, 0, 0, offset) for offset in (0, 4, 16))
_ALLOW = (_ANSWER, 0, 0, 0x7FFF0000)


def is_known() -> bool:
    return platform.machine() in _MACHINES


@functools.cache
def filter_program() -> bytes:
    """Each step is an operation, the steps to skip if true and if false, and a value."""
    column, machine = _MACHINES[platform.machine()]
    steps = [_MACHINE, (_IF_EQUAL, 1, 0, machine), _fail(errno.ENOSYS)]
    steps += [_CALL, (_IF_AT_LEAST, 0, 1, 0x40000000), _fail(errno.ENOSYS)]  # the x32 calls
    for numbers, error in _REFUSED.values():
        steps += [(_IF_EQUAL, 0, 1, numbers[column]), _fail(error)]
    for numbers in (_CLONE, _UNSHARE):
        steps += [(_IF_EQUAL, 0, 4, numbers[column]), _FIRST_ARGUMENT]
        steps += [(_IF_ANY_BIT, 0, 1, _NEW_USER_NAMESPACE), _fail(errno.EPERM), _ALLOW]
    steps += [(_IF_EQUAL, 1, 0, _SOCKET[column]), _ALLOW, _FIRST_ARGUMENT]
    for family in _FAMILIES:
        steps += [(_IF_EQUAL, 0, 1, family), _ALLOW]
    return b"".join(struct.pack("HBBI", *step) for step in (*steps, _fail(errno.EAFNOSUPPORT)))


def _fail(error: int) -> tuple[int, int, int, int]:
    return _ANSWER, 0, 0, 0x00050000 | error
