"""Tells who is at the other end of a local connection, so that Yuba's server can turn sandboxed commands away."""

import contextlib
import fcntl
import ipaddress
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Literal, NamedTuple

MARK = "YUBA_CONFINED_BY"
"""Holds Yuba's home in the environment of a sandbox's outermost process, which nothing inside can change."""
LINGER_S = 30
"""A request can be read after its sender has ended."""
_LISTENING = "0A"
Address = tuple[str, int]


class _Socket(NamedTuple):
    local: str
    remote: str
    state: str
    user: int
    inode: int


def announce(home: Path) -> IO[str]:
    """Show every process on this home that a command can reach the machine's ports, until `withdraw`."""
    file = (home / "sandbox/online").open("a")
    fcntl.flock(file, fcntl.LOCK_SH)
    return file


def withdraw(file: IO[str]) -> None:
    os.utime(file.fileno())
    file.close()


def any_online(home: Path) -> bool:
    try:
        with open(f"{home}/sandbox/online", "rb", buffering=0) as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return time.time() - os.fstat(file.fileno()).st_mtime < LINGER_S
    except FileNotFoundError:
        return False
    except BlockingIOError:
        return True


def origin(home: Path, client: Address, server: Address) -> Literal["inside", "outside", "unknown"]:
    """Whether a connection comes from inside a sandbox. It is unknown if no process is seen to hold it."""
    import psutil

    if sys.platform != "linux":
        return "outside"
    ends = (_plain(*client), _plain(*server))
    ports = (f":{client[1]:04X}", f":{server[1]:04X}")
    near = (each for each in _sockets() if (each.local[-5:], each.remote[-5:]) == ports)
    found = next((each for each in near if (_address(each.local), _address(each.remote)) == ends), None)
    if found is None:
        own = {each.address.partition("%")[0] for card in psutil.net_if_addrs().values() for each in card}
        return "unknown" if ends[0][0] in own or ipaddress.ip_address(ends[0][0]).is_loopback else "outside"
    if found.inode and found.user != os.geteuid():
        return "outside"
    holders = [pid for pid in psutil.pids() if found.inode in _inodes(pid)]
    try:
        for process in map(psutil.Process, holders):
            if any(_mark_of(each.pid) == os.fsencode(home) for each in (process, *process.parents())):
                return "inside"
    except psutil.Error:
        return "unknown"
    return "outside" if holders else "unknown"


def listening_ports() -> set[int]:
    """The TCP ports in use on this machine."""
    if sys.platform == "linux":
        return {_address(each.local)[1] for each in _sockets() if each.state == _LISTENING}
    listed = subprocess.run(["/usr/sbin/netstat", "-anp", "tcp"], capture_output=True, text=True).stdout
    return {int(port) for port in re.findall(r"\.(\d+)\s+\S+\s+LISTEN", listed)}


def served_by(leaders: Iterable[int]) -> set[Address]:
    """Where these processes and their descendants listen, in whichever network namespace they are."""
    import psutil

    found: set[Address] = set()
    for leader in leaders:
        with contextlib.suppress(psutil.Error, OSError):
            family = [psutil.Process(leader), *psutil.Process(leader).children(recursive=True)]
            if sys.platform == "linux":
                held = {inode for each in family for inode in _inodes(each.pid)}
                sockets = _sockets(str(leader)) if held else ()
                found |= {_address(each.local) for each in sockets if each.state == _LISTENING and each.inode in held}
            else:
                connections = [each for process in family for each in process.net_connections("tcp")]
                found |= {(each.laddr[0], each.laddr[1]) for each in connections if each.status == "LISTEN"}
    return found


def yuba_ports(home: Path) -> set[int]:
    """Those that servers on this home have advertised."""
    ports: set[int] = set()
    for path in home.glob("processes/*"):
        with contextlib.suppress(OSError):
            ports |= {int(port) for port in re.findall(r":(\d+)$", path.read_text(), re.MULTILINE)}
    return ports


def _sockets(process: str = "self") -> Iterator[_Socket]:
    for table in ("tcp", "tcp6"):
        with contextlib.suppress(FileNotFoundError):
            for row in map(str.split, Path(f"/proc/{process}/net/{table}").read_text().splitlines()[1:]):
                yield _Socket(row[1], row[2], row[3], int(row[7]), int(row[9]))


def _address(text: str) -> Address:
    host, _, port = text.partition(":")
    packed = b"".join(int(host[at : at + 8], 16).to_bytes(4, sys.byteorder) for at in range(0, len(host), 8))
    return _plain(str(ipaddress.ip_address(packed)), int(port, 16))


def _plain(host: str, port: int) -> Address:
    address = ipaddress.ip_address(host.partition("%")[0])
    return str(getattr(address, "ipv4_mapped", None) or address), port


def _inodes(pid: int) -> set[int]:
    found = set()
    with contextlib.suppress(OSError):
        for name in os.listdir(f"/proc/{pid}/fd"):
            with contextlib.suppress(OSError):
                if (target := os.readlink(f"/proc/{pid}/fd/{name}")).startswith("socket:["):
                    found.add(int(target[8:-1]))
    return found


def _mark_of(pid: int) -> bytes | None:
    with contextlib.suppress(OSError):
        for entry in Path(f"/proc/{pid}/environ").read_bytes().split(b"\0"):
            if entry.startswith(f"{MARK}=".encode()):
                return entry.partition(b"=")[2]
    return None
