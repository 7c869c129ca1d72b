"""A conversation's append-only log. A branch stores only its own events, and reads the earlier ones where they are."""

import functools
from collections.abc import Iterable, Sequence

import msgspec
from msgspec import Struct
from sqlalchemy import Select, bindparam, literal_column, select

from yuba.core.errors import NotFound
from yuba.core.events import (
    AssistantMessage,
    Configured,
    Edited,
    Event,
    Rewound,
    StatusChanged,
    Translated,
    UserMessage,
    as_edited,
    type_of,
)
from yuba.core.ids import now
from yuba.store import passages
from yuba.store.database import Tx
from yuba.store.tables import conversations, events

END = 2**31 - 1
MESSAGES = (UserMessage, AssistantMessage)
_decode = msgspec.json.Decoder(Event).decode
# Built once: every step of every run uses these.
_OWN = (conversations.c.id == bindparam("conversation"), conversations.c.owner_id == bindparam("owner"))
_NUMBER = (
    conversations.update()
    .where(*_OWN)
    .values(last_seq=conversations.c.last_seq + bindparam("count"), updated_at=bindparam("at"))
    .returning(conversations.c.last_seq)
)
_NUMBER_AND_TELL = _NUMBER.values(changed_at=bindparam("at"))
_SHAPE = select(conversations.c.lineage, conversations.c.abandoned).where(*_OWN)
_INSERT = events.insert()
_BODIES = select(events.c.body).where(
    events.c.conversation_id == bindparam("conversation"),
    events.c.owner_id == bindparam("owner"),
    events.c.seq.between(bindparam("first"), bindparam("last")),
)


class Stretch(Struct, frozen=True):
    """Events that are stored together."""

    conversation_id: str
    first: int
    last: int


def append(tx: Tx, conversation_id: str, run_id: str | None, *new: Event) -> list[Event]:
    """Number, stamp and store the events, and return them as stored. One that has its time already keeps it."""
    at = now()
    values = {"conversation": conversation_id, "owner": tx.owner_id, "count": len(new), "at": at}
    is_news = any(isinstance(event, StatusChanged | Configured) for event in new)
    last = tx.connection.execute(_NUMBER_AND_TELL if is_news else _NUMBER, values).scalar()
    if last is None:
        raise NotFound(f"There is no conversation {conversation_id}.")
    stored = [
        msgspec.structs.replace(
            event,
            seq=seq,
            parent=event.parent if isinstance(event, Rewound) else seq - 1,
            run_id=run_id,
            at=event.at or at,
        )
        for seq, event in enumerate(new, last - len(new) + 1)
    ]
    insert(tx, conversation_id, stored)
    tx.appended += [(conversation_id, event) for event in stored]
    return stored


def insert(tx: Tx, conversation_id: str, numbered: Sequence[Event]) -> None:
    common = {"conversation_id": conversation_id, "owner_id": tx.owner_id}
    rows = [
        common | {"seq": event.seq, "type": type_of(event), "body": msgspec.json.encode(event).decode()}
        for event in numbered
    ]
    tx.connection.execute(_INSERT, rows)
    passages.note(tx, conversation_id, numbered)


def after(tx: Tx, conversation_id: str, seq: int, limit: int | None = None) -> list[Event]:
    return _read(tx, stretches(tx, conversation_id, seq + 1), (), limit)


def of_types(tx: Tx, conversation_id: str, first_seq: int, *types: type[Event]) -> list[Event]:
    return _read(tx, stretches(tx, conversation_id, first_seq), types)


def standing(tx: Tx, conversation_id: str, *types: type[Event]) -> list[Event]:
    """Those that no rewind has left behind. The same goes for the next two, and for `page`."""
    return _read(tx, stretches(tx, conversation_id, standing=True), types)


def last_of_type(tx: Tx, conversation_id: str, *types: type[Event], before: int = END) -> Event | None:
    within = stretches(tx, conversation_id, 1, before - 1, standing=True)
    return next(iter(_read(tx, within, types, 1, backwards=True)), None)


def first_of_type(
    tx: Tx, conversation_id: str, first_seq: int, *types: type[Event], standing: bool = True
) -> Event | None:
    return next(iter(_read(tx, stretches(tx, conversation_id, first_seq, standing=standing), types, 1)), None)


def one(tx: Tx, conversation_id: str, seq: int) -> Event | None:
    return next(iter(_read(tx, stretches(tx, conversation_id, seq, seq), ())), None)


