"""Confines commands to their workspace."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from yuba.core.errors import Refused
from yuba.workspace.paths import Workspace
from yuba.workspace.processes import Child, Launcher

if TYPE_CHECKING:
    from yuba.workspace.sandbox.confinement import Confinement
    from yuba.workspace.sandbox.members import Cells

Kind = Literal["bubblewrap", "sandlock", "seatbelt"]


class SandboxStatus(Struct, frozen=True):
    kind: Kind | None
    """None if commands run unconfined."""
    cause: Literal["off", "missing", "failed"] | None = None
    """Why there is none."""
    detail: str = ""
    """The cause in full, with the way out. With a sandbox, what it cannot do on this machine, if anything."""


_OFF = SandboxStatus(None, "off", "It is switched off. Set sandbox = true in Settings or config.toml.")
_NOT_FOR_MEMBERS = SandboxStatus(
    None, "missing", "Members cannot run commands on this server, which has no sandbox fit for them. Ask an admin."
)
_promised: "ContextVar[Sandbox | None]" = ContextVar("promised", default=None)


class Sandbox:
    def __init__(
        self,
        home: Path,
        wanted: Callable[[], bool],
        also_read: Callable[[], Collection[str]],
        upstream: Callable[[str], str | None] = lambda url: None,
    ) -> None:
        """`upstream` gives the proxy through which a member's command reaches a URL, if any."""
        self._upstream = upstream
        self._cells: asyncio.Future[Cells | None] | None = None
        self._home, self._wanted, self._also_read = home, wanted, also_read
        self._probe: asyncio.Future[tuple[SandboxStatus, Confinement | None]] | None = None

    async def status(self, *, for_member: bool = False) -> SandboxStatus:
        """A task that is told of a sandbox gets one for its next command, even if the setting changes meanwhile."""
        if for_member:
            return SandboxStatus("bubblewrap") if await self._for_members() else _NOT_FOR_MEMBERS
        status = (await self._probed())[0] if self._wanted() else _OFF
        _promised.set(self if status.kind else None)
        return status

    async def start(
        self,
        launcher: Launcher,
        command: Sequence[str],
        workspace: Workspace,
        conversation_id: str,
        *,
        network: bool = False,
        background: bool = False,
    ) -> Child:
        """Where there is a sandbox, the command runs inside it or not at all. A member's never runs outside one."""
        if workspace.member:
            if (cells := await self._for_members()) is None:
                raise Refused(_NOT_FOR_MEMBERS.detail)
            return await cells.start(launcher, command, workspace, conversation_id, network, background)
        if (self._wanted() or _promised.get() is self) and (confinement := (await self._probed())[1]):
            return await confinement.start(
                launcher, command, workspace, conversation_id, self._also_read(), network, background
            )
        return launcher.start(command, workspace.root)

    @contextlib.asynccontextmanager
    async def approved_edit(self) -> AsyncIterator[None]:
        """For an edit to `.yuba` that the user has approved, which must not be taken for a running command's."""
        confinement = (await self._probed())[1] if self._probe else None
        async with confinement.approved_edit() if confinement else contextlib.nullcontext():
            yield

    async def close(self) -> None:
        if self._cells and (cells := await self._cells):
            await cells.close()
        if self._probe and (confinement := (await self._probed())[1]):
            await confinement.close()

    async def _for_members(self) -> "Cells | None":
        async def choose() -> "Cells | None":
            from yuba.workspace.sandbox import bubblewrap, members

            backend = confinement.backend if (confinement := (await self._probed())[1]) else None
            if not (fault := await asyncio.to_thread(members.fault_of, backend)):
                assert isinstance(backend, bubblewrap.Bubblewrap)
                return members.Cells(backend, self._upstream)
            logging.getLogger(__name__).warning("Members cannot run commands: %s.", fault)
            return None

        self._cells = self._cells or asyncio.ensure_future(choose())
        return await asyncio.shield(self._cells)

    async def _probed(self) -> "tuple[SandboxStatus, Confinement | None]":
        if self._probe is None:
            from yuba.workspace.sandbox.probe import choose

            self._probe = asyncio.ensure_future(choose(self._home))
        return await asyncio.shield(self._probe)
