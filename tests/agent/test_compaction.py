import itertools
import json
import re

import msgspec
import pytest

from tests.support.agent import soon
from tests.support.provider import Reply, call, refuse, say
from yuba.agent import inspection
from yuba.core.commands import Compact, Continue
from yuba.core.errors import Conflict, NotFound
from yuba.core.events import AssistantMessage, Compacted, ToolFinished, UserMessage, Warned
from yuba.store.tables import ledger

TASK = "rename foo, leave tests alone"
OVERFLOW = refuse(400, "This model's maximum context length is 8192 tokens. However, your messages are longer.")


def counted(request, reply):
    reply.usage = {
        "prompt_tokens": request.tokens,
        "completion_tokens": 10,
        "prompt_cache_hit_tokens": request.tokens * 95 // 100,
    }
    return reply


def summaries(provider):
    return [request for request in provider.requests if "tools" not in request]


def prompt_of(request):
    return json.dumps(request["messages"], ensure_ascii=False)


@pytest.fixture
def small(chat, provider):
    """A conversation on a model that is known to have a window of 8,192 tokens."""
    chat.runtime.services.router.learned.note_listing(provider.url, {"fake-large": 8192, "fake-small": 4096})
    provider.may_break = True
    return chat


@pytest.fixture
def work(provider, workspace):
    """Has the model make these many steps, in a window that the provider enforces."""

    def start(steps, step=None, summarise=lambda request: say("SUMMARY"), window=8192):
        numbers = itertools.count()

        def read(number):
            (workspace / f"f{number}").write_text(f"content of {number}\n" * 100)
            return Reply(
                calls=[("read_file", {"path": f"f{number}"}), ("find_files", {"pattern": f"f{number}"})][
                    : 1 + (number % 9 == 0)
                ]
            )

        def respond(request):
            if "tools" not in request:
                return summarise(request)
            if request.tokens > window:
                return OVERFLOW
            number = next(numbers)
            return counted(request, (step or read)(number) if number < steps else say("Done."))

        provider.respond = respond

    return start


async def layers(chat):
    return [event.layer for event in await chat.events(Compacted)]


async def revise(chat, job, *arguments):
    await chat.runtime.database.write("owner", lambda tx: job(tx, chat.conversation.id, *arguments))


async def report(chat):
    return await chat.read(lambda tx: inspection.report(tx, chat.runtime.services, chat.conversation.id))


async def test_old_results_become_stubs_that_can_be_reopened(small, provider, work):
    work(14)
    assert (await small.run(TASK)).status == "done"
    assert (await layers(small), provider.breaks, summaries(provider)) == (["stubs"], 1, [])
    stub = re.fullmatch(
        r'\[[\d,]+ characters, put aside. Reopen with read_output\(id="(m\d+)"\).\]', provider.results()[0]
    )
    assert "content of 13" in provider.results()[-1]
    assert [reply.cache_break.causes for reply in await small.events(AssistantMessage) if reply.cache_break] == [
        ("compaction",)
    ]

    work(2, [call("read_output", id=stub[1]), call("write_file", path="f0", content="")].__getitem__)
    await small.run("Look again")
    assert provider.results()[-2].startswith("1\tcontent of 0\n")
    assert "not overwritten" in provider.results()[-1]


async def test_long_arguments_are_trimmed_next_and_stay_valid(small, provider, work):
    work(
        14,
        lambda number: Reply(
            reasoning="hm " * 50, calls=[("write_file", {"path": f"f{number}", "content": "text " * 400})]
        ),
    )
    await small.run(TASK)
    assert set(await layers(small)) == {"trim"}
    arguments = json.loads(provider.requests[-1]["messages"][2]["tool_calls"][0]["function"]["arguments"])
    assert arguments["path"] == "f0"
    work(1, lambda number: call("read_output", id=re.search(r'id="(m\d+)"', arguments["content"])[1]))
    await small.run("Look again")
    assert "text " * 400 in provider.results()[-1]


async def test_a_long_run_is_summarised_by_the_cheap_model_and_keeps_its_request(start_chat, small, provider, work):
    chat = await start_chat(YUBA_CHEAP_MODEL="fake-small")
    work(150)
    assert (await chat.run(TASK)).status == "done"
    assert (await layers(chat)).count("summary") >= 2
    assert {request["model"] for request in summaries(provider)} == {"fake-small"}
    assert max(request.tokens for request in summaries(provider)) < 4096
    assert max(request.tokens for request in provider.requests) < 8192
    assert "<summary_so_far>\\nSUMMARY" in prompt_of(summaries(provider)[-1])
    last = prompt_of(provider.requests[-1])
    assert (last.count(TASK), last.count("SUMMARY")) == (1, 1)
    assert "Mode: full" in last
    assert len(await chat.events(ToolFinished)) > 150
    purposes = await chat.read(lambda tx: [row.purpose for row in tx.connection.execute(ledger.select())])
    assert purposes.count("summary") == len(summaries(provider))


