import asyncio
import contextlib
from datetime import date

import pytest

from tests.support.provider import call
from yuba.accounts import credentials, ledger
from yuba.core.errors import NotFound, StorageError
from yuba.core.events import Configured, ToolFinished, UserMessage
from yuba.core.messages import Origin, Usage
from yuba.store import agents, conversations, log, runs
from yuba.store.blobs import Blobs
from yuba.store.database import Database
from yuba.store.engines import choose_backend
from yuba.store.holds import Progress


def new_conversation(tx, name=None):
    return conversations.create(tx, agents.get(tx, None).id, name, Configured("", None, "/", "ask"))


def new_run(tx, conversation, parent=None):
    return runs.create(tx, conversation, "running", origin="server", holder="p", token_cap=1000, parent=parent)


def charge(tx, run, usage):
    ledger.settle(tx, run, Progress(Origin("p", "chat", "m"), "reply", usage, 7), "complete")


def saying(conversation, text):
    return lambda tx: log.append(tx, conversation.id, None, UserMessage(text))


async def test_events_come_back_as_they_went_in(database):
    conversation = await database.write("first", new_conversation)
    stored = await database.write("first", saying(conversation, "好 😀 \0 '; --"))
    assert await database.read("first", lambda tx: log.after(tx, conversation.id, 1)) == stored
    assert (stored[0].seq, stored[0].parent) == (2, 1)


async def test_two_processes_number_one_log_with_no_gap(database, tmp_path, database_url):
    conversation = await database.write("first", new_conversation)
    with contextlib.closing(Database(choose_backend(tmp_path, database_url))) as other:
        writes = [each.write("first", saying(conversation, str(n))) for n in range(100) for each in (database, other)]
        await asyncio.gather(*writes)
    events = await database.read("first", lambda tx: log.after(tx, conversation.id, 1))
    assert [event.seq for event in events] == list(range(2, 202))


async def test_a_failing_write_takes_nothing_with_it_and_announces_nothing(database):
    conversation = await database.write("first", lambda tx: new_conversation(tx, "taken"))
    announced = []
    database.announce = lambda _, event: announced.append(event.text)

    def failing(tx):
        saying(conversation, "lost")(tx)
        new_conversation(tx, "taken")

    jobs = [saying(conversation, "a"), failing, saying(conversation, "b")] * 5
    results = await asyncio.gather(*(database.write("first", job) for job in jobs), return_exceptions=True)
    assert [isinstance(result, StorageError) for result in results] == [False, True, False] * 5
    stored = await database.read("first", lambda tx: log.after(tx, conversation.id, 1))
    assert [event.text for event in stored] == announced == ["a", "b"] * 5


async def test_writing_goes_on_after_the_connection_is_lost(database):
    conversation = await database.write("first", new_conversation)

    def lose(tx):
        tx.connection.connection.driver_connection.close()
        saying(conversation, "lost")(tx)

    with pytest.raises(StorageError):
        await database.write("first", lose)
    assert database.trouble
    [event] = await database.write("first", saying(conversation, "kept"))
    assert (event.seq, database.trouble) == (2, None)


async def test_one_owner_cannot_reach_another_owners_rows(database, tmp_path):
    blobs = Blobs(tmp_path / "blobs")
    conversation = await database.write("first", lambda tx: new_conversation(tx, "mine"))
    run = await database.write("first", lambda tx: new_run(tx, conversation))
    digest = blobs.put("first", b"private")
    await database.write("first", lambda tx: blobs.refer(tx, digest, conversation.id))
    await database.write("first", lambda tx: charge(tx, run, Usage(1)))

    for job in (
        lambda tx: conversations.get(tx, conversation.id),
        lambda tx: conversations.configure(tx, conversation.id, title="theirs"),
        lambda tx: runs.get(tx, run.id),
        lambda tx: runs.set_status(tx, run, "cancelled"),
        lambda tx: agents.get(tx, conversation.agent_id),
        lambda tx: blobs.locate(tx, digest),
        saying(conversation, "Hi"),
    ):
        with pytest.raises(NotFound):
            await database.write("second", job)
    for job in (
        lambda tx: conversations.named(tx, "mine"),
        lambda tx: conversations.newest(tx, None, 10),
        lambda tx: log.after(tx, conversation.id, 0),
        lambda tx: log.page(tx, conversation.id, None, 10)[0],
        lambda tx: runs.unfinished(tx, conversation.id),
        lambda tx: runs.statuses(tx, [conversation.id]),
        lambda tx: ledger.total(tx).usage.fresh,
    ):
        assert await database.read("first", job)
        assert not await database.read("second", job)


async def test_a_child_run_spends_its_roots_budget(database):
    def spend(tx):
        root = new_run(tx, new_conversation(tx))
        grandchild = new_run(tx, new_conversation(tx), new_run(tx, new_conversation(tx), root))
        charge(tx, root, Usage(100, 1000, 0, 10))
        charge(tx, grandchild, Usage(60))
        return runs.get(tx, root.id), ledger.total(tx, root.id), ledger.spent_between(tx, date.min, date.max)

    root, own, ever = await database.write("first", spend)
    assert (root.tokens_spent, root.micro_spent) == ever == (300, 14)
    assert own == ledger.Total(Usage(100, 1000, 0, 10), 7)


async def test_a_link_is_redeemed_once_however_many_try_and_expires(database, monkeypatch):
    link = await credentials.issue(database, "first", "link")
    assert await database.survey(lambda connection: credentials.find(connection, link, "session")) is None
    results = await asyncio.gather(*(credentials.redeem_link(database, link) for _ in range(5)))
    assert [each for each in results if each] == ["first"]

    link, later = await credentials.issue(database, "first", "link"), credentials.now() + 25 * 3600 * 1000
    monkeypatch.setattr(credentials, "now", lambda: later)
    assert await credentials.redeem_link(database, link) is None


async def test_a_whole_run_with_an_approval_a_follow_up_and_a_long_output(start_chat, provider):
    chat = await start_chat("ask")
    provider.script(call("run_command", command=r"printf 'a\0b'; seq 20000"))
    run, follow_up = await chat.send("a\0b"), await chat.send("And?")
    await chat.answer(run, "once")
    assert (await chat.ended(follow_up)).status == "done"
    [result] = await chat.events(ToolFinished)
    assert (await chat.use("read_output", id=result.output_id)).text.startswith("a\0b1\n2\n")
