"""Runs: their status, their budgets, and who holds them."""

from collections.abc import Collection
from typing import Any, Literal

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, bindparam, func, or_, select

from yuba.core.errors import Failure, NotFound
from yuba.core.events import RunStatus, StatusChanged
from yuba.core.ids import new_id, now
from yuba.store import log, webhooks
from yuba.store.conversations import Conversation
from yuba.store.database import Tx
from yuba.store.tables import conversations, runs

Origin = Literal["server", "terminal"]


class Run(Struct, frozen=True):
    id: str
    owner_id: str
    conversation_id: str
    agent_id: str
    parent_id: str | None
    root_id: str
    """The top of its tree, whose caps and spending count for the whole tree."""
    first_seq: int
    status: RunStatus
    error_kind: str | None
    error_message: str | None
    origin: Origin
    holder: str | None
    """The process that advances it. None after an orderly shutdown."""
    crashes: int
    """How often its holder has died since it last got a reply."""
    token_cap: int
    tokens_spent: int
    micro_cap: int | None
    micro_spent: int
    created_at: int
    updated_at: int
    key_id: str | None
    """The key that started it, whose daily tokens it counts against."""
    paid: bool
    """Its calls are charged to its owner's wallet."""

    @property
    def error(self) -> Failure | None:
        return Failure(self.error_kind, self.error_message or "") if self.error_kind else None


_OWNED = runs.c.owner_id == bindparam("owner")
_LIVE = or_(runs.c.status == "queued", runs.c.status == "running", runs.c.status == "waiting")
_UNFINISHED = or_(_LIVE, runs.c.status == "interrupted")
_GET = select(runs).where(runs.c.id == bindparam("run"), _OWNED)
_CHANGE = runs.update().where(runs.c.id == bindparam("run"), _OWNED)
_LINE = select(runs).where(_OWNED, runs.c.conversation_id == bindparam("conversation"), _UNFINISHED)
_IN_ORDER = _LINE.order_by(runs.c.first_seq)


def create(
    tx: Tx,
    conversation: Conversation,
    status: RunStatus,
    *,
    origin: Origin,
    holder: str,
    token_cap: int,
    micro_cap: int | None = None,
    parent: Run | None = None,
    key_id: str | None = None,
    paid: bool = False,
) -> Run:
    run_id, at = new_id("run"), now()
    run = Run(
        id=run_id,
        owner_id=tx.owner_id,
        conversation_id=conversation.id,
        agent_id=conversation.agent_id,
        parent_id=parent.id if parent else None,
        root_id=parent.root_id if parent else run_id,
        first_seq=conversation.last_seq + 1,
        status=status,
        error_kind=None,
        error_message=None,
        origin=origin,
        holder=holder,
        crashes=0,
        token_cap=token_cap,
        tokens_spent=0,
        micro_cap=micro_cap,
        micro_spent=0,
        created_at=at,
        updated_at=at,
        key_id=parent.key_id if parent else key_id,
        paid=parent.paid if parent else paid,
    )
    tx.insert(runs, **msgspec.structs.asdict(run))
    return run


def get(tx: Tx, run_id: str) -> Run:
    row = tx.connection.execute(_GET, {"run": run_id, "owner": tx.owner_id}).first()
    if row is None:
        raise NotFound(f"There is no run {run_id}.")
    return Run(*row)


def change(tx: Tx, run: Run, **values: Any) -> Run:
    tx.connection.execute(_CHANGE, {"run": run.id, "owner": tx.owner_id, **values})
    return msgspec.structs.replace(run, **values)


def set_status(tx: Tx, run: Run, status: RunStatus, error: Failure | None = None) -> Run:
    [event] = log.append(tx, run.conversation_id, run.id, StatusChanged(status, error))
    if status not in ("queued", "running"):
        about = {"run_id": run.id, "conversation_id": run.conversation_id, "status": status, "error": error}
        webhooks.announce(tx, f"run.{status}", about)
    kind, message = (error.kind, error.message) if error else (None, None)
    return change(tx, run, status=status, error_kind=kind, error_message=message, updated_at=event.at)


def unfinished(tx: Tx, conversation_id: str) -> list[Run]:
    """The conversation's line of runs. The first is the one that may go."""
    rows = tx.connection.execute(_IN_ORDER, {"conversation": conversation_id, "owner": tx.owner_id})
    return [Run(*row) for row in rows]


def of(tx: Tx, conversation_id: str) -> list[Run]:
    query = select(runs).where(tx.owns(runs), runs.c.conversation_id == conversation_id)
    return [Run(*row) for row in tx.connection.execute(query.order_by(runs.c.first_seq))]


def latest(tx: Tx, conversation_id: str) -> Run | None:
    query = select(runs).where(tx.owns(runs), runs.c.conversation_id == conversation_id)
    row = tx.connection.execute(query.order_by(runs.c.first_seq.desc()).limit(1)).first()
    return Run(*row) if row else None


def statuses(tx: Tx, conversation_ids: Collection[str]) -> dict[str, RunStatus]:
    """The status of each conversation's first unfinished run."""
    query = select(runs.c.conversation_id, runs.c.status).where(
        tx.owns(runs), runs.c.conversation_id.in_(conversation_ids), _UNFINISHED
    )
    return {row.conversation_id: row.status for row in tx.connection.execute(query.order_by(runs.c.first_seq.desc()))}


def statuses_by_root(tx: Tx) -> dict[str, RunStatus]:
    """For each conversation that has an unfinished run in any branch. One that waits for the user counts first."""
    root = func.coalesce(conversations.c.root_id, conversations.c.id)
    query = select(root, runs.c.status).join_from(runs, conversations).where(tx.owns(runs), _UNFINISHED)
    return dict(
        tx.connection.execute(query.order_by(runs.c.status == "waiting", runs.c.first_seq.desc())).tuples().all()
    )


def count_unfinished(connection: Connection) -> dict[str, int]:
    """By status, whoever owns them."""
    query = select(runs.c.status, func.count()).where(_UNFINISHED).group_by(runs.c.status)
    return dict(connection.execute(query).tuples().all())


def held_elsewhere(connection: Connection, holder: str) -> list[Run]:
    """Runs of any owner that should be going, and that another process, or none, holds."""
    query = select(runs).where(_LIVE, runs.c.holder.is_distinct_from(holder)).order_by(runs.c.first_seq)
    return [Run(*row) for row in connection.execute(query)]
