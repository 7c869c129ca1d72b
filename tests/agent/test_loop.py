import json

import pytest

from tests.support.agent import soon
from tests.support.provider import Reply, call, say
from yuba.accounts import ledger
from yuba.agent import briefing
from yuba.core.commands import Cancel, Continue
from yuba.core.errors import Conflict
from yuba.core.events import AssistantMessage, ToolFinished, UserMessage
from yuba.core.messages import Reasoning, Text, Usage


def said(request):
    return [(message["role"], message["content"].split("\n\n")[-1]) for message in request["messages"][1:]]


async def test_the_first_prompt_is_small_and_its_schemas_are_plain(chat, provider):
    await chat.run("Hi")
    [request] = provider.requests
    assert len(json.dumps([request["tools"], request["messages"]])) < 6000
    assert "$ref" not in json.dumps(request)
    assert set(request) == {"model", "stream", "stream_options", "tools", "messages"}
    edit = next(tool["function"] for tool in request["tools"] if tool["function"]["name"] == "edit_file")
    assert edit["parameters"]["required"] == ["path", "edits"]
    assert edit["parameters"]["properties"]["edits"]["items"]["required"] == ["old", "new"]


async def test_reasoning_and_usage_are_kept_and_a_missing_count_is_estimated(chat, provider):
    zero = {"prompt_tokens": 0, "completion_tokens": 0}
    provider.script(say("One", reasoning="Hm."), say("Two", usage=None), say("Three", usage=zero))
    for _ in range(3):
        await chat.run()
    first, second, third = await chat.events(AssistantMessage)
    assert (first.parts, first.usage, first.origin.model) == (
        (Reasoning("Hm."), Text("One")),
        Usage(100, 0, 0, 10),
        "fake-large",
    )
    assert second.usage.estimated
    assert second.usage.fresh > 500
    assert third.usage == Usage()
    assert (await chat.read(ledger.total)).usage.fresh == 100 + second.usage.fresh


async def test_the_time_and_a_change_of_mode_arrive_as_messages(chat, provider, monkeypatch):
    await chat.run("One")
    await chat.run("Two")
    await chat.configure(mode="safe")
    await chat.run("Three")
    later = briefing.now() + 3600_000
    monkeypatch.setattr(briefing, "now", lambda: later)
    await chat.run("Four")
    one, two, three, four = (each["content"] for each in provider.requests[-1]["messages"] if each["role"] == "user")
    assert "Mode: full" in one
    assert two == "Two"
    assert "Mode: safe" in three
    assert four.startswith("[Yuba] It is ")
    assert "Mode" not in four


async def test_reads_run_at_once_and_results_keep_call_order(chat, provider, workspace):
    waiting = await chat.use("run_command", command="until [ -e go ]; do sleep .01; done; echo slow", background=True)
    releasing = await chat.use(
        "run_command", command="sleep 200 & trap 'touch go; exit' TERM; touch set; wait", background=True
    )
    await soon((workspace / "set").exists)
    first, second = (result.text.split()[2].rstrip(".") for result in (waiting, releasing))
    provider.script(
        Reply(calls=[("check_job", {"id": first, "wait": 20}), ("check_job", {"id": second, "stop": True})])
    )
    await chat.run()
    slow, stopped = provider.results()[-2:]
    assert (slow.split("\n")[0], stopped.split("\n")[-1]) == ("slow", "[Stopped.]")


async def test_a_read_after_a_write_in_one_reply_sees_the_write(chat, provider):
    provider.script(
        Reply(calls=[("list_dir", {}), ("write_file", {"path": "a", "content": "x"}), ("read_file", {"path": "a"})])
    )
    await chat.run()
    assert provider.results() == ["(The folder is empty.)", "Created a (+1 -0 lines).", "1\tx"]


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("read_fil", {}, "Use read_file."),
        ("read_file", {"file": "a"}, "The parameters of read_file are: path, offset, limit"),
        ("read_file", {"path": "a", "limit": "many"}, "$.limit"),
        ("read_file", "[1]", "not one complete JSON object"),
        ("write_file", '{"path": "a", "content": "x\\ud83d"}', "not one complete JSON object"),
    ],
)
async def test_a_bad_call_goes_back_to_the_model_with_the_reason(chat, provider, name, arguments, cause):
    provider.script(Reply(calls=[(name, arguments)]))
    assert (await chat.run()).status == "done"
    assert cause in provider.results()[0]


async def test_cut_off_arguments_are_never_run_and_the_retries_are_bounded(chat, provider, workspace):
    provider.respond = lambda request: Reply(
        calls=[("write_file", f'{{"path":"a.py","content":"{len(provider.requests)} def f(')]
    )
    run = await chat.run()
    assert (run.status, len(provider.requests)) == ("failed", 3)
    assert provider.requests[1]["messages"][2]["tool_calls"][0]["function"]["arguments"] == "{}"
    assert "smaller write" in provider.results()[0]
    assert list(workspace.iterdir()) == []


async def test_there_is_no_step_limit(chat, provider, workspace):
    provider.script(*(call("read_file", path=f"missing-{number}") for number in range(300)))
    assert (await chat.run()).status == "done"
    assert len(provider.results()) == 300


@pytest.mark.parametrize("cycle", [1, 3])
async def test_going_round_in_circles_is_warned_of_then_stopped(chat, provider, cycle):
    provider.respond = lambda request: call("read_file", path=f"missing-{len(provider.requests) % cycle}")
    run = await chat.run()
    assert (run.status, run.error.kind) == ("failed", "repeating")
    assert "Try something else" in provider.results()[-1]
    assert len(provider.requests) <= 9 * cycle


