"""Where an owner wants to be told of their runs, and what is still to be sent there."""

from datetime import UTC, datetime
from typing import Any, Literal

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, bindparam, select

from yuba.core.errors import Conflict, NotFound
from yuba.core.ids import new_id, now
from yuba.store.database import Tx
from yuba.store.tables import deliveries, webhooks

EventName = Literal["run.done", "run.failed", "run.cancelled", "run.waiting", "run.interrupted"]
MAX_WEBHOOKS = 20
KEPT_MS = 7 * 24 * 3600 * 1000
_OWNED = select(webhooks).where(webhooks.c.owner_id == bindparam("owner")).order_by(webhooks.c.id)


class Webhook(Struct, frozen=True):
    id: str
    owner_id: str
    url: str
    events: list[EventName]
    created_at: int


class Delivery(Struct, frozen=True):
    id: str
    owner_id: str
    webhook_id: str
    body: str
    attempts: int
    due_at: int | None
    """Of the next attempt. None once it has been delivered, or given up."""
    delivered: bool
    problem: str | None
    """With the last attempt."""
    created_at: int


def add(tx: Tx, webhook: Webhook) -> None:
    tx.lock_owner()
    if len(every(tx)) >= MAX_WEBHOOKS:
        raise Conflict(f"There can be {MAX_WEBHOOKS} webhooks. Remove one first.")
    tx.insert(webhooks, **msgspec.structs.asdict(webhook))


def every(tx: Tx) -> list[Webhook]:
    return [Webhook(*row) for row in tx.connection.execute(_OWNED, {"owner": tx.owner_id})]


def get(tx: Tx, webhook_id: str) -> Webhook:
    if (found := next((each for each in every(tx) if each.id == webhook_id), None)) is None:
        raise NotFound(f"There is no webhook {webhook_id}.")
    return found


def remove(tx: Tx, webhook_id: str) -> None:
    tx.connection.execute(deliveries.delete().where(deliveries.c.webhook_id == get(tx, webhook_id).id))
    tx.connection.execute(webhooks.delete().where(webhooks.c.id == webhook_id))


def announce(tx: Tx, event: str, data: dict[str, Any]) -> None:
    """In the transaction of what happened, so that no crash comes between the two."""
    for webhook in every(tx):
        if event in webhook.events:
            enqueue(tx, webhook.id, event, data)


def enqueue(tx: Tx, webhook_id: str, event: str, data: dict[str, Any]) -> Delivery:
    body = msgspec.json.encode({"type": event, "timestamp": datetime.now(UTC), "data": data}).decode()
    delivery = Delivery(new_id("msg"), tx.owner_id, webhook_id, body, 0, now(), False, None, now())
    old = (deliveries.c.webhook_id == webhook_id, deliveries.c.created_at < now() - KEPT_MS)
    tx.connection.execute(deliveries.delete().where(*old))
    tx.insert(deliveries, **msgspec.structs.asdict(delivery))
    return delivery


def latest(tx: Tx, webhook_id: str, limit: int) -> list[Delivery]:
    query = select(deliveries).where(deliveries.c.webhook_id == get(tx, webhook_id).id)
    return [Delivery(*row) for row in tx.connection.execute(query.order_by(deliveries.c.id.desc()).limit(limit))]


def due(connection: Connection, busy: list[str], limit: int) -> list[Delivery]:
    """Of any owner, the oldest first, leaving out the webhooks that are `busy`."""
    query = select(deliveries).where(deliveries.c.due_at <= now(), deliveries.c.webhook_id.not_in(busy))
    return [Delivery(*row) for row in connection.execute(query.order_by(deliveries.c.id).limit(limit))]


def claim(tx: Tx, delivery: Delivery, again_at: int | None) -> Webhook | None:
    """Count an attempt and set the next, in case this one never reports. None if another process has it."""
    update = deliveries.update().where(deliveries.c.id == delivery.id, deliveries.c.attempts == delivery.attempts)
    is_ours = tx.connection.execute(update, {"attempts": delivery.attempts + 1, "due_at": again_at}).rowcount
    return get(tx, delivery.webhook_id) if is_ours else None


def report(tx: Tx, delivery: Delivery, problem: str | None, again_at: int | None) -> None:
    values = {"problem": problem, "delivered": problem is None, "due_at": again_at if problem else None}
    tx.connection.execute(deliveries.update().where(deliveries.c.id == delivery.id), values)
