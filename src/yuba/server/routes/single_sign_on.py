"""Signing in through an OpenID Connect provider, and connecting an account to one."""

import hmac
import logging
import re
import secrets
from typing import TYPE_CHECKING

from litestar import Response, delete, get, post
from litestar.datastructures import Cookie
from litestar.params import JSONBody
from litestar.response import Redirect
from msgspec import Struct

from yuba.accounts import credentials, identities, members, throttle
from yuba.core.errors import Conflict, ModelError, NotConfigured, Refused, YubaError
from yuba.core.ids import new_id
from yuba.server.account_shapes import Typed
from yuba.server.routes.calls import Call, runtime_of
from yuba.server.routes.session import new_session
from yuba.server.routes.sign_in import check_is_in_person
from yuba.server.visitors import address_of, count_try, is_secure, open_post, site_of
from yuba.store.database import Tx

if TYPE_CHECKING:
    from yuba.accounts.oidc import Client

CALLBACK = "/api/v1/oidc/callback"
logger = logging.getLogger(__name__)


class Departure(Struct):
    url: str
    """Where to send the browser."""


class NewSignOn(Struct, forbid_unknown_fields=True):
    invitation: Typed | None = None


@post("/oidc/start", status_code=200, **open_post(16, from_pages=True))
async def start_single_sign_on(request: Call, data: JSONBody[NewSignOn]) -> Response[Departure]:
    """The browser comes back to `/#proof=…`, or to `/login?error=KIND`."""
    return await _depart(request, "enter", secrets.token_hex(32), (data.invitation or "").strip()[:100])


@post("/me/oidc", status_code=200, opt={"scope": "account"})
async def connect_identity(request: Call) -> Response[Departure]:
    """The browser comes back to `/dashboard/account`, with `?error=KIND` if it failed."""
    check_is_in_person(request)
    departure = await _depart(request, "connect", secret := secrets.token_hex(32))
    await credentials.issue(runtime_of(request).database, request.user, "connecting", secret)
    return departure


@delete("/me/oidc", opt={"scope": "account"})
async def disconnect_identity(request: Call) -> None:
    def disconnect(tx: Tx) -> None:
        if members.login_of(tx).password_hash is None:
            raise Conflict("This is the account's only way to sign in. Set a password first.")
        identities.forget(tx)

    check_is_in_person(request)
    await runtime_of(request).database.write(request.user, disconnect)


@get("/oidc/callback", include_in_schema=False)
async def finish_single_sign_on(request: Call) -> Redirect:
    kept = re.fullmatch(r"(enter|connect)\.([0-9a-f]{64})\.((?:[0-9a-f]{2})*)", request.cookies.get(_name(request), ""))
    purpose, secret, invitation = kept.groups() if kept else ("enter", "", "")
    page, cookies = "/login" if purpose == "enter" else "/dashboard/account", [_cookie(request, "", 0)]
    try:
        user_id = await _arrive(request, purpose, secret, bytes.fromhex(invitation).decode(errors="replace"))
    except YubaError as error:
        if is_fault := isinstance(error, ModelError | NotConfigured) or error.kind == "oidc_failed":
            logger.warning("Single sign-on failed. %s", error)
        return Redirect(f"{page}?error={'oidc_failed' if is_fault else error.kind}", status_code=303, cookies=cookies)
    if purpose == "connect":
        return Redirect(page, status_code=303, cookies=cookies)
    session, proof = await new_session(request, user_id, in_browser=True)
    return Redirect(f"/#proof={proof}", status_code=303, cookies=[session, *cookies])


async def _depart(request: Call, purpose: str, secret: str, invitation: str = "") -> Response[Departure]:
    client = _client(request)
    count_try(request, (throttle.SINGLE_SIGN_ONS, address_of(request)))
    try:
        url = await client.address_to_visit(secret)
    except ModelError as error:
        logger.warning("Single sign-on failed. %s", error)
        message = "The sign-in provider did not answer as it should. The server's log has the cause."
        raise ModelError(message, "provider_unreachable") from None
    cookie = _cookie(request, f"{purpose}.{secret}.{invitation.encode().hex()}", credentials.LIFETIME_S["connecting"])
    return Response(Departure(url), cookies=[cookie])


async def _arrive(request: Call, purpose: str, secret: str, invitation: str) -> str:
    from yuba.accounts.oidc import state_of

    runtime, query, address = runtime_of(request), request.query_params, address_of(request)
    database, settings = runtime.database, runtime.config.latest.settings
    stale = Refused("This sign-in was not begun in this browser, or took too long. Start again.", "oidc_expired")
    if not secret or not hmac.compare_digest(query.get("state", "").encode(), state_of(secret).encode()):
        raise stale
    if not (code := query.get("code")):
        raise Refused("The provider did not sign you in.", "oidc_denied")
    give_back = count_try(request, (throttle.SINGLE_SIGN_ONS, address))
    identity = await _client(request).identify(secret, code)
    give_back()
    if purpose == "connect":
        if (user_id := await credentials.redeem_link(database, secret, "connecting")) is None:
            raise stale
        await database.write(user_id, lambda tx: identities.connect(tx, identity))
        return user_id
    return await database.write(new_id("user"), lambda tx: identities.enter(tx, settings, identity, invitation))


def _client(request: Call) -> "Client":
    from yuba.accounts.oidc import Client

    runtime = runtime_of(request)
    return Client(runtime.config, runtime.services.router.connections, site_of(request) + CALLBACK)


def _name(request: Call) -> str:
    return f"{request.app.state.auth.cookie_name}_oidc"


def _cookie(request: Call, value: str, seconds: int) -> Cookie:
    return Cookie(_name(request), CALLBACK, value, seconds, httponly=True, samesite="lax", secure=is_secure(request))


ROUTES = (start_single_sign_on, connect_identity, disconnect_identity, finish_single_sign_on)
