"""The one record of what model calls have used. Failed calls and summaries are in it too."""

import logging
from collections.abc import Sequence
from datetime import date
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Integer, bindparam, cast, func, select

from yuba.accounts import keys, wallets
from yuba.accounts.periods import day_of
from yuba.core.ids import new_id, now
from yuba.core.messages import Usage
from yuba.store import holds
from yuba.store.database import Tx
from yuba.store.holds import Claim, Progress
from yuba.store.runs import Run
from yuba.store.tables import daily_totals, ledger, runs

logger = logging.getLogger(__name__)


class Total(Struct, frozen=True):
    usage: Usage
    cost_micro: int | None
    """None if any tokens were used at an unknown price."""


_INSERT = ledger.insert()
_SPEND = (
    runs.update()
    .where(runs.c.id == bindparam("root"), runs.c.owner_id == bindparam("owner"))
    .values(tokens_spent=runs.c.tokens_spent + bindparam("used"), micro_spent=runs.c.micro_spent + bindparam("cost"))
)
_ADD_TO_DAY = (
    daily_totals.update()
    .where(daily_totals.c.day == bindparam("today"), daily_totals.c.owner_id == bindparam("owner"))
    .values(tokens=daily_totals.c.tokens + bindparam("used"), micro=daily_totals.c.micro + bindparam("cost"))
)


class Entry(Struct, frozen=True, gc=False):
    claim: Claim
    call: Progress
    ending: str
    """Its reply's, or the kind of its error."""


def settle(tx: Tx, run: Run, call: Progress, ending: str) -> None:
    """Release the run's hold and record the call."""
    tx.lock_owner()
    holds.release(tx, run.id)
    record(tx, [Entry(Claim.of(run), call, ending)])


def record(tx: Tx, entries: Sequence[Entry]) -> None:
    """Add the calls, and count them wherever a cap will look. The owner must be locked."""
    if not entries:
        return
    at, rows, tokens, micro = now(), [], 0, 0
    today, by_key = day_of(at).isoformat(), dict[str, list[int]]()
    left = opening = wallets.balance(tx) if any(entry.call.charge_micro for entry in entries) else 0
    for entry in entries:
        claim, call, used, cost = entry.claim, entry.call, entry.call.usage.effective, entry.call.cost_micro or 0
        charge = min(call.charge_micro, left)  # a provider can report more than was held
        if unpaid := call.charge_micro - charge:
            logger.warning("%s used more than its wallet held, and %d micro went unpaid.", tx.owner_id, unpaid)
        left, tokens, micro = left - charge, tokens + used, micro + cost
        rows.append(_row(entry) | {"owner_id": tx.owner_id, "charge_micro": charge, "at": at})
        if claim.run:
            tx.connection.execute(_SPEND, {"root": claim.run.root_id, "owner": tx.owner_id, "used": used, "cost": cost})
        is_in_vain = entry.ending.startswith("provider_") and not (charge if claim.paid else used)
        if claim.key_id and not is_in_vain:
            counts = by_key.setdefault(claim.key_id, [0, 0, 0])
            counts[0] += 1
            counts[1] += call.usage.input + call.usage.output
            counts[2] += charge if claim.paid else cost
    tx.connection.execute(_INSERT, rows)
    if not tx.connection.execute(
        _ADD_TO_DAY, {"owner": tx.owner_id, "used": tokens, "cost": micro, "today": today}
    ).rowcount:
        tx.insert(daily_totals, day=today, tokens=tokens, micro=micro)
    for key_id, counts in by_key.items():
        keys.count(tx, key_id, today, *counts)
    if left != opening:
        wallets.add(tx, left - opening)


def _row(entry: Entry) -> dict[str, Any]:
    run, call = entry.claim.run, entry.call
    return {
        "id": new_id("use"),
        "conversation_id": entry.claim.conversation_id,
        "run_id": run and run.id,
        "agent_id": run and run.agent_id,
        "key_id": entry.claim.key_id,
        "provider": call.origin.provider,
        "model": call.origin.model,
        "purpose": call.purpose,
        "ending": entry.ending,
        "cost_micro": call.cost_micro,
        "duration_ms": call.duration_ms,
        **msgspec.structs.asdict(call.usage),
    }


def spent_between(tx: Tx, first: date, last: date) -> tuple[int, int]:
    """Effective tokens and micro, from the daily totals, so that it costs the same however long the ledger is."""
    query = select(func.sum(daily_totals.c.tokens), func.sum(daily_totals.c.micro)).where(
        tx.owns(daily_totals), daily_totals.c.day.between(first.isoformat(), last.isoformat())
    )
    tokens, micro = tx.connection.execute(query).one()
    return int(tokens or 0), int(micro or 0)


def total(tx: Tx, run_id: str | None = None, *, conversation_id: str | None = None) -> Total:
    """What one run or one conversation has used, or all of the owner's."""
    sums = map(
        func.sum, (ledger.c.fresh, ledger.c.cache_read, ledger.c.cache_write, ledger.c.output, ledger.c.cost_micro)
    )
    flags = (func.max(cast(flag, Integer)) for flag in (ledger.c.estimated, ledger.c.cost_micro.is_(None)))
    query = select(*sums, *flags).where(tx.owns(ledger))
    if conversation_id:
        query = query.where(ledger.c.run_id.in_(select(runs.c.id).where(runs.c.conversation_id == conversation_id)))
    row = tx.connection.execute(query if run_id is None else query.where(ledger.c.run_id == run_id)).one()
    fresh, cache_read, cache_write, output, cost, estimated, unpriced = (int(value or 0) for value in row)
    return Total(Usage(fresh, cache_read, cache_write, output, bool(estimated)), None if unpriced else cost)