async def test_four_hundred_steps_keep_most_of_their_prefix_and_a_restart_changes_nothing(
    start_chat, chat, provider, work
):
    provider.may_break = True
    work(400, window=128_000)
    assert (await chat.run(TASK)).status == "done"
    assert 1 <= provider.breaks <= 3
    provider.may_break = False
    assert (await (await start_chat()).run("After a restart")).status == "done"


@pytest.mark.parametrize("failure", [say(" "), refuse(500, "oops"), OVERFLOW])
async def test_a_failed_summary_replaces_nothing(small, provider, work, failure):
    work(400, summarise=lambda request: failure)
    run = await small.run(TASK)
    assert run.status == "failed"
    assert "summary" not in await layers(small)
    assert (await small.events(Warned))[0].warning.kind == "summary_failed"
    assert TASK in prompt_of([request for request in provider.requests if "tools" in request][-1])

    work(0)
    assert (await small.ended(await small.submit(Continue(run.id)))).status == "done"


async def test_a_summary_that_overflows_is_made_in_smaller_pieces(small, provider, work):
    work(80, summarise=lambda request: refuse(400, "prompt is too long") if request.tokens > 1200 else say("SUMMARY"))
    assert (await small.run(TASK)).status == "done"
    assert "summary" in await layers(small)
    assert await small.events(Warned) == []


async def test_a_broken_cheap_model_is_replaced_by_the_conversations_own(start_chat, small, provider, work):
    chat = await start_chat(YUBA_CHEAP_MODEL="gone")
    work(80, summarise=lambda request: refuse(404, "no such model") if request["model"] == "gone" else say("SUMMARY"))
    assert (await chat.run(TASK)).status == "done"
    assert "summary" in await layers(chat)


async def test_an_overflow_is_compacted_and_tried_again_and_the_window_is_remembered(chat, provider, work):
    provider.may_break = True
    work(60)
    assert (await chat.run(TASK)).status == "done"
    assert sum(request.tokens > 8192 for request in provider.requests) == 1
    assert (await report(chat)).window == 8192


async def test_an_overflow_that_compaction_does_not_cure_fails_the_run(chat, provider, work):
    provider.may_break = True
    work(10, window=10**6)
    await chat.run(TASK)
    before = len(provider.requests)
    provider.respond = lambda request: refuse(400, "prompt is too long") if "tools" in request else say("SUMMARY")
    assert (await chat.run("More")).error_kind == "provider_overflow"
    assert sum("tools" in request for request in provider.requests[before:]) == 2


async def test_chinese_is_not_undercounted_and_one_huge_message_does_not_poison_the_rest(small, provider, work):
    work(0)
    assert (await small.run("测试" * 8000)).error_kind == "too_long"
    assert provider.requests == []
    assert (await small.run("Never mind")).status == "done"
    assert len(summaries(provider)) > 1
    assert "测试" not in prompt_of(provider.requests[-1])


async def test_one_round_of_many_large_results_is_made_to_fit(small, provider, work, workspace):
    for number in range(12):
        (workspace / f"big{number}").write_text(f"这是第 {number} 个文件\n" * 2000)
    work(1, lambda _: Reply(calls=[("read_file", {"path": f"big{number}"}) for number in range(12)]))
    assert (await small.run(TASK)).status == "done"
    assert max(request.tokens for request in provider.requests) < 8192


async def test_the_providers_count_is_believed_over_the_estimate(small, provider):
    provider.script(
        say("word " * 300), say("Two", usage={"prompt_tokens": 7000, "completion_tokens": 1}), say("SUMMARY")
    )
    await small.run("One")
    await small.run("Two")
    assert 7000 < (await report(small)).tokens < 7050
    await small.run("Three")
    assert await layers(small) == ["summary"]


async def test_a_server_that_silently_drops_the_prompt_is_noticed_and_budgeted_for(chat, provider):
    provider.may_break = True
    provider.script(say("What?", usage={"prompt_tokens": 4096, "completion_tokens": 5}))
    await chat.run("word " * 9600)
    [warned] = await chat.events(Warned)
    assert "OLLAMA_CONTEXT_LENGTH" in warned.warning.message
    await chat.run("Again")
    assert provider.requests[-1].tokens < 4096


async def test_the_user_can_compact_pin_edit_and_revert(start_chat, small, provider, work):
    async def sent():
        await small.run("Next")
        return prompt_of(provider.requests[-1]), (await small.events(AssistantMessage))[-1].cache_break

    work(0)
    await small.run("Hi")
    await small.ended(await small.submit(Compact(small.conversation.id)))
    assert [event.warning.kind for event in await small.events(Warned)] == ["nothing_to_compact"]
    for text in ("PINNED EARLY", "PINNED LATE", "FORGOTTEN " * 99, "Last"):
        await small.run(text)
    early, late = (event.seq for event in (await small.events(UserMessage))[1:3])
    await revise(small, inspection.pin, early, True)
    before = await report(small)
    assert sum(before.shares.values()) == pytest.approx(before.tokens, abs=5)

    assert (await small.ended(await small.submit(Compact(small.conversation.id)))).status == "done"
    after = await report(small)
    assert (after.summary.text, after.pinned, after.tokens < before.tokens) == ("SUMMARY", [early], True)
    prompt, _ = await sent()
    assert [word in prompt for word in ("SUMMARY", "EARLY", "LATE", "FORGOTTEN")] == [True, True, False, False]

    await revise(small, inspection.pin, late, True)
    await revise(small, inspection.revise_summary, after.summary.id, "MINE")
    prompt, broken = await sent()
    assert [word in prompt for word in ("SUMMARY", "MINE", "LATE")] == [False, True, True]
    assert broken.causes == ("pins", "summary")
    assert (await sent())[1] is None

    await revise(small, inspection.revise_summary, after.summary.id, None)
    prompt, _ = await sent()
    assert [word in prompt for word in ("MINE", "FORGOTTEN")] == [False, True]
    with pytest.raises(Conflict):
        await revise(small, inspection.revise_summary, after.summary.id, "Too late")
    with pytest.raises(NotFound):
        await revise(small, inspection.pin, 1, True)


