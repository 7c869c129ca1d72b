"""Runs members' commands: apart from each other, from the operator and from private networks, and within limits."""

import asyncio
import contextlib
import os
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from yuba.core.errors import Refused
from yuba.workspace import fence, reaper
from yuba.workspace.members import Allowance, Member
from yuba.workspace.paths import Workspace, open_for_member
from yuba.workspace.processes import Child, Exit, Launcher
from yuba.workspace.sandbox.backend import Backend, ended
from yuba.workspace.sandbox.bubblewrap import Bubblewrap
from yuba.workspace.sandbox.hints import hint_for_member
from yuba.workspace.sandbox.loopback import Loopback
from yuba.workspace.sandbox.members import system_calls
from yuba.workspace.sandbox.members.cell import Cell
from yuba.workspace.sandbox.members.gateway import Gateway, Upstream
from yuba.workspace.sandbox.members.patrol import Patrol, Watched
from yuba.workspace.sandbox.toolchains import program


def fault_of(backend: Backend | None) -> str:
    """Why members can have no commands here, if they cannot. It blocks."""
    if not isinstance(backend, Bubblewrap):
        return "they need bubblewrap, on Linux"
    if backend.limits or not all(map(program, ("prlimit", "setpriv", "taskset", "nice"))):
        return "they need nsenter, prlimit, setpriv and taskset, from util-linux, in working order"
    if not fence.exists() or not system_calls.is_known():
        return "they need Linux 5.19 or later with Landlock on, on x86-64 or ARM64"
    if os.geteuid() == 0 and not backend.as_root:
        return "Yuba runs as a root that cannot give them accounts of their own. Run it as an ordinary user"
    try:
        with tempfile.TemporaryDirectory(prefix="yuba-") as name, contextlib.ExitStack() as held:
            member = Member(Path(name).resolve(), Allowance(1, 10, 512, 10_000, 1))
            member.top.mkdir()
            cell = Cell(backend, open_for_member(member, member.top, {}, ()), held)
            Patrol(member).measure()
            trial = cell.wrap(["/bin/sh", "-c", 'echo >made && [ "$(id -u)" != 0 ] && ! unshare -U true'], (), False)
            done = subprocess.run(
                trial, env=cell.variables(None), pass_fds=cell.passed, capture_output=True, timeout=20
            )
    except (OSError, subprocess.TimeoutExpired) as error:
        return f"a trial command failed ({error})"
    said = (done.stderr or done.stdout).decode(errors="replace").strip()
    return f"a trial command failed ({said or done.returncode})" if done.returncode else ""


class _Network:
    """The `localhost` that a conversation's commands share, those with the network apart from those without."""

    def __init__(self, loopback: Loopback) -> None:
        self.loopback, self.users = loopback, 0
        self.gateway: Gateway | None = None


class Cells:
    def __init__(self, backend: Bubblewrap, upstream: Upstream) -> None:
        self._backend, self._upstream = backend, upstream
        self._patrols: dict[Path, Patrol] = {}
        self._networks: dict[tuple[str, bool], _Network] = {}
        self._joining = asyncio.Lock()

    async def start(
        self,
        launcher: Launcher,
        command: Sequence[str],
        workspace: Workspace,
        conversation_id: str,
        network: bool,
        background: bool,
    ) -> Child:
        member = workspace.member
        assert member
        patrol, key = self._patrols.setdefault(member.folder, Patrol(member)), (conversation_id, network)
        patrol.member = member

        def spawn(line: Sequence[str], env: Mapping[str, str], **options: Any) -> "subprocess.Popen[Any]":
            return subprocess.Popen(
                line, env=variables | {reaper.MARKER: env[reaper.MARKER]}, pass_fds=cell.passed, **options
            )

        def conclude(status: int, errors: str, output: str) -> Exit:
            finish()
            inner = ended(status, errors)
            note = patrol.verdict(watched, inner.status, output) or inner.note
            return inner._replace(note=note or hint_for_member(network, output, status != 0))

        with contextlib.ExitStack() as held, contextlib.ExitStack() as unless_started:
            try:
                cell = Cell(self._backend, workspace, held)
                watched = Watched(await asyncio.to_thread(patrol.measure))
                shared = await self._join(key, patrol) if network or background or key in self._networks else None
                if shared:
                    unless_started.callback(self._leave, key)
                variables = cell.variables(shared.gateway.url if shared and shared.gateway else None)
                confined = cell.wrap(command, shared.loopback.entering if shared else (), patrol.is_over(watched.began))
                unless_started.callback(finish := cell.finisher())
                child = launcher.start(confined, Path("/"), split_errors=True, spawn=spawn, conclude=conclude)
            except OSError as error:
                raise Refused(f"The sandbox could not be set up, so nothing was run: {error.strerror}.") from None
            leaving = unless_started.pop_all()
        child.finished.add_done_callback(lambda _: leaving.close())
        patrol.watch(child, watched)
        return child

    async def close(self) -> None:
        await asyncio.gather(*(patrol.close() for patrol in self._patrols.values()))

    async def _join(self, key: tuple[str, bool], patrol: Patrol) -> _Network:
        async with self._joining:
            if key not in self._networks:
                made = _Network(await asyncio.to_thread(Loopback, self._backend, program("nsenter") or "nsenter"))
                try:
                    if key[1]:
                        made.gateway = Gateway(self._upstream, patrol.connections)
                        await made.gateway.serve(await asyncio.to_thread(made.loopback.listener))
                except BaseException:
                    made.loopback.close()
                    raise
                self._networks[key] = made
            self._networks[key].users += 1
            return self._networks[key]

    def _leave(self, key: tuple[str, bool]) -> None:
        (shared := self._networks[key]).users -= 1
        if not shared.users:
            del self._networks[key]
            if shared.gateway:
                shared.gateway.close()
            shared.loopback.close()
