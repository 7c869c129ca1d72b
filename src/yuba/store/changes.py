"""The paths behind each `files_changed` event, and whether they have been undone."""

import itertools
import os
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct
from sqlalchemy import ColumnElement, bindparam, func, or_, select

from yuba.core.changes import PathChange, State, worth_naming
from yuba.core.events import FilesChanged
from yuba.store import log
from yuba.store.database import Tx
from yuba.store.tables import file_changes

_decode = msgspec.json.Decoder(tuple[State | None, State | None]).decode
_columns = file_changes.c


class Recorded(Struct, frozen=True):
    seq: int
    place: int
    run_id: str | None
    """None if the user applied it from a scratch copy."""
    change: PathChange
    uncertain: bool
    """Something else was writing at the time, so it may not be this run's doing."""
    undone_by: int | None
    """The `files_restored` event."""


def record(tx: Tx, conversation_id: str, run_id: str | None, changes: list[PathChange], uncertain: bool) -> int | None:
    """Return the event's number, if there was anything to record."""
    if not changes:
        return None
    [event] = log.append(tx, conversation_id, run_id, FilesChanged(len(worth_naming(changes))))
    common = {"conversation_id": conversation_id, "seq": event.seq, "owner_id": tx.owner_id, "run_id": run_id}
    common |= {"uncertain": uncertain, "at": event.at}
    rows = [
        common | {"place": place, "path": bytes(each.path), "states": _encoded(each)}
        for place, each in enumerate(changes)
    ]
    tx.connection.execute(file_changes.insert(), rows)
    return event.seq


def withdraw(tx: Tx, conversation_id: str, seq: int) -> None:
    """An edit is recorded before it is made, and this one turned out not to be."""
    tx.connection.execute(file_changes.delete().where(*_of(tx, conversation_id), _columns.seq == seq))


def read(tx: Tx, conversation_id: str, *, run_id: str | None = None, after: int = 0) -> list[Recorded]:
    """In the order in which they were made."""
    query = select(file_changes).where(*_of(tx, conversation_id), _columns.seq > after)
    query = query.where(_columns.run_id == run_id) if run_id else query
    return [
        Recorded(
            row.seq,
            row.place,
            row.run_id,
            PathChange(Path(os.fsdecode(row.path)), *_decode(row.states)),
            row.uncertain,
            row.undone_by,
        )
        for row in tx.connection.execute(query.order_by(_columns.seq, _columns.place))
    ]


def mark(tx: Tx, conversation_id: str, recorded: list[Recorded], undone_by: int | None) -> None:
    one = (_columns.seq == bindparam("event"), _columns.place == bindparam("within"))
    update = file_changes.update().where(*_of(tx, conversation_id), *one).values(undone_by=undone_by)
    if recorded:
        tx.connection.execute(update, [{"event": each.seq, "within": each.place} for each in recorded])


def last_undo(tx: Tx, conversation_id: str) -> int | None:
    """The latest one that has not been redone."""
    seq: int | None = tx.connection.scalar(select(func.max(_columns.undone_by)).where(*_of(tx, conversation_id)))
    return seq


def last_in(tx: Tx, folder: Path) -> str | None:
    """The conversation that last changed something in this folder."""
    query = select(_columns.conversation_id).where(tx.owns(file_changes), _under(folder))
    conversation_id: str | None = tx.connection.scalar(query.order_by(_columns.at.desc()).limit(1))
    return conversation_id


def forget_under(tx: Tx, conversation_id: str, folder: Path) -> None:
    tx.connection.execute(file_changes.delete().where(*_of(tx, conversation_id), _under(folder)))


def contents_needed(tx: Tx) -> Iterator[list[str]]:
    """The digests that each of the owner's steps needs, the newest step first."""
    step = (_columns.at, _columns.conversation_id, _columns.seq)
    query = select(*step, _columns.states).where(tx.owns(file_changes)).order_by(*(each.desc() for each in step))
    for _, rows in itertools.groupby(tx.connection.execute(query), lambda row: row[:3]):
        yield [state.digest for row in rows for state in _decode(row.states) if state]


def _of(tx: Tx, conversation_id: str) -> tuple[ColumnElement[bool], ...]:
    """A branch works on the same files, so the changes of its shared start are its own to undo."""
    held = log.stretches(tx, conversation_id)
    within = ((_columns.conversation_id == each.conversation_id) & (_columns.seq <= each.last) for each in held)
    return (tx.owns(file_changes), or_(*within))


def _under(folder: Path) -> ColumnElement[bool]:
    top = bytes(folder).rstrip(b"/")
    return (_columns.path > top + b"/") & (_columns.path < top + b"0")  # "0" is the byte after "/"


def _encoded(change: PathChange) -> str:
    return msgspec.json.encode((change.before, change.after)).decode()
