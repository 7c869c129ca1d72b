"""What the loop works with. The app wires it together once."""

import asyncio
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path

from yuba.agent.toolbox import Toolbox
from yuba.agent.tools import Feature
from yuba.config.layers import Config
from yuba.llm.router import Router
from yuba.store.blobs import Blobs
from yuba.store.database import Database
from yuba.store.locks import Presence
from yuba.workspace.jobs import Jobs
from yuba.workspace.paths import Workspace, open_workspace
from yuba.workspace.processes import Launcher
from yuba.workspace.sandbox import Sandbox
from yuba.workspace.symbols import Symbols


class Services:
    def __init__(self, config: Config, database: Database, features: Sequence[Feature], *, attended: bool) -> None:
        self.config = config
        self.database = database
        self.attended = attended
        """Whether someone can answer approvals and questions."""
        self.toolbox = Toolbox(features)
        self.presence = Presence(config.home / "processes")
        self.router = Router(config)
        self.blobs = Blobs(config.home / "blobs")
        self.launcher = Launcher(lambda: config.current().settings.pass_env)
        self.sandbox = Sandbox(
            config.home, lambda: config.current().settings.sandbox, lambda: config.current().settings.sandbox_read
        )
        self.jobs = Jobs()
        self.symbols = Symbols(config.home / "symbols", self.launcher)
        self._path_locks: weakref.WeakValueDictionary[Path, asyncio.Lock] = weakref.WeakValueDictionary()

    def own_folder(self, owner_id: str) -> Path:
        return self.config.home / "users" / owner_id

    def workspace(self, owner_id: str, root: Path, others: Mapping[str, str], *, scratch: bool = False) -> Workspace:
        private = (self.config.home, self.config.config_file, self.config.env_file)
        return open_workspace(root, others, self.own_folder(owner_id), private, scratch=scratch)

    def lock_for(self, path: Path) -> asyncio.Lock:
        """Shared by every run in this process."""
        return self._path_locks.setdefault(path, asyncio.Lock())

    async def close(self) -> None:
        await self.symbols.close()
        await self.launcher.close()
        await self.sandbox.close()
        await self.router.connections.close()
        self.presence.leave()
