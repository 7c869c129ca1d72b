"""Members' money. A balance is always the sum of its credits, less the charges in the ledger, and never below zero."""

from typing import Literal

from sqlalchemy import bindparam, func, select

from yuba.core.errors import Conflict
from yuba.core.ids import now
from yuba.store.database import Tx
from yuba.store.tables import credits, holds, wallets

Kind = Literal["deposit", "withdrawal", "welcome", "code", "payment", "refund"]
MOST_MICRO = 9 * 10**15
"""Up to here, JavaScript counts exactly."""
_BALANCE = select(wallets.c.balance_micro).where(wallets.c.owner_id == bindparam("owner"))
_ADD = (
    wallets.update()
    .where(wallets.c.owner_id == bindparam("owner"))
    .values(balance_micro=wallets.c.balance_micro + bindparam("amount"))
)


def balance(tx: Tx) -> int:
    return tx.connection.scalar(_BALANCE, {"owner": tx.owner_id}) or 0


def held(tx: Tx) -> int:
    return int(tx.connection.scalar(select(func.sum(holds.c.charge_micro)).where(tx.owns(holds))) or 0)


def check_room(tx: Tx, amount: int) -> None:
    if balance(tx) + amount > MOST_MICRO:
        raise Conflict("A wallet can hold $9,000,000 at most. Add less.")


def credit(tx: Tx, amount: int, kind: Kind, reference: str, note: str = "") -> int | None:
    """Once for each `reference`, whoever it was for: a repeat does nothing, and returns None.

    Return what was added. A negative amount takes no more than there is.
    """
    tx.lock_owner()
    if tx.connection.scalar(select(credits.c.at).where(credits.c.reference == reference)) is not None:
        return None
    amount = max(amount, -balance(tx))
    tx.insert(credits, reference=reference, kind=kind, amount_micro=amount, note=note, at=now())
    add(tx, amount)
    return amount


def add(tx: Tx, amount: int) -> None:
    """Only together with the row that accounts for it."""
    if not tx.connection.execute(_ADD, {"owner": tx.owner_id, "amount": amount}).rowcount:
        tx.insert(wallets, balance_micro=amount)
