"""Keys for Yuba's own API. Only their hashes are stored."""

import hashlib
import secrets
from datetime import timedelta
from typing import Any, Literal

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, bindparam, select

from yuba.accounts import users
from yuba.accounts.periods import day_of
from yuba.core.errors import BadInput, Conflict, NotFound, Refused
from yuba.core.ids import new_id, now
from yuba.store.database import Tx
from yuba.store.tables import key_days, keys

Scope = Literal["chat", "conversations", "account", "admin"]
"""`chat`: the compatible endpoints and one's wallet. `account`: one's own keys and payments. `admin`: everything."""


class Key(Struct, frozen=True):
    id: str
    owner_id: str
    name: str
    hint: str
    """Its last four characters."""
    scopes: list[Scope]
    expires_at: int | None
    requests_per_minute: int | None
    tokens_per_day: int | None
    """Input and output together, unweighted."""
    created_at: int
    revoked_at: int | None


class Day(Struct, frozen=True):
    day: str
    calls: int = 0
    """To models, through the relay or in runs that the key started."""
    tokens: int = 0
    micro: int = 0
    """What a member paid, or what an admin's calls cost."""


MAX_KEYS = 500
DAYS_SHOWN = 30
COLUMNS = tuple(keys.c[name] for name in Key.__struct_fields__)
_ALLOWANCE = (
    select(keys.c.tokens_per_day, key_days.c.tokens)
    .outerjoin(key_days, (key_days.c.key_id == keys.c.id) & (key_days.c.day == bindparam("today")))
    .where(keys.c.id == bindparam("key"))
)
_ADD = (
    key_days.update()
    .where(key_days.c.key_id == bindparam("key"), key_days.c.day == bindparam("today"))
    .values({name: key_days.c[name] + bindparam(f"more_{name}") for name in ("calls", "tokens", "micro")})
)


def create(
    tx: Tx,
    name: str,
    scopes: list[Scope],
    *,
    expires_at: int | None = None,
    requests_per_minute: int | None = None,
    tokens_per_day: int | None = None,
) -> tuple[Key, str]:
    """The secret is returned this once."""
    secret = f"yuba-{secrets.token_urlsafe(32)}"
    limits = (expires_at, requests_per_minute, tokens_per_day)
    key = Key(new_id("key"), tx.owner_id, name, secret[-4:], scopes, *limits, now(), None)
    tx.lock_owner()
    users.get(tx)
    _check(tx, key, is_new_date=True)
    if sum(not each.revoked_at for each in every(tx)) >= MAX_KEYS:
        raise Conflict(f"A user can have {MAX_KEYS} keys. Revoke one first.")
    tx.insert(keys, **msgspec.structs.asdict(key), digest=digest_of(secret))
    return key, secret


def find(connection: Connection, *, secret: str = "", key_id: str | None = None) -> Key | None:
    """Whoever owns it, and even if it has ended."""
    wanted = keys.c.id == key_id if key_id else keys.c.digest == digest_of(secret)
    row = connection.execute(select(*COLUMNS).where(wanted)).first()
    return Key(*row) if row else None


def allowance(tx: Tx, key_id: str, day: str) -> tuple[int | None, int]:
    """Its tokens for a day, and how many of them it has used."""
    limit, used = tx.connection.execute(_ALLOWANCE, {"key": key_id, "today": day}).one()
    return limit, used or 0


def count(tx: Tx, key_id: str, day: str, calls: int, tokens: int, micro: int) -> None:
    more = {"key": key_id, "today": day, "more_calls": calls, "more_tokens": tokens, "more_micro": micro}
    if not tx.connection.execute(_ADD, more).rowcount:
        tx.insert(key_days, key_id=key_id, day=day, calls=calls, tokens=tokens, micro=micro)


def digest_of(secret: str) -> str:
    """Secrets are long and random, so a fast hash is as safe as a slow one."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def every(tx: Tx) -> list[Key]:
    """The newest first."""
    return [
        Key(*row) for row in tx.connection.execute(select(*COLUMNS).where(tx.owns(keys)).order_by(keys.c.id.desc()))
    ]


def get(tx: Tx, key_id: str) -> Key:
    if (key := find(tx.connection, key_id=key_id)) is None or key.owner_id != tx.owner_id:
        raise NotFound(f"There is no key {key_id}.")
    return key


def change(tx: Tx, key_id: str, **changes: Any) -> Key:
    if (key := get(tx, key_id)).revoked_at:
        raise Conflict("This key has been revoked. Make another.")
    _check(tx, changed := msgspec.structs.replace(key, **changes), is_new_date="expires_at" in changes)
    if changes:
        tx.connection.execute(keys.update().where(keys.c.id == key_id), changes)
    return changed


def revoke(tx: Tx, key_id: str) -> None:
    if not get(tx, key_id).revoked_at:
        tx.connection.execute(keys.update().where(keys.c.id == key_id), {"revoked_at": now()})


def usage(tx: Tx) -> dict[str, list[Day]]:
    """For each key that has been used, its last 30 days, oldest first."""
    days = [(day_of(now()) - timedelta(back)).isoformat() for back in reversed(range(DAYS_SHOWN))]
    found: dict[str, dict[str, Day]] = {}
    for row in tx.connection.execute(
        select(key_days).where(tx.owns(key_days), key_days.c.day.between(days[0], days[-1]))
    ):
        found.setdefault(row.key_id, {})[row.day] = Day(row.day, row.calls, row.tokens, row.micro)
    return {key_id: [used.get(day) or Day(day) for day in days] for key_id, used in found.items()}


def _check(tx: Tx, key: Key, is_new_date: bool) -> None:
    if not (key.name.strip() and key.name.isprintable() and len(key.name) <= 200):
        raise BadInput("A key's name is 1 to 200 printable characters.")
    if not key.scopes:
        raise BadInput("A key needs a scope: chat, conversations, account or admin.")
    if "admin" in key.scopes and users.get(tx).role != "admin":
        raise Refused("Only an admin's key can have the scope admin.")
    if is_new_date and key.expires_at is not None and key.expires_at <= now():
        raise BadInput("That time has passed. expires_at is in milliseconds since 1970.")
