"""What the loop works with. The app wires it together once."""

import asyncio
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from yuba.accounts.access import Access
from yuba.accounts.meter import Meter
from yuba.agent.telemetry import Telemetry
from yuba.agent.toolbox import Toolbox
from yuba.agent.tools import Feature
from yuba.config.layers import Config
from yuba.core.events import Configured
from yuba.llm.router import Router
from yuba.store.blobs import Blobs
from yuba.store.conversations import Conversation
from yuba.store.database import Database
from yuba.store.locks import Presence
from yuba.workspace.completion import PathCompleter
from yuba.workspace.jobs import Jobs
from yuba.workspace.paths import Workspace, open_workspace, secret_paths
from yuba.workspace.processes import Launcher
from yuba.workspace.sandbox import Sandbox
from yuba.workspace.symbols import Symbols

if TYPE_CHECKING:
    from yuba.agent.tracking import Tracker


class Services:
    def __init__(self, config: Config, database: Database, features: Sequence[Feature], *, attended: bool) -> None:
        self.config = config
        self.database = database
        self.attended = attended
        """Whether someone can answer approvals and questions."""
        self.toolbox = Toolbox(features)
        self.presence = Presence(config.home / "processes")
        self.access = Access(config.home, database)
        self.meter = Meter(config, database, self.presence)
        self.telemetry = Telemetry(config.latest.variables)
        self.router = Router(config)
        self.blobs = Blobs(config.home / "blobs")
        self.launcher = Launcher(lambda: config.current().settings.pass_env)
        self.sandbox = Sandbox(
            config.home, lambda: config.current().settings.sandbox, lambda: config.current().settings.sandbox_read
        )
        self.jobs = Jobs()
        self.symbols = Symbols(config.home / "symbols", self.launcher)
        self.completer = PathCompleter(self.launcher)
        self._private = (config.home, config.config_file, config.env_file)
        self._trackers: dict[str, Tracker] = {}
        self._locks: weakref.WeakValueDictionary[Path | str, asyncio.Lock] = weakref.WeakValueDictionary()

    def own_folder(self, owner_id: str) -> Path:
        return self.config.home / "users" / owner_id

    def scratch_folder(self, owner_id: str, conversation_id: str) -> Path:
        return (self.own_folder(owner_id) / "scratch" / conversation_id).resolve()

    def workspace(self, owner_id: str, root: Path, others: Mapping[str, str], *, scratch: bool = False) -> Workspace:
        return open_workspace(root, others, self.own_folder(owner_id), self._private, scratch=scratch)

    def workspace_of(self, owner_id: str, conversation_id: str, settings: Configured | Conversation) -> Workspace:
        """Where the agent works, which in scratch mode is the copy."""
        root = self.scratch_folder(owner_id, conversation_id) if settings.scratch else Path(settings.workspace)
        return self.workspace(owner_id, root, settings.roots, scratch=settings.scratch)

    def tracker(self, owner_id: str) -> "Tracker":
        if owner_id not in self._trackers:
            from yuba.agent.tracking import Tracker

            secret = secret_paths(self._private)
            self._trackers[owner_id] = Tracker(owner_id, self.config, self.database, self.presence, secret)
        return self._trackers[owner_id]

    async def changes_settled(self, owner_id: str, run_id: str) -> None:
        if tracker := self._trackers.get(owner_id):
            await tracker.settled(run_id)

    def lock_for(self, thing: Path | str) -> asyncio.Lock:
        """For a file, or a conversation's files. Shared by every run in this process."""
        return self._locks.setdefault(thing, asyncio.Lock())

    async def close(self) -> None:
        await self.symbols.close()
        await self.launcher.close()
        for tracker in self._trackers.values():
            await tracker.close()
        await self.sandbox.close()
        await self.router.connections.close()
        await self.meter.flush()
        self.telemetry.close()
        self.presence.leave()
