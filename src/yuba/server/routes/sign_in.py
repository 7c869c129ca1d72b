"""Signing up and in with a password, and one's own account."""

from typing import Literal

from litestar import Response, get, patch, post
from litestar.params import JSONBody
from msgspec import Struct

from yuba.accounts import credentials, members, passwords, throttle
from yuba.accounts.keys import Scope
from yuba.accounts.members import Login
from yuba.accounts.users import Role
from yuba.config.settings import AuthMode, SignUp
from yuba.core.errors import BadInput, NotSignedIn, RateLimited, Refused
from yuba.core.ids import new_id
from yuba.server.account_shapes import Password, Typed
from yuba.server.routes.calls import Call, runtime_of
from yuba.server.routes.session import new_session
from yuba.server.visitors import address_of, count_try, open_post
from yuba.store.database import Tx

_WRONG = "The e-mail address or the password is wrong. An admin can set a new password."


class Offer(Struct):
    auth_mode: AuthMode
    sign_up: SignUp
    """`closed` in any mode but `multi-user`."""
    oidc_label: str | None
    """Null if there is no single sign-on."""
    shortest_password: int


class SignIn(Struct, forbid_unknown_fields=True):
    email: Typed
    password: Password


class NewAccount(Struct, forbid_unknown_fields=True):
    email: Typed
    password: Password
    invitation: Typed | None = None


class SignedIn(Struct):
    id: str
    proof: str
    """A browser sends it as `X-Yuba-Proof` with each request. Empty for any other client."""


class Me(Struct):
    id: str
    email: str | None
    role: Role
    scopes: list[Scope]
    key_id: str | None
    auth_mode: AuthMode
    has_password: bool
    has_oidc: bool
    currency: Literal["usd", "cny"]
    """How money is to be shown."""
    yuan_per_dollar: float


class OwnChange(Struct, forbid_unknown_fields=True):
    email: Typed | None = None
    password: Password | None = None
    current_password: Password | None = None
    """Needed if the account has one."""


@get("/login", security=[{}])
async def get_sign_in_offer(request: Call) -> Offer:
    """What the sign-in page can offer."""
    settings = runtime_of(request).config.latest.settings
    label = settings.oidc_label if settings.oidc_issuer and settings.oidc_client_id else None
    sign_up = settings.sign_up if settings.auth_mode == "multi-user" else "closed"
    return Offer(settings.auth_mode, sign_up, label, passwords.SHORTEST)


@post("/login", status_code=200, **open_post(16, from_pages=True))
async def log_in(request: Call, data: JSONBody[SignIn]) -> Response[SignedIn]:
    """Trade an e-mail address and a password for a cookie."""
    runtime = runtime_of(request)
    login = await runtime.database.survey(lambda connection: members.by_email(connection, data.email))
    if not await _knows_password(request, members.folded(data.email), login, data.password) or login is None:
        raise NotSignedIn(_WRONG, "wrong_password")
    members.check_may_sign_in(login, runtime.config.latest.settings)
    cookie, proof = await new_session(request, login.id, "origin" in request.headers)
    # A change of password that came during the check could not end a session that did not exist yet.
    if (await runtime.database.write(login.id, members.login_of, sync=False)).password_hash != login.password_hash:
        await credentials.revoke(runtime.database, login.id, cookie.value or "")
        raise NotSignedIn(_WRONG, "wrong_password")
    return Response(SignedIn(login.id, proof), cookies=[cookie])


@post("/signup", **open_post(16, from_pages=True))
async def sign_up(request: Call, data: JSONBody[NewAccount]) -> Response[SignedIn]:
    """Make a member's account, if the policy allows it, and sign in to it."""
    database, settings = runtime_of(request).database, runtime_of(request).config.latest.settings
    email, user_id = members.checked_email(data.email), new_id("user")
    passwords.check(data.password)
    give_back = count_try(request, (throttle.SIGN_UPS, address_of(request)))
    await database.survey(lambda connection: members.check_may_sign_up(connection, settings, email, data.invitation))
    hashed = await passwords.hashed(data.password)
    await database.write(user_id, lambda tx: members.sign_up(tx, settings, email, hashed, data.invitation))
    if data.invitation:
        give_back()  # a whole office may be invited at once
    cookie, proof = await new_session(request, user_id, "origin" in request.headers)
    return Response(SignedIn(user_id, proof), cookies=[cookie])


@get("/me")
async def get_me(request: Call) -> Me:
    return await _described(request)


@patch("/me", opt={"scope": "account"})
async def change_me(request: Call, data: JSONBody[OwnChange]) -> Me:
    """A new password ends the account's other sessions. Its keys go on working."""
    runtime = runtime_of(request)
    if data.email is None and data.password is None:
        raise BadInput("Give a new email, a new password, or both.")
    email = None if data.email is None else members.checked_email(data.email)
    login = await runtime.database.read(request.user, members.login_of)
    if login.password_hash is None:
        check_is_in_person(request)
    elif not await _knows_password(request, login.email or "", login, data.current_password or ""):
        raise Refused("The current password is wrong. An admin can set a new one.", "wrong_password")
    hashed = None if data.password is None else await passwords.hashed(data.password)
    session = request.cookies.get(request.app.state.auth.cookie_name, "")

    def change(tx: Tx) -> None:
        if email:
            members.set_email(tx, email, vouched=login.role == "admin")
        if hashed:
            members.set_password(tx, hashed, keep_session=session)

    await runtime.database.write(request.user, change)
    runtime.services.access.changed()
    return await _described(request)


def check_is_in_person(request: Call) -> None:
    """A key must not be able to give itself a way in that outlives it, or that can do more."""
    if request.auth.key and "admin" not in request.auth.scopes:
        raise Refused("A key cannot change how its account signs in. Sign in, and do it there.", "wrong_scope")


async def _knows_password(request: Call, email: str, login: Login | None, password: str) -> bool:
    address = address_of(request)
    give_back = count_try(
        request,
        (throttle.PASSWORDS_BY_PAIR, f"{address} {email}"),
        (throttle.PASSWORDS_BY_ADDRESS, address),
        (throttle.PASSWORDS_BY_ACCOUNT, email),
    )
    try:
        is_right = await passwords.matches(login.password_hash if login else None, password)
    except RateLimited:  # it was never checked
        give_back()
        raise
    if is_right:
        give_back()
    return is_right


async def _described(request: Call) -> Me:
    runtime, caller = runtime_of(request), request.auth
    account, settings = await runtime.database.read(request.user, members.account), runtime.config.latest.settings
    return Me(
        *(account.id, account.email, account.role, sorted(caller.scopes), caller.key_id, settings.auth_mode),
        *(account.has_password, account.has_oidc, settings.currency, settings.yuan_per_dollar),
    )


ROUTES = (get_sign_in_offer, log_in, sign_up, get_me, change_me)