async def test_a_pinned_result_is_never_stubbed(small, provider, work):
    work(1)
    await small.run(TASK)
    await revise(small, inspection.pin, (await small.events(ToolFinished))[0].seq, True)
    work(14, lambda number: call("run_command", command=f"seq {number} 500"))
    await small.run("More")
    assert "stubs" in await layers(small)
    assert "content of 0" in str(provider.requests[-1]["messages"])


async def test_a_cache_that_the_provider_let_go_and_a_change_of_thinking_are_explained(chat, provider):
    provider.script(
        *(
            say("Hi", usage={"prompt_tokens": 5000, "completion_tokens": 1, "prompt_cache_hit_tokens": hit})
            for hit in (0, 4900, 0, 4000)
        )
    )
    for _ in range(3):
        await chat.run()
    await chat.configure(thinking="high")
    await chat.run()
    breaks = [
        reply.cache_break and msgspec.structs.astuple(reply.cache_break)
        for reply in await chat.events(AssistantMessage)
    ]
    assert breaks == [None, None, (("expired",), 5000, None), (("thinking",), 1000, None)]


async def test_what_a_revert_brings_back_is_counted(chat, provider, work):
    provider.may_break = True
    work(0, window=10**6)
    for text in ("word " * 8000, "Two"):
        await chat.run(text)
    await chat.ended(await chat.submit(Compact(chat.conversation.id)))
    await chat.run("Three")
    compacted = await report(chat)
    await revise(chat, inspection.revise_summary, compacted.summary.id, None)
    assert compacted.tokens < 3000 < 10_000 < (await report(chat)).tokens


async def test_reasoning_that_is_not_sent_back_is_not_taken_for_a_dropped_prompt(chat, provider):
    provider.script(
        say("One", reasoning="hm " * 4000), say("Two", usage={"prompt_tokens": 2048, "completion_tokens": 1})
    )
    await chat.run()
    await chat.run()
    assert await chat.events(Warned) == []


async def test_a_model_that_keeps_reopening_more_than_fits_sees_some_of_it_and_is_stopped(small, provider, workspace):
    for number in range(8):
        (workspace / f"f{number}").write_text(f"content of file {number}\n" * 170)

    def respond(request):
        if "tools" not in request:
            return say("SUMMARY")
        if len(provider.requests) == 1:
            return Reply(calls=[("read_file", {"path": f"f{number}"}) for number in range(8)])
        assert any("content of file" in result for result in provider.results())
        first = int(re.search(r'id="m(\d+)"', provider.requests[1]["messages"][3]["content"])[1])
        return Reply(calls=[("read_output", {"id": f"m{first + number}"}) for number in range(8)])

    provider.respond = respond
    assert (await small.run(TASK)).error_kind == "repeating"


async def test_a_huge_paste_that_was_refused_is_not_paid_for_later(small, provider, work):
    work(0)
    await small.run("word " * 300)
    assert (await small.run("word " * 400_000)).error_kind == "too_long"
    assert len(provider.requests) == 1
    assert (await small.run("Never mind")).status == "done"
    assert sum(request.tokens for request in provider.requests) < 10_000


async def test_a_summary_cut_short_is_taken_only_when_nothing_else_lets_the_run_go_on(small, provider, work):
    work(100, summarise=lambda request: say("Half a summ", finish="length"))
    assert (await small.run(TASK)).status == "done"
    assert (await small.events(Warned))[0].seq < next(
        each.seq for each in await small.events(Compacted) if each.summary
    )


async def test_an_edit_made_while_the_next_summary_is_being_written_is_kept(small, provider, work):
    work(0)
    for text in ("word " * 300, "Two"):
        await small.run(text)
    await small.ended(await small.submit(Compact(small.conversation.id)))
    for text in ("word " * 300, "Four"):
        await small.run(text)
    work(0, summarise=lambda request: say("NEXT", hold_after=0))
    run = await small.submit(Compact(small.conversation.id))
    await soon(provider.holding.is_set)
    await revise(small, inspection.revise_summary, (await report(small)).summary.id, "MINE")
    provider.release()
    await small.ended(run)
    assert "MINE" in prompt_of(provider.requests[-1])
    assert (await layers(small)).count("summary") == 2
