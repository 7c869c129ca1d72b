"""Who is changing which folders just now, in any process. One that a crash left behind says what to compare."""

from collections.abc import Collection
from pathlib import Path

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, select

from yuba.core.events import Printed
from yuba.store.database import Tx
from yuba.store.tables import writers

_decode = msgspec.json.Decoder(Printed).decode


class Writer(Struct, frozen=True):
    id: str
    conversation_id: str
    run_id: str | None
    holder: str
    bases: dict[str, str]
    """Each folder, with the snapshot up to which its changes have been recorded. Empty if it is not compared."""

    def shares_a_folder(self, other: "Writer") -> bool:
        pairs = ((Path(one), Path(another)) for one in self.bases for another in other.bases)
        return any(one.is_relative_to(another) or another.is_relative_to(one) for one, another in pairs)


def add(tx: Tx, writer: Writer) -> None:
    tx.lock_owner()
    if others := [other.id for other in present(tx) if other.shares_a_folder(writer)]:
        tx.connection.execute(writers.update().where(writers.c.id.in_(others)), {"overlapped": True})
    tx.insert(writers, **msgspec.structs.asdict(writer), overlapped=bool(others))


def present(tx: Tx) -> list[Writer]:
    query = select(*(writers.c[name] for name in Writer.__struct_fields__)).where(tx.owns(writers))
    return [Writer(*row) for row in tx.connection.execute(query)]


def set_bases(tx: Tx, writer_id: str, bases: dict[str, str]) -> None:
    tx.connection.execute(writers.update().where(writers.c.id == writer_id), {"bases": bases, "printed": None})


def set_printed(tx: Tx, writer_id: str, printed: Printed) -> None:
    update = writers.update().where(writers.c.id == writer_id)
    tx.connection.execute(update, {"printed": msgspec.json.encode(printed).decode()})


def was_overlapped(tx: Tx, writer_id: str) -> bool | None:
    """None if it has been removed."""
    query = select(writers.c.overlapped).where(writers.c.id == writer_id).with_for_update()
    overlapped: bool | None = tx.connection.scalar(query)
    return overlapped


def remove(tx: Tx, writer_id: str) -> None:
    tx.connection.execute(writers.delete().where(writers.c.id == writer_id))


def printed_elsewhere(connection: Connection, holder: str, conversation_ids: Collection[str]) -> dict[str, Printed]:
    query = select(writers.c.conversation_id, writers.c.printed).where(
        writers.c.conversation_id.in_(conversation_ids), writers.c.holder != holder, writers.c.printed.is_not(None)
    )
    return {row.conversation_id: _decode(row.printed) for row in connection.execute(query)}
