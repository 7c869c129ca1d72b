"""Streams that span conversations, since a browser allows only six connections to a host."""

import asyncio
import contextlib
import functools
import itertools
from collections.abc import AsyncIterator
from typing import Annotated, cast

import msgspec
from litestar import get
from litestar.openapi.datastructures import ResponseSpec
from litestar.params import QueryParameter
from litestar.response import Stream
from msgspec import Struct

from yuba.core.events import Frame, RunStatus
from yuba.core.ids import now
from yuba.server.routes.calls import Call, conversation_of, runtime_of
from yuba.server.routes.conversations import HEARTBEAT, as_stream, shown_to
from yuba.store import conversations, folders, runs
from yuba.store.conversations import Conversation
from yuba.store.database import Tx

LOOK_EVERY_S = 0.4
BEAT_EVERY_LOOKS = 35
OVERLAP_MS = 5000
"""A change is stamped before it is committed, so each look goes back this far."""
MOST_CHANGED = 50
_encode = msgspec.json.Encoder().encode


class Changed(Struct, frozen=True):
    id: str
    root: str
    title: str
    run_id: str | None
    status: RunStatus | None
    """Of its first unfinished run, or else of its latest."""
    at: int
    """When that run's status last changed."""
    changed_at: int


class Update(Struct):
    """Something changed in the list of conversations or of folders."""

    changed: list[Changed]


class Addressed(Struct):
    conversation_id: str
    frames: list[Frame]


def _described(shape: type) -> dict[int, ResponseSpec]:
    about = "Each event's data"
    return {200: ResponseSpec(shape, generate_examples=False, description=about, media_type="text/event-stream")}


@get("/updates", responses=_described(Update))
async def follow_updates(request: Call) -> Stream:
    """Server-sent events: one at once, and one whenever the caller's conversations change, in any process."""
    runtime = runtime_of(request)

    def look(since: int, tx: Tx) -> tuple[object, set[Changed]]:
        recent = conversations.changed_since(tx, since - OVERLAP_MS, MOST_CHANGED)
        return (conversations.count(tx), folders.every(tx)), {_changed(tx, each) for each in recent}

    async def stream() -> AsyncIterator[bytes]:
        outline, told, since = cast(object, None), set[Changed](), now()
        for tick in itertools.count():
            began = now()
            found, recent = await runtime.database.read(request.user, functools.partial(look, since))
            if found != outline or recent - told:
                yield b"data: %b\n\n" % _encode(Update([*recent - told] if tick else []))
            elif tick % BEAT_EVERY_LOOKS == 0:
                yield HEARTBEAT
            outline, told, since = found, recent, began
            await asyncio.sleep(LOOK_EVERY_S)
            if runtime.broadcast.closed:
                return

    return as_stream(stream())


def _changed(tx: Tx, each: Conversation) -> Changed:
    run = next(iter(runs.unfinished(tx, each.id)), None) or runs.latest(tx, each.id)
    run_id, status, at = (run.id, run.status, run.updated_at) if run else (None, None, 0)
    return Changed(each.id, each.root, each.title, run_id, status, at, each.changed_at)


@get("/events", responses=_described(Addressed))
async def follow_several(
    request: Call,
    after: Annotated[str, QueryParameter(pattern=r"^[\w-]{1,200}:[0-9]{1,9}(,[\w-]{1,200}:[0-9]{1,9}){0,31}$")],
) -> Stream:
    """The events of several conversations in one stream. `after` is `ID:N,ID:N`."""
    places = [each.split(":") for each in after.split(",")]
    wanted = [(await conversation_of(request, conversation_id), int(seq)) for conversation_id, seq in places]

    async def stream() -> AsyncIterator[bytes]:
        followed = [(each.id, runtime_of(request).follow(each, seq)) for each, seq in wanted]
        waiting = {asyncio.ensure_future(anext(each[1], None)): each for each in followed}
        try:
            while True:
                for done in (await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED))[0]:
                    conversation_id, batches = source = waiting.pop(done)
                    if (frames := done.result()) is None:
                        return
                    yield b"data: %b\n\n" % _encode(Addressed(conversation_id, shown_to(request, frames)))
                    waiting[asyncio.ensure_future(anext(batches, None))] = source
        finally:
            for task in waiting:
                task.cancel()
            for _, batches in followed:
                with contextlib.suppress(RuntimeError):  # one that was waiting is ended by its cancel
                    await batches.aclose()

    return as_stream(stream())


ROUTES = (follow_updates, follow_several)
