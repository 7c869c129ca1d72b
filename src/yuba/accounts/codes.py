"""Redeem codes, made in batches. Only their hashes are stored, and all admins share them."""

from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, Table, func, select

from yuba.accounts import tokens, wallets
from yuba.core.errors import Conflict, NotFound
from yuba.core.ids import new_id, now
from yuba.store.database import Tx
from yuba.store.tables import code_batches, codes, users


class Batch(Struct, frozen=True):
    id: str
    name: str
    amount_micro: int
    """Of each code."""
    count: int
    created_at: int
    expires_at: int | None
    revoked_at: int | None
    redeemed: int


class Code(Struct, frozen=True):
    id: str
    hint: str
    """Its last five characters."""
    revoked_at: int | None
    redeemed_at: int | None
    redeemed_by: str | None
    redeemed_by_email: str | None


def create(tx: Tx, name: str, amount: int, expires_at: int | None, secrets: list[str]) -> Batch:
    batch = Batch(new_id("batch"), name, amount, len(secrets), now(), expires_at, None, 0)
    tx.insert(code_batches, **{field: getattr(batch, field) for field in Batch.__struct_fields__[:-1]})
    shared = {"owner_id": tx.owner_id, "batch_id": batch.id}
    rows = [
        shared | {"id": f"{batch.id}_{place:05}", "digest": tokens.digest(code), "hint": code[-5:]}
        for place, code in enumerate(secrets, 1)
    ]
    tx.connection.execute(codes.insert(), rows)
    return batch


def batches(connection: Connection, before: str | None, limit: int) -> list[Batch]:
    redeemed = select(func.count(codes.c.redeemed_at)).where(codes.c.batch_id == code_batches.c.id).scalar_subquery()
    columns: list[Any] = [*(code_batches.c[name] for name in Batch.__struct_fields__[:-1]), redeemed]
    query = select(*columns)
    query = query.where(code_batches.c.id < before) if before else query
    return [Batch(*row) for row in connection.execute(query.order_by(code_batches.c.id.desc()).limit(limit))]


def of_batch(connection: Connection, batch_id: str, after: str | None, limit: int) -> list[Code]:
    """In the order in which they were shown."""
    if connection.scalar(select(code_batches.c.id).where(code_batches.c.id == batch_id)) is None:
        raise NotFound(f"There is no batch {batch_id}.")
    columns = [*(codes.c[name] for name in Code.__struct_fields__[:-1]), users.c.email]
    query = (
        select(*columns)
        .outerjoin(users, users.c.id == codes.c.redeemed_by)
        .where(codes.c.batch_id == batch_id, codes.c.id > (after or ""))
    )
    return [Code(*row) for row in connection.execute(query.order_by(codes.c.id).limit(limit))]


def revoke_batch(tx: Tx, batch_id: str) -> None:
    _revoke(tx, code_batches, batch_id, "batch")


def revoke(tx: Tx, code_id: str) -> None:
    _revoke(tx, codes, code_id, "code")
    if tx.connection.scalar(select(codes.c.redeemed_at).where(codes.c.id == code_id)):
        raise Conflict("This code has been redeemed. Withdraw the credit from its user instead.")


def redeem(tx: Tx, typed: str) -> int:
    """Return what was added to the wallet."""
    code = tx.connection.execute(select(codes).where(codes.c.digest == tokens.digest(typed)).with_for_update()).first()
    if code is None:
        raise NotFound("There is no such code. Check that it was typed whole.", "unknown_code")
    batch = tx.connection.execute(select(code_batches).where(code_batches.c.id == code.batch_id)).one()
    if code.redeemed_at:
        who = "You have redeemed this code" if code.redeemed_by == tx.owner_id else "This code has been redeemed"
        raise Conflict(f"{who} already.", "code_used")
    if code.revoked_at or batch.revoked_at:
        raise Conflict("This code has been withdrawn. Ask whoever gave it to you.", "code_revoked")
    if batch.expires_at and batch.expires_at <= now():
        raise Conflict("This code has expired. Ask whoever gave it to you.", "code_expired")
    amount: int = batch.amount_micro
    wallets.check_room(tx, amount)
    tx.connection.execute(
        codes.update().where(codes.c.id == code.id), {"redeemed_by": tx.owner_id, "redeemed_at": now()}
    )
    wallets.credit(tx, amount, "code", f"code:{code.id}", f"…{code.hint}")
    return amount


def _revoke(tx: Tx, table: Table, row_id: str, called: str) -> None:
    update = table.update().where(table.c.id == row_id).values(revoked_at=func.coalesce(table.c.revoked_at, now()))
    if not tx.connection.execute(update).rowcount:
        raise NotFound(f"There is no {called} {row_id}.")
