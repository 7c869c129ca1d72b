"""Stands before every route: checks the host, the origin and the caller, and adds the browser's safeguards."""

import asyncio
import ipaddress
import re
from typing import cast

from litestar.types import ASGIApp, HTTPScope, Message, Receive, Scope, Send

from yuba.config.layers import Config
from yuba.core.errors import Refused, YubaError
from yuba.server.auth import Auth
from yuba.server.replies import send_error
from yuba.server.web_app import WebApp
from yuba.workspace.sandbox import peers

PUBLIC_ROUTES = frozenset({"/healthz", "/signin"})
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_SAFEGUARDS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]


class Guard:
    """A route needs a key unless it is named here, so a new one cannot be left open by mistake."""

    def __init__(self, api: ASGIApp, web_app: WebApp, auth: Auth, config: Config) -> None:
        self._api, self._web_app, self._auth, self._config = api, web_app, auth, config

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = list(message["headers"])
                cached = any(name == b"cache-control" for name, _ in sent)
                message["headers"] = sent + _SAFEGUARDS + ([] if cached else [(b"cache-control", b"no-store")])
            await send(message)

        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        try:
            self._check_host(headers.get("host", ""))
            self._check_origin(headers)
            await self._check_sender(scope, headers)
            if self._web_app.has(scope["path"]):
                await self._web_app.serve(cast(HTTPScope, scope), headers, send_guarded)
                return
            if scope["path"] not in PUBLIC_ROUTES:
                if headers.get("sec-fetch-site") in ("cross-site", "same-site"):
                    raise Refused("Other sites may not call Yuba.", "wrong_origin")
                scope["user"] = await self._auth.caller(cast(HTTPScope, scope)["method"], headers)
        except YubaError as error:
            await send_error(send_guarded, error)
        else:
            await self._api(scope, receive, send_guarded)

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

    async def _check_sender(self, scope: Scope, headers: dict[str, str]) -> None:
        """A sandboxed command with network shares this machine's ports. Not even a key lets it in."""
        client, server, home = scope["client"], scope["server"], self._config.home
        if client and server and server[1] and peers.any_online(home):
            origin = await asyncio.to_thread(peers.origin, home, client, (server[0], server[1]))
            has_key = not headers.keys().isdisjoint(("authorization", "x-api-key", "cookie"))
            if origin == "inside" or (origin == "unknown" and not has_key and scope["path"] not in PUBLIC_ROUTES):
                raise Refused("Sandboxed commands may not call Yuba.", "sandboxed")

    def _allowed_names(self) -> set[str]:
        settings = self._config.current().settings
        return {_name_in(host.rpartition("://")[2].rstrip("/")) for host in (settings.host, *settings.allowed_hosts)}


def _name_in(host: str) -> str:
    return re.sub(r":\d*$", "", host).strip("[]").lower()


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
