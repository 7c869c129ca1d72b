"""Stripe Checkout: opens a session, and reads the webhook's events."""

import hmac
import re
import time
from typing import Annotated, Generic, TypeVar

import msgspec
from msgspec import Meta, Struct

from yuba.accounts import outside
from yuba.accounts.payments.orders import Notice, Payment, Reversal
from yuba.config.layers import Config
from yuba.core.errors import BadInput, NotConfigured
from yuba.llm.http import Connections

T = TypeVar("T")
TOLERANCE_S = 300
_Id = Annotated[str, Meta(pattern=r"^[\w-]{1,255}\Z")]
_Number = Annotated[int, Meta(ge=0, le=10**12)]
_REFUND_EVENTS = ("refund.failed", "refund.updated", "charge.refund.updated")
_DISPUTE_COSTS_NOTHING = ("won", "prevented", "warning_needs_response", "warning_under_review", "warning_closed")
"""A warning is an inquiry, for which no money is withdrawn."""
_DISPUTE_IS_OVER = ("won", "lost", "prevented", "warning_closed")


class _Opened(Struct):
    url: Annotated[str, Meta(pattern=r"^https?://")]


class _Metadata(Struct):
    yuba_order: _Id | None = None


class _Object(Struct):
    """What is needed of a session, a charge, a refund or a dispute."""

    id: _Id
    payment_intent: _Id | None = None
    metadata: _Metadata | None = None
    status: str | None = None
    payment_status: str | None = None
    currency: _Id | None = None
    amount: _Number = 0
    amount_total: _Number | None = None
    amount_refunded: _Number = 0


class _Data(Struct, Generic[T]):
    object: T


class _Event(Struct):
    type: str
    data: _Data[msgspec.Raw]
    created: _Number = 0


def is_set_up(config: Config) -> bool:
    return all(outside.source_of(config, name) for name in ("stripe_secret_key", "stripe_webhook_secret"))


async def address_to_pay(config: Config, connections: Connections, order: Payment, return_to: str) -> str:
    form = {
        "mode": "payment",
        "success_url": return_to,
        "cancel_url": f"{return_to}&cancelled=1",
        "client_reference_id": order.id,
        # Only this is trusted, since a buyer can put any `client_reference_id` on a payment link.
        "metadata[yuba_order]": order.id,
        "adaptive_pricing[enabled]": "false",
        "line_items[0][quantity]": "1",
        "line_items[0][price_data][currency]": order.currency,
        "line_items[0][price_data][unit_amount]": str(order.amount),
        "line_items[0][price_data][product_data][name]": "Yuba credit",
    }
    current, key = config.current(), await outside.secret(config, "stripe_secret_key")
    url = f"{outside.stripe_url(current)}/v1/checkout/sessions"
    headers = {"authorization": f"Bearer {key}", "idempotency-key": order.id}
    return (await outside.ask(connections, current, url, _Opened, form=form, headers=headers)).url


async def read_notice(config: Config, body: bytes, signature: str) -> Notice | None:
    """None for an event that moves none of Yuba's money."""
    if not (secret := await outside.secret(config, "stripe_webhook_secret")):
        raise NotConfigured("Stripe is not set up. It needs stripe_webhook_secret.", "no_payments")
    _verify(body, signature, secret)
    try:
        return _notice_in(msgspec.json.decode(body, type=_Event))
    except msgspec.DecodeError as error:
        raise BadInput(f"This is not a snapshot event from Stripe: {error}.") from None


def _verify(body: bytes, header: str, secret: str) -> None:
    """There are several signatures while a secret is being rolled."""
    sent = re.search(r"(?:^|,)\s*t=([0-9]{1,12})\s*(?:,|$)", header)
    expected = hmac.new(secret.encode(), f"{sent and sent[1]}.".encode() + body, "sha256").hexdigest()
    offered = re.findall(r"(?:^|,)\s*v1=([0-9a-f]{64})", header)
    if not sent or not any(hmac.compare_digest(expected, each) for each in offered):
        raise BadInput("Stripe-Signature does not match. Check stripe_webhook_secret.", "bad_signature")
    if abs(time.time() - int(sent[1])) > TOLERANCE_S:
        raise BadInput("The signature is over five minutes off. Check this server's clock.", "bad_signature")


def _notice_in(event: _Event) -> Notice | None:
    kind, at = event.type, event.created * 1000
    if not kind.startswith(("checkout.session.", "charge.refunded", "charge.dispute.", *_REFUND_EVENTS)):
        return None
    about = msgspec.json.decode(event.data.object, type=_Object)
    if kind.startswith("checkout.session."):
        return _of_session(kind.removeprefix("checkout.session."), about)
    if kind == "charge.refunded":
        reversal = Reversal("refunds", "refunds", about.amount_refunded, at)
    elif kind.startswith("charge.dispute."):
        amount = 0 if about.status in _DISPUTE_COSTS_NOTHING else about.amount
        reversal = Reversal("dispute", about.id, amount, at + (about.status in _DISPUTE_IS_OVER))  # it wins a tie
    elif about.status in ("failed", "canceled"):
        reversal = Reversal("failed_refund", about.id, about.amount, at)
    else:
        return None
    return Notice("stripe", about.payment_intent, reversal=reversal)


def _of_session(what: str, session: _Object) -> Notice | None:
    if not (order_id := session.metadata.yuba_order if session.metadata else None):
        return None
    if what in ("completed", "async_payment_succeeded") and session.payment_status == "paid":
        return Notice("stripe", session.payment_intent, order_id, "paid", session.amount_total, session.currency)
    if what in ("async_payment_failed", "expired"):
        return Notice("stripe", None, order_id, "expired" if what == "expired" else "failed")
    return None  # a bank debit completes its session days before it is paid
