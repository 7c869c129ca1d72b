"""How much a user has stored and spent, in all or in one conversation."""

from sqlalchemy import func, select

from yuba.accounts import ledger
from yuba.core.events import type_of
from yuba.core.money import in_dollars
from yuba.store import log, tables
from yuba.store.database import Tx
from yuba.terminal.text import words


def totals(tx: Tx, family: list[str] | None = None) -> str:
    """Of these branches, or of all conversations. The ledger also keeps what deleted ones spent."""
    events, table, spent = tables.events, tables.conversations, tables.ledger
    said = select(func.count()).where(tx.owns(events), events.c.type.in_([type_of(kind) for kind in log.MESSAGES]))
    cost = select(func.sum(spent.c.cost_micro)).where(tx.owns(spent))
    if family:
        said, cost = said.where(events.c.conversation_id.in_(family)), cost.where(spent.c.conversation_id.in_(family))
    used = [ledger.total(tx, conversation_id=each) for each in family] if family else [ledger.total(tx)]
    money = in_dollars(int(tx.connection.scalar(cost) or 0))
    figures = [
        words("Messages: {count}", count=f"{tx.connection.scalar(said):,}"),
        words("Tokens: {count}", count=f"{sum(each.usage.input + each.usage.output for each in used):,}"),
        words("Cost: {money}", money=money)
        if all(each.cost_micro is not None for each in used)
        else words("Cost: {money}, and some at unknown prices", money=money),
    ]
    if not family:
        count = tx.connection.scalar(select(func.count()).where(tx.owns(table), table.c.root_id.is_(None)))
        figures.insert(0, words("Conversations: {count}", count=f"{count:,}"))
    return " · ".join(figures)
