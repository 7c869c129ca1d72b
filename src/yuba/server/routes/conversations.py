"""Conversations, their messages and their events."""

import contextlib
from collections.abc import AsyncIterator
from typing import Annotated, Any, TypeAlias, TypeVar, cast

import msgspec
from litestar import delete, get, patch, post
from litestar.openapi.datastructures import ResponseSpec
from litestar.params import FromQuery, HeaderParameter, JSONBody, QueryParameter
from litestar.response import Stream

from yuba.agent.pending import Pending, read_pending
from yuba.core.commands import ApprovePlan, Compact, Send
from yuba.core.events import AssistantMessage, Event, Frame, Live, ToolFinished, Translated, UserMessage
from yuba.core.messages import text_of
from yuba.runtime import forks, member_view
from yuba.runtime.commands import waiting_plan
from yuba.server.routes.calls import Call, Id, IdempotencyKey, conversation_of, runtime_of
from yuba.server.shapes import (
    Accepted,
    ConversationChange,
    ConversationDetail,
    ConversationInfo,
    MessageInfo,
    NewConversation,
    NewFork,
    NewMessage,
    Page,
    PlanApproval,
)
from yuba.store import conversations, folders, log, runs
from yuba.store.conversations import Conversation
from yuba.store.database import Tx

Limit: TypeAlias = Annotated[int, QueryParameter(ge=1, le=1000)]
SeqCursor: TypeAlias = Annotated[str | None, QueryParameter(pattern=r"^[0-9]{1,9}$")]
Wanted: TypeAlias = Annotated[str | None, QueryParameter(max_length=200, pattern=r"^[^\x00]*$")]
Info = TypeVar("Info", bound=ConversationInfo)
Shown = TypeVar("Shown", bound=Frame)
HEARTBEAT = b": heartbeat\n\n"
_encode = msgspec.json.Encoder().encode


@post("/conversations")
async def create_conversation(request: Call, data: JSONBody[NewConversation | None] = None) -> ConversationDetail:
    given = msgspec.structs.asdict(data or NewConversation())
    conversation = await runtime_of(request).open_conversation(request.user, **given)
    return await _describe(request, conversation.id)


@get("/conversations")
async def list_conversations(
    request: Call,
    cursor: Annotated[str | None, QueryParameter(pattern=r"^[0-9]{1,15}\.\w+$")] = None,
    limit: Limit = 50,
    name: Wanted = None,
    shelf: FromQuery[conversations.Shelf] = "listed",
    folder_id: Wanted = None,
) -> Page[ConversationInfo]:
    """The most recently active come first. With `name`, only the one of that name or id."""
    time, _, last_id = (cursor or "").partition(".")

    def read(tx: Tx) -> Page[ConversationInfo]:
        if name:
            found = [*filter(None, [conversations.named(tx, name)])]
        else:
            if folder_id:
                folders.get(tx, folder_id)
            found = conversations.newest(tx, (int(time), last_id) if cursor else None, limit + 1, shelf, folder_id)
        statuses = runs.statuses_by_root(tx)
        items = [_convert(each, ConversationInfo, status=statuses.get(each.root)) for each in found[:limit]]
        return Page(items, f"{items[-1].updated_at}.{items[-1].id}" if len(found) > limit else None)

    return await runtime_of(request).database.read(request.user, read)


@get("/conversations/{conversation_id:str}")
async def get_conversation(request: Call, conversation_id: Id) -> ConversationDetail:
    return await _describe(request, conversation_id)


@patch("/conversations/{conversation_id:str}")
async def change_conversation(
    request: Call, conversation_id: Id, data: JSONBody[ConversationChange]
) -> ConversationDetail:
    """A run that is going obeys the change from its next call."""
    runtime, changes = runtime_of(request), msgspec.to_builtins(data)
    conversation = await conversation_of(request, conversation_id)
    listing = {name: changes.pop(name) for name in ("title", "pinned", "archived", "folder_id") if name in changes}
    listing |= {"auto_title": False} if "title" in listing else {}
    listing |= {"current_id": conversation.root_id and conversation.id} if changes.pop("current", False) else {}
    listing |= {"deleted_at": None} if changes.pop("deleted", None) is False else {}
    if changes:
        await runtime.configure(request.user, conversation_id, **changes)
    if data.deleted is True:
        await forks.put_in_bin(runtime, conversation)
    if listing:
        await runtime.database.write(request.user, lambda tx: conversations.organise(tx, conversation, **listing))
    return await _describe(request, conversation_id)


@delete("/conversations/{conversation_id:str}")
async def delete_conversation(request: Call, conversation_id: Id) -> None:
    """For good, with all its branches. Its changes to files stay as they are, and the ledger keeps its charges."""
    await forks.delete(runtime_of(request), await conversation_of(request, conversation_id))


@post("/conversations/{conversation_id:str}/fork")
async def fork_conversation(
    request: Call, conversation_id: Id, data: JSONBody[NewFork | None] = None
) -> ConversationDetail:
    runtime, data = runtime_of(request), data or NewFork()
    made = await forks.fork(runtime, await conversation_of(request, conversation_id), message=data.message)
    if data.summary:
        await runtime.submit(request.user, Compact(made.id))
    return await _describe(request, made.id)


@post("/conversations/{conversation_id:str}/plan/approve", status_code=202)
async def approve_plan(
    request: Call, conversation_id: Id, data: JSONBody[PlanApproval | None] = None, key: IdempotencyKey = None
) -> Accepted:
    """Leave plan mode, and start a run that carries out the `waiting_plan`."""
    command = ApprovePlan(conversation_id, data.changes if data else "")
    return Accepted((await runtime_of(request).submit(request.user, command, key)).id)


