"""Who a key or a session stands for, and what they may do."""

import contextvars
import time
from pathlib import Path
from typing import Literal, get_args

from msgspec import Struct
from sqlalchemy import Connection

from yuba.accounts import credentials, keys, users
from yuba.accounts.keys import Key, Scope
from yuba.accounts.users import OWNER
from yuba.config import files
from yuba.core.errors import NotSignedIn, Refused
from yuba.core.ids import new_id, now
from yuba.store.database import Database, Tx

REMEMBER_S = 5
MOST_REMEMBERED = 10_000
ACTING_KEY: contextvars.ContextVar[str | None] = contextvars.ContextVar("acting_key", default=None)
"""The key of the request being served. A run that the request starts counts against it."""
_EVERY_SCOPE: frozenset[Scope] = frozenset(get_args(Scope))


class Principal(Struct, frozen=True):
    user_id: str
    is_member: bool
    scopes: frozenset[Scope]
    key: Key | None = None

    @property
    def key_id(self) -> str | None:
        return self.key.id if self.key else None

    def require(self, scope: Scope) -> None:
        if scope not in self.scopes:
            only_admins = scope == "admin" and self.is_member
            why = "Only an admin may do this." if only_admins else f"This needs a key with the scope {scope}."
            raise Refused(why, "wrong_scope")


THE_OWNER = Principal(OWNER, False, _EVERY_SCOPE)


class Access:
    """Answers from memory, until any process that shares the home says that a key, a session or a user has changed."""

    def __init__(self, home: Path, database: Database) -> None:
        self._signal, self._database = home / "access.stamp", database
        self._stamp = files.stamp(self._signal)
        self._known: dict[tuple[str, str], tuple[float, Principal]] = {}

    def changed(self) -> None:
        """Call it after committing such a change."""
        files.write_private(self._signal, new_id("change").encode())

    async def principal(self, kind: Literal["key", "session", "browser"], secret: str) -> Principal | None:
        """None if there is no such key or session. Raise if there was, but it has ended."""
        if (stamp := files.stamp(self._signal)) != self._stamp or len(self._known) > MOST_REMEMBERED:
            self._stamp, self._known = stamp, {}
        known = self._known  # a change during the read must not be covered by its result
        until, found = known.get((kind, secret), (0, None))
        if until < time.monotonic():
            if (found := await self._database.survey(lambda connection: _read(connection, kind, secret))) is None:
                return None
            known[kind, secret] = (time.monotonic() + REMEMBER_S, found)
        if found and found.key and found.key.expires_at and found.key.expires_at <= now():
            raise NotSignedIn("This key has expired. Make another.")
        return found


def _read(connection: Connection, kind: str, secret: str) -> Principal | None:
    if kind == "key":
        if (key := keys.find(connection, secret=secret)) is None:
            return None
        owner_id = key.owner_id
    elif session := credentials.find(connection, secret, kind):
        owner_id, key = session[0], keys.find(connection, key_id=session[1]) if session[1] else None
    else:
        return None
    if key and key.revoked_at:
        raise NotSignedIn("This key has been revoked. Make another.")
    if (user := users.get(Tx(connection, owner_id))).disabled:
        raise NotSignedIn("This account has been disabled. Ask an admin.")
    scopes = _EVERY_SCOPE if key is None or "admin" in key.scopes else frozenset(key.scopes)
    return Principal(owner_id, user.role == "member", scopes - {"admin"} if user.role == "member" else scopes, key)
