"""Confines commands to their workspace."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from yuba.workspace.paths import Workspace
from yuba.workspace.processes import Child, Launcher

if TYPE_CHECKING:
    from yuba.workspace.sandbox.confinement import Confinement

Kind = Literal["bubblewrap", "sandlock", "seatbelt"]


class SandboxStatus(Struct, frozen=True):
    kind: Kind | None
    """None if commands run unconfined."""
    cause: Literal["off", "missing", "failed"] | None = None
    """Why there is none."""
    detail: str = ""
    """The cause in full, with the way out. With a sandbox, what it cannot do on this machine, if anything."""


_OFF = SandboxStatus(None, "off", "It is switched off. Set sandbox = true in Settings or config.toml.")
_promised: "ContextVar[Sandbox | None]" = ContextVar("promised", default=None)


class Sandbox:
    def __init__(self, home: Path, wanted: Callable[[], bool], also_read: Callable[[], Collection[str]]) -> None:
        self._home, self._wanted, self._also_read = home, wanted, also_read
        self._probe: asyncio.Future[tuple[SandboxStatus, Confinement | None]] | None = None

    async def status(self) -> SandboxStatus:
        """A task that is told of a sandbox gets one for its next command, even if the setting changes meanwhile."""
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
        """Where there is a sandbox, the command runs inside it or not at all."""
        if (self._wanted() or _promised.get() is self) and (confinement := (await self._probed())[1]):
            return await confinement.start(
                launcher, command, workspace, conversation_id, self._also_read(), network, background
            )
        return launcher.start(command, workspace.root)

    async def close(self) -> None:
        if self._probe and (confinement := (await self._probed())[1]):
            await confinement.close()

    async def _probed(self) -> "tuple[SandboxStatus, Confinement | None]":
        if self._probe is None:
            from yuba.workspace.sandbox.probe import choose

            self._probe = asyncio.ensure_future(choose(self._home))
        return await asyncio.shield(self._probe)
