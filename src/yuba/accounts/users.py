"""Users. A new home has one: its owner."""

from typing import Literal

from msgspec import Struct
from sqlalchemy import bindparam, select

from yuba.core.errors import NotFound
from yuba.core.ids import now
from yuba.store import agents
from yuba.store.database import Database, Tx
from yuba.store.tables import users

OWNER = "owner"
Role = Literal["admin", "member"]


class User(Struct, frozen=True):
    id: str
    email: str | None
    role: Role
    """A member pays from a wallet, and is kept to a folder of their own. An admin is neither."""
    disabled: bool
    created_at: int


COLUMNS = tuple(users.c[name] for name in User.__struct_fields__)
_GET = select(*COLUMNS).where(users.c.id == bindparam("id"))


def get(tx: Tx) -> User:
    """The transaction's owner."""
    if (row := tx.connection.execute(_GET, {"id": tx.owner_id}).first()) is None:
        raise NotFound(f"There is no user {tx.owner_id}.")
    return User(*row)


def create(tx: Tx, role: Role, email: str | None = None, password_hash: str | None = None) -> None:
    """The transaction's owner, with a default agent."""
    values = {"id": tx.owner_id, "role": role, "email": email, "password_hash": password_hash, "created_at": now()}
    tx.connection.execute(users.insert(), values)
    agents.create(tx, "Yuba", is_default=True)


async def ensure_user(database: Database, user_id: str, role: Role = "admin") -> None:
    def exists(tx: Tx) -> bool:
        return tx.connection.execute(_GET, {"id": tx.owner_id}).first() is not None

    def create_once(tx: Tx) -> None:
        tx.lock_owner()
        if not exists(tx):
            create(tx, role)

    if not await database.read(user_id, exists):
        await database.write(user_id, create_once)
