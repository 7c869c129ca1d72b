"""Starts commands inside one back end, and looks after them while they run."""

import asyncio
import contextlib
import os
from collections.abc import AsyncIterator, Collection, Sequence
from pathlib import Path

from yuba.core.errors import Refused
from yuba.workspace.paths import Workspace
from yuba.workspace.processes import Child, Exit, Launcher
from yuba.workspace.sandbox import bubblewrap, peers
from yuba.workspace.sandbox.backend import Backend, ended
from yuba.workspace.sandbox.hints import hint
from yuba.workspace.sandbox.loopback import Loopback
from yuba.workspace.sandbox.private import Private
from yuba.workspace.sandbox.survey import Survey
from yuba.workspace.sandbox.toolchains import program
from yuba.workspace.sandbox.view import View
from yuba.workspace.sandbox.warden import Warden

ROUND_S = 0.25
MAX_IDLE = 64
"""Conversations whose surveys are remembered while they run nothing."""


class _Conversation:
    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.survey: Survey | None = None
        self.loopback: Loopback | None = None
        self.running: dict[Child, tuple[bool, bool]] = {}
        """Whether each has the network, and whether it is a job."""

    def served(self, network: bool | None = None) -> set[peers.Address]:
        """Where its jobs listen: all, or those with or without the network."""
        running = list(self.running.items())
        return peers.served_by(child.pid for child, (has, job) in running if job and network in (None, has))


class Confinement:
    def __init__(self, home: Path, backend: Backend) -> None:
        self._home, self.backend = home, backend
        self._folder = home.resolve() / "sandbox"
        self._conversations: dict[str, _Conversation] = {}
        self._rounds: dict[asyncio.Task[None], Warden] = {}

    async def start(
        self,
        launcher: Launcher,
        command: Sequence[str],
        workspace: Workspace,
        conversation_id: str,
        also_read: Collection[str],
        network: bool,
        background: bool,
    ) -> Child:
        backend, own, inherited = self.backend, self._conversation(conversation_id), launcher.environment()

        def prepare() -> tuple[Survey, View, Warden, list[str]]:
            folder = self._folder / "conversations" / conversation_id
            if own.survey is None or own.survey.basis != (workspace.roots, inherited) or not (folder / "tmp").exists():
                private = Private(folder, workspace.root, bubblewrap.SETTINGS if backend.has_mounts else None)
                own.survey = Survey(self._folder.parent, private, workspace.roots, inherited)
            os.utime(folder)
            view, warden = own.survey.view(workspace, also_read, network)
            warden.watch(view, self._folder.parent, enforced=backend.locks, background=background)
            if own.loopback is None and not network and (background or own.running):
                own.loopback = self._new_loopback()
            entering = own.loopback.entering if own.loopback and not network else ()
            ports = () if backend.has_mounts or network else [port for _, port in own.served()]
            return own.survey, view, warden, backend.wrap(view, command, ports, entering)

        def conclude(status: int, errors: str, output: str) -> Exit:
            inner = ended(status, errors)
            advice = hint(view, output, status != 0, has_mounts=backend.has_mounts) if inner.status == status else ""
            notes = (warden.review(), inner.note or advice)
            return inner._replace(note=" ".join(filter(None, notes)))

        async with own.lock:
            try:
                survey, view, warden, confined = await asyncio.to_thread(prepare)
            except OSError as error:
                raise Refused(f"The sandbox could not be set up, so the command was not run: {error}.") from None
            await self._bridge(own, network)
            online = peers.announce(self._home) if network or not backend.has_mounts else None
            child = launcher.start(
                confined,
                workspace.root,
                split_errors=backend.kind != "seatbelt",
                variables=survey.private.variables(backend.temporary(view), inherited) | {peers.MARK: str(self._home)},
                spawn=backend.spawner(view),
                conclude=conclude,
            )
            own.running[child] = network, background
        if online:
            child.finished.add_done_callback(lambda _: peers.withdraw(online))
        child.finished.add_done_callback(lambda _: own.running.pop(child))
        rounds = asyncio.create_task(self._look_after(own, child, warden))
        self._rounds[rounds] = warden
        rounds.add_done_callback(self._rounds.pop)
        return child

    @contextlib.asynccontextmanager
    async def approved_edit(self) -> AsyncIterator[None]:
        async with contextlib.AsyncExitStack() as stack:
            for warden in list(self._rounds.values()):
                await asyncio.to_thread(warden.review)  # or what it has done so far would pass for part of the edit
                warden.before_approved_edit()
                stack.push_async_callback(asyncio.to_thread, warden.after_approved_edit)
            yield

    async def close(self) -> None:
        await asyncio.gather(*(child.stop() for own in self._conversations.values() for child in own.running))
        await asyncio.gather(*self._rounds)
        for own in self._conversations.values():
            if own.loopback:
                own.loopback.close()
        self._conversations.clear()

    def _conversation(self, conversation_id: str) -> _Conversation:
        own = self._conversations.pop(conversation_id, None) or _Conversation()
        idle = [key for key, each in self._conversations.items() if not each.running and not each.lock.locked()]
        for key in idle[:-MAX_IDLE]:
            if loopback := self._conversations.pop(key).loopback:
                loopback.close()
        self._conversations[conversation_id] = own
        return own

    def _new_loopback(self) -> Loopback | None:
        if isinstance(self.backend, bubblewrap.Bubblewrap) and not self.backend.limits:
            return Loopback(self.backend, program("nsenter") or "nsenter")
        return None

    async def _look_after(self, own: _Conversation, child: Child, warden: Warden) -> None:
        rounds = 0
        while not await child.wait(ROUND_S):
            if (rounds := rounds + 1) % 4 == 0:
                await asyncio.to_thread(warden.review)
            async with own.lock:
                await self._bridge(own)
        async with own.lock:
            await self._bridge(own)

    async def _bridge(self, own: _Conversation, starting: bool | None = None) -> None:
        """A job's ports are carried to the other side only while one of the conversation's commands runs there."""
        if own.loopback:
            sides = {network for network, _ in own.running.values()} | {starting}
            both = {True, False} <= sides
            served = await asyncio.to_thread(lambda: (own.served(True), own.served(False))) if both else ((), ())
            with contextlib.suppress(OSError):
                await own.loopback.bridge(*served)
