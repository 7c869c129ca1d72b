"""Files that a user has handed over. One waits until it is sent, and then lasts as long as a conversation has it."""

from collections.abc import Iterable, Sequence

import msgspec
from sqlalchemy import ColumnElement, Connection, func, select

from yuba.core.errors import NotFound, TooLarge
from yuba.core.events import Attached
from yuba.core.ids import now
from yuba.core.messages import Media
from yuba.store.blobs import Blobs, unreferred
from yuba.store.database import Tx
from yuba.store.tables import uploads

MOST_WAITING = 500
_BODY = msgspec.json.Decoder(Attached)


def add(tx: Tx, attached: Attached, most_bytes: int | None) -> None:
    tx.lock_owner()
    size = sum(blobs_of(attached.media).values())
    totals = select(func.coalesce(func.sum(uploads.c.size), 0), func.count().filter(~uploads.c.sent))
    used, waiting = tx.connection.execute(totals.where(tx.owns(uploads))).one()
    if waiting >= MOST_WAITING:
        raise TooLarge(f"{MOST_WAITING} files are waiting to be sent. Send or remove some first.", "uploads_full")
    if most_bytes is not None and used + size > most_bytes:
        message = f"Your attachments may take {most_bytes >> 20:,} MB in all. Delete some conversations for good."
        raise TooLarge(message, "uploads_full")
    body = msgspec.json.encode(attached).decode()
    tx.insert(uploads, id=attached.id, body=body, size=size, sent=False, created_at=now())


def get(tx: Tx, upload_id: str) -> Attached:
    if not (found := among(tx, [upload_id])):
        raise NotFound(f"There is no upload {upload_id}. Attach the file again.", "no_upload")
    return found[0]


def among(tx: Tx, upload_ids: Sequence[str]) -> list[Attached]:
    """Those that exist, in the order given."""
    found = {each.id: each for each in _where(tx, uploads.c.id.in_(upload_ids))}
    return [found[each] for each in dict.fromkeys(upload_ids) if each in found]


def attach(tx: Tx, upload_ids: Sequence[str], conversation_id: str) -> list[Attached]:
    if not upload_ids:
        return []
    tx.connection.execute(uploads.update().where(tx.owns(uploads), uploads.c.id.in_(upload_ids)).values(sent=True))
    attached = [get(tx, each) for each in dict.fromkeys(upload_ids)]
    for digest in {digest for each in attached for digest in blobs_of(each.media)}:
        Blobs.refer(tx, digest, conversation_id)
    return attached


def withdraw(tx: Tx, upload_id: str) -> list[str]:
    """One that was sent stays. Like the next two, this returns the blobs that nothing needs any longer."""
    get(tx, upload_id)
    return _drop_waiting(tx, uploads.c.id == upload_id)


def drop_older(tx: Tx, before: int) -> list[str]:
    return _drop_waiting(tx, uploads.c.created_at < before)


def release(tx: Tx, digests: Iterable[str]) -> list[str]:
    """Some conversation or upload has let go of these blobs. What was sent with one that is now unused goes too."""
    if not (unused := unreferred(tx, digests)):
        return []
    for each in _where(tx, uploads.c.sent):
        if not unused.isdisjoint(blobs_of(each.media)):
            tx.connection.execute(uploads.delete().where(tx.owns(uploads), uploads.c.id == each.id))
    return sorted(unused.difference(*(blobs_of(each.media) for each in _where(tx, ~uploads.c.sent))))


def owners_of_older(connection: Connection, before: int) -> list[str]:
    query = select(uploads.c.owner_id).where(~uploads.c.sent, uploads.c.created_at < before).distinct()
    return list(connection.scalars(query))


def blobs_of(media: Media) -> dict[str, int]:
    """Each with its size."""
    if not (extract := media.extract):
        return {media.blob: media.size}
    return {media.blob: media.size, extract.blob: extract.size} | {each.blob: each.size for each in extract.scans}


def _drop_waiting(tx: Tx, condition: ColumnElement[bool]) -> list[str]:
    dropping = uploads.delete().where(tx.owns(uploads), ~uploads.c.sent, condition).returning(uploads.c.body)
    dropped = [_BODY.decode(body) for body in tx.connection.scalars(dropping)]
    return release(tx, (digest for each in dropped for digest in blobs_of(each.media)))


def _where(tx: Tx, condition: ColumnElement[bool]) -> list[Attached]:
    bodies = tx.connection.scalars(select(uploads.c.body).where(tx.owns(uploads), condition))
    return [_BODY.decode(body) for body in bodies]
