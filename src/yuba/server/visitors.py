"""What is known of a caller who has not signed in: their address, and whether another site sent them."""

import ipaddress
from collections.abc import Callable
from typing import Any

from litestar.connection import ASGIConnection
from litestar.handlers import BaseRouteHandler

from yuba.accounts.throttle import Rule, Throttle
from yuba.core.errors import BadInput, Refused, TooLarge
from yuba.server.routes.calls import Call, runtime_of

_Address = ipaddress.IPv4Address | ipaddress.IPv6Address


def address_of(request: Call) -> str:
    """Each trusted proxy is believed about the hop before it. One subscriber has a whole IPv6 /64."""
    trusted = runtime_of(request).config.latest.settings.trusted_proxies
    networks = [ipaddress.ip_network(each, strict=False) for each in trusted]
    hops = ",".join(request.headers.getall("x-forwarded-for", [])).split(",")
    address = _parsed(request.client.host if request.client else "")
    while address and hops and any(address in each for each in networks) and (earlier := _parsed(hops.pop())):
        address = earlier
    return str(
        ipaddress.ip_network((address.packed, 64), strict=False) if address and address.version == 6 else address
    )


def site_of(request: Call) -> str:
    """Where a browser finds this server."""
    if public := runtime_of(request).config.latest.settings.public_url:
        return public.rstrip("/")
    return f"{'https' if is_secure(request) else 'http'}://{request.headers.get('host', '')}"


def is_secure(request: Call) -> bool:
    site = f"https://{request.headers.get('host', '')}".lower()
    public = runtime_of(request).config.latest.settings.public_url or ""
    return request.headers.get("x-forwarded-proto") == "https" or public.rstrip("/").lower() == site


def count_try(request: Call, *counts: tuple[Rule, str]) -> Callable[[], None]:
    throttle: Throttle = request.app.state.throttle
    return throttle.take(*counts)


def open_post(kilobytes: int, *, from_pages: bool) -> dict[str, Any]:
    """The options of a route that anyone may post to."""

    async def check(connection: ASGIConnection[Any, Any, Any, Any], handler: BaseRouteHandler) -> None:
        headers = connection.headers
        if (length := headers.get("content-length", "")).isdecimal() and int(length) > kilobytes * 1024:
            raise TooLarge(f"The request is over this route's limit of {kilobytes:,} kB.")
        if headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            raise Refused("Other sites may not call Yuba.", "wrong_origin")
        # A form cannot send this type, so even a browser that names no origin cannot be made to sign in.
        if from_pages and not headers.get("content-type", "").lower().startswith("application/json"):
            raise BadInput("Send the body as JSON, with Content-Type: application/json.")

    return {"guards": [check], "request_max_body_size": kilobytes * 1024, "security": [{}]}


def _parsed(text: str) -> _Address | None:
    """Some proxies add the port."""
    text = text.strip()
    bare = (
        text[1:].partition("]")[0] if text.startswith("[") else text.partition(":")[0] if text.count(":") == 1 else text
    )
    try:
        address = ipaddress.ip_address(bare)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
