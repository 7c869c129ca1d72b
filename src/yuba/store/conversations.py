"""Conversations: their settings and how to find them."""

from collections.abc import Collection
from typing import Any, Literal

import msgspec
from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, bindparam, func, or_, select, tuple_

from yuba.core.errors import NotFound
from yuba.core.events import Configured, Mode
from yuba.core.ids import new_id, now
from yuba.core.messages import Thinking
from yuba.store import folders, log, passages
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
    translate: str | None
    root_id: str | None
    """For a branch, the conversation that it is listed as."""
    lineage: list[tuple[str, int]]
    """For a branch, each conversation that holds some of its start, with the last event that it takes from there."""
    forked_after: int
    current_id: str | None
    """The branch that was last used. Like the title and the next five, it is the same for all of them."""
    pinned: bool
    archived: bool
    deleted_at: int | None
    """When it was put in the bin."""
    folder_id: str | None
    auto_title: bool
    """A model is still to name it."""
    origin: str | None
    """What it was imported from."""
    changed_at: int
    """When something changed that a list of conversations shows."""

    @property
    def root(self) -> str:
        return self.root_id or self.id

    @property
    def current(self) -> str:
        return self.current_id or self.root


Shelf = Literal["listed", "pinned", "unfiled", "archived", "bin", "all"]
_KEPT = conversations.c.deleted_at.is_(None)
_LISTED = (_KEPT, ~conversations.c.archived)
_SHELVES: dict[Shelf, tuple[ColumnElement[bool], ...]] = {
    "listed": _LISTED,
    "pinned": (*_LISTED, conversations.c.pinned),
    "unfiled": (*_LISTED, ~conversations.c.pinned, conversations.c.folder_id.is_(None)),
    "archived": (_KEPT, conversations.c.archived),
    "bin": (~_KEPT,),
    "all": (),
}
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
    "translate",
)
_GET = select(conversations).where(
    conversations.c.id == bindparam("id"), conversations.c.owner_id == bindparam("owner")
)
_LOCK = _GET.with_for_update()
_CHANGE = conversations.update().where(conversations.c.id == bindparam("conversation"))


def create(tx: Tx, agent_id: str, name: str | None, settings: Configured, **more: Any) -> Conversation:
    conversation_id, at = new_id("conv"), settings.at or now()
    tx.insert(
        conversations,
        id=conversation_id,
        agent_id=agent_id,
        name=name,
        last_seq=0,
        created_at=at,
        updated_at=at,
        **_fields(settings) | more,
    )
    if settings.title:
        passages.retitle(tx, conversation_id, settings.title)
    log.append(tx, conversation_id, None, settings)
    return get(tx, conversation_id)


def get(tx: Tx, conversation_id: str, *, lock: bool = False) -> Conversation:
    """With `lock`, no other transaction changes the conversation or its runs until this one ends."""
    row = tx.connection.execute(_LOCK if lock else _GET, {"id": conversation_id, "owner": tx.owner_id}).first()
    if row is None:
        raise NotFound(f"There is no conversation {conversation_id}.")
    return Conversation(*row)


def named(tx: Tx, name_or_id: str) -> Conversation | None:
    """A name stands for the branch that was last used."""
    matches = or_(conversations.c.name == name_or_id, conversations.c.id == name_or_id)
    row = tx.connection.execute(select(conversations).where(tx.owns(conversations), matches)).first()
    if row and row.id != name_or_id and row.current_id:
        return get(tx, row.current_id)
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


def organise(tx: Tx, conversation: Conversation, **changes: Any) -> None:
    """Change how it is listed, for all its branches. That is no activity, so it keeps its place."""
    if changes.get("folder_id"):
        tx.lock_owner()
        folders.get(tx, changes["folder_id"])
    if "title" in changes:
        passages.retitle(tx, conversation.root, changes["title"])
    tx.connection.execute(conversations.update().where(_in_family(conversation.root)), changes | {"changed_at": now()})


def family(tx: Tx, root_id: str) -> list[Conversation]:
    """A conversation and its branches, the oldest first."""
    query = select(conversations).where(_in_family(root_id))
    found = [Conversation(*row) for row in tx.connection.execute(query) if row.owner_id == tx.owner_id]
    return sorted(found, key=lambda each: (each.root_id is not None, each.created_at, each.id))


def changed_since(tx: Tx, at: int, limit: int) -> list[Conversation]:
    query = select(conversations).where(tx.owns(conversations), conversations.c.changed_at > at)
    rows = tx.connection.execute(query.order_by(conversations.c.changed_at.desc()).limit(limit))
    return [Conversation(*row) for row in rows]


def count(tx: Tx) -> int:
    """Branches count too."""
    return tx.connection.scalar(select(func.count()).where(tx.owns(conversations))) or 0


def binned_before(connection: Connection, at: int) -> list[Conversation]:
    """Whoever owns them."""
    query = select(conversations).where(conversations.c.deleted_at < at, conversations.c.root_id.is_(None))
    return [Conversation(*row) for row in connection.execute(query)]


def newest(
    tx: Tx, before: tuple[int, str] | None, limit: int, shelf: Shelf = "listed", folder_id: str | None = None
) -> list[Conversation]:
    """Branches are left out."""
    order = (conversations.c.updated_at, conversations.c.id)
    query = select(conversations).where(tx.owns(conversations)).order_by(*(column.desc() for column in order))
    query = query.where(func.coalesce(conversations.c.root_id, "") == "", *_SHELVES[shelf])  # not by that index
    if folder_id:
        query = query.where(conversations.c.folder_id == folder_id)
    if before:
        query = query.where(tuple_(*order) < before)
    return [Conversation(*row) for row in tx.connection.execute(query.limit(limit))]


def last_seqs(connection: Connection, conversation_ids: Collection[str]) -> dict[str, int]:
    """How far each log has got, whoever owns it."""
    query = select(conversations.c.id, conversations.c.last_seq).where(conversations.c.id.in_(conversation_ids))
    return {row.id: row.last_seq for row in connection.execute(query)}


def settings_of(conversation: Conversation) -> Configured:
    return Configured(**_fields(conversation))


def _in_family(root_id: str) -> ColumnElement[bool]:
    return or_(conversations.c.id == root_id, conversations.c.root_id == root_id)


def _fields(source: Conversation | Configured) -> dict[str, Any]:
    return {name: getattr(source, name) for name in _SETTINGS}