@post("/conversations/{conversation_id:str}/messages", status_code=202)
async def send_message(
    request: Call, conversation_id: Id, data: JSONBody[NewMessage], key: IdempotencyKey = None
) -> Accepted:
    """Start a run, or queue one behind the run that is going. The message is on disk once this answers."""
    run = await runtime_of(request).submit(
        request.user, Send(conversation_id, data.content, data.steer, data.schema, data.attachments), key
    )
    return Accepted(run.id)


@get("/conversations/{conversation_id:str}/messages")
async def list_messages(
    request: Call, conversation_id: Id, cursor: SeqCursor = None, limit: Limit = 50
) -> Page[MessageInfo]:
    """The newest page, oldest first. `limit` counts the user's and the model's messages, not tool results."""
    page = await _page(request, conversation_id, cursor, limit)
    messages = {event.seq: message for event in page.items if (message := _as_message(event))}
    for event in page.items:
        if isinstance(event, Translated) and event.message in messages:
            messages[event.message].translation = event.text or None
    return Page([*messages.values()], page.next)


@get("/conversations/{conversation_id:str}/log")
async def list_events(
    request: Call, conversation_id: Id, cursor: SeqCursor = None, limit: Limit = 50, around: SeqCursor = None
) -> Page[Event]:
    """The same pages as the messages, with every event in them. `around` puts a message in the middle."""
    if around and not cursor:
        end = await runtime_of(request).database.read(
            request.user, lambda tx: log.message_beyond(tx, conversation_id, int(around), (limit + 1) // 2)
        )
        cursor = str(end) if end else None
    return await _page(request, conversation_id, cursor, limit)


@get(
    "/conversations/{conversation_id:str}/events",
    responses={
        200: ResponseSpec(
            cast(type, Frame), generate_examples=False, description="Each event's data", media_type="text/event-stream"
        )
    },
)
async def follow_events(
    request: Call,
    conversation_id: Id,
    after: Annotated[int, QueryParameter(ge=0)] = 0,
    last_event_id: Annotated[int | None, HeaderParameter(name="Last-Event-ID", ge=0)] = None,
) -> Stream:
    """Server-sent events: what came after the numbered event, the reply so far, and then all that follows."""
    runtime = runtime_of(request)
    conversation = await conversation_of(request, conversation_id)

    async def stream() -> AsyncIterator[bytes]:
        batches = runtime.follow(conversation, after if last_event_id is None else last_event_id)
        async with contextlib.aclosing(batches):
            async for frames in batches:
                yield b"".join(map(_as_server_sent, shown_to(request, frames))) or HEARTBEAT

    return as_stream(stream())


def as_stream(events: AsyncIterator[bytes]) -> Stream:
    return Stream(events, media_type="text/event-stream", headers={"x-accel-buffering": "no"})


def shown_to(request: Call, frames: list[Shown]) -> list[Shown]:
    if not request.auth.is_member:
        return frames
    return [cast(Shown, member_view.shown(frame, runtime_of(request).config.latest)) for frame in frames]


def _as_server_sent(frame: Frame) -> bytes:
    if isinstance(frame, Live):
        return b"data: %b\n\n" % _encode(frame)
    return b"id: %d\ndata: %b\n\n" % (frame.seq, _encode(frame))


def _as_message(event: Event) -> MessageInfo | None:
    match event:
        case UserMessage():
            return MessageInfo(str(event.seq), "user", event.text, event.run_id, event.at, None, event.attachments)
        case AssistantMessage():
            return MessageInfo(
                str(event.seq), "assistant", text_of(event.parts), event.run_id, event.at, event.origin.model
            )
        case ToolFinished():
            return MessageInfo(str(event.seq), "tool", event.text, event.run_id, event.at)
    return None


async def _page(request: Call, conversation_id: str, cursor: str | None, limit: int) -> Page[Event]:
    def read(tx: Tx) -> Page[Event]:
        conversations.get(tx, conversation_id)
        events, older = log.page(tx, conversation_id, int(cursor) if cursor else None, limit)
        return Page(shown_to(request, events), str(older) if older else None)

    return await runtime_of(request).database.read(request.user, read)


async def _describe(request: Call, conversation_id: str) -> ConversationDetail:
    def read(tx: Tx) -> ConversationDetail:
        conversation, line = conversations.get(tx, conversation_id), runs.unfinished(tx, conversation_id)
        plan = waiting_plan(tx, conversation)
        return _detail(conversation, line, read_pending(tx, line[0]) if line else Pending(), plan.seq if plan else None)

    return await runtime_of(request).database.read(request.user, read)


def _detail(conversation: Conversation, line: list[runs.Run], pending: Pending, plan: int | None) -> ConversationDetail:
    return _convert(
        conversation,
        ConversationDetail,
        status=line[0].status if line else None,
        run_id=line[0].id if line else None,
        requests=list(pending.requests.values()),
        queued=list(pending.inputs.values()),
        waiting_plan=plan,
    )


def _convert(conversation: Conversation, shape: type[Info], **more: Any) -> Info:
    return shape(**{name: getattr(conversation, name) for name in shape.__struct_fields__ if name not in more}, **more)


ROUTES = (
    create_conversation,
    list_conversations,
    get_conversation,
    change_conversation,
    delete_conversation,
    fork_conversation,
    approve_plan,
    send_message,
    list_messages,
    list_events,
    follow_events,
)
