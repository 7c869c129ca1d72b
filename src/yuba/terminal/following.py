"""Follows one conversation, whoever writes in it, and puts its approvals, questions and plans to the user."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

import msgspec

from yuba.accounts import ledger
from yuba.agent.pending import Pending, read_pending
from yuba.core import events
from yuba.core.errors import Conflict, StorageError, YubaError
from yuba.core.events import FINISHED, Attached, Configured, Event, Live, Request
from yuba.runtime.commands import waiting_plan
from yuba.runtime.line import resumable
from yuba.runtime.runtime import Runtime
from yuba.store import conversations, log, runs
from yuba.store.conversations import Conversation
from yuba.store.database import Tx
from yuba.store.runs import Run
from yuba.terminal import changes, dialogs
from yuba.terminal.face import Face, Intent
from yuba.terminal.feed import Feed, told
from yuba.terminal.layout import clipped
from yuba.terminal.status import Meter
from yuba.terminal.text import Lines, one_line, paint, words

RECENT_MESSAGES = 12
WAITING_SHOWN = 5
CHECK_HOLDER_S = 1
_PLAN = "plan"
T = TypeVar("T")
Spawn = Callable[[Coroutine[Any, Any, None]], asyncio.Task[None]]


class Follower:
    def __init__(
        self, runtime: Runtime, face: Face, conversation: Conversation, spawn: Spawn, is_acting: Callable[[], bool]
    ) -> None:
        """`is_acting` says whether this terminal is in the middle of a command, which will report itself."""
        self.conversation = conversation
        self.feed, self.meter = Feed(face), Meter()
        self.line: list[Run] = []
        self.is_running = False
        """A run is going, in a process that is alive."""
        self._runtime, self._face, self._spawn = runtime, face, spawn
        self._pending = Pending()
        self._changing: set[str | None] = set()
        """Runs that may have changed files."""
        self._asking: dict[str, asyncio.Task[None]] = {}
        self._tasks: list[asyncio.Task[None]] = []
        self._label = ""
        self._began = time.time()
        self._timed: str | None = None
        self._is_acting, self._acted_through = is_acting, 0
        self._told_interrupted = ""
        self._syncing = asyncio.Lock()

    async def start(self, heading: str = "") -> None:
        """Show the recent history, and go on from its end."""

        def look(tx: Tx) -> tuple[Conversation, list[Event], int | None, list[Run], Pending, ledger.Total]:
            conversation = conversations.get(tx, self.conversation.id)
            line = runs.unfinished(tx, conversation.id)
            pending = read_pending(tx, line[0]) if line else Pending()
            total = ledger.total(tx, conversation_id=conversation.id)
            return conversation, *log.page(tx, conversation.id, None, RECENT_MESSAGES), line, pending, total

        self.stop()
        self.conversation, recent, older, line, self._pending, total = await self._read(look)
        self.feed, self.meter, self._changing = Feed(self._face), Meter(), {run.id for run in line}
        if heading:
            title = f"── {one_line(heading)} "
            self._face.print([paint(clipped(title + "─" * 8, self._face.width), "accent")])
        if older:
            self._face.note(words("Earlier messages are left out. `yuba session show` prints them all."))
        for event in told(recent):
            if event.seq <= self.conversation.last_seq:
                self.feed.show(event)
                self.meter.count(event)
        self.meter.cost_micro, self._began = total.cost_micro, line[0].updated_at / 1000 if line else time.time()
        self._timed = line[0].id if line and not self._runtime.host.finds_abandoned(line[0]) else None
        self._tasks = [self._spawn(self._follow(self.conversation)), self._spawn(self._watch_holder())]
        await self.sync()
        await self._offer_next_step()

    def stop(self) -> None:
        for task in (*self._tasks, *self._asking.values()):
            if task is not asyncio.current_task():
                task.cancel()
        self._asking.clear()
        self.feed.end()

    async def caught_up(self) -> None:
        self.conversation = await self._runtime.conversation(self.conversation.owner_id, self.conversation.id)
        self._acted_through = self.conversation.last_seq
        await self.sync()

    async def sync(self) -> None:
        async with self._syncing:
            self.line = await self._read(lambda tx: runs.unfinished(tx, self.conversation.id))
        head = self.line[0] if self.line else None
        self.is_running = head is not None and not self._runtime.host.finds_abandoned(head)
        if head and not self.is_running and self._told_interrupted != head.id:
            self._told_interrupted = head.id
            self.feed.end()
            self._face.note(
                words("A run was interrupted here. /continue carries it on, and a new message replaces it."), "yellow"
            )
        self._settle_dialogs()

    def activity(self, width: int) -> Lines:
        self.feed.flush(width)
        lines = []
        if self.is_running and not self._pending.requests:
            lines = self.feed.activity(width, time.time() - self._began, self._label)
        waiting = list(self._pending.inputs.values())
        for each in waiting[:WAITING_SHOWN]:
            kind = words("steering") if each.steer else words("queued")
            said = " + ".join(filter(None, (each.text, *(file.media.name for file in each.attachments))))
            lines.append(clipped(paint(f"  ↳ {kind}: {one_line(said)}", "dim"), width))
        return lines + ([paint(f"  … +{len(waiting) - WAITING_SHOWN}", "dim")] if len(waiting) > WAITING_SHOWN else [])

    def text_of(self, run: Run) -> str:
        return "\n".join(each.text for each in self._pending.messages_for(run))

    def files_of(self, run: Run) -> list[Attached]:
        return [file for each in self._pending.messages_for(run) for file in each.attachments]

    async def _follow(self, shown: Conversation) -> None:
        async with contextlib.aclosing(self._runtime.follow(shown, shown.last_seq)) as batches:
            async for frames in batches:
                for frame in frames:
                    if isinstance(frame, Live):
                        self.feed.show(frame)
                    elif isinstance(frame, events.Rewound) and not self._is_own(frame):
                        return await self.start(words("Rewound elsewhere"))
                    else:
                        await self._apply(frame)
                if any(isinstance(frame, events.StatusChanged) for frame in frames):
                    await self.sync()
                self._settle_dialogs()
        raise StorageError("The run was interrupted. Once the database works again, it can be continued.")

    async def _watch_holder(self) -> None:
        """Another process that dies leaves no event."""
        while True:
            await asyncio.sleep(CHECK_HOLDER_S)
            if self.line:
                await self.sync()

    def _is_own(self, event: Event) -> bool:
        return self._is_acting() or event.seq <= self._acted_through

    async def _apply(self, event: Event) -> None:
        never_started = any(each.run_id == event.run_id and not each.steer for each in self._pending.inputs.values())
        self._pending.apply(event)
        self.meter.count(event)
        match event:
            case Configured():
                self._configured(event)
            case events.UserRan() | events.FilesRestored() if self._is_own(event):
                pass
            case events.FilesChanged():
                self._changing.add(event.run_id)
            case events.CompactAsked():
                self._label = words("Summarising")
            case events.CancelAsked():
                self._label = words("Stopping")
            case events.StatusChanged() if event.status in FINISHED:
                if not never_started:
                    await self._ended(event)
            case events.StatusChanged(status="running") if event.run_id != self._timed:
                self._began, self._timed = event.at / 1000, event.run_id
            case _:
                self._label = "" if isinstance(event, events.Compacted | events.Warned) else self._label
                self.feed.show(event)

    def _configured(self, event: Configured) -> None:
        if event.seq <= self.conversation.last_seq:
            return
        before = conversations.settings_of(self.conversation)
        settings = {name: getattr(event, name) for name in event.__struct_fields__ if hasattr(self.conversation, name)}
        self.conversation = msgspec.structs.replace(self.conversation, **settings, last_seq=event.seq)
        changed = [
            f"{name} = {value if isinstance(value, str) else msgspec.json.encode(value).decode()}"
            for name, value in settings.items()
            if name != "title" and value != getattr(before, name)
        ]
        if changed and not self._is_own(event):
            self._face.note(words("Changed elsewhere: {settings}", settings=", ".join(changed)))

    async def _ended(self, event: events.StatusChanged) -> None:
        self.feed.show(event)
        self.is_running, self._label, self._timed, conversation = False, "", None, self.conversation
        self._settle_dialogs()
        if event.run_id and event.run_id in self._changing:
            await self._sum_up(event.run_id)
        # Summaries and failed calls are in the ledger, but in no message.
        self.meter.cost_micro = (
            await self._read(lambda tx: ledger.total(tx, conversation_id=conversation.id))
        ).cost_micro
        await self._offer_next_step()

    async def _sum_up(self, run_id: str) -> None:
        hint = words("/diff shows them · /undo takes them back")
        hint = words("In the scratch copy: /diff · /apply · /discard") if self.conversation.scratch else hint
        try:
            if found := await changes.changes_of(self._runtime, self.conversation, run_id):
                self._face.print(changes.summary(found, self._face.width, hint))
        except (YubaError, OSError) as error:  # no reason to stop following
            self._face.note(str(error), "red")

    async def _offer_next_step(self) -> None:
        conversation = self.conversation
        run, plan = await self._read(lambda tx: (resumable(tx, conversation.id), waiting_plan(tx, conversation)))
        if run and run.status == "failed":
            self._face.note(words("/continue carries the run on."))
        elif plan and _PLAN not in self._asking:
            self._asking[_PLAN] = self._spawn(self._ask_about_plan())

    def _settle_dialogs(self) -> None:
        """Ask what waits, and take a question off the screen once it is settled, here or elsewhere."""
        requests = self._pending.requests if self.is_running else {}
        wanted = {*requests, *([_PLAN] if self.conversation.plan and not self.is_running else [])}
        for key in self._asking.keys() - wanted:
            self._asking.pop(key).cancel()
        for key in requests.keys() - self._asking.keys():
            self.feed.preview(requests[key])
            self._asking[key] = self._spawn(self._ask(requests[key]))
        self._face.refresh()

    async def _ask(self, request: Request) -> None:
        if (answer := await dialogs.answer(self._face, request)) is None:
            self._face.intend(Intent("stop"))
            return
        with contextlib.suppress(Conflict):
            await self._runtime.submit(self.conversation.owner_id, answer)

    async def _ask_about_plan(self) -> None:
        approval = await dialogs.approve_plan(self._face, self.conversation)
        self._asking.pop(_PLAN, None)
        if approval is None:
            self._face.note(words("Still planning. Say what to change, or use /plan approve."))
            return
        self.conversation = msgspec.structs.replace(self.conversation, plan=False)  # so that it is no news
        try:
            await self._runtime.submit(self.conversation.owner_id, approval)
        finally:
            await self.caught_up()

    async def _read(self, work: Callable[[Tx], T]) -> T:
        return await self._runtime.database.read(self.conversation.owner_id, work)
