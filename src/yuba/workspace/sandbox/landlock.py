"""Confines a command with Landlock and seccomp, through sandlock, where namespaces cannot be had."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from yuba.workspace.sandbox import Kind, peers
from yuba.workspace.sandbox.backend import reporting
from yuba.workspace.sandbox.view import View, within

_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/shm")


class Sandlock:
    kind: Kind = "sandlock"
    limits = (
        "With sandlock, changes to git's hooks and settings are taken back afterwards, not stopped, and a command can "
        "change the permissions and dates of your files outside the workspace. Install bubblewrap to close both gaps."
    )
    has_mounts = locks = False

    def wrap(
        self, view: View, command: Sequence[str], own_ports: Collection[int], entering: Sequence[str]
    ) -> list[str]:
        shown = [path for path, access in view.layers.items() if access != "none"]
        private = [f"{view.private}/settings", f"{view.private}/tmp"]
        hidden = [path for path, access in view.layers.items() if access == "none"]
        policy: dict[str, object] = {
            "fs_readable": [*shown, private[0], "/proc"],
            "fs_writable": [
                *(path for each in shown if view.layers[each] == "write" for path in _writable(each, hidden)),
                *filter(os.path.exists, _DEVICES),
                private[1],
            ],
            "fs_denied": [path for each in hidden for path in _all_but(each, shown + private)],
            "cwd": view.folder,
            "net_allow_bind": ["*"],
        }
        if view.network:
            policy["net_allow"] = ["*:*"]
        else:
            taken = peers.listening_ports() - set(own_ports)
            policy["net_allow"] = ["tcp://127.0.0.1:*", "tcp://[::1]:*"]
            policy["net_deny"] = [f"tcp://*:{port}" for port in sorted(taken)]
        supervisor = str(Path(__file__).with_name("supervisor.py"))
        return [sys.executable, "-I", supervisor, json.dumps(policy), *reporting(command)]

    def temporary(self, view: View) -> str:
        return f"{view.private}/tmp"

    def spawner(self, view: View) -> Callable[..., "subprocess.Popen[Any]"]:
        return subprocess.Popen


def _writable(layer: str, hidden: list[str]) -> Iterator[str]:
    """Not the folders on the way to a secret: a denial goes by name, and would not follow one that was renamed."""
    return _all_but(layer, [path for path in hidden if within(path, layer)])


def _all_but(path: str, kept: list[str]) -> Iterator[str]:
    """A rule covers all beneath it, so one with an exception is spelled out entry by entry."""
    if not any(within(each, path) for each in kept):
        yield path
    elif path not in kept:
        for entry in os.scandir(path):
            if not entry.is_symlink():
                yield from _all_but(entry.path, kept)
