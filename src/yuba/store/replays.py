"""The replies to requests that had an idempotency key, kept for a day."""

from msgspec import Struct
from sqlalchemy import select

from yuba.core.ids import now
from yuba.store.database import Tx
from yuba.store.receipts import KEPT_MS
from yuba.store.tables import replays


class Replay(Struct, frozen=True):
    fingerprint: str
    holder: str
    """The process that took the request."""
    reply: bytes | None
    """None until it has been answered."""


def claim(tx: Tx, replay_id: str, fingerprint: str, holder: str) -> Replay | None:
    """Return the earlier request with this id. If there was none, this one is now it."""
    tx.lock_owner()
    tx.connection.execute(replays.delete().where(tx.owns(replays), replays.c.created_at < now() - KEPT_MS))
    if (earlier := find(tx, replay_id)) is None:
        tx.insert(replays, id=replay_id, fingerprint=fingerprint, holder=holder, created_at=now())
    return earlier


def find(tx: Tx, replay_id: str) -> Replay | None:
    query = select(replays.c.fingerprint, replays.c.holder, replays.c.reply).where(replays.c.id == replay_id)
    row = tx.connection.execute(query).first()
    return Replay(*row) if row else None


def answer(tx: Tx, replay_id: str, reply: bytes) -> None:
    tx.connection.execute(replays.update().where(replays.c.id == replay_id), {"reply": reply})


def release(tx: Tx, replay_id: str, holder: str) -> None:
    tx.connection.execute(replays.delete().where(replays.c.id == replay_id, replays.c.holder == holder))
