"""The one record of what model calls have used. Failed calls and summaries are in it too."""

from datetime import date

import msgspec
from msgspec import Struct
from sqlalchemy import Integer, bindparam, cast, func, select

from yuba.accounts.periods import day_of
from yuba.core.ids import new_id, now
from yuba.core.messages import Usage
from yuba.store import holds
from yuba.store.database import Tx
from yuba.store.holds import Progress
from yuba.store.runs import Run
from yuba.store.tables import daily_totals, ledger, runs


class Total(Struct, frozen=True):
    usage: Usage
    cost_micro: int | None
    """None if any tokens were used at an unknown price."""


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


def settle(tx: Tx, run: Run, call: Progress, ending: str) -> None:
    """Release the run's hold and record the call. `ending` is its reply's, or the kind of its error."""
    tx.lock_owner()
    holds.release(tx, run)
    at = now()
    tx.insert(
        ledger,
        id=new_id("use"),
        conversation_id=run.conversation_id,
        run_id=run.id,
        agent_id=run.agent_id,
        provider=call.origin.provider,
        model=call.origin.model,
        purpose=call.purpose,
        ending=ending,
        cost_micro=call.cost_micro,
        duration_ms=call.duration_ms,
        at=at,
        **msgspec.structs.asdict(call.usage),
    )
    used, cost, today = call.usage.effective, call.cost_micro or 0, day_of(at).isoformat()
    values = {"root": run.root_id, "owner": tx.owner_id, "used": used, "cost": cost, "today": today}
    tx.connection.execute(_SPEND, values)
    if not tx.connection.execute(_ADD_TO_DAY, values).rowcount:
        tx.insert(daily_totals, day=today, tokens=used, micro=cost)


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
