"""Stands before every route: checks the host, the origin and the caller, and adds the browser's safeguards."""

import asyncio
import functools
import ipaddress
import math
import re
from collections.abc import Awaitable
from typing import Any, cast

from litestar.types import ASGIApp, HTTPScope, Message, Receive, Scope, Send

from yuba.accounts.access import ACTING_KEY, Principal
from yuba.accounts.rates import Rates
from yuba.core.errors import RateLimited, Refused, YubaError
from yuba.llm.urls import is_loopback
from yuba.relay.client import MAX_BODY_BYTES, Client, Headers, too_large
from yuba.relay.endpoints import Relay
from yuba.runtime.runtime import Runtime
from yuba.server.auth import Auth
from yuba.server.bodies import OWN_LIMITS
from yuba.server.idempotency import Idempotency
from yuba.server.replies import send_error
from yuba.server.web_app import WebApp
from yuba.workspace.sandbox import peers

_FOR_VISITORS = ("login", "signup", "oidc/start", "oidc/callback", "billing/stripe/webhook", "billing/alipay/notify")
PUBLIC_ROUTES = frozenset({"/healthz", "/signin", *(f"/api/v1/{path}" for path in _FOR_VISITORS)})
_FROM_A_PROXY = ("forwarded", "x-forwarded-for", "x-real-ip", "via")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_SAFEGUARDS = [
    (b"cache-control", b"no-store"),
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]


