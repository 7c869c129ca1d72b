"""Tells those who follow a conversation what is new in it, whichever process wrote it."""

import asyncio
import contextlib
from collections import deque
from collections.abc import AsyncGenerator, Callable, Iterator

from sqlalchemy import Connection

from yuba.core.draft import Draft
from yuba.core.events import AssistantMessage, Delta, Event, Frame, Partial, Printed, Retrying, ToolFinished
from yuba.store import conversations, holds, log, writers
from yuba.store.conversations import Conversation
from yuba.store.database import Database

RECENT_EVENTS = 64
BATCH = 500


class Channel:
    """One conversation. Followers pull from it, so a slow one costs neither time nor memory."""

    def __init__(self, database: Database, conversation: Conversation, heard: Callable[[Event], None]) -> None:
        self.last_seq = conversation.last_seq
        self.users = 0
        self.closed = False
        self.draft: Draft | None = None
        self.printed: Printed | None = None
        self._database, self._conversation, self._heard = database, conversation, heard
        self._recent: deque[Event] = deque(maxlen=RECENT_EVENTS)
        self._stored_seq = conversation.last_seq
        """How far the stored log is known to go. It is past `last_seq` when another process wrote in between."""
        self._synced = False
        """Whether the log has been read since the channel opened, so that nothing fell before the first event."""
        self._author: str | None = None
        """The run that writes the draft. None if it is a copy of another process's."""
        self._beats = 0
        self._waiters: list[asyncio.Future[None]] = []

    def publish(self, event: Event) -> None:
        self._stored_seq = max(self._stored_seq, event.seq)
        if event.seq == self.last_seq + 1:
            self.last_seq = event.seq
            self._recent.append(event)
            if isinstance(event, AssistantMessage | Retrying):
                self.draft = None
            elif isinstance(event, ToolFinished):
                self.printed = None
            self._heard(event)
        self.wake()

    def show(self, run_id: str, draft: Draft) -> None:
        self.draft, self._author = draft, run_id
        self.wake()

    def show_printed(self, printed: Printed) -> None:
        if printed != self.printed:
            self.printed = printed
            self.wake()

    def hide(self, run_id: str) -> None:
        if self._author == run_id:
            self.draft = None
            self.wake()

    def mirror(self, saved: Partial | None) -> None:
        """Show what another process has saved of its reply."""
        if self.draft and self._author:
            return
        shown = self.draft.partial() if self.draft else None
        if saved == shown:
            return
        if saved is None:
            self.draft = None
        else:
            if not (self.draft and shown and _extends(saved, shown)):
                self.draft, shown, self._author = Draft(), Partial(), None
            self.draft.text.append(saved.text.removeprefix(shown.text))
            self.draft.reasoning.append(saved.reasoning.removeprefix(shown.reasoning))
            self.draft.calling = saved.calling
        self.wake()

    def beat(self) -> None:
        self._beats += 1
        self.wake()

    def wake(self) -> None:
        waiters, self._waiters = self._waiters, []
        for waiter in waiters:
            if not waiter.done():
                waiter.set_result(None)

    async def after(self, seq: int, limit: int | None = None) -> list[Event]:
        if self._synced and self._stored_seq == self.last_seq and self.last_seq - seq <= len(self._recent):
            return [self._recent[-back] for back in range(self.last_seq - seq, 0, -1)]
        return await self.read(seq, limit)

    async def read(self, seq: int, limit: int | None = None) -> list[Event]:
        conversation = self._conversation
        seq_read = min(seq, self.last_seq)
        events = await self._database.read(
            conversation.owner_id, lambda tx: log.after(tx, conversation.id, seq_read, limit)
        )
        self._synced = self._synced or len(events) != limit
        for event in events:
            if event.seq > self.last_seq:
                self.publish(event)
        return events[seq - seq_read :]

    async def beyond(self, seq: int) -> None:
        """Wait until the log has an event after this one."""
        while self._stored_seq <= seq:
            await self._woken()

    async def follow(self, seq: int) -> AsyncGenerator[list[Frame], None]:
        """The events after `seq`, then the reply so far, then all that comes. An empty batch is a heartbeat."""
        watcher, beats, printed = _DraftWatcher(), self._beats, None
        while not self.closed:
            events = await self.after(seq, BATCH) if self._is_ahead_of(seq) else []
            seq = events[-1].seq if events else seq
            frames: list[Frame] = [*events]
            if any(isinstance(event, AssistantMessage) for event in events):
                watcher.forget()
            if seq >= self.last_seq and (news := watcher.news(self.draft)):
                frames.append(news)
            if seq >= self.last_seq and self.printed and self.printed is not printed:
                frames.append(printed := self.printed)
            if frames or beats != self._beats:
                beats = self._beats
                yield frames
            elif not self._is_ahead_of(seq) and not self.closed:
                await self._woken()

    def _is_ahead_of(self, seq: int) -> bool:
        return not self._synced or self._stored_seq > seq

    def _woken(self) -> asyncio.Future[None]:
        waiter: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiters.append(waiter)
        return waiter


