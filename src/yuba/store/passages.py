"""The index of what was said, and of titles. It is FTS5 on SQLite, and a GIN index on PostgreSQL."""

import contextlib
import zlib
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from sqlalchemy import bindparam, column, literal_column, select, table, text

from yuba.core.events import AssistantMessage, Edited, Event, Translated, UserMessage
from yuba.core.messages import text_of
from yuba.core.words import folded, words_in
from yuba.store.database import Tx
from yuba.store.tables import passages

TITLE = 0
"""In the place of an event's number."""
MOST_CHARACTERS = 200_000
SHORTEST_PREFIX = 3
_WAITING = "passages"
_INSERT = passages.insert()
_INSERT_MANY = _INSERT.returning(passages.c.id)
"""Returning makes several rows one statement. FTS5 writes a segment after each, and later has to merge them all."""
_FOUND = select(passages.c.id, passages.c.conversation_id, passages.c.seq).where(
    passages.c.owner_id == bindparam("owner")
)
_INDEX = table("passage_index", column("rowid"))
_ON_SQLITE = (
    _FOUND.join_from(_INDEX, passages, passages.c.id == _INDEX.c.rowid)
    .where(literal_column("passage_index").op("MATCH")(bindparam("query")), _INDEX.c.rowid < bindparam("before"))
    .order_by(_INDEX.c.rowid.desc())
)
_ON_POSTGRESQL = _FOUND.where(
    text("array_to_tsvector(string_to_array(words, ' ')) @@ CAST(:query AS tsquery)"),
    passages.c.id < bindparam("before"),
).order_by(passages.c.id.desc())


class Candidate(Struct, frozen=True):
    id: int
    conversation_id: str
    seq: int


def said_in(event: Event) -> str:
    if isinstance(event, AssistantMessage):
        return text_of(event.parts)[:MOST_CHARACTERS]
    return event.text[:MOST_CHARACTERS] if isinstance(event, UserMessage | Edited | Translated) else ""


def note(tx: Tx, conversation_id: str, events: Iterable[Event]) -> None:
    _add(tx, conversation_id, [(event.seq, said) for event in events if (said := said_in(event))])


def retitle(tx: Tx, conversation_id: str, title: str) -> None:
    tx.connection.execute(
        passages.delete().where(passages.c.conversation_id == conversation_id, passages.c.seq == TITLE)
    )
    _add(tx, conversation_id, [(TITLE, title)])


@contextlib.contextmanager
def together(tx: Tx) -> Iterator[None]:
    """What is noted meanwhile is indexed at the end, in one go. No title may change twice in between."""
    tx.connection.info[_WAITING] = waiting = list[dict[str, object]]()
    try:
        yield
    finally:
        del tx.connection.info[_WAITING]
    if waiting:
        tx.connection.execute(_INSERT_MANY, waiting)


def indexed(owner_id: str, seq: int, said: str) -> str:
    """The first word lets the index itself leave out other owners' passages, and tell titles from messages."""
    return " ".join([_mark(owner_id, seq == TITLE), *words_in(folded(said))])


def candidates(tx: Tx, terms: Sequence[str], titles: bool, before: int, limit: int) -> list[Candidate]:
    """The latest passages that have the words of each folded term. Their punctuation may still differ."""
    phrases = [([_mark(tx.owner_id, titles)], False)]
    phrases += [
        (words, term.endswith(words[-1]) and len(words[-1]) >= SHORTEST_PREFIX)
        for term in terms
        if (words := words_in(term))
    ]
    if tx.connection.dialect.name == "sqlite":
        query, asked = _ON_SQLITE, " ".join(f'"{" ".join(words)}"{"*" * is_open}' for words, is_open in phrases)
    else:
        each = (" & ".join(f"'{word}'" for word in words) + ":*" * is_open for words, is_open in phrases)
        query, asked = _ON_POSTGRESQL, " & ".join(each)
    rows = tx.connection.execute(query.limit(limit), {"owner": tx.owner_id, "query": asked, "before": before})
    return [Candidate(*row) for row in rows]


def _mark(owner_id: str, is_title: bool) -> str:
    return f"¶{'t' if is_title else 'm'}{zlib.crc32(owner_id.encode()):x}"


def _add(tx: Tx, conversation_id: str, texts: list[tuple[int, str]]) -> None:
    common = {"owner_id": tx.owner_id, "conversation_id": conversation_id}
    if texts:
        rows = [common | {"seq": seq, "words": indexed(tx.owner_id, seq, said)} for seq, said in texts]
        if (waiting := tx.connection.info.get(_WAITING)) is None:
            tx.connection.execute(_INSERT, rows)
        else:
            waiting += rows