class Guard:
    """A route needs a key unless it is named here, so a new one cannot be left open by mistake."""

    def __init__(self, api: ASGIApp, web_app: WebApp, auth: Auth, runtime: Runtime) -> None:
        self._api, self._web_app, self._auth, self._config = api, web_app, auth, runtime.config
        self._meter, self._telemetry = runtime.services.meter, runtime.services.telemetry
        self._relay, self._rates, self._idempotency = Relay(runtime), Rates(), Idempotency(runtime.services)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        http, telemetry, status = cast(HTTPScope, scope), self._telemetry, 0
        area = "relay" if http["path"].startswith("/v1/") else "api" if http["path"].startswith("/api/") else "other"
        telemetry.in_flight += 1
        try:
            with telemetry.span(f"{http['method']} {area}", {"url.path": http["path"]}, headers) as span:
                status = await (self._serve_relay if area == "relay" else self._serve_own)(http, headers, receive, send)
                if span:
                    span.set_attribute("http.response.status_code", status)
        finally:
            telemetry.in_flight -= 1
            telemetry.requests[area, status] += 1

    async def _serve_relay(self, scope: HTTPScope, headers: dict[str, str], receive: Receive, send: Send) -> int:
        """Return the status, like the next method. It is 0 if the client left before there was one."""
        client = Client(headers, receive, send)

        def serve(receive: Any, send: Any) -> Awaitable[bool]:
            client.receive, client.send = receive, send
            return self._relay.serve(scope["method"], scope["path"], client)

        try:
            is_local = await self._check_source(scope, headers)
            client.caller = await self._admit(scope, headers, is_local, client.reply_headers)
            if scope["method"] == "POST" and "idempotency-key" in headers:
                return await self._idempotency.once(client.caller, scope, headers, receive, send, serve)
            await serve(receive, send)
        except YubaError as error:
            if not client.started:
                client.send = send
                await self._relay.refuse(scope["path"], client, error)
        return client.status

    async def _serve_own(self, scope: HTTPScope, headers: dict[str, str], receive: Receive, send: Send) -> int:
        added, status = list(_SAFEGUARDS), 0

        async def send_guarded(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, own = message["status"], dict(sent := list(message["headers"]))
                message["headers"] = sent + [(name, value) for name, value in added if name not in own]
            await send(message)

        try:
            is_local = await self._check_source(scope, headers)
            if self._web_app.has(scope["path"]):
                await self._web_app.serve(scope, headers, send_guarded)
                return status
            if scope["path"] not in PUBLIC_ROUTES:
                scope["auth"] = caller = await self._admit(scope, headers, is_local, added)
                scope["user"] = caller.user_id
                await self._meter.flush()  # whoever has just used the relay sees what that cost
                if scope["method"] == "POST" and "idempotency-key" in headers and not _is_large(headers):
                    serve = functools.partial(self._api, scope)
                    return await self._idempotency.once(caller, scope, headers, receive, send_guarded, serve)
        except YubaError as error:
            if not status:
                await send_error(send_guarded, error)
        else:
            await self._api(scope, receive, send_guarded)
        return status

    async def _check_source(self, scope: HTTPScope, headers: dict[str, str]) -> bool:
        """Return whether the request surely comes from the user of this machine."""
        self._config.current()
        self._check_host(host := headers.get("host", ""))
        self._check_origin(headers)
        if _is_large(headers) and scope["path"] not in OWN_LIMITS:
            raise too_large()
        client, server, home = scope["client"], scope["server"], self._config.home
        # A sandboxed command with network shares this machine's ports. Not even a key lets it in.
        if client and server and server[1] and peers.any_online(home):
            if (origin := await asyncio.to_thread(peers.origin, home, client, (server[0], server[1]))) == "inside":
                raise Refused("Sandboxed commands may not call Yuba.", "sandboxed")
            if origin == "unknown":
                return False
        is_direct = headers.keys().isdisjoint(_FROM_A_PROXY)
        return client is not None and is_direct and _is_loopback(client[0]) and _is_loopback(_name_in(host))

    async def _admit(self, scope: HTTPScope, headers: dict[str, str], is_local: bool, added: Headers) -> Principal:
        if headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            raise Refused("Other sites may not call Yuba.", "wrong_origin")
        caller = await self._auth.caller(scope["method"], headers, is_local)
        ACTING_KEY.set(caller.key_id)
        if caller.key and (limit := caller.key.requests_per_minute):
            standing = self._rates.take(caller.key.id, limit)
            figures = {"limit": limit, "remaining": standing.remaining, "reset": math.ceil(standing.reset_s)}
            added += [(f"x-ratelimit-{name}".encode(), b"%d" % figure) for name, figure in figures.items()]
            if not standing.allowed:
                raise RateLimited(
                    f"This key may make {limit:,} requests a minute. Wait, or raise its limit.", standing.reset_s
                )
        return caller

    def _check_host(self, host: str) -> None:
        """A foreign name that is made to point here would be same-origin with its own pages. An address cannot be."""
        name = _name_in(host)
        if name != "localhost" and not _is_address(name) and name not in self._allowed_names():
            raise Refused(
                f"Yuba does not answer to the name {name!r}. If it is yours, add it to allowed_hosts in config.toml, "
                "or to YUBA_ALLOWED_HOSTS.",
                "wrong_host",
            )

    def _check_origin(self, headers: dict[str, str]) -> None:
        if (origin := headers.get("origin")) is None:
            return
        scheme, _, site = origin.lower().partition("://")
        if scheme not in ("http", "https") or site != headers.get("host", "").lower():
            raise Refused(
                f"Pages from {origin} may not call Yuba. A proxy in front of Yuba must pass on the Host header.",
                "wrong_origin",
            )

    def _allowed_names(self) -> set[str]:
        settings = self._config.current().settings
        hosts = (settings.host, settings.public_url or settings.host, *settings.allowed_hosts)
        return {_name_in(host.rpartition("://")[2].rstrip("/")) for host in hosts}


def _is_large(headers: dict[str, str]) -> bool:
    return (length := headers.get("content-length", "")).isdecimal() and int(length) > MAX_BODY_BYTES


_is_loopback = functools.lru_cache(256)(is_loopback)


@functools.lru_cache(256)
def _name_in(host: str) -> str:
    return re.sub(r":\d*$", "", host).strip("[]").lower()


@functools.lru_cache(256)
def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