async def test_the_same_refusal_for_ever_new_arguments_is_a_circle_too(chat, provider, workspace):
    (workspace / "a").write_text("one line")
    provider.respond = lambda request: call("read_file", path="a", offset=len(provider.requests), limit=1)
    assert (await chat.run()).error_kind == "repeating"
    assert provider.results()[0] == "1\tone line\n[End of file.]"


async def test_the_same_check_between_real_changes_is_no_circle(chat, provider):
    for number in range(12):
        provider.script(call("write_file", path=f"f{number}", content=""), call("run_command", command="false"))
    assert (await chat.run()).status == "done"
    assert "Try something else" not in "".join(provider.results())


async def test_a_run_stops_before_a_call_that_would_pass_its_cap_and_can_be_continued(start_chat, provider):
    chat = await start_chat(YUBA_RUN_TOKEN_CAP="5000")
    usage = {"prompt_tokens": 1400, "completion_tokens": 25}
    provider.script(*(Reply(calls=[("read_file", {"path": str(n)})], usage=usage) for n in range(4)))
    run = await chat.run()
    assert (run.error.kind, run.tokens_spent, len(provider.requests)) == ("budget", 4500, 3)
    assert (await chat.ended(await chat.submit(Continue(run.id)))).status == "done"


async def test_a_reply_that_never_ends_is_cut_at_the_cap(start_chat, provider):
    chat = await start_chat(YUBA_RUN_TOKEN_CAP="5000")
    provider.script(say("again " * 2000, gap=0.001))
    run = await chat.run()
    assert run.error.kind == "budget"
    assert run.tokens_spent == pytest.approx(4000, abs=1000)
    assert (await chat.events(AssistantMessage))[0].ending == "over_budget"


@pytest.mark.parametrize(
    ("reply", "kind"),
    [(say("Half", finish="length"), "output_limit")],
)
async def test_a_reply_cut_short_is_a_failure_and_continue_asks_for_the_rest(chat, provider, reply, kind):
    provider.script(reply, say("the rest"))
    run = await chat.run()
    assert (run.status, run.error.kind) == ("failed", kind)
    assert (await chat.ended(await chat.submit(Continue(run.id)))).status == "done"
    assert "Carry on" in said(provider.requests[-1])[-1][1]
    with pytest.raises(Conflict, match="it is done"):
        await chat.submit(Continue(run.id))


async def test_an_empty_turn_does_not_poison_the_conversation(chat, provider):
    provider.script(Reply(reasoning="Only thought", text=" \n", finish="length"), Reply(finish="content_filter"))
    assert [(await chat.run()).error_kind for _ in range(3)] == ["output_limit", "filtered", None]


async def test_steering_joins_the_run_at_its_next_step_and_follow_ups_wait_their_turn(chat, provider):
    provider.script(Reply(calls=[("list_dir", {})], hold_after=0), say("One."), say("Two."), say("Three."))
    run = await chat.send("First")
    await soon(provider.holding.is_set)
    second, withdrawn, third = [await chat.send(text) for text in ("Second", "Never mind", "Third")]
    assert (await chat.send("Briefly", steer=True)).id == run.id
    assert (second.status, (await chat.submit(Cancel(withdrawn.id))).status) == ("queued", "cancelled")
    provider.release()
    await chat.ended(third)
    texts = [text for _, text in said(provider.requests[-1])]
    assert texts == ["First", "", "(The folder is empty.)", "Briefly", "One.", "Second", "Two.", "Third"]


async def test_steering_during_the_last_reply_is_still_answered(chat, provider):
    provider.script(say("One.", hold_after=0), say("Two."))
    run = await chat.send()
    await soon(provider.holding.is_set)
    await chat.send("Also this", steer=True)
    provider.release()
    await chat.ended(run)
    assert said(provider.requests[-1])[-2:] == [("assistant", "One."), ("user", "Also this")]


async def test_cancel_closes_the_stream_and_keeps_the_text_the_charge_and_the_steering(chat, provider):
    provider.script(say("So far so good", hold_after=2))
    run = await chat.send()
    await soon(provider.holding.is_set)
    async for frames in (batches := chat.runtime.follow(chat.conversation, 0)):
        if any(getattr(frame, "text", "").endswith("far ") for frame in frames):
            await batches.aclose()
    await chat.send("Wait", steer=True)
    assert (await chat.submit(Cancel(run.id))).status == "cancelled"
    await soon(provider.abandoned.is_set)

    [message] = await chat.events(AssistantMessage)
    assert (message.parts, message.ending) == ((Text("So far "),), "cancelled")
    assert (await chat.read(ledger.total)).usage == message.usage
    assert [each.text for each in await chat.events(UserMessage)] == ["Go.", "Wait"]
    assert (await chat.run("Again")).status == "done"


async def test_calls_left_open_by_a_cancel_are_closed_and_never_run_later(start_chat, provider, workspace):
    chat = await start_chat("ask")
    provider.script(Reply(calls=[("list_dir", {}), ("run_command", {"command": "touch a"}), ("list_dir", {})]))
    run = await chat.send()
    await chat.request(run)
    await chat.submit(Cancel(run.id))
    await chat.configure(mode="full")
    assert (await chat.run("Go on")).status == "done"
    assert [text[:11] for text in provider.results()] == ["(The folder", "Interrupted", "Interrupted"]
    assert len(await chat.events(ToolFinished)) == 1
    assert not (workspace / "a").exists()


async def test_a_workspace_that_has_gone_fails_the_run_with_the_way_out(start_chat, provider, workspace):
    chat = await start_chat(YUBA_SANDBOX="0")
    provider.script(call("run_command", command='rmdir "$PWD"'), call("write_file", path="a", content="x"))
    assert (await chat.run()).error.kind == "no_workspace"
    assert not workspace.exists()
