import pytest

from tests.support.agent import Chat, soon
from tests.support.provider import refuse, say
from yuba.accounts.users import OWNER
from yuba.core.commands import Send
from yuba.core.errors import Conflict, NotConfigured
from yuba.core.events import AssistantMessage, UserMessage
from yuba.runtime import branching, forks
from yuba.runtime.files.undo import rewind
from yuba.store import branches, conversations, log, passages, runs, tables


async def branch(chat, message, text=None, *ways):
    send = text and Send(chat.conversation.id, text)
    chats = []
    for each in await branching.branch(chat.runtime, chat.conversation, message and message.seq, send, ways or [{}]):
        chats.append(made := Chat(chat.runtime, await chat.runtime.conversation(OWNER, each.conversation_id), None))
        assert (await made.ended(await chat.read(lambda tx, each=each: runs.get(tx, each.run_id)))).status == "done"
    return chats if ways else chats[0]


async def said(chat):
    events, _ = await chat.read(lambda tx: log.page(tx, chat.conversation.id, None, 100))
    return [passages.said_in(each) for each in events if isinstance(each, log.MESSAGES)]


async def forks_of(chat):
    found = await chat.read(lambda tx: branches.forks_of(tx, conversations.get(tx, chat.conversation.id)))
    return [([way.question for way in fork.ways], fork.taken) for fork in found]


@pytest.fixture
async def talk(chat, provider):
    provider.may_break = True
    provider.respond = lambda request: say(request["messages"][-1]["content"].split()[-1].upper())
    for text in ("one", "two", "three"):
        await chat.run(text)
    return chat


async def test_a_branch_shares_its_start_and_leaves_the_rest_as_it_was(talk, provider):
    first, second, _ = await talk.events(UserMessage)
    edited = await branch(talk, second, "deux")
    assert provider.requests[-1]["messages"][:3] == provider.requests[1]["messages"][:3]
    again = await branch(edited, (await edited.events(AssistantMessage))[-1])
    onward = await branch(again, (await again.events(AssistantMessage))[-1], "trois")
    anew = await branch(onward, first, "uno")

    assert await said(talk) == ["one", "ONE", "two", "TWO", "three", "THREE"]
    assert await said(onward) == ["one", "ONE", "deux", "DEUX", "trois", "TROIS"]
    assert await said(anew) == ["uno", "UNO"]
    assert await forks_of(onward) == [(["one", "uno"], 0), (["two", "deux", "deux"], 2), (["", "trois"], 1)]
    assert await forks_of(anew) == [(["one", "uno"], 1)]
    stored = await talk.read(lambda tx: tx.connection.execute(tables.events.select()).all())
    assert sum(row.type == "user_message" for row in stored) == 7
    [listed] = await talk.read(lambda tx: conversations.newest(tx, None, 10))
    assert listed.current == (await talk.read(lambda tx: conversations.named(tx, "test"))).id == anew.conversation.id

    copy = Chat(talk.runtime, await forks.fork(talk.runtime, await onward.now()), provider)
    await forks.delete(talk.runtime, onward.conversation)
    await copy.run("quatre")
    assert (await said(copy))[2:] == ["deux", "DEUX", "trois", "TROIS", "quatre", "QUATRE"]
    assert await talk.read(conversations.count) == 1


async def test_rewinds_and_edits_hold_in_a_branch(talk, provider):
    first, _, third = await talk.events(UserMessage)
    await rewind(talk.runtime, talk.conversation, third.seq)
    await talk.run("four")
    await talk.run("five")
    for seq, text in ((first.seq, "eins"), ((await talk.events(AssistantMessage))[0].seq, "EINS")):
        await talk.runtime.database.write(
            OWNER, lambda tx, seq=seq, text=text: branching.edit(tx, talk.runtime.host, talk.conversation.id, seq, text)
        )
    made = await branch(talk, (await talk.events(UserMessage))[-1], "six")
    await talk.run("seven")
    for request, last in zip(provider.requests[-2:], (["six"], ["five", "FIVE", "seven"]), strict=True):
        sent = [each["content"].split()[-1] for each in request["messages"][1:]]
        assert sent == ["eins", "EINS", "two", "TWO", "four", "FOUR", *last]
    await rewind(talk.runtime, made.conversation, (await made.events(UserMessage))[1].seq)
    assert (await said(made), len(await said(talk))) == (["eins", "EINS"], 10)
    await made.run("zwei")
    last = await branch(made, (await made.events(UserMessage))[-1], "deux")
    assert [await forks_of(each) for each in (talk, last)] == [[(["two", "zwei", "deux"], taken)] for taken in (0, 2)]


async def test_several_models_answer_at_once_or_none_does(talk, provider):
    with pytest.raises(NotConfigured):
        await branch(talk, None, "which", {"model": "fake-small"}, {"model": "any@nowhere"})
    assert (await talk.read(conversations.count), (await talk.now()).model) == (1, None)
    ours, other = await branch(talk, None, "which", {"model": "fake-large"}, {"model": "fake-small"})
    assert {request["model"] for request in provider.requests[-2:]} == {"fake-large", "fake-small"}
    assert (ours.conversation.id, await said(ours)) == (talk.conversation.id, await said(other))


async def test_a_branch_undoes_the_changes_of_its_shared_start_and_no_later_ones(chat, provider, workspace):
    provider.may_break = True
    for name in ("a", "b"):
        await chat.use("write_file", path=name, content=name)
    made = await branch(chat, (await chat.events(UserMessage))[1], "Do nothing.")
    assert ((await made.undo()).restored, [path.name for path in workspace.iterdir()]) == (["a"], ["b"])
    await chat.configure(scratch=True)
    with pytest.raises(Conflict, match="scratch copy cannot branch"):
        await branch(chat, None, "Go")


async def test_a_model_names_a_conversation_once_and_only_if_asked_to(chat, provider):
    provider.title = "“部署计划”。"
    await chat.run("Not named")
    named = Chat(chat.runtime, await chat.runtime.open_conversation(OWNER, auto_title=True), provider)
    await named.run("帮我写一个计划")
    await soon(lambda: provider.title_requests)
    await named.run("More")
    while (await named.now()).title != "部署计划":
        await named.runtime.services.meter.flush()
    await chat.runtime.services.meter.flush()
    rows = await chat.read(lambda tx: tx.connection.execute(tables.ledger.select()).all())
    assert [row.conversation_id for row in rows if row.purpose == "title"] == [named.conversation.id]
    assert ((await chat.now()).title, len(provider.title_requests)) == ("Not named", 1)


async def test_the_agent_lists_searches_and_reads_other_conversations(chat, provider):
    other = Chat(chat.runtime, await chat.runtime.open_conversation(OWNER), provider)
    provider.script(say("端口是 8443。"), refuse(400, "no"))
    await other.run("Which port?")
    await other.run("x" * 50_000)
    wanted = other.conversation.id
    assert wanted in (await chat.use("list_conversations")).text
    assert "assistant: 端口是 8443" in (await chat.use("search_conversations", query="端口")).text
    assert "Nothing has" in (await chat.use("search_conversations", query="Done")).text
    read = (await chat.use("read_conversation", id=wanted)).text
    assert ("8443" in read, "xxx" in read, "Go on with start=" in read) == (True, False, True)
    await forks.put_in_bin(chat.runtime, other.conversation)
    assert (await chat.use("read_conversation", id=wanted)).outcome == "error"
