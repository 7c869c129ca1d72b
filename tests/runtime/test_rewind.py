import pytest

from tests.support.provider import call, say
from tests.support.trees import tree
from yuba.accounts.users import OWNER
from yuba.core.errors import BadInput, Conflict, NotFound
from yuba.core.events import AssistantMessage, UserMessage
from yuba.runtime import forks
from yuba.runtime.files.undo import redo, rewind
from yuba.store import log


@pytest.fixture
async def three_runs(chat, provider):
    provider.may_break = True
    for name in "abc":
        provider.script(call("write_file", path=name, content=name), say(f"Wrote {name}."))
        await chat.run(f"Write {name}.")
    return [event.seq for event in await chat.events(UserMessage)]


def sent(provider):
    return [each["content"].split("\n")[-1] for each in provider.requests[-1]["messages"] if each["role"] == "user"]


async def shown(chat):
    page, _ = await chat.read(lambda tx: log.page(tx, chat.conversation.id, None, 50))
    return [event.text for event in page if isinstance(event, UserMessage)]


async def test_chat_and_files_go_back_together(chat, provider, workspace, three_runs, start_chat):
    await chat.configure(mode="balanced")
    result = await rewind(chat.runtime, chat.conversation, three_runs[1])
    assert (result.restored, result.draft, list(tree(workspace))) == (["b", "c"], "Write b.", ["a"])
    await chat.run("Instead.")
    assert sent(provider) == await shown(chat) == ["Write a.", "Instead."]
    assert "Mode: balanced" in provider.requests[-1]["messages"][-1]["content"]
    assert (await chat.events(AssistantMessage))[-1].cache_break.causes == ("rewind",)
    assert len(await chat.events(UserMessage)) == 4

    await (await start_chat()).run("From another process.")
    assert sent(provider) == ["Write a.", "Instead.", "From another process."]
    with pytest.raises(NotFound):
        await rewind(chat.runtime, chat.conversation, three_runs[2])


async def test_rewinding_to_a_reply_keeps_it_with_its_calls(chat, provider, workspace, three_runs):
    replies = await chat.events(AssistantMessage)
    with pytest.raises(BadInput, match="latest message"):
        await rewind(chat.runtime, chat.conversation, replies[-1].seq)
    await rewind(chat.runtime, chat.conversation, replies[2].seq)
    await chat.run("Go on.")
    assert sorted(tree(workspace)) == ["a", "b"]
    assert [each["role"] for each in provider.requests[-1]["messages"][-3:]] == ["assistant", "tool", "user"]


async def test_rewinds_are_redone_in_turn(chat, provider, workspace, three_runs):
    await rewind(chat.runtime, chat.conversation, three_runs[2])
    await rewind(chat.runtime, chat.conversation, three_runs[0])
    assert (await shown(chat), tree(workspace)) == ([], {})
    await redo(chat.runtime, chat.conversation)
    assert (await shown(chat), sorted(tree(workspace))) == (["Write a.", "Write b."], ["a", "b"])
    await redo(chat.runtime, chat.conversation)
    await chat.run("Next.")
    assert sent(provider) == ["Write a.", "Write b.", "Write c.", "Next."]
    assert sorted(tree(workspace)) == ["a", "b", "c"]


async def test_the_chat_alone_can_go_back(chat, workspace, three_runs):
    choices = (await chat.slash("/rewind chat")).choices
    assert [choice.label for choice in choices] == ["Write c.", "Write b.", "Write a."]
    assert (await chat.slash(choices[1].line)).draft == "Write b."
    assert (await shown(chat), sorted(tree(workspace))) == (["Write a."], ["a", "b", "c"])


async def test_a_rewind_takes_back_a_summary_too(chat, provider, three_runs):
    await chat.slash("/compact")
    await rewind(chat.runtime, chat.conversation, three_runs[2])
    await chat.run("Next.")
    assert sent(provider) == ["Write a.", "Write b.", "Next."]


async def test_a_fork_goes_its_own_way_and_outlives_its_source(chat, provider, workspace, three_runs):
    long = await chat.use("run_command", command="seq 20000")
    source = await chat.now()
    await chat.slash("/fork")
    assert chat.conversation.id != source.id
    assert (await chat.slash("/cost")).rows[0] == ["Tokens in", "0"]
    assert (await chat.undo()).restored == []
    await forks.delete(chat.runtime, source)
    with pytest.raises(NotFound):
        await chat.runtime.conversation(OWNER, source.id)
    assert (await chat.use("read_output", id=long.output_id)).text.startswith("1\n2\n")
    assert sent(provider)[:3] == ["Write a.", "Write b.", "Write c."]

    await forks.delete(chat.runtime, chat.conversation)
    assert list(chat.runtime.services.blobs.path_of(OWNER, "").iterdir()) == []
    assert sorted(tree(workspace)) == ["a", "b", "c"]


async def test_a_fork_can_start_at_a_message_or_from_a_summary(chat, provider, three_runs):
    source = chat.conversation
    chat.conversation = await forks.fork(chat.runtime, source, message=three_runs[1])
    assert await shown(chat) == ["Write a."]
    provider.script(say("The gist."))
    await chat.slash("/fork test summary")
    await chat.run("Next.")
    assert "The gist." in provider.requests[-1]["messages"][1]["content"]
    await chat.slash("/switch test")
    await chat.run("Back.")
    assert "The gist." not in str(provider.requests[-1])


async def test_a_conversation_with_a_run_going_is_neither_rewound_nor_deleted(chat, provider, three_runs):
    provider.script(say("One two", hold_after=1))
    run = await chat.send()
    for attempt in (
        rewind(chat.runtime, chat.conversation, three_runs[0]),
        forks.delete(chat.runtime, chat.conversation),
    ):
        with pytest.raises(Conflict, match="A run is going"):
            await attempt
    provider.release()
    assert (await chat.ended(run)).status == "done"
