"""Keys for Yuba's own API."""

from typing import Annotated, TypeAlias

import msgspec
from litestar import delete, get, patch, post
from litestar.params import JSONBody, QueryParameter
from msgspec import UNSET, Meta, Struct, UnsetType

from yuba.accounts import keys, users
from yuba.accounts.access import Principal
from yuba.accounts.keys import Day, Key, Scope
from yuba.config.settings import Tokens
from yuba.core.errors import NotFound, Refused
from yuba.server.routes.calls import Call, Id, runtime_of
from yuba.server.shapes import Name, Page
from yuba.store.database import Tx

Time: TypeAlias = Annotated[int, Meta(ge=0, le=10**14)]
Rate: TypeAlias = Annotated[int, Meta(ge=1, le=10**6)]


class NewKey(Struct, forbid_unknown_fields=True):
    name: Name
    scopes: Annotated[list[Scope], Meta(max_length=20)]
    user_id: Name | None = None
    """An admin can make one for another user."""
    expires_at: Time | None = None
    requests_per_minute: Rate | None = None
    tokens_per_day: Tokens | None = None


class KeyChange(Struct, forbid_unknown_fields=True):
    name: Name | UnsetType = UNSET
    expires_at: Time | UnsetType | None = UNSET
    requests_per_minute: Rate | UnsetType | None = UNSET
    tokens_per_day: Tokens | UnsetType | None = UNSET


class MadeKey(Key, frozen=True):
    key: str
    """Shown this once."""


class KeyWithUsage(Key, frozen=True):
    days: list[Day]
    """The last 30, oldest first. Empty if it was not used in that time."""


@post("/keys")
async def create_key(request: Call, data: JSONBody[NewKey]) -> MadeKey:
    _check_may_grant(request.auth, data.scopes)
    limits = {name: getattr(data, name) for name in ("expires_at", "requests_per_minute", "tokens_per_day")}
    key, secret = await runtime_of(request).database.write(
        _whose(request, data.user_id), lambda tx: keys.create(tx, data.name, list(dict.fromkeys(data.scopes)), **limits)
    )
    return MadeKey(**msgspec.structs.asdict(key), key=secret)


@get("/keys")
async def list_keys(
    request: Call, user_id: Annotated[str | None, QueryParameter(pattern=r"^[\w-]+$", max_length=200)] = None
) -> Page[KeyWithUsage]:
    """The newest first, revoked ones too. An admin can name another user."""

    def read(tx: Tx) -> list[KeyWithUsage]:
        users.get(tx)
        usage = keys.usage(tx)
        return [KeyWithUsage(**msgspec.structs.asdict(key), days=usage.get(key.id, [])) for key in keys.every(tx)]

    return Page(await runtime_of(request).database.read(_whose(request, user_id), read), None)


@patch("/keys/{key_id:str}")
async def change_key(request: Call, key_id: Id, data: JSONBody[KeyChange]) -> Key:
    runtime, key = runtime_of(request), await _reachable(request, key_id)
    _check_may_grant(request.auth, key.scopes)
    changed = await runtime.database.write(
        key.owner_id, lambda tx: keys.change(tx, key_id, **msgspec.to_builtins(data))
    )
    runtime.services.access.changed()
    return changed


@delete("/keys/{key_id:str}")
async def revoke_key(request: Call, key_id: Id) -> None:
    """It stops working at once, with the sessions that were traded for it. Requests in flight finish."""
    runtime, key = runtime_of(request), await _reachable(request, key_id)
    await runtime.database.write(key.owner_id, lambda tx: keys.revoke(tx, key_id))
    runtime.services.access.changed()


def _check_may_grant(caller: Principal, scopes: list[Scope]) -> None:
    for scope in scopes:
        caller.require(scope)
    if (own := caller.key) and (own.expires_at or own.requests_per_minute or own.tokens_per_day):
        raise Refused("A key with limits cannot make or change keys, since it could escape them. Use one without.")


def _whose(request: Call, user_id: str | None) -> str:
    if user_id and user_id != request.user and "admin" not in request.auth.scopes:
        raise NotFound(f"There is no user {user_id}.")
    return user_id or request.user


async def _reachable(request: Call, key_id: str) -> Key:
    key = await runtime_of(request).database.survey(lambda connection: keys.find(connection, key_id=key_id))
    if key is None or (key.owner_id != request.user and "admin" not in request.auth.scopes):
        raise NotFound(f"There is no key {key_id}.")
    return key


ROUTES = (create_key, list_keys, change_key, revoke_key)
