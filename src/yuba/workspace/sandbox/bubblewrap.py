"""Confines a command with Linux namespaces, through bubblewrap."""

import os
import subprocess
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from yuba.workspace.sandbox import Kind, session_sockets
from yuba.workspace.sandbox.backend import reporting
from yuba.workspace.sandbox.view import View, within

SETTINGS = "/run/yuba"
_TEMPORARY = {"/tmp", "/var/tmp"}
# With these, root can still work on other people's files in the workspace. None of them gets past a mount.
_ROOT_KEEPS = ("--cap-add", "CAP_DAC_OVERRIDE", "--cap-add", "CAP_FOWNER", "--cap-add", "CAP_CHOWN")


class Bubblewrap:
    kind: Kind = "bubblewrap"
    limits = ""
    has_mounts = locks = True

    def __init__(self, program: str, *, as_root: bool) -> None:
        """A root that may make namespaces needs no user namespace, in which other users' files would be nobody's."""
        self.program, self.as_root = program, as_root

    def wrap(
        self, view: View, command: Sequence[str], own_ports: Collection[int], entering: Sequence[str]
    ) -> list[str]:
        options = ["--unshare-pid", "--as-pid-1", "--unshare-ipc", "--cap-drop", "ALL"]
        options += _ROOT_KEEPS if self.as_root else ["--unshare-user"]
        if not view.network and not entering:
            options.append("--unshare-net")
        options += [word for mount in _mounts(view) for word in mount]
        return [*entering, self.program, *options, "--chdir", view.folder, "--", *reporting(command)]

    def temporary(self, view: View) -> str:
        taken = any(within(path, "/tmp") for path in (*view.layers, *view.links))
        return "/var/tmp" if taken else "/tmp"

    def spawner(self, view: View) -> Callable[..., "subprocess.Popen[Any]"]:
        return session_sockets.spawn_without if view.network else subprocess.Popen


def _mounts(view: View) -> Iterator[tuple[str, ...]]:
    tmp = view.private / "tmp"
    mounts: dict[str, tuple[str, ...]] = dict.fromkeys(_TEMPORARY, ("--bind", str(tmp)))
    mounts[SETTINGS] = ("--ro-bind", f"{view.private}/settings")
    mounts |= {path: ("--bind", path) for path in view.pinned}
    for path, access in view.layers.items():
        if access != "none":
            mounts[path] = ("--bind" if access == "write" else "--ro-bind", view.stand_ins.get(path, path))
        else:
            mounts[path] = ("--tmpfs",) if os.path.isdir(path) else ("--ro-bind", "/dev/null")
    mounts |= {name: ("--symlink", real) for name, real in view.links.items() if view.access(name) == "none"}
    mounts |= {"/proc": ("--proc",), "/dev": ("--dev",)}
    for top in _TEMPORARY - view.layers.keys():
        # The way to a mount must not lead through folders that an earlier command could have swapped for links.
        for name in {path[len(top) :].split("/")[1] for path in mounts if path.startswith(f"{top}/")}:
            mounts.setdefault(f"{top}/{name}", ("--tmpfs",))
            if (tmp / name).is_symlink():
                (tmp / name).unlink()
    links = [path for path, how in mounts.items() if how[0] == "--symlink"]
    for path in sorted(mounts, key=lambda each: each.rstrip("/").split("/")):
        if not any(path.startswith(f"{link}/") for link in links):
            yield (*mounts[path], path)
    yield from (("--remount-ro", path) for path, how in mounts.items() if how[0] == "--tmpfs")
    if "/" not in mounts:
        yield ("--remount-ro", "/")
