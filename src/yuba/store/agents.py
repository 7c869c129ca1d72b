"""Agents: the name and instructions behind a conversation."""

from msgspec import Struct
from sqlalchemy import bindparam, or_, select

from yuba.core.errors import NotFound
from yuba.core.ids import new_id, now
from yuba.store.database import Tx
from yuba.store.tables import agents


class Agent(Struct, frozen=True):
    id: str
    owner_id: str
    name: str
    instructions: str
    is_default: bool
    created_at: int


_OWNED = select(agents).where(agents.c.owner_id == bindparam("owner"))
_DEFAULT = _OWNED.where(agents.c.is_default)
_NAMED = _OWNED.where(or_(agents.c.name == bindparam("wanted"), agents.c.id == bindparam("wanted")))


def create(tx: Tx, name: str, instructions: str = "", *, is_default: bool = False) -> None:
    tx.insert(agents, id=new_id("agent"), name=name, instructions=instructions, is_default=is_default, created_at=now())


def get(tx: Tx, name_or_id: str | None) -> Agent:
    """None means the default agent."""
    query = _DEFAULT if name_or_id is None else _NAMED
    row = tx.connection.execute(query, {"owner": tx.owner_id, "wanted": name_or_id}).first()
    if row is None:
        raise NotFound(f"There is no agent {name_or_id}. Leave the agent out to use the default one.")
    return Agent(*row)


def every(tx: Tx) -> list[Agent]:
    return [Agent(*row) for row in tx.connection.execute(_OWNED.order_by(agents.c.created_at), {"owner": tx.owner_id})]
