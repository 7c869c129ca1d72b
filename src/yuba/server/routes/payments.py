"""Paying by Stripe or Alipay, the notices that they send, and an admin's list of payments."""

import logging
from collections.abc import Awaitable
from typing import Annotated

from litestar import MediaType, get, post
from litestar.params import FromQuery, JSONBody
from msgspec import Meta, Struct

from yuba.accounts import throttle
from yuba.accounts.payments import alipay, orders, stripe
from yuba.accounts.payments.orders import LEAST_MICRO, MICRO_PER_CENT, MOST_MICRO, Method, Notice, Payment
from yuba.accounts.users import OWNER
from yuba.config.layers import Config
from yuba.core.errors import BadInput, Conflict, ModelError, NotConfigured, NotFound
from yuba.server.account_shapes import IdQuery, Limit, page_of
from yuba.server.routes.calls import Call, Id, runtime_of
from yuba.server.shapes import Page
from yuba.server.visitors import count_try, open_post, site_of

STRIPE_WEBHOOK, ALIPAY_NOTIFY = "/api/v1/billing/stripe/webhook", "/api/v1/billing/alipay/notify"
logger = logging.getLogger(__name__)


class PaymentOffer(Struct):
    methods: list[Method]
    least_micro: int
    most_micro: int
    yuan_per_dollar: float


class NewOrder(Struct, forbid_unknown_fields=True):
    method: Method
    amount_micro: Annotated[int, Meta(ge=LEAST_MICRO, le=MOST_MICRO, multiple_of=MICRO_PER_CENT)]
    """The credit to buy, in whole cents."""


class Checkout(Struct):
    id: str
    url: str
    """Where to send the browser. It comes back to `/dashboard/wallet?order=ID`."""


@get("/billing/checkout", opt={"scope": "account"})
async def get_payment_offer(request: Call) -> PaymentOffer:
    config = runtime_of(request).config
    return PaymentOffer(methods_of(config), LEAST_MICRO, MOST_MICRO, config.latest.settings.yuan_per_dollar)


@post("/billing/checkout", opt={"scope": "account"})
async def check_out(request: Call, data: JSONBody[NewOrder]) -> Checkout:
    runtime, config = runtime_of(request), runtime_of(request).config
    if data.method not in methods_of(config):
        raise NotConfigured(f"Paying by {data.method.title()} is not set up here. Ask an admin.", "no_payments")
    count_try(request, (throttle.ORDERS, request.user))
    rate, site = config.latest.settings.yuan_per_dollar, site_of(request)
    order = await runtime.database.write(
        request.user, lambda tx: orders.create(tx, data.method, data.amount_micro, rate)
    )
    return_to = f"{site}/dashboard/wallet?order={order.id}"
    try:
        if data.method == "stripe":
            url = await stripe.address_to_pay(config, runtime.services.router.connections, order, return_to)
        else:
            url = await alipay.address_to_pay(config, order, return_to, site + ALIPAY_NOTIFY)
    except (ModelError, NotConfigured) as error:
        await _apply(request, Notice(data.method, None, order.id, "failed"))
        if isinstance(error, NotConfigured) or not request.auth.is_member:
            raise
        logger.warning("A payment could not be started. %s", error)  # Stripe's words may quote part of the key
        message = "The payment could not be started, and nothing was charged. Try again, or ask an admin."
        raise ModelError(message, "provider_unreachable") from None
    return Checkout(order.id, url)


@get("/billing/orders", opt={"scope": "account"})
async def list_own_orders(request: Call, cursor: IdQuery = None, limit: Limit = 50) -> Page[Payment]:
    found = await runtime_of(request).database.survey(lambda each: orders.newest(each, request.user, cursor, limit + 1))
    return page_of(found, limit, lambda last: last.id)


@get("/billing/payments")
async def list_payments(
    request: Call, user_id: IdQuery = None, troubled: FromQuery[bool] = False, cursor: IdQuery = None, limit: Limit = 50
) -> Page[Payment]:
    """Everybody's, the newest first. `troubled` keeps those with a shortfall or a problem."""
    found = await runtime_of(request).database.survey(
        lambda each: orders.newest(each, user_id, cursor, limit + 1, troubled=troubled)
    )
    return page_of(found, limit, lambda last: last.id)


@post("/billing/payments/{payment_id:str}/check", status_code=200)
async def check_payment(request: Call, payment_id: Id) -> Payment:
    """Ask Alipay what became of an order. By default it sends no notification of a full refund."""
    runtime = runtime_of(request)
    if (order := await runtime.database.survey(lambda each: orders.find(each, payment_id))) is None:
        raise NotFound(f"There is no payment {payment_id}.")
    if order.method != "alipay":
        raise Conflict("Stripe reports every change by itself. To repeat an event, resend it from Stripe's dashboard.")
    if notice := await alipay.look_up(runtime.config, runtime.services.router.connections, order):
        await _apply(request, notice)
    return await runtime.database.survey(lambda each: orders.find(each, payment_id)) or order


@post("/billing/stripe/webhook", status_code=200, include_in_schema=False, **open_post(1024, from_pages=False))
async def take_stripe_event(request: Call) -> dict[str, bool]:
    signature = request.headers.get("stripe-signature", "")
    await _take(request, stripe.read_notice(runtime_of(request).config, await request.body(), signature))
    return {"received": True}


@post(
    "/billing/alipay/notify",
    status_code=200,
    media_type=MediaType.TEXT,
    include_in_schema=False,
    **open_post(64, from_pages=False),
)
async def take_alipay_notification(request: Call) -> str:
    await _take(request, alipay.read_notice(runtime_of(request).config, await request.body()))
    return "success"  # anything else makes Alipay send it again


def methods_of(config: Config) -> list[Method]:
    ready: dict[Method, bool] = {"stripe": stripe.is_set_up(config), "alipay": alipay.is_set_up(config)}
    return [method for method, is_ready in ready.items() if is_ready]


async def _take(request: Call, reading: Awaitable[Notice | None]) -> None:
    """The sender is told of success only after the commit, so it repeats whatever was not credited."""
    if (notice := await reading) and (problem := await _apply(request, notice)):
        logger.warning("The order %s was not credited. %s", notice.order_id, problem)
        raise BadInput(problem, "payment_mismatch")


async def _apply(request: Call, notice: Notice) -> str | None:
    return await runtime_of(request).database.write(OWNER, lambda tx: orders.apply(tx, notice))


ROUTES = (
    *(get_payment_offer, check_out, list_own_orders, list_payments, check_payment),
    *(take_stripe_event, take_alipay_notification),
)
