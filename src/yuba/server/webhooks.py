"""Sends webhooks, signed as the Standard Webhooks specification says, and tries again for a day."""

import asyncio
import base64
import contextlib
import functools
import hmac
import logging
import secrets
import socket
from urllib.parse import urlsplit

import aiohttp
from aiohttp.abc import ResolveResult

from yuba.accounts import users
from yuba.agent.services import Services
from yuba.core.addresses import is_public
from yuba.core.errors import BadInput, Refused, YubaError
from yuba.core.ids import now
from yuba.llm.http import network_errors, proxy_for
from yuba.store import webhooks
from yuba.store.webhooks import Delivery, Webhook

POLL_S = 0.5
TIMEOUT_S = 15
AT_ONCE = 32
WAITS_S = (5, 60, 300, 1800, 2 * 3600, 6 * 3600, 15 * 3600)
logger = logging.getLogger(__name__)


def new_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"


def secret_name(webhook_id: str) -> str:
    return f"webhook {webhook_id}"


async def check_address(url: str, for_member: bool) -> None:
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not parts.username
        (parts.hostname or "").encode("idna")
    except ValueError:
        is_valid = False
    if not is_valid:
        raise BadInput("A webhook's address looks like https://example.com/hook, with no user name or password.")
    if for_member:
        try:
            await _PublicOnly().resolve(parts.hostname or "", family=socket.AF_UNSPEC)
        except OSError:
            raise Refused("Only admins may use an address that is not on the public internet.") from None


class _PublicOnly(aiohttp.ThreadedResolver):
    """The addresses that were checked are the ones connected to, whatever the name leads to a moment later."""

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        found = await super().resolve(host, port, family)
        if not all(is_public(each["host"]) for each in found):
            raise OSError("not a public address")
        return found


class Courier:
    """One delivery at a time for each webhook, so that a slow receiver holds up nobody else."""

    def __init__(self, services: Services) -> None:
        self._services, self._database = services, services.database
        self._sending: dict[str, asyncio.Task[None]] = {}
        self._wake = asyncio.Event()

    async def run(self) -> None:
        try:
            while True:
                with contextlib.suppress(YubaError):  # a failing database is reported by whoever writes
                    for delivery in await self._database.survey(
                        functools.partial(webhooks.due, busy=[*self._sending], limit=AT_ONCE)
                    ):
                        if delivery.webhook_id not in self._sending and len(self._sending) < AT_ONCE:
                            self._sending[delivery.webhook_id] = asyncio.create_task(self._attempt(delivery))
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._wake.wait(), POLL_S)
                self._wake.clear()
        finally:
            for task in self._sending.values():
                task.cancel()

    async def _attempt(self, delivery: Delivery) -> None:
        wait_s = WAITS_S[delivery.attempts] if delivery.attempts < len(WAITS_S) else None
        lease = now() + (TIMEOUT_S + (wait_s or 0)) * 1000 if wait_s else None
        try:
            webhook, user = await self._database.write(
                delivery.owner_id, lambda tx: (webhooks.claim(tx, delivery, lease), users.get(tx))
            )
            if webhook:
                problem = await self._send(webhook, delivery, user.role == "member")
                again_at = now() + wait_s * 1000 if wait_s else None
                await self._database.write(
                    delivery.owner_id, lambda tx: webhooks.report(tx, delivery, problem, again_at)
                )
                self._wake.set()
        except YubaError as error:
            logger.error("Could not send a webhook: %s", error)
        finally:
            del self._sending[delivery.webhook_id]

    async def _send(self, webhook: Webhook, delivery: Delivery, for_member: bool) -> str | None:
        """Return what went wrong, if anything did."""
        config, proxy = self._services.config, None
        try:
            if not (found := await asyncio.to_thread(config.secrets.get, secret_name(webhook.id))):
                return "Its secret is gone. Remove the webhook, and add it again."
            await check_address(webhook.url, for_member)
            proxy = proxy_for(webhook.url, config.current().variables)
            async with contextlib.AsyncExitStack() as stack:
                session = self._services.router.connections.through(proxy)
                if for_member and not proxy:
                    connector = aiohttp.TCPConnector(resolver=_PublicOnly())
                    session = await stack.enter_async_context(aiohttp.ClientSession(connector=connector))
                async with session.post(
                    webhook.url,
                    data=delivery.body.encode(),
                    headers=_signed(delivery, found[0]),
                    timeout=aiohttp.ClientTimeout(total=TIMEOUT_S),
                    allow_redirects=False,
                ) as response:
                    return None if 200 <= response.status < 300 else f"It answered HTTP {response.status}."
        except YubaError as error:
            return str(error)
        except ValueError:
            return "Its address cannot be used."
        except TimeoutError:
            return f"It did not answer within {TIMEOUT_S} seconds."
        except network_errors(proxy) as error:
            return f"It could not be reached ({type(error).__name__})."


def _signed(delivery: Delivery, secret: str) -> dict[str, str]:
    at, key = now() // 1000, base64.b64decode(secret.removeprefix("whsec_"))
    signature = hmac.digest(key, f"{delivery.id}.{at}.{delivery.body}".encode(), "sha256")
    return {
        "content-type": "application/json",
        "webhook-id": delivery.id,
        "webhook-timestamp": str(at),
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
