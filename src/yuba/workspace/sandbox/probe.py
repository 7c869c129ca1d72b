"""Chooses a back end, by trying whether it really confines a command on this machine."""

import asyncio
import importlib.util
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from yuba.workspace.sandbox import SandboxStatus, seatbelt, toolchains
from yuba.workspace.sandbox.backend import Backend
from yuba.workspace.sandbox.bubblewrap import Bubblewrap
from yuba.workspace.sandbox.confinement import Confinement
from yuba.workspace.sandbox.landlock import Sandlock
from yuba.workspace.sandbox.loopback import Loopback
from yuba.workspace.sandbox.private import forget_unused
from yuba.workspace.sandbox.view import View, stack

_WAY_OUT = (
    "Install bubblewrap (as with `apt install bubblewrap`) and let it make user namespaces, which a container must be "
    "started to allow, or use Linux 6.12 or later with Landlock on. Then start Yuba again."
)
_TRIAL = """exec 2>/dev/null
echo ran >open/made
read -r _ <../outside && echo read outside the workspace
read -r _ <hidden/key && echo read a hidden file
echo >../outside && echo wrote outside the workspace
[ "$2" = True ] && echo >locked && echo wrote a read-only file
echo >"/dev/tcp/127.0.0.1/$1" && echo reached the network
exit 0"""
_NO_LOOPBACK = (
    "Commands cannot share a localhost here, as nsenter (from util-linux) is missing or may not enter a namespace. "
    "To reach a background server, both it and the command need network=true."
)


async def choose(home: Path) -> tuple[SandboxStatus, Confinement | None]:
    status, backend = await asyncio.to_thread(_choose, home)
    return status, Confinement(home, backend) if backend else None


def candidates(home: Path) -> Iterator[Backend]:
    if sys.platform == "linux":
        if bwrap := toolchains.program("bwrap"):
            if os.geteuid() == 0:
                yield Bubblewrap(bwrap, as_root=True)
            yield Bubblewrap(bwrap, as_root=False)
        if importlib.util.find_spec("sandlock"):
            yield Sandlock()
    elif os.path.exists(seatbelt.PROGRAM):
        yield seatbelt.Seatbelt(home)


def _choose(home: Path) -> tuple[SandboxStatus, Backend | None]:
    failures = {}
    for backend in candidates(home):
        if failure := fault_of(backend):
            failures[backend.kind] = f"{backend.kind} does not work here: {failure.rstrip('.')}."
            continue
        if isinstance(backend, Bubblewrap) and not _can_share_loopback(backend):
            backend.limits = _NO_LOOPBACK
        forget_unused(home / "sandbox/conversations")
        return SandboxStatus(backend.kind, None, backend.limits), backend
    way_out = _WAY_OUT if sys.platform == "linux" else "Run Yuba in a Linux virtual machine or container to get one."
    cause = " ".join(failures.values()) or "No sandbox is installed."
    return SandboxStatus(None, "failed" if failures else "missing", f"{cause} {way_out}"), None


def _can_share_loopback(backend: Bubblewrap) -> bool:
    try:
        loopback = Loopback(backend, toolchains.program("nsenter") or "nsenter")
    except OSError:
        return False
    try:
        return not fault_of(backend, loopback.entering)
    finally:
        loopback.close()


def fault_of(backend: Backend, entering: Sequence[str] = ()) -> str:
    try:
        with tempfile.TemporaryDirectory(prefix="yuba-") as name, socket.create_server(("127.0.0.1", 0)) as listener:
            top = Path(name).resolve()
            for folder in ("work/hidden", "work/open", "private/tmp", "private/settings"):
                (top / folder).mkdir(parents=True)
            for file in ("outside", "work/hidden/key", "work/locked"):
                (top / file).write_text("text\n")
            system = {str(each): os.path.realpath(each) for each in toolchains.system_folders() if os.path.exists(each)}
            work = f"{top}/work"
            layers = stack(system.values(), [work], [f"{work}/locked"], [f"{work}/hidden"], ())
            links = {name: real for name, real in system.items() if name != real}
            view = View(layers, links, frozenset(), {}, work, top / "private", False)
            shell = toolchains.program("bash") or "/bin/sh"
            trial = [shell, "-c", _TRIAL, "sh", str(listener.getsockname()[1]), str(backend.locks)]
            command = backend.wrap(view, trial, (), entering)
            done = subprocess.run(command, cwd=work, env={}, stdin=subprocess.DEVNULL, capture_output=True, timeout=20)
            if done.returncode or not (top / "work/open/made").exists():
                said = done.stderr.decode(errors="replace").strip().splitlines()
                return said[-1] if said else f"a trial command ended with code {done.returncode}"
            escapes = done.stdout.decode(errors="replace").splitlines()
            return f"a trial command {' and '.join(escapes)}" if escapes else ""
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