def message(tx: Tx, conversation_id: str, seq: int) -> UserMessage | AssistantMessage:
    found = edited(tx, conversation_id, _read(tx, stretches(tx, conversation_id, seq, seq, standing=True), ()))
    if not found or not isinstance(found[0], MESSAGES):
        raise NotFound(f"This conversation has no message {seq}.")
    return found[0]


def edits(tx: Tx, conversation_id: str) -> dict[int, Edited]:
    """The latest edit of each message. No rewind takes one back."""
    return {each.message: each for each in of_types(tx, conversation_id, 1, Edited) if isinstance(each, Edited)}


def edited(tx: Tx, conversation_id: str, found: list[Event]) -> list[Event]:
    """The events, with each message as it now reads, and without the translations of what it said before."""
    made = edits(tx, conversation_id)
    current = (each for each in found if not (isinstance(each, Translated) and each.message in made))
    return [as_edited(event, made[event.seq].text) if event.seq in made else event for event in current]


def page(tx: Tx, conversation_id: str, before: int | None, messages: int) -> tuple[list[Event], int | None]:
    """The newest events that hold this many messages, as edited, and the `before` of the page of older ones.

    A page starts at a message, so that a tool call and its result are never parted.
    """
    last = (before or END) - 1
    starts = _read(tx, stretches(tx, conversation_id, 1, last, standing=True), MESSAGES, messages + 1, backwards=True)
    start = starts[-2].seq if len(starts) > messages else None
    found = _read(tx, stretches(tx, conversation_id, start or 1, last, standing=True), ())
    return edited(tx, conversation_id, found), start


def message_beyond(tx: Tx, conversation_id: str, seq: int, count: int) -> int | None:
    """The message that comes this many after an event, if there are so many."""
    found = _read(tx, stretches(tx, conversation_id, seq + 1, standing=True), MESSAGES, count)
    return found[-1].seq if len(found) == count else None


def rewind(tx: Tx, conversation_id: str, event: Rewound) -> None:
    append(tx, conversation_id, None, event)
    note_abandoned(tx, conversation_id)


def note_abandoned(tx: Tx, conversation_id: str) -> None:
    """Work out what the conversation's rewinds have left behind, from its end back."""
    left: list[list[int]] = []
    for each in reversed(of_types(tx, conversation_id, 1, Rewound)):
        if not left or each.seq < left[-1][0]:
            left.append([each.parent + 1, each.seq - 1])
    tx.connection.execute(conversations.update().where(conversations.c.id == conversation_id), {"abandoned": left})


def abandoned(tx: Tx, conversation_id: str) -> list[range]:
    return [range(first, last + 1) for first, last in _shape(tx, conversation_id)[1]]


def stretches(
    tx: Tx, conversation_id: str, first: int = 1, last: int = END, *, standing: bool = False
) -> list[Stretch]:
    """Where the events from `first` to `last` are stored, in order."""
    lineage, left = _shape(tx, conversation_id)
    found, start = [], 1
    for holder, end in (*lineage, (conversation_id, END)):
        for gap_first, gap_last in (*sorted(left if standing else ()), (END + 1, END)):
            if max(start, first) <= (stop := min(end, last, gap_first - 1)):
                found.append(Stretch(holder, max(start, first), stop))
            start = max(start, min(gap_last, end) + 1)
    return found


def _shape(tx: Tx, conversation_id: str) -> tuple[list[tuple[str, int]], list[tuple[int, int]]]:
    row = tx.connection.execute(_SHAPE, {"conversation": conversation_id, "owner": tx.owner_id}).first()
    return (row.lineage, [*map(tuple, row.abandoned)]) if row else ([], [])


@functools.cache
def _query(types: tuple[type[Event], ...], backwards: bool) -> Select[str]:
    # Written out, so that the index of edits can serve.
    names = [literal_column(f"'{type_of(each)}'", events.c.type.type) for each in types]
    kinds = [events.c.type == names[0] if len(names) == 1 else events.c.type.in_(names)] if names else []
    return _BODIES.where(*kinds).order_by(events.c.seq.desc() if backwards else events.c.seq).limit(bindparam("limit"))


def _read(
    tx: Tx, within: list[Stretch], types: Iterable[type[Event]], limit: int | None = None, *, backwards: bool = False
) -> list[Event]:
    query, bodies, most = _query(tuple(types), backwards), list[str](), limit or END
    for each in reversed(within) if backwards else within:
        place = {"conversation": each.conversation_id, "owner": tx.owner_id, "first": each.first, "last": each.last}
        bodies += tx.connection.scalars(query, place | {"limit": most - len(bodies)}).all()
        if len(bodies) == most:
            break
    return [_decode(body) for body in bodies]
