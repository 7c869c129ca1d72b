"""Model calls in flight: what each has reserved, and how far it has got."""

from collections.abc import Collection, Sequence
from typing import Literal

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, bindparam, func, select

from yuba.core.events import Partial
from yuba.core.messages import Origin, Usage
from yuba.store.database import Tx
from yuba.store.runs import Run
from yuba.store.tables import holds

Purpose = Literal["reply", "summary", "relay", "title", "translation", "image", "speech"]


class Progress(Struct, frozen=True):
    """Enough to charge a call, and to keep its words, if its process dies."""

    origin: Origin
    purpose: Purpose
    usage: Usage
    cost_micro: int | None
    duration_ms: int = 0
    partial: Partial = Partial()
    charge_micro: int = 0
    """What its owner's wallet owes for it."""


class Claim(Struct, frozen=True, gc=False):
    """What a call is for: a run, which makes one at a time, or an errand, such as a request to the relay."""

    id: str
    key_id: str | None
    paid: bool
    run: Run | None = None
    conversation_id: str | None = None

    @classmethod
    def of(cls, run: Run) -> "Claim":
        return cls(run.id, run.key_id, run.paid, run, run.conversation_id)


class Amounts(Struct, gc=False):
    """The worst case of one call or of several, in the unit of each kind of cap."""

    tokens: int = 0
    """Effective."""
    micro: int = 0
    plain_tokens: int = 0
    charge_micro: int = 0


class Held(Struct, frozen=True):
    holder: str
    root_id: str
    """Empty for the relay."""
    key_id: str | None
    amounts: Amounts


_OF_RUN = (holds.c.run_id == bindparam("run"), holds.c.owner_id == bindparam("owner"))
_INSERT = holds.insert()
_RELEASE = holds.delete().where(*_OF_RUN)
_SAVE = holds.update().where(*_OF_RUN)
_GROUPS = (holds.c.holder, holds.c.root_id, holds.c.key_id)
_TOTALS = (
    select(*_GROUPS, *(func.sum(holds.c[name]) for name in Amounts.__struct_fields__))
    .where(holds.c.owner_id == bindparam("owner"), holds.c.tokens > 0)
    .group_by(*_GROUPS)
)
_TOTALS_OF_TREE = _TOTALS.where(holds.c.root_id == bindparam("root"))
_decode = msgspec.json.Decoder(Progress).decode


def place(tx: Tx, holder: str, calls: Sequence[tuple[Claim, Amounts, Progress]]) -> None:
    rows = [
        {
            "run_id": claim.id,
            "owner_id": tx.owner_id,
            "root_id": claim.run.root_id if claim.run else "",
            "conversation_id": claim.run.conversation_id if claim.run else "",
            "key_id": claim.key_id,
            "holder": holder,
            "progress": msgspec.json.encode(progress).decode(),
            **msgspec.structs.asdict(amounts),
        }
        for claim, amounts, progress in calls
    ]
    if rows:
        tx.connection.execute(_INSERT, rows)


def save(tx: Tx, run: Run, progress: Progress) -> None:
    values = {"run": run.id, "owner": tx.owner_id, "progress": msgspec.json.encode(progress).decode()}
    tx.connection.execute(_SAVE, values)


def progress_of(tx: Tx, run: Run) -> Progress | None:
    saved = tx.connection.scalar(select(holds.c.progress).where(*_OF_RUN), {"run": run.id, "owner": tx.owner_id})
    return _decode(saved) if saved else None


def is_charged(tx: Tx, run: Run) -> bool:
    """Such a row reserves nothing. It stays for the words of the reply, until its run is ended or resumed."""
    return not tx.connection.scalar(select(holds.c.tokens).where(*_OF_RUN), {"run": run.id, "owner": tx.owner_id})


def held_by(tx: Tx, holder: str) -> list[tuple[str, bool, str | None, Progress]]:
    """For each: the claim's id, whether that is a run's, its key, and its progress."""
    query = select(holds).where(tx.owns(holds), holds.c.holder == holder, holds.c.tokens > 0)
    return [(row.run_id, bool(row.root_id), row.key_id, _decode(row.progress)) for row in tx.connection.execute(query)]


def release(tx: Tx, *claim_ids: str) -> None:
    if claim_ids:
        tx.connection.execute(_RELEASE, [{"run": each, "owner": tx.owner_id} for each in claim_ids])


def totals(tx: Tx, root_id: str | None) -> list[Held]:
    """Of one tree of runs, or of all the owner's."""
    rows = tx.connection.execute(_TOTALS_OF_TREE if root_id else _TOTALS, {"owner": tx.owner_id, "root": root_id})
    return [Held(holder, root, key_id, Amounts(*map(int, sums))) for holder, root, key_id, *sums in rows]


def holders(connection: Connection, other_than: str) -> list[tuple[str, str]]:
    """Each owner with each process that holds something of theirs."""
    query = select(holds.c.owner_id, holds.c.holder).where(holds.c.holder != other_than, holds.c.tokens > 0).distinct()
    return [(owner_id, holder) for owner_id, holder in connection.execute(query)]


def replies_elsewhere(connection: Connection, holder: str, conversation_ids: Collection[str]) -> dict[str, Partial]:
    """What other processes have saved of the replies in progress in these conversations."""
    query = select(holds.c.conversation_id, holds.c.progress).where(
        holds.c.conversation_id.in_(conversation_ids), holds.c.holder != holder
    )
    return {row.conversation_id: _decode(row.progress).partial for row in connection.execute(query)}
