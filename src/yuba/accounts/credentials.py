"""Sign-in links and browser sessions. Only their hashes are stored."""

import secrets
from typing import Literal

from sqlalchemy import Connection, bindparam, select

from yuba.accounts.keys import digest_of
from yuba.core.ids import now
from yuba.store.database import Database, Tx
from yuba.store.tables import credentials

Kind = Literal["link", "session", "browser", "connecting"]
"""`connecting` says whose account a browser is connecting to the identity provider."""
_DAY_S = 24 * 3600
LIFETIME_S: dict[Kind, int] = {"link": _DAY_S, "session": 90 * _DAY_S, "browser": 90 * _DAY_S, "connecting": 600}
_HOLDER = select(credentials.c.owner_id, credentials.c.key_id).where(
    credentials.c.digest == bindparam("digest"),
    credentials.c.kind == bindparam("kind"),
    credentials.c.expires_at > bindparam("now"),
)


async def issue(database: Database, owner_id: str, kind: Kind, token: str = "", key_id: str | None = None) -> str:
    """A session that was traded for a key can do only what that key can, and ends with it."""
    token = token or secrets.token_urlsafe(32)

    def store(tx: Tx) -> None:
        tx.connection.execute(credentials.delete().where(tx.owns(credentials), credentials.c.expires_at < now()))
        tx.insert(
            credentials, digest=digest_of(token), kind=kind, key_id=key_id, expires_at=now() + LIFETIME_S[kind] * 1000
        )

    await database.write(owner_id, store)
    return token


def find(connection: Connection, token: str, kind: str) -> tuple[str, str | None] | None:
    """Its owner, and the key that it was traded for."""
    row = connection.execute(_HOLDER, {"digest": digest_of(token), "kind": kind, "now": now()}).first()
    return (row.owner_id, row.key_id) if row else None


async def revoke(database: Database, owner_id: str, token: str) -> bool:
    """Return whether this call was the one that revoked it."""

    def delete(tx: Tx) -> bool:
        query = credentials.delete().where(tx.owns(credentials), credentials.c.digest == digest_of(token))
        return tx.connection.execute(query).rowcount == 1

    return await database.write(owner_id, delete)


def revoke_all(tx: Tx, but: str = "") -> None:
    tx.connection.execute(credentials.delete().where(tx.owns(credentials), credentials.c.digest != digest_of(but)))


async def redeem_link(database: Database, token: str, kind: Kind = "link") -> str | None:
    """Use up a sign-in link, and return whose it was."""
    found = await database.survey(lambda connection: find(connection, token, kind))
    return found[0] if found and await revoke(database, found[0], token) else None
