"""Conversations: their settings and how to find them."""

from collections.abc import Collection
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, bindparam, or_, select, tuple_

from yuba.core.errors import NotFound
from yuba.core.events import Configured, Mode
from yuba.core.ids import new_id, now
from yuba.core.messages import Thinking
from yuba.store import log
from yuba.store.database import Tx
from yuba.store.tables import conversations


class Conversation(Struct, frozen=True):
    id: str
    owner_id: str
    agent_id: str
    name: str | None
    title: str
    model: str | None
    workspace: str
    mode: Mode
    thinking: Thinking | None
    search: bool
    last_seq: int
    created_at: int
    updated_at: int
    roots: dict[str, str]
    scratch: bool
    plan: bool
    tools: dict[str, bool]
    code_hints: bool
    abandoned: list[list[int]]
    """The first and last event of each stretch that a rewind has left behind."""


_SETTINGS = (
    "title",
    "model",
    "workspace",
    "mode",
    "thinking",
    "search",
    "roots",
    "scratch",
    "plan",
    "tools",
    "code_hints",
)
_GET = select(conversations).where(
    conversations.c.id == bindparam("id"), conversations.c.owner_id == bindparam("owner")
)
_LOCK = _GET.with_for_update()
_CHANGE = conversations.update().where(conversations.c.id == bindparam("conversation"))


def create(tx: Tx, agent_id: str, name: str | None, settings: Configured) -> Conversation:
    conversation_id, at = new_id("conv"), now()
    tx.insert(
        conversations,
        id=conversation_id,
        agent_id=agent_id,
        name=name,
        last_seq=0,
        created_at=at,
        updated_at=at,
        **_fields(settings),
    )
    log.append(tx, conversation_id, None, settings)
    return get(tx, conversation_id)


def get(tx: Tx, conversation_id: str, *, lock: bool = False) -> Conversation:
    """With `lock`, no other transaction changes the conversation or its runs until this one ends."""
    row = tx.connection.execute(_LOCK if lock else _GET, {"id": conversation_id, "owner": tx.owner_id}).first()
    if row is None:
        raise NotFound(f"There is no conversation {conversation_id}.")
    return Conversation(*row)


def named(tx: Tx, name_or_id: str) -> Conversation | None:
    matches = or_(conversations.c.name == name_or_id, conversations.c.id == name_or_id)
    row = tx.connection.execute(select(conversations).where(tx.owns(conversations), matches)).first()
    return Conversation(*row) if row else None


def configure(tx: Tx, conversation_id: str, **changes: Any) -> Conversation:
    """Change any of its settings. The log records it, so a run obeys at once."""
    before = get(tx, conversation_id, lock=True)
    after = msgspec.structs.replace(before, **changes)
    if after == before:
        return before
    tx.connection.execute(_CHANGE, {"conversation": conversation_id, **changes})
    [event] = log.append(tx, conversation_id, None, settings_of(after))
    return msgspec.structs.replace(after, last_seq=event.seq, updated_at=event.at)


def newest(tx: Tx, before: tuple[int, str] | None, limit: int) -> list[Conversation]:
    order = (conversations.c.updated_at, conversations.c.id)
    query = select(conversations).where(tx.owns(conversations)).order_by(*(column.desc() for column in order))
    if before:
        query = query.where(tuple_(*order) < before)
    return [Conversation(*row) for row in tx.connection.execute(query.limit(limit))]


def last_seqs(connection: Connection, conversation_ids: Collection[str]) -> dict[str, int]:
    """How far each log has got, whoever owns it."""
    query = select(conversations.c.id, conversations.c.last_seq).where(conversations.c.id.in_(conversation_ids))
    return {row.id: row.last_seq for row in connection.execute(query)}


def settings_of(conversation: Conversation) -> Configured:
    return Configured(**_fields(conversation))


def _fields(source: Conversation | Configured) -> dict[str, Any]:
    return {name: getattr(source, name) for name in _SETTINGS}
