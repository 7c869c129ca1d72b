"""Confines a command on macOS, with a Seatbelt profile."""

import subprocess
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any

from yuba.workspace.sandbox import Kind, peers
from yuba.workspace.sandbox.view import View

PROGRAM = "/usr/bin/sandbox-exec"
_BASE = """(version 1)
(deny default)
(allow process-exec process-fork sysctl-read ipc-posix-sem ipc-posix-shm pseudo-tty)
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(allow signal process-info* (target same-sandbox))
(allow file-read* (literal "/") (subpath "/dev/fd") (literal "/dev/random") (literal "/dev/urandom"))
(allow file-read* file-write* file-ioctl (literal "/dev/null") (literal "/dev/zero") (literal "/dev/ptmx"))
(allow file-write-data (subpath "/dev/fd"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo")
  (global-name "com.apple.system.opendirectoryd.membership") (global-name "com.apple.bsd.dirhelper"))"""
_ONLINE = """(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))
(allow network-bind network-inbound (local ip "*:*"))
(allow system-socket)
(allow mach-lookup (global-name "com.apple.trustd.agent") (global-name "com.apple.networkd")
  (global-name "com.apple.SystemConfiguration.configd")
  (global-name "com.apple.SystemConfiguration.DNSConfiguration"))"""
_OFFLINE = """(allow network-outbound (remote ip "localhost:*"))
(allow network-bind network-inbound (local ip "localhost:*"))"""
_RULES = {
    "read": "(allow file-read* file-map-executable {0})\n(deny file-write* {0})",
    "write": "(allow file-read* file-map-executable file-write* {0})\n(allow network-bind network-outbound {0})",
    "none": "(deny file-read* file-write* network-outbound {0})",
}


class Seatbelt:
    kind: Kind = "seatbelt"
    limits = ""
    has_mounts, locks = False, True

    def __init__(self, home: Path) -> None:
        self._home = home

    def wrap(
        self, view: View, command: Sequence[str], own_ports: Collection[int], entering: Sequence[str]
    ) -> list[str]:
        others = set() if view.network else peers.listening_ports() - set(own_ports)
        text, paths = profile(view, peers.yuba_ports(self._home) | others)
        return [PROGRAM, "-p", text, *(f"-D{name}={path}" for name, path in paths.items()), "--", *command]

    def temporary(self, view: View) -> str:
        return f"{view.private}/tmp"

    def spawner(self, view: View) -> Callable[..., "subprocess.Popen[Any]"]:
        return subprocess.Popen


def profile(view: View, closed_ports: Collection[int]) -> tuple[str, dict[str, str]]:
    """The last rule that matches wins. Paths are parameters, so that none can be read as part of the profile."""
    paths: dict[str, str] = {}

    def parameter(path: str) -> str:
        paths[name := f"P{len(paths)}"] = path
        return f'(param "{name}")'

    layers = [*view.layers.items(), (f"{view.private}/settings", "read"), (f"{view.private}/tmp", "write")]
    rules = [_BASE, _ONLINE if view.network else _OFFLINE]
    rules += [_RULES[access].format(f"(subpath {parameter(path)})") for path, access in layers]
    rules.append("(allow file-read-metadata)")  # to resolve a path, each folder above it is looked at
    rules += [f"(deny file-write-unlink (literal {parameter(path)}))" for path in sorted(view.pinned)]
    rules += [f'(deny network-outbound (remote ip "localhost:{port}"))' for port in sorted(closed_ports)]
    return "\n".join(rules), paths
