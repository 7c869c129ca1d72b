"""Hard budgets, through whole runs and at the ledger."""

import asyncio
import json
from datetime import date
from pathlib import Path

import pytest

from tests.support.agent import Chat
from tests.support.provider import Reply, say
from yuba.accounts import budgets, ledger
from yuba.accounts.periods import month_around
from yuba.config.settings import Settings
from yuba.core.commands import Continue
from yuba.core.errors import RunStopped
from yuba.core.events import AssistantMessage, Configured
from yuba.core.messages import Origin, Usage
from yuba.store import agents, conversations, holds, runs
from yuba.store.holds import Claim, Progress
from yuba.store.locks import Presence

MICRO_PER_TOKEN = {"input": 1000, "output": 5000, "cache_read": 100}


@pytest.fixture
def priced(env):
    file = Path(env["YUBA_HOME"]) / "config/pricing.json"
    file.parent.mkdir(parents=True)
    rates = {f"{name}_per_mtok_micro": rate * 10**6 for name, rate in MICRO_PER_TOKEN.items()}
    file.write_text(json.dumps({"models": {"fake-large": rates}}))


def greedy(request):
    """Uses every token that it is allowed, and never finishes its work."""
    usage = {"prompt_tokens": request.tokens * 9 // 10, "completion_tokens": min(request.get("max_tokens", 3000), 3000)}
    return Reply(calls=[("read_file", {"path": f"missing-{len(request['messages'])}"})], usage=usage, gap=0.002)


async def test_a_reply_is_priced_by_bucket_and_an_unknown_price_stays_unknown(priced, chat, provider):
    provider.script(say("One", usage={"prompt_tokens": 100, "completion_tokens": 5, "prompt_cache_hit_tokens": 80}))
    first = await chat.run()
    await chat.configure(model="unheard-of")
    second = await chat.run()
    assert [reply.cost_micro for reply in await chat.events(AssistantMessage)] == [
        20 * 1000 + 80 * 100 + 5 * 5000,
        None,
    ]
    assert await chat.read(lambda tx: [ledger.total(tx, run.id).cost_micro for run in (first, second)]) == [
        53_000,
        None,
    ]


@pytest.mark.parametrize(
    ("variable", "value", "kind", "limit"),
    [
        ("YUBA_DAY_TOKEN_CAP", "150000", "day_budget", (150_000, None)),
        ("YUBA_MONTH_DOLLAR_CAP", "0.2", "month_budget", (None, 200_000_000)),
    ],
)
async def test_runs_at_once_in_two_processes_never_overshoot_a_shared_budget(
    priced, start_chat, provider, variable, value, kind, limit
):
    provider.respond = greedy
    hosts = [await start_chat(**{variable: value}) for _ in range(2)]
    chats = [Chat(host.runtime, await host.runtime.open_conversation("owner"), provider) for host in hosts * 10]
    ended = await asyncio.gather(*(each.run(f"Go {number}") for number, each in enumerate(chats)))
    assert {run.error_kind for run in ended} == {kind}
    spent = await hosts[0].read(lambda tx: ledger.spent_between(tx, date.min, date.max))
    [(used, cap)] = [pair for pair in zip(spent, limit, strict=True) if pair[1]]
    assert 0.9 * cap < used <= cap
    assert await hosts[0].read(lambda tx: holds.totals(tx, None)) == []


async def test_a_run_that_reaches_its_cap_can_be_raised_and_continued(priced, start_chat, provider):
    chat = await start_chat(YUBA_RUN_DOLLAR_CAP="0.05")
    provider.respond = greedy
    run = await chat.run()
    assert run.error_kind == "budget"
    assert "$0.05" in run.error.message
    assert 45_000_000 < run.micro_spent <= 50_000_000

    run = await chat.ended(await chat.submit(Continue(run.id, dollar_cap=0.08)))
    assert 75_000_000 < run.micro_spent <= 80_000_000
    provider.respond = lambda request: say("Done.")
    assert (await chat.ended(await chat.submit(Continue(run.id)))).status == "done"


async def test_allowing_as_much_again_always_raises_the_cap(start_chat, provider):
    chat = await start_chat(YUBA_RUN_TOKEN_CAP="12000")
    run = await chat.run("big " * 6000)
    assert "it may need" in run.error.message
    assert (await chat.ended(await chat.submit(Continue(run.id)))).status == "done"


async def test_a_days_budget_is_raised_without_a_restart_and_is_new_the_next_day(chat, provider, env, monkeypatch):
    settings = Path(env["YUBA_HOME"]) / ".env"
    settings.write_text("YUBA_DAY_TOKEN_CAP=1000\n")
    run = await chat.run()
    assert (run.error_kind, provider.requests) == ("day_budget", [])
    assert "day_token_cap" in run.error.message
    settings.write_text("YUBA_DAY_TOKEN_CAP=10000\n")
    provider.script(say("Much", usage={"prompt_tokens": 1500, "completion_tokens": 2000}))
    assert (await chat.ended(await chat.submit(Continue(run.id)))).status == "done"
    assert (await chat.run()).error_kind == "day_budget"

    tomorrow = budgets.now() + 25 * 3600_000
    monkeypatch.setattr(budgets, "now", lambda: tomorrow)
    assert (await chat.run()).status == "done"


async def test_a_budget_in_money_refuses_a_model_with_no_price(start_chat, provider):
    run = await (await start_chat(YUBA_DAY_DOLLAR_CAP="5")).run()
    assert (run.error_kind, provider.requests) == ("unpriced", [])


async def test_a_budget_in_money_refuses_a_search_whose_fees_it_cannot_know(priced, start_chat, provider, env):
    settings = f'[providers.own]\ntemplate = "anthropic"\nbase_url = "{provider.url}"\nmodels = ["fake-large"]\n'
    (Path(env["YUBA_HOME"]) / "config/config.toml").write_text(settings)
    chat = await start_chat(YUBA_DAY_DOLLAR_CAP="5")
    await chat.configure(search=True)
    assert "Switch search off" in (await chat.run()).error.message
    assert provider.headers == []


async def test_fifty_children_share_their_roots_cap_and_a_dead_process_blocks_nobody(database, tmp_path):
    here, elsewhere = Presence(tmp_path / "processes"), Presence(tmp_path / "processes")
    call = Progress(Origin("p", "chat", "m"), "reply", Usage(1000), None)

    def new_run(tx, parent=None):
        conversation = conversations.create(tx, agents.get(tx, None).id, None, Configured("", None, "/", "ask"))
        return runs.create(tx, conversation, "running", origin="server", holder="p", token_cap=500_000, parent=parent)

    def reserve(presence):
        most = Usage(1000, output=32_000)
        return lambda tx: budgets.reserve(
            tx, presence, Settings(), budgets.Want(Claim.of(new_run(tx, root)), call, None, most)
        )

    root = await database.write("first", new_run)
    granted = await asyncio.gather(*(database.write("first", reserve(elsewhere)) for _ in range(50)))
    assert None in granted
    assert 400_000 < sum(1000 + 4 * each for each in granted if each) <= 500_000
    assert await database.write("first", reserve(here)) is None
    elsewhere.leave()
    assert await database.write("first", reserve(here)) == 32_000
    assert (await database.read("first", ledger.total)).usage.fresh == 1000 * sum(map(bool, granted))

    await database.write("first", lambda tx: runs.change(tx, root, tokens_spent=499_000))
    with pytest.raises(RunStopped, match="500,000 effective tokens"):
        await database.write("first", reserve(here))
    here.leave()


@pytest.mark.parametrize(
    ("day", "closes_on", "first", "last"),
    [
        ("2027-02-10", 31, "2027-02-01", "2027-02-28"),
        ("2027-01-15", 15, "2026-12-16", "2027-01-15"),
        ("2026-12-16", 15, "2026-12-16", "2027-01-15"),
        ("2027-03-01", 30, "2027-03-01", "2027-03-30"),
        ("2028-02-29", 28, "2028-02-29", "2028-03-28"),
    ],
)
def test_a_month_closes_on_its_chosen_day(day, closes_on, first, last):
    assert [each.isoformat() for each in month_around(date.fromisoformat(day), closes_on)] == [first, last]
