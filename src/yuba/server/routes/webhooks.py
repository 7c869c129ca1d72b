"""Outgoing webhooks."""

import asyncio
from typing import Annotated, get_args

import msgspec
from litestar import delete, get, post
from litestar.params import JSONBody
from msgspec import Meta, Struct

from yuba.core.ids import new_id, now
from yuba.server.routes.calls import Call, Id, runtime_of
from yuba.server.shapes import Page
from yuba.server.webhooks import check_address, new_secret, secret_name
from yuba.store import webhooks
from yuba.store.webhooks import Delivery, EventName, Webhook

DELIVERIES_LISTED = 50


class NewWebhook(Struct, forbid_unknown_fields=True):
    url: Annotated[str, Meta(max_length=2000, pattern=r"^[^\x00-\x20\x7f]+$")]
    events: Annotated[list[EventName], Meta(min_length=1, max_length=50)] | None = None
    """By default, all."""


class MadeWebhook(Webhook, frozen=True):
    secret: str
    """Shown this once."""


@post("/webhooks")
async def create_webhook(request: Call, data: JSONBody[NewWebhook]) -> MadeWebhook:
    await check_address(data.url, request.auth.is_member)
    events = list(dict.fromkeys(data.events or get_args(EventName)))
    webhook, secret = Webhook(new_id("hook"), request.user, data.url, events, now()), new_secret()
    await _keep_secret(request, webhook.id, (secret,))
    try:
        await runtime_of(request).database.write(request.user, lambda tx: webhooks.add(tx, webhook))
    except Exception:
        await _keep_secret(request, webhook.id, ())
        raise
    return MadeWebhook(**msgspec.structs.asdict(webhook), secret=secret)


@get("/webhooks")
async def list_webhooks(request: Call) -> Page[Webhook]:
    return Page(await runtime_of(request).database.read(request.user, webhooks.every), None)


@delete("/webhooks/{webhook_id:str}")
async def remove_webhook(request: Call, webhook_id: Id) -> None:
    await runtime_of(request).database.write(request.user, lambda tx: webhooks.remove(tx, webhook_id))
    await _keep_secret(request, webhook_id, ())


@get("/webhooks/{webhook_id:str}/deliveries")
async def list_deliveries(request: Call, webhook_id: Id) -> Page[Delivery]:
    """The latest 50, newest first."""
    database = runtime_of(request).database
    return Page(await database.read(request.user, lambda tx: webhooks.latest(tx, webhook_id, DELIVERIES_LISTED)), None)


@post("/webhooks/{webhook_id:str}/test", status_code=202)
async def test_webhook(request: Call, webhook_id: Id) -> Delivery:
    """Send it an event of the type `test`."""
    return await runtime_of(request).database.write(
        request.user, lambda tx: webhooks.enqueue(tx, webhooks.get(tx, webhook_id).id, "test", {})
    )


async def _keep_secret(request: Call, webhook_id: str, values: tuple[str, ...]) -> None:
    config, name = runtime_of(request).config, secret_name(webhook_id)

    def keep() -> None:
        with config.editing():
            config.secrets.replace(name, name, values)

    await asyncio.to_thread(keep)


ROUTES = (create_webhook, list_webhooks, remove_webhook, list_deliveries, test_webhook)
