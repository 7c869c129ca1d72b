"""Reads a wallet's history, and checks every wallet against its own."""

from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, Select, Table, func, literal, or_, select, union_all

from yuba.store.database import Tx
from yuba.store.tables import credits, holds, ledger, users, wallets


class Movement(Struct, frozen=True):
    id: str
    at: int
    kind: Literal["deposit", "withdrawal", "welcome", "code", "payment", "refund", "charge"]
    amount_micro: int
    """Negative for money that left."""
    note: str
    """For a charge, the model."""
    input_tokens: int
    output_tokens: int
    estimated: bool
    """The provider reported no count of tokens, or the caller left before it did."""


class Mismatch(Struct, frozen=True):
    user_id: str
    email: str | None
    balance_micro: int
    credits_micro: int
    charges_micro: int


class Audit(Struct, frozen=True):
    checked: int
    balance_micro: int
    """Of all wallets together, like the next."""
    held_micro: int
    mismatches: list[Mismatch]
    """Wallets that are below zero, or that are not their credits less their charges."""


def history(tx: Tx, before: tuple[int, str] | None, limit: int) -> list[Movement]:
    """The newest first."""

    def newest(table: Table, key: ColumnElement[str], *columns: ColumnElement[Any]) -> Select[Any]:
        named = (column.label(name) for column, name in zip(columns, Movement.__struct_fields__[2:], strict=True))
        query = select(key.label("id"), table.c.at, *named).where(tx.owns(table))
        if before:
            query = query.where(table.c.at <= before[0], or_(table.c.at < before[0], key < before[1]))
        return query.order_by(table.c.at.desc(), key.desc()).limit(limit)

    c, used = credits.c, ledger.c
    tokens = (used.fresh + used.cache_read + used.cache_write, used.output, used.estimated)
    sides = (
        newest(credits, c.reference, c.kind, c.amount_micro, c.note, literal(0), literal(0), literal(False)),
        newest(ledger, used.id, literal("charge"), -used.charge_micro, used.model, *tokens).where(
            used.charge_micro > 0
        ),
    )
    both = union_all(*(side.subquery().select() for side in sides)).subquery()
    query = both.select().order_by(both.c.at.desc(), both.c.id.desc()).limit(limit)
    return [Movement(*row) for row in tx.connection.execute(query)]


def audit(connection: Connection) -> Audit:
    """One statement, so that calls that end meanwhile cannot make a sound wallet look wrong."""
    amounts = (wallets.c.balance_micro, credits.c.amount_micro, ledger.c.charge_micro, holds.c.charge_micro)
    totals = [
        select(each.table.c.owner_id, func.sum(each).label("total")).group_by(each.table.c.owner_id).subquery()
        for each in amounts
    ]
    query = select(users.c.id, users.c.email, *(func.coalesce(each.c.total, 0) for each in totals)).select_from(users)
    for each in totals:
        query = query.outerjoin(each, each.c.owner_id == users.c.id)
    rows = [(user_id, email, [*map(int, sums)]) for user_id, email, *sums in connection.execute(query)]
    mismatches = [
        Mismatch(user_id, email, balance, credited, charged)
        for user_id, email, (balance, credited, charged, _) in rows
        if balance < 0 or balance != credited - charged
    ]
    return Audit(len(rows), sum(sums[0] for *_, sums in rows), sum(sums[3] for *_, sums in rows), mismatches)