def _extends(later: Partial, earlier: Partial) -> bool:
    return later.text.startswith(earlier.text) and later.reasoning.startswith(earlier.reasoning)


class _DraftWatcher:
    """What one follower has been sent of the reply in progress."""

    def __init__(self) -> None:
        self._draft: Draft | None = None
        self._place = (0, 0, "")
        self._blank = False

    def forget(self) -> None:
        if self._draft:
            self._draft, self._place, self._blank = None, (0, 0, ""), True

    def news(self, draft: Draft | None) -> Partial | Delta | None:
        place = (len(draft.text), len(draft.reasoning), draft.calling) if draft else (0, 0, "")
        if place == (0, 0, ""):
            blank, self._draft, self._blank = self._blank, None, True
            return None if blank else Partial()
        assert draft
        (text, reasoning, _), before = self._place, self._place
        same, self._draft, self._place, self._blank = draft is self._draft, draft, place, False
        if not same:
            return draft.partial()
        if place == before:
            return None
        return Delta("".join(draft.text[text:]), "".join(draft.reasoning[reasoning:]), draft.calling)


class Broadcast:
    """Events written here are announced at once. Those of other processes are found by `poll`."""

    def __init__(self, database: Database, process_id: str, heard: Callable[[Event], None]) -> None:
        self._database, self._process_id, self._heard = database, process_id, heard
        self.closed = False
        self._channels: dict[str, Channel] = {}
        database.announce = self._announce

    @contextlib.contextmanager
    def open(self, conversation: Conversation) -> Iterator[Channel]:
        if (channel := self._channels.get(conversation.id)) is None:
            channel = self._channels[conversation.id] = Channel(self._database, conversation, self._heard)
        channel.users += 1
        try:
            yield channel
        finally:
            channel.users -= 1
            if not channel.users:
                del self._channels[conversation.id]

    async def poll(self) -> None:
        if not (channels := dict(self._channels)):
            return

        def look(connection: Connection) -> tuple[dict[str, Partial], dict[str, Printed], dict[str, int]]:
            ids = list(channels)
            return (
                holds.replies_elsewhere(connection, self._process_id, ids),
                writers.printed_elsewhere(connection, self._process_id, ids),
                conversations.last_seqs(connection, ids),
            )

        replies, printed, last_seqs = await self._database.survey(look)
        for conversation_id, channel in channels.items():
            channel.mirror(replies.get(conversation_id))
            if last_seqs.get(conversation_id, 0) > channel.last_seq:
                await channel.read(channel.last_seq)
            if conversation_id in printed:
                channel.show_printed(printed[conversation_id])

    def beat(self) -> None:
        for channel in self._channels.values():
            channel.beat()

    def dismiss_followers(self) -> None:
        self.closed = True
        for channel in self._channels.values():
            channel.closed = True
            channel.wake()

    def _announce(self, conversation_id: str, event: Event) -> None:
        if channel := self._channels.get(conversation_id):
            channel.publish(event)
