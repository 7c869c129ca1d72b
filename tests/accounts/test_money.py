"""What happens inside the transactions, with two processes' worth of connections to one database."""

import asyncio
import contextlib
import itertools

import pytest

from yuba.accounts import codes, members, statements, tokens, wallets
from yuba.accounts.payments import orders
from yuba.accounts.payments.orders import Notice, Reversal
from yuba.accounts.users import OWNER, ensure_user
from yuba.config.settings import Settings
from yuba.core.errors import Conflict
from yuba.store.database import Database
from yuba.store.engines import choose_backend

DOLLAR = 10**9


@pytest.fixture
async def databases(tmp_path, database_url):
    with contextlib.ExitStack() as stack:
        both = [stack.enter_context(contextlib.closing(Database(choose_backend(tmp_path, database_url)))) for _ in "ab"]
        for user in (OWNER, "ann", "bob"):
            await ensure_user(both[0], user)
        yield both


async def order_in(database):
    order = await database.write("ann", lambda tx: orders.create(tx, "stripe", 10 * DOLLAR, 7))
    return Notice("stripe", f"pi_{order.id}", order.id, "paid", 1000, "usd")


def deliver(database, notice):
    return database.write(OWNER, lambda tx: orders.apply(tx, notice))


async def test_a_failure_before_the_credit_loses_nothing_and_a_race_doubles_nothing(databases, monkeypatch):
    database, code = databases[0], tokens.new()
    paid = await order_in(database)
    await database.write(OWNER, lambda tx: codes.create(tx, "", DOLLAR, None, [code]))
    with monkeypatch.context() as patch:
        patch.setattr(wallets, "add", lambda tx, amount: 1 / 0)
        for attempt in (deliver(database, paid), database.write("ann", lambda tx: codes.redeem(tx, code))):
            with pytest.raises(ZeroDivisionError):
                await attempt
    assert (await database.survey(lambda each: orders.find(each, paid.order_id))).status == "pending"

    assert await asyncio.gather(*(deliver(each, paid) for each in databases * 3)) == [None] * 6
    tries = [
        each.write(user, lambda tx: codes.redeem(tx, code))
        for each, user in zip(databases, ("ann", "bob"), strict=True)
    ]
    assert {type(each) for each in await asyncio.gather(*tries, return_exceptions=True)} == {int, Conflict}
    audit = await database.survey(statements.audit)
    assert (audit.balance_micro, audit.mismatches) == (11 * DOLLAR, [])


async def test_two_processes_cannot_give_out_one_address(databases):
    for round_ in range(10):
        tries = [
            each.write(
                f"{n}-{round_}", lambda tx: members.add(tx, Settings(), f"{tx.owner_id[2:]}@a.test", None, "member")
            )
            for n, each in enumerate(databases)
        ]
        assert {type(each) for each in await asyncio.gather(*tries, return_exceptions=True)} == {type(None), Conflict}


async def test_notices_give_the_same_balance_in_every_order(databases):
    news = [
        Reversal("refunds", "refunds", 100, 1000),
        Reversal("refunds", "refunds", 300, 2000),
        Reversal("dispute", "dp", 700, 3000),
        Reversal("dispute", "dp", 0, 3001),
    ]
    for count, sequence in enumerate(itertools.permutations([None, *news]), 1):
        paid = await order_in(databases[0])
        notices = [Notice("stripe", paid.reference, reversal=each) if each else paid for each in sequence]
        await asyncio.gather(*(deliver(each, notice) for each in databases for notice in notices))
        assert await databases[0].read("ann", wallets.balance) == count * 7 * DOLLAR
    assert (await databases[0].survey(statements.audit)).mismatches == []


async def test_the_audit_finds_a_balance_that_nothing_accounts_for(databases):
    await databases[0].write("ann", lambda tx: wallets.credit(tx, 5, "deposit", "one"))
    await databases[0].write("bob", lambda tx: wallets.add(tx, 7))
    assert (await databases[0].survey(statements.audit)).mismatches == [statements.Mismatch("bob", None, 7, 0, 0)]
