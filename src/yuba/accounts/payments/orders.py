"""Orders, and what notices do to them. Notices may come twice, at once and in any order, with the same result."""

import math
from decimal import Decimal
from typing import Any, Literal

import msgspec
from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, or_, select

from yuba.accounts import wallets
from yuba.core.ids import new_id, now
from yuba.store.database import Tx
from yuba.store.tables import payments, reversals, users

Method = Literal["stripe", "alipay"]
Status = Literal["pending", "paid", "failed", "expired"]
MICRO_PER_CENT = 10**7
LEAST_MICRO, MOST_MICRO = 10**9, 10**13


class Payment(Struct, frozen=True):
    id: str
    user_id: str
    email: str | None
    method: Method
    currency: Literal["usd", "cny"]
    amount: int
    """In cents or fen, like `refunded` and `disputed`."""
    credit_micro: int
    status: Status
    reference: str | None
    """Stripe's PaymentIntent, or Alipay's trade number."""
    refunded: int
    disputed: int
    taken_back_micro: int
    shortfall_micro: int
    """Credit that should have been taken back, but had been spent."""
    problem: str | None
    """Why a genuine notice of payment was not credited."""
    created_at: int
    paid_at: int | None


class Reversal(Struct, frozen=True):
    kind: Literal["refunds", "failed_refund", "dispute"]
    """`refunds` is the total so far."""
    id: str
    amount: int
    at: int
    """When this was true, by the sender's clock."""


class Notice(Struct, frozen=True):
    method: Method
    reference: str | None
    order_id: str | None = None
    status: Literal["paid", "failed", "expired", "closed"] | None = None
    """`closed` is a full refund if it had been paid, and otherwise an expiry."""
    amount: int | None = None
    currency: str | None = None
    reversal: Reversal | None = None


_EVERY = select(
    payments.c.id, payments.c.owner_id, users.c.email, *(payments.c[name] for name in Payment.__struct_fields__[3:])
).join(users, users.c.id == payments.c.owner_id)


def create(tx: Tx, method: Method, credit_micro: int, yuan_per_dollar: float) -> Payment:
    wallets.check_room(tx, credit_micro)
    cents, order_id = credit_micro // MICRO_PER_CENT, new_id("pay")
    currency, amount = ("usd", cents) if method == "stripe" else ("cny", cents * Decimal(str(yuan_per_dollar)))
    price = {"currency": currency, "amount": math.ceil(amount), "credit_micro": credit_micro}
    nothing_yet = dict.fromkeys(("refunded", "disputed", "taken_back_micro", "shortfall_micro"), 0)
    tx.insert(payments, id=order_id, method=method, status="pending", created_at=now(), **price, **nothing_yet)
    return _found(tx.connection, payments.c.id == order_id)[0]


def find(connection: Connection, order_id: str) -> Payment | None:
    """Whoever owns it."""
    return next(iter(_found(connection, payments.c.id == order_id)), None)


def newest(
    connection: Connection, user_id: str | None, before: str | None, limit: int, *, troubled: bool = False
) -> list[Payment]:
    wanted = [payments.c.owner_id == user_id] if user_id else []
    wanted += [payments.c.id < before] if before else []
    wanted += [or_(payments.c.shortfall_micro > 0, payments.c.problem.is_not(None))] if troubled else []
    return _found(connection, *wanted, limit=limit)


def apply(tx: Tx, notice: Notice) -> str | None:
    """Return what is wrong with the notice, which is also recorded. One about somebody else's sale is ignored."""
    Tx(tx.connection, "payments").lock_owner()
    if notice.reversal and notice.reference:
        _note(tx, notice.reference, notice.reversal)
    wanted = payments.c.id == notice.order_id if notice.order_id else payments.c.reference == (notice.reference or "")
    if not (found := _found(tx.connection, wanted, payments.c.method == notice.method)):
        return None
    order, payer = found[0], Tx(tx.connection, found[0].user_id)
    if notice.status == "paid":
        if problem := _mismatch(tx.connection, order, notice):
            _change(payer, order, problem=problem)
            return problem
        if wallets.credit(payer, order.credit_micro, "payment", f"payment:{order.id}", order.method) is not None:
            order = _change(payer, order, status="paid", reference=notice.reference, paid_at=now(), problem=None)
    elif notice.status and order.status == "pending":
        _change(payer, order, status="failed" if notice.status == "failed" else "expired")
    elif notice.status == "closed" and order.reference and order.reference == notice.reference:
        _note(tx, order.reference, Reversal("refunds", "refunds", order.amount, 0))
    if order.status == "paid":
        _square(payer, order)
    return None


def _mismatch(connection: Connection, order: Payment, notice: Notice) -> str | None:
    if (notice.amount, notice.currency) != (order.amount, order.currency):
        paid, asked = f"{(notice.amount or 0) / 100:.2f} {notice.currency}", f"{order.amount / 100:.2f}"
        return f"{paid} was paid for an order of {asked} {order.currency}. Refund it, or deposit it by hand."
    if not notice.reference:
        return "The notice names no payment."
    if order.reference not in (None, notice.reference):
        return f"It was paid a second time, as {notice.reference}. Refund that, or deposit it by hand."
    if _found(connection, payments.c.reference == notice.reference, payments.c.id != order.id):
        return f"{notice.reference} has paid for another order already."
    return None


def _note(tx: Tx, reference: str, news: Reversal) -> None:
    this = (reversals.c.reference == reference, reversals.c.id == news.id)
    known = tx.connection.execute(select(reversals.c.at, reversals.c.amount).where(*this)).first()
    if known is None:
        tx.insert(reversals, reference=reference, **msgspec.structs.asdict(news))
    elif news.at < known.at if news.kind == "failed_refund" else (news.at, news.amount) > (known.at, known.amount):
        tx.connection.execute(reversals.update().where(*this), {"at": news.at, "amount": news.amount})


def _square(tx: Tx, order: Payment) -> None:
    """Take back, or give back, the difference between what is owed now and what was owed before."""
    rows = tx.connection.execute(select(reversals).where(reversals.c.reference == order.reference)).all()
    total, as_of = next(((row.amount, row.at) for row in rows if row.kind == "refunds"), (0, 0))
    refunded = max(0, total - sum(row.amount for row in rows if row.kind == "failed_refund" and row.at >= as_of))
    disputed = sum(row.amount for row in rows if row.kind == "dispute")
    owed = order.credit_micro * min(order.amount, refunded + disputed) // order.amount
    taken = order.taken_back_micro
    if (more := owed - taken - order.shortfall_micro) > 0:
        taken -= wallets.credit(tx, -more, "refund", new_id("refund"), order.method) or 0
    elif owed < taken:
        taken -= wallets.credit(tx, taken - owed, "payment", new_id("restored"), order.method) or 0
    _change(tx, order, refunded=refunded, disputed=disputed, taken_back_micro=taken, shortfall_micro=owed - taken)


def _change(tx: Tx, order: Payment, **values: Any) -> Payment:
    tx.connection.execute(payments.update().where(tx.owns(payments), payments.c.id == order.id), values)
    return msgspec.structs.replace(order, **values)


def _found(connection: Connection, *wanted: ColumnElement[bool], limit: int = 1) -> list[Payment]:
    return [
        Payment(*row) for row in connection.execute(_EVERY.where(*wanted).order_by(payments.c.id.desc()).limit(limit))
    ]
