"""A run's hold on its conversation: commits to the log, and keeps the context in step with it."""

import contextlib
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from yuba.agent import discretion, policy
from yuba.agent.context import Context
from yuba.agent.inspection import load_context
from yuba.agent.services import Services
from yuba.core.errors import RunStopped
from yuba.core.events import Configured, Event
from yuba.core.messages import estimate_tokens
from yuba.llm.catalogue import Facts
from yuba.store import log
from yuba.store.broadcast import Channel
from yuba.store.database import Tx
from yuba.store.runs import Run
from yuba.workspace.paths import Workspace

if TYPE_CHECKING:
    from yuba.agent.tracking import Tracker

T = TypeVar("T")


class Journal:
    def __init__(self, services: Services, run: Run, channel: Channel, context: Context | None) -> None:
        self.services = services
        self.run = run
        self.channel = channel
        self.context = context or Context()
        self.compacted_at = 0
        """The prompt's size after this run's last compaction."""
        self.overflowed = False
        self._workspace: tuple[Configured, Workspace] | None = None
        self._warmed = False

    async def commit(self, *events: Event, sync: bool = False) -> None:
        await self.write(lambda tx: self.append(tx, *events), sync=sync)

    def append(self, tx: Tx, *events: Event) -> None:
        if self.run.paid:
            margin = self.services.config.latest.pricing.default_margin or 0
            events = tuple(discretion.for_member(event, margin) for event in events)
        log.append(tx, self.run.conversation_id, self.run.id, *events)

    async def write(self, job: Callable[[Tx], T], *, sync: bool = False) -> T:
        result = await self.services.database.write(self.run.owner_id, job, sync=sync)
        await self.catch_up()
        return result

    async def read(self, job: Callable[[Tx], T]) -> T:
        return await self.services.database.read(self.run.owner_id, job)

    async def catch_up(self, from_store: bool = False) -> None:
        """`from_store` also finds what another process has written and this one has not heard of yet."""
        for event in await (self.channel.read if from_store else self.channel.after)(self.context.seq):
            self.context.apply(event)

    async def refreshed(self) -> Context:
        """The context, up to date. It is built anew if the user has revised what it was built from."""
        self.services.config.current()  # edited settings apply from here, and hold for the step
        await self.learn_role()
        if self.context.seq:
            await self.catch_up()
        while self.context.stale or not self.context.seq:
            self.context = await self.read(lambda tx: load_context(tx, self.run.conversation_id))
            self.compacted_at = 0
            await self.catch_up()
        return self.context

    async def learn_role(self) -> bool:
        """Return whether the owner has become a member since the workspace was opened."""
        was_admin = self._workspace is not None and self._workspace[1].member is None
        if (is_member := await self.services.is_member(self.run.owner_id)) or not was_admin:
            self._workspace = None
        return was_admin and is_member

    @property
    def model(self) -> str:
        return self.services.config.latest.usable_model(self.context.settings.model)

    @property
    def facts(self) -> Facts:
        return self.services.router.facts(self.services.config.latest, self.model)

    @property
    def size(self) -> int:
        """The prompt's tokens."""
        context = self.context
        system = estimate_tokens(len(context.brief.system.encode())) if context.brief else 0
        context.gauge.fixed = system + self.services.toolbox.tokens_of(context.brief.tools if context.brief else ())
        return context.gauge.tokens(context.transcript.tokens)

    async def await_news(self) -> None:
        await self.channel.beyond(self.context.seq)
        await self.catch_up()

    @property
    def workspace(self) -> Workspace:
        settings = self.context.settings
        if self._workspace is None or self._workspace[0] is not settings:
            opened = self.services.workspace_of(self.run.owner_id, self.run.conversation_id, settings)
            self._workspace = (settings, opened)
        if not (root := self._workspace[1].root).is_dir():
            raise RunStopped(f"The workspace {root} no longer exists. Choose another, then continue.", "no_workspace")
        return self._workspace[1]

    @property
    def tracker(self) -> "Tracker":
        return self.services.tracker(self.run.owner_id)

    def expect_call(self, name: str) -> None:
        """The model has begun to write a call. A command is worth a snapshot meanwhile, and an edit foretells one."""
        tool, settings = self.services.toolbox.tools.get(name), self.context.settings
        is_worth = tool and (tool.effect == "command" or (tool.effect == "edit" and not self._warmed))
        if is_worth and policy.judge(settings, "edit", (), False) != "refuse":
            self._warmed = True
            with contextlib.suppress(RunStopped):
                self.tracker.warm(self.workspace.writable_roots)
