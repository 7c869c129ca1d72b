"""A conversation's append-only log."""

from collections.abc import Iterable

import msgspec
from sqlalchemy import ColumnElement, Select, bindparam, select

from yuba.core.errors import NotFound
from yuba.core.events import AssistantMessage, Event, Rewound, UserMessage, type_of
from yuba.core.ids import now
from yuba.store.database import Tx
from yuba.store.tables import conversations, events

_decode = msgspec.json.Decoder(Event).decode
# Built once: every step of every run uses these.
_NUMBER = (
    conversations.update()
    .where(conversations.c.id == bindparam("conversation"), conversations.c.owner_id == bindparam("owner"))
    .values(last_seq=conversations.c.last_seq + bindparam("count"), updated_at=bindparam("at"))
    .returning(conversations.c.last_seq)
)
_ABANDONED = select(conversations.c.abandoned).where(
    conversations.c.id == bindparam("conversation"), conversations.c.owner_id == bindparam("owner")
)
_INSERT = events.insert()
_BODIES = select(events.c.body).where(
    events.c.conversation_id == bindparam("conversation"), events.c.owner_id == bindparam("owner")
)
_AFTER = _BODIES.where(events.c.seq > bindparam("after")).order_by(events.c.seq)
_BATCH_AFTER = _AFTER.limit(bindparam("limit"))


def append(tx: Tx, conversation_id: str, run_id: str | None, *new: Event) -> list[Event]:
    """Number, stamp and store the events, and return them as stored."""
    at = now()
    values = {"conversation": conversation_id, "owner": tx.owner_id, "count": len(new), "at": at}
    last = tx.connection.execute(_NUMBER, values).scalar()
    if last is None:
        raise NotFound(f"There is no conversation {conversation_id}.")
    stored = [
        msgspec.structs.replace(
            event, seq=seq, parent=event.parent if isinstance(event, Rewound) else seq - 1, run_id=run_id, at=at
        )
        for seq, event in enumerate(new, last - len(new) + 1)
    ]
    common = {"conversation_id": conversation_id, "owner_id": tx.owner_id}
    rows = [
        common | {"seq": event.seq, "type": type_of(event), "body": msgspec.json.encode(event).decode()}
        for event in stored
    ]
    tx.connection.execute(_INSERT, rows)
    tx.appended += [(conversation_id, event) for event in stored]
    return stored


def after(tx: Tx, conversation_id: str, seq: int, limit: int | None = None) -> list[Event]:
    if limit is None:
        return _read(tx, conversation_id, _AFTER, after=seq)
    return _read(tx, conversation_id, _BATCH_AFTER, after=seq, limit=limit)


def of_types(tx: Tx, conversation_id: str, first_seq: int, *types: type[Event]) -> list[Event]:
    return _read(tx, conversation_id, _AFTER.where(events.c.type.in_(_names(types))), after=first_seq - 1)


def standing(tx: Tx, conversation_id: str, *types: type[Event]) -> list[Event]:
    """Those that no rewind has left behind. The same goes for the next two, and for `page`."""
    query = _AFTER.where(events.c.type.in_(_names(types)), *_not_abandoned(tx, conversation_id))
    return _read(tx, conversation_id, query, after=0)


def last_of_type(tx: Tx, conversation_id: str, *types: type[Event]) -> Event | None:
    query = _BODIES.where(events.c.type.in_(_names(types)), *_not_abandoned(tx, conversation_id))
    return next(iter(_read(tx, conversation_id, query.order_by(events.c.seq.desc()).limit(1))), None)


def first_of_type(tx: Tx, conversation_id: str, first_seq: int, *types: type[Event]) -> Event | None:
    query = _AFTER.where(events.c.type.in_(_names(types)), *_not_abandoned(tx, conversation_id)).limit(1)
    return next(iter(_read(tx, conversation_id, query, after=first_seq - 1)), None)


def rewind(tx: Tx, conversation_id: str, event: Rewound) -> None:
    """Append the event, and work out what the conversation has now left behind, from its end back."""
    append(tx, conversation_id, None, event)
    stretches: list[list[int]] = []
    for each in reversed(of_types(tx, conversation_id, 1, Rewound)):
        if not stretches or each.seq < stretches[-1][0]:
            stretches.append([each.parent + 1, each.seq - 1])
    tx.connection.execute(conversations.update().where(conversations.c.id == conversation_id), {"abandoned": stretches})


def abandoned(tx: Tx, conversation_id: str) -> list[range]:
    stretches = tx.connection.scalar(_ABANDONED, {"conversation": conversation_id, "owner": tx.owner_id})
    return [range(first, last + 1) for first, last in stretches or ()]


def _not_abandoned(tx: Tx, conversation_id: str) -> list[ColumnElement[bool]]:
    return [~events.c.seq.between(each.start, each.stop - 1) for each in abandoned(tx, conversation_id)]


def one(tx: Tx, conversation_id: str, seq: int) -> Event | None:
    return next((event for event in after(tx, conversation_id, seq - 1, 1) if event.seq == seq), None)


def page(tx: Tx, conversation_id: str, before: int | None, messages: int) -> tuple[list[Event], int | None]:
    """The newest events that hold this many messages, and the `before` of the page of older ones.

    A page starts at a message, so that a tool call and its result are never parted.
    """
    within = _not_abandoned(tx, conversation_id) + ([] if before is None else [events.c.seq < before])
    starts = (
        _BODIES.with_only_columns(events.c.seq)
        .where(events.c.type.in_(_names([UserMessage, AssistantMessage])), *within)
        .order_by(events.c.seq.desc())
        .offset(messages - 1)
        .limit(2)
    )
    found = tx.connection.scalars(starts, {"conversation": conversation_id, "owner": tx.owner_id}).all()
    start = found[0] if len(found) == 2 else None
    return _read(tx, conversation_id, _AFTER.where(*within), after=(start or 1) - 1), start


def _names(types: Iterable[type[Event]]) -> list[str]:
    return [type_of(event_type) for event_type in types]


def _read(tx: Tx, conversation_id: str, query: Select[str], **values: int) -> list[Event]:
    bodies = tx.connection.scalars(query, {"conversation": conversation_id, "owner": tx.owner_id, **values})
    return [_decode(body) for body in bodies.all()]
