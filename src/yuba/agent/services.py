"""What the loop works with. The app wires it together once."""

import asyncio
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from yuba.accounts import users
from yuba.accounts.access import Access
from yuba.accounts.meter import Meter
from yuba.agent.telemetry import Telemetry
from yuba.agent.toolbox import Toolbox
from yuba.agent.tools import Feature
from yuba.config.layers import Config
from yuba.core.errors import Refused
from yuba.core.events import Configured
from yuba.llm.router import Router
from yuba.store.blobs import Blobs
from yuba.store.conversations import Conversation
from yuba.store.database import Database
from yuba.store.locks import Presence
from yuba.workspace.completion import PathCompleter
from yuba.workspace.jobs import Jobs
from yuba.workspace.paths import Workspace, open_for_member, open_workspace, secret_paths
from yuba.workspace.processes import Launcher
from yuba.workspace.sandbox import Sandbox
from yuba.workspace.symbols import Symbols

if TYPE_CHECKING:
    from yuba.agent.tracking import Tracker
    from yuba.workspace.members import Member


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
            config.home,
            lambda: config.current().settings.sandbox,
            lambda: config.current().settings.sandbox_read,
            self._upstream,
        )
        self.jobs = Jobs()
        self.symbols = Symbols(config.home / "symbols", self.launcher)
        self.completer = PathCompleter(self.launcher)
        self._private = (config.home, config.config_file, config.env_file)
        self._admins = {users.OWNER}
        self._trackers: dict[str, Tracker] = {}
        self._locks: weakref.WeakValueDictionary[Path | str, asyncio.Lock] = weakref.WeakValueDictionary()

    async def is_member(self, owner_id: str) -> bool:
        """Whatever opens a workspace asks this first. Until it has, anyone but the owner is taken for a member."""
        if owner_id != users.OWNER:
            is_admin = (await self.database.read(owner_id, users.get)).role == "admin"
            (self._admins.add if is_admin else self._admins.discard)(owner_id)
        return owner_id not in self._admins

    def member(self, owner_id: str, conversation_id: str | None = None) -> "Member | None":
        if owner_id in self._admins:
            return None
        from yuba.workspace.members import Allowance, Member

        settings = self.config.latest.settings
        allowance = Allowance(*(getattr(settings, f"member_{name}") for name in Allowance.__struct_fields__))
        copy = self.scratch_folder(owner_id, conversation_id) if conversation_id else None
        member = Member(self.own_folder(owner_id).resolve(), allowance, copy)
        member.folder.mkdir(0o700, parents=True, exist_ok=True)
        member.top.mkdir(exist_ok=True)
        return member

    def own_folder(self, owner_id: str) -> Path:
        return self.config.home / "users" / owner_id

    def scratch_folder(self, owner_id: str, conversation_id: str) -> Path:
        return (self.own_folder(owner_id) / "scratch" / conversation_id).resolve()

    def workspace(
        self,
        owner_id: str,
        root: Path,
        others: Mapping[str, str],
        conversation_id: str | None = None,
        *,
        scratch: bool = False,
    ) -> Workspace:
        """The one way to open one. With `scratch`, its root is the conversation's copy of `root`."""
        opened = self.scratch_folder(owner_id, conversation_id) if scratch and conversation_id else root
        if member := self.member(owner_id, conversation_id):
            member.own(str(root))
            return open_for_member(member, opened, others, self._private)
        return open_workspace(opened, others, self.own_folder(owner_id), self._private, scratch=scratch)

    def workspace_of(self, owner_id: str, conversation_id: str, settings: Configured | Conversation) -> Workspace:
        """Where the agent works, which in scratch mode is the copy."""
        root = Path(settings.workspace)
        return self.workspace(owner_id, root, settings.roots, conversation_id, scratch=settings.scratch)

    def tracker(self, owner_id: str) -> "Tracker":
        if owner_id not in self._trackers:
            from yuba.agent.tracking import Tracker

            secret = secret_paths(self._private)
            self._trackers[owner_id] = Tracker(owner_id, self.config, self.database, self.presence, secret)
        return self._trackers[owner_id]

    async def changes_settled(self, owner_id: str, run_id: str) -> None:
        if tracker := self._trackers.get(owner_id):
            await tracker.settled(run_id)

    async def end_lapsed_jobs(self) -> None:
        """Those of a disabled user, and those that a member started while still an admin."""
        for owner_id, tracker in list(self._trackers.items()):
            if owner_id != users.OWNER and (jobs := tracker.jobs):
                user = await self.database.read(owner_id, users.get)
                lapsed = (step.job for step in jobs if user.disabled or (step.as_admin and user.role == "member"))
                await asyncio.gather(*(job.stop() for job in lapsed if job))

    def lock_for(self, thing: Path | str) -> asyncio.Lock:
        """For a file, or a conversation's files. Shared by every run in this process."""
        return self._locks.setdefault(thing, asyncio.Lock())

    def _upstream(self, url: str) -> str | None:
        from yuba.llm.http import proxy_for

        config = self.config.current()
        if (urlsplit(url).hostname or "").rstrip(".") == urlsplit(config.settings.public_url or "").hostname:
            raise Refused("A member's commands cannot reach Yuba itself.")
        return proxy_for(url, config.variables)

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
