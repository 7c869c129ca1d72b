"""Advances runs as tasks of this process."""

import asyncio
import functools
import logging
from collections import OrderedDict

from yuba.agent import titles
from yuba.agent.context import Context
from yuba.agent.discretion import discreet
from yuba.agent.ending import end_early
from yuba.agent.journal import Journal
from yuba.agent.loop import advance
from yuba.agent.services import Services
from yuba.core.errors import Failure, StorageError, YubaError
from yuba.core.events import CancelAsked, Event, RunStatus, StatusChanged
from yuba.runtime.line import Host, take_turn
from yuba.store import runs
from yuba.store.broadcast import Broadcast, Channel
from yuba.store.conversations import Conversation
from yuba.store.runs import Run

KEPT_CONTEXTS = 8
RETRY_S = 2
logger = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self, services: Services, host: Host) -> None:
        self.broadcast = Broadcast(services.database, host.presence.id, self._heard)
        self._services, self._host = services, host
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._stoppable: dict[str | None, asyncio.Task[None]] = {}
        """Each is cancelled at most once, so that its clean-up is never cut short."""
        self._cancelled: set[str | None] = set()
        self._contexts: OrderedDict[str, Context] = OrderedDict()
        """Of the conversations last used, so that their next run need not read and encode the log again."""
        self._naming: set[asyncio.Task[None]] = set()
        self._closing = False

    def start(self, conversation: Conversation, run: Run) -> None:
        if not self._closing:
            task = self._tasks[run.id] = asyncio.create_task(self._hold(conversation, run), name=run.id)
            task.add_done_callback(lambda _: self._tasks.get(run.id) is task and self._tasks.pop(run.id))

    async def await_end(self, run_id: str, timeout: float) -> None:
        if task := self._tasks.get(run_id):
            await asyncio.wait([task], timeout=timeout)

    async def close(self) -> None:
        """Stop without ending the runs, so that they can be resumed."""
        self._closing = True
        await asyncio.sleep(0)
        for task in (*self._stoppable.values(), *self._naming):
            task.cancel()
        self._stoppable.clear()
        await asyncio.gather(*self._tasks.values(), *self._naming, return_exceptions=True)

    def _heard(self, event: Event) -> None:
        if isinstance(event, CancelAsked) and (task := self._stoppable.pop(event.run_id, None)):
            self._cancelled.add(event.run_id)
            task.cancel()

    async def _hold(self, conversation: Conversation, run: Run) -> None:
        with self.broadcast.open(conversation) as channel:
            try:
                await self._advance(channel, run)
                if conversation.auto_title and not self._closing:
                    self._naming.add(naming := asyncio.create_task(titles.name(self._services, run)))
                    naming.add_done_callback(self._naming.discard)
            except asyncio.CancelledError:
                if self._closing and run.id not in self._cancelled:
                    await self._services.database.write(run.owner_id, lambda tx: runs.change(tx, run, holder=None))
                else:
                    await self._services.jobs.stop_those_of(run.id)
                    await self._end(run, "cancelled", None)
            except YubaError as error:
                await self._end(run, "failed", error.failure)
            except Exception as error:
                logger.exception("The run %s failed", run.id)
                failure = Failure("internal", f"A fault in Yuba stopped this run: {error!r}. Continue to try again.")
                await self._end(run, "failed", failure)
            finally:
                self._cancelled.discard(run.id)
                channel.hide(run.id)

    async def _advance(self, channel: Channel, run: Run) -> None:
        task = asyncio.current_task()
        assert task
        self._stoppable[run.id] = task
        try:
            run = await self._await_turn(channel, run)
            if run.status in ("running", "waiting"):
                journal = Journal(self._services, run, channel, self._contexts.pop(run.conversation_id, None))
                about = {"gen_ai.operation.name": "invoke_agent", "gen_ai.conversation.id": run.conversation_id}
                with self._services.telemetry.span("invoke_agent", about | {"yuba.run.id": run.id}):
                    await advance(journal)
                self._contexts[run.conversation_id] = journal.context
                if len(self._contexts) > KEPT_CONTEXTS:
                    self._contexts.popitem(last=False)
        finally:
            self._stoppable.pop(run.id, None)

    async def _await_turn(self, channel: Channel, run: Run) -> Run:
        try_turn = functools.partial(take_turn, run=run)
        while run.status == "queued":
            seq = channel.last_seq
            run = await self._services.database.write(run.owner_id, try_turn, sync=False)
            if run.status == "queued":
                await _status_change(channel, seq)
        return run

    async def _end(self, run: Run, status: RunStatus, error: Failure | None) -> None:
        """A run that could not be marked as ended would block its conversation, so a server keeps trying."""
        error = discreet(error) if error and run.paid else error
        await self._services.changes_settled(run.owner_id, run.id)
        while True:
            try:
                await self._services.database.write(run.owner_id, lambda tx: end_early(tx, run, status, error))
            except StorageError as failure:
                logger.error("%s", failure)
                if self._closing or self._host.origin == "terminal":
                    self.broadcast.dismiss_followers()
                    return
                await asyncio.sleep(RETRY_S)
            else:
                return


async def _status_change(channel: Channel, seq: int) -> None:
    while True:
        await channel.beyond(seq)
        for event in await channel.after(seq):
            if isinstance(event, StatusChanged):
                return
            seq = event.seq
