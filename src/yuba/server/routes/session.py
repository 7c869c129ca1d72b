"""Signing in and out, and the health check."""

from typing import Literal

from litestar import Response, delete, get, post
from litestar.datastructures import Cookie
from litestar.params import FromQuery
from litestar.response import Redirect
from msgspec import Struct

from yuba.accounts import credentials
from yuba.server.routes.calls import Call, runtime_of
from yuba.server.visitors import is_secure


class Session(Struct):
    proof: str
    """A browser sends it as `X-Yuba-Proof` with each request. Empty for any other client."""


@get("/healthz", security=[{}])
async def health() -> dict[str, str]:
    return {"status": "ok"}


@get("/signin", include_in_schema=False)
async def use_link(request: Call, token: FromQuery[str] = "", to: FromQuery[Literal["", "settings"]] = "") -> Redirect:
    owner_id = await credentials.redeem_link(runtime_of(request).database, token)
    if owner_id is None:
        return Redirect("/?signin=expired", status_code=303)
    cookie, proof = await new_session(request, owner_id, in_browser="text/html" in request.headers.get("accept", ""))
    return Redirect(f"/{to}#proof={proof}" if proof else f"/{to}", status_code=303, cookies=[cookie])


@post("/session", status_code=200)
async def sign_in(request: Call) -> Response[Session]:
    """Trade a key for a cookie, which can do what the key can, for as long."""
    cookie, proof = await new_session(request, request.user, "origin" in request.headers, request.auth.key_id)
    return Response(Session(proof), cookies=[cookie])


@delete("/session")
async def sign_out(request: Call) -> Response[None]:
    name = request.app.state.auth.cookie_name
    await credentials.revoke(runtime_of(request).database, request.user, request.cookies.get(name, ""))
    runtime_of(request).services.access.changed()
    return Response(None, cookies=[Cookie(name, "/api", value="", max_age=0, httponly=True)])


async def new_session(request: Call, owner_id: str, in_browser: bool, key_id: str | None = None) -> tuple[Cookie, str]:
    auth, secure = request.app.state.auth, is_secure(request)
    value, proof = await auth.new_session(owner_id, in_browser, key_id)
    lifetime = credentials.LIFETIME_S["session"]
    return Cookie(auth.cookie_name, "/api", value, lifetime, httponly=True, samesite="lax", secure=secure), proof


PUBLIC_ROUTES = (health, use_link)
ROUTES = (sign_in, sign_out)
