"""Keys for Yuba's own API. Only their hashes are stored."""

import hashlib
import secrets
from typing import Literal

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, bindparam, select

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
