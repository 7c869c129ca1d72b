import pytest

from tests.support.provider import Reply, call
from yuba.core.commands import Answer
from yuba.core.errors import BadInput
from yuba.core.events import ApprovalAsked, ToolFinished

READ, EDIT, COMMAND = (
    ("list_dir", {}),
    ("write_file", {"path": "a", "content": "x"}),
    ("run_command", {"command": "touch b"}),
)


ONLINE = ("run_command", {"command": "touch c", "network": True})


@pytest.mark.parametrize(
    ("mode", "sandbox", "asks"),
    [
        ("ask", "1", ["edit", "command", "network"]),
        ("balanced", "1", ["network"]),
        ("full", "1", []),
        ("ask", "0", ["edit", "unconfined", "unconfined"]),
        ("balanced", "0", ["unconfined", "unconfined"]),
        ("full", "0", []),
    ],
)
async def test_each_mode_runs_or_asks(start_chat, provider, workspace, mode, sandbox, asks):
    chat = await start_chat(mode, YUBA_SANDBOX=sandbox)
    provider.script(Reply(calls=[READ, EDIT, COMMAND, ONLINE]))
    run = await chat.send()
    for effect, name in zip(asks, "abc"[3 - len(asks) :], strict=True):
        assert (await chat.request(run)).effect == effect
        assert not (workspace / name).exists()
        await chat.answer(run, "once")
    assert (await chat.ended(run)).status == "done"
    assert sorted(path.name for path in workspace.iterdir()) == ["a", "b", "c"]
    assert len(await chat.events(ApprovalAsked)) == len(asks)


@pytest.mark.parametrize("settings", [{"mode": "safe"}, {"plan": True}])
async def test_safe_mode_and_plan_mode_only_read(start_chat, provider, workspace, settings):
    chat = await start_chat(YUBA_ALLOW_COMMANDS="touch")
    await chat.configure(**settings)
    provider.script(Reply(calls=[READ, EDIT, COMMAND]))
    await chat.run()
    assert [result.outcome for result in await chat.events(ToolFinished)] == ["ok", "denied", "denied"]
    assert list(workspace.iterdir()) == []


async def test_rules_settle_what_the_mode_would_ask_and_a_denial_wins(start_chat):
    rules = {"YUBA_ALLOW_COMMANDS": "touch,mkdir", "YUBA_DENY_COMMANDS": "mkdir"}
    chat = await start_chat("ask", attended=False, **rules)
    assert (await chat.use("run_command", command="touch a")).outcome == "ok"
    assert "needs approval" in (await chat.use("run_command", command="touch a; rm a")).text
    assert "needs approval" in (await chat.use("run_command", command="touch a", network=True)).text
    await chat.configure(mode="full")
    assert (await chat.use("run_command", command="true && mkdir b")).outcome == "denied"


async def test_always_for_commands_does_not_grant_the_network(start_chat, provider):
    chat = await start_chat("ask")
    provider.script(Reply(calls=[COMMAND, COMMAND, ONLINE]))
    run = await chat.send()
    await chat.answer(run, "always")
    assert (await chat.answer(run, "deny")).effect == "network"
    await chat.ended(run)


async def test_what_was_approved_for_the_sandbox_does_not_run_without_it(start_chat, provider, workspace):
    chat = await start_chat("ask")
    provider.script(Reply(calls=[COMMAND]))
    run = await chat.send()
    await chat.request(run)
    (config := chat.runtime.config.config_file).parent.mkdir(exist_ok=True)
    config.write_text("sandbox = false")
    await chat.answer(run, "once")
    await chat.ended(run)
    assert "Call again to ask anew" in provider.results()[0]
    assert list(workspace.iterdir()) == []


async def test_a_denial_reaches_the_model_with_its_reason(start_chat, provider, workspace):
    chat = await start_chat("ask")
    provider.script(Reply(calls=[COMMAND]))
    run = await chat.send()
    await chat.answer(run, "deny", "use make")
    await chat.ended(run)
    assert provider.results() == ["Denied by the user. Their reason: use make"]
    assert list(workspace.iterdir()) == []


async def test_always_covers_one_kind_of_call_in_one_conversation_until_the_mode_changes(start_chat, provider):
    chat, other = await start_chat("ask"), await start_chat("ask", name="other")

    async def asked(chat, reply):
        provider.script(reply)
        run = await chat.send(f"In {chat.conversation.name}")
        await chat.answer(run, "deny")
        await chat.ended(run)

    provider.script(Reply(calls=[EDIT]))
    run = await chat.send("In test")
    await chat.answer(run, "always")
    await chat.ended(run)
    assert (await chat.use("edit_file", path="a", edits=[{"old": "x", "new": "y"}])).outcome == "ok"
    await asked(chat, Reply(calls=[COMMAND]))
    await asked(other, call("write_file", path="c", content=""))
    await chat.configure(mode="safe")
    assert (await chat.use("write_file", path="c", content="")).outcome == "denied"
    await chat.configure(mode="ask")
    await asked(chat, call("write_file", path="c", content=""))


@pytest.mark.parametrize(("change", "outcome"), [({"mode": "full"}, "ok"), ({"mode": "safe"}, "denied")])
async def test_a_change_of_settings_settles_a_waiting_approval(start_chat, provider, change, outcome):
    chat = await start_chat("ask")
    provider.script(call("run_command", command="true"))
    run = await chat.send()
    await chat.request(run)
    await chat.configure(**change)
    await chat.ended(run)
    assert [result.outcome for result in await chat.events(ToolFinished)] == [outcome]


async def test_a_question_waits_for_its_answer(chat, provider):
    provider.script(Reply(calls=[READ, ("ask_user", {"question": "Which?", "options": ["A", "B"]}), READ]))
    run = await chat.send()
    request = await chat.request(run)
    assert (request.question, request.options) == ("Which?", ("A", "B"))
    with pytest.raises(BadInput):
        await chat.submit(Answer(run.id, request.call_id, "once"))
    await chat.answer(run, text="B")
    await chat.ended(run)
    assert provider.results() == ["(The folder is empty.)", "B", "(The folder is empty.)"]


async def test_with_nobody_there_the_model_is_told_and_the_run_goes_on(start_chat, workspace):
    chat = await start_chat("ask", attended=False)
    assert "nobody is there" in (await chat.use("run_command", command="touch b")).text
    assert "Nobody is there" in (await chat.use("ask_user", question="Which?")).text
    assert list(workspace.iterdir()) == []
