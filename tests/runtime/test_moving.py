"""Importing other apps' exports, and exporting."""

import base64
import io
import json
import random
import re

import pytest

from tests.support.agent import Chat
from tests.support.exports import MAY, chatgpt, gpt, zipped
from tests.support.provider import call, say
from tests.web.screen import PIXEL
from yuba.accounts.users import OWNER
from yuba.core.commands import Send
from yuba.core.events import Rewound, ToolFinished, UserMessage
from yuba.core.messages import Reasoning, Searched, Source, Text, text_of
from yuba.runtime import branching
from yuba.runtime.moving import archive, importing
from yuba.runtime.moving.export import export
from yuba.runtime.moving.progress import ImportProgress
from yuba.store import branches, conversations, log, search

PNG = base64.b64decode(PIXEL)
ROUND = [gpt("q", None, "user", "Press it?"), gpt("a", "q", "assistant", "Yes.", at=1, model_slug="gpt-4o")]
MORE = [gpt("q2", "a", "user", "How long?", at=9), gpt("a2", "q2", "assistant", "An hour.", at=10)]


async def bring(chat, content):
    data, progress = content if isinstance(content, bytes) else json.dumps(content).encode(), ImportProgress()
    await importing.Import(chat.runtime, OWNER, progress).run(io.BytesIO(data))
    return progress


async def family(chat, title="Tofu"):
    def read(tx):
        [root] = (each for each in conversations.newest(tx, None, 100, "all") if each.title == title)
        return conversations.family(tx, root.id)

    return await chat.read(read)


async def messages(chat, conversation_id):
    return await chat.read(lambda tx: log.edited(tx, conversation_id, log.standing(tx, conversation_id, *log.MESSAGES)))


async def texts(chat, conversation_id):
    found = await messages(chat, conversation_id)
    return [each.text if isinstance(each, UserMessage) else text_of(each.parts) for each in found]


async def ways(chat, title="Tofu"):
    return [await texts(chat, each.id) for each in await family(chat, title)]


async def test_chatgpt_comes_with_its_branches_dates_thoughts_sources_and_images(chat, provider):
    cite, picture = "\ue200cite\ue202turn0search1\ue201", {"content_type": "image_asset_pointer"}
    link = {
        "matched_text": cite,
        "alt": "([Soy](https://soy.test))",
        "items": [{"url": "https://soy.test", "title": "S"}],
    }
    thought = {"content_type": "thoughts", "thoughts": [{"summary": "Weighing", "content": "Hm."}]}
    nodes = [
        gpt("s", None, "system", "You are ChatGPT"),
        gpt("h", "s", "user", "My profile", is_visually_hidden_from_conversation=True),
        gpt("q", "h", "user", picture | {"asset_pointer": "file-service://file-Ab1"}, "这是豆腐吗"),
        gpt("t", "q", "assistant", content=thought, at=1),
        gpt("w", "t", "assistant", "search('tofu')", recipient="web", at=2),
        gpt("r", "w", "tool", "Ten results", at=3),
        gpt(
            "a", "r", "assistant", f'\ue200entity\ue202["food","Tofu"]\ue201. {cite}【4†x】', content_references=[link]
        ),
        gpt("b", "q", "assistant", "Again: yes.", at=60, model_slug="o3"),
        gpt("q2", "b", "user", "Draw it", at=70, attachments=[{"id": "file-Gone", "name": "plan.pdf"}]),
        gpt("i", "q2", "tool", picture | {"asset_pointer": "sediment://file_00c"}, at=80),
    ]
    files = {"x/conversations-000.json": [chatgpt(nodes, is_starred=True)], "x/user.json": {"id": "u"}}
    files |= {"x/conversations-001.json": [chatgpt([nodes[0]], "c2")], "x/file-Ab1-a.png": PNG, "x/file_00c.dat": PNG}
    progress = await bring(chat, zipped({"User Online Activity/Conversations_1.zip": zipped(files)}))
    assert (progress.status, progress.added, progress.empty, progress.missing_files) == ("done", 1, 1, 1)
    root, branch = await family(chat)
    assert (root.created_at, root.updated_at, root.pinned) == (MAY * 1000, (MAY + 600) * 1000, True)
    assert root.current == branch.id
    question, answer = await messages(chat, root.id)
    assert (question.at, question.attachments[0].media.media_type) == (MAY * 1000 + 250, "image/png")
    assert answer.parts == (
        Reasoning("Weighing\n\nHm."),
        Text("Tofu. ([Soy](https://soy.test))"),
        Searched((), (Source("https://soy.test", "S"),)),
    )
    [fork] = await chat.read(lambda tx: branches.forks_of(tx, branch))
    assert [way.model for way in fork.ways] == ["ChatGPT", "o3"]
    assert (await texts(chat, branch.id))[2] == "Draw it\n\n[Attachment not imported: plan.pdf]"
    [made] = await chat.read(lambda tx: log.standing(tx, branch.id, ToolFinished))
    assert made.media[0].size == len(PNG)
    assert [hit.conversation_id for hit in (await chat.read(lambda tx: search.find(tx, "豆腐", None, 9)))[0]] == [
        root.id
    ]

    assert (await Chat(chat.runtime, branch, provider).run("Thanks")).status == "done"
    assert "Again: yes." in json.dumps(provider.requests[-1])
    again = await bring(chat, [chatgpt(nodes)])
    assert (again.unchanged, again.messages) == (1, 0)


async def test_claude_comes_with_its_branches_artifacts_and_pasted_text(chat):
    def said(key, parent, sender, *content, **more):
        at = f"2024-05-01T12:00:0{len(key)}.000000Z"
        return {
            "uuid": key,
            "parent_message_uuid": parent,
            "sender": sender,
            "created_at": at,
            "content": content,
        } | more

    page = {"type": "tool_use", "name": "artifacts", "input": {"title": "Menu", "type": "text/html", "content": "<p>"}}
    pasted = [{"file_name": "", "extracted_content": "soy, water"}]
    start = "00000000-0000-4000-8000-000000000000"
    tree = [
        said("q", start, "human", text="Cook", attachments=pasted),
        said("aa", "q", "assistant", {"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": "Here:"}, page),
        said("qqq", start, "human", {"type": "text", "text": "Fry"}),
    ]
    line = [{"sender": "human", "text": "Hi"}, {"sender": "assistant", "text": "Hello"}]
    await bring(chat, [{"uuid": "1", "name": "Tofu", "chat_messages": tree}, {"uuid": "2", "chat_messages": line}])
    assert await ways(chat) == [["Cook", "Here:\n\n**Menu**\n\n```html\n<p>\n```"], ["Fry"]]
    assert await ways(chat, "Hi") == [["Hi", "Hello"]]
    root, edit = await family(chat)
    question, answer = await messages(chat, root.id)
    assert (root.current, question.at, answer.parts[0]) == (edit.id, (MAY + 1) * 1000, Reasoning("Hm."))
    assert question.attachments[0].media.extract.shown == len("soy, water")


async def test_open_webui_comes_with_each_models_answer_in_seconds_or_milliseconds(chat):
    thought = '<details type="reasoning" done="true">\n<summary>Thought</summary>\n&gt; Hm.\n</details>\nOne.'
    output = [{"type": "message", "content": [{"type": "output_text", "text": "Two."}]}]
    image = {"type": "image", "url": f"data:image/png;base64,{PIXEL}"}
    tree = {
        "q": {"parentId": None, "role": "user", "content": "Count", "timestamp": MAY, "files": [image]},
        "a": {"parentId": "q", "role": "assistant", "content": thought, "model": "qwen", "timestamp": MAY * 1000},
        "b": {"parentId": "q", "role": "assistant", "content": "", "output": output, "timestamp": MAY},
    }
    inner = {"title": "Tofu", "history": {"currentId": "a", "messages": tree}}
    await bring(chat, [{"id": "1", "chat": inner, "archived": True, "created_at": MAY}])
    assert await ways(chat) == [["Count", "One."], ["Count", "Two."]]
    root, _ = await family(chat)
    question, answer = await messages(chat, root.id)
    assert (root.archived, root.current, answer.at, answer.parts[0]) == (True, root.id, MAY * 1000, Reasoning("Hm."))
    assert question.attachments[0].media.size == len(PNG)


async def test_a_newer_export_adds_what_is_new_and_undoes_nothing(chat, provider):
    await bring(chat, [chatgpt(ROUND)])
    assert (await bring(chat, [chatgpt(ROUND + MORE[:1])])).updated == 1
    [root] = await family(chat)
    runtime = chat.runtime
    await runtime.database.write(OWNER, lambda tx: branching.edit(tx, runtime.host, root.id, 3, "Yes, gently."))
    provider.script(say("Mine."))
    await Chat(runtime, root, provider).run("Well?")
    await runtime.database.write(OWNER, lambda tx: conversations.organise(tx, root, title="Renamed"))
    for added in (1, 0):
        assert (await bring(chat, [chatgpt(ROUND + MORE)])).messages == added
    start = ["Press it?", "Yes, gently.", "How long?"]
    assert await ways(chat, "Renamed") == [[*start, "Well?", "Mine."], [*start, "An hour."]]
    assert (await family(chat, "Renamed"))[0].current == root.id


async def test_what_was_rewound_stays_so_and_can_still_grow(chat):
    await bring(chat, [chatgpt(ROUND + MORE[:1])])
    [root] = await family(chat)
    await chat.runtime.database.write(OWNER, lambda tx: log.rewind(tx, root.id, Rewound(parent=3)))
    for nodes, added in ((MORE[:1], 0), (MORE, 1), (MORE, 0)):
        assert (await bring(chat, [chatgpt(ROUND + nodes)])).messages == added
    assert await ways(chat) == [["Press it?", "Yes."], ["Press it?", "Yes.", "How long?", "An hour."]]


async def test_any_tree_imported_as_it_grows_has_each_of_its_paths_once(chat):
    dice, nodes, paths = random.Random(7), [], {None: []}
    for number in range(90):
        parent = dice.choice(list(paths)[-6:])
        paths[str(number)] = [*paths[parent], dice.choice(("Go on", f"Text {number}"))]
        role = ("assistant", "user")[len(paths[str(number)]) % 2]
        nodes.append(gpt(str(number), parent, role, paths[str(number)][-1], at=number))
    for size, added in ((20, 20), (50, 30), (90, 40)):
        assert (await bring(chat, [chatgpt(dice.sample(nodes[:size], size))])).messages == added
    parents = {node["parent"] for node in nodes}
    assert sorted(await ways(chat)) == sorted(path for key, path in paths.items() if key and key not in parents)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
async def test_encodings_and_half_an_emoji_are_read(chat, encoding):
    text = "豆😀" * 20_000 + " \\ud83d "
    data = json.dumps({"conversations": [chatgpt([gpt("q", None, "user", f"{text}\ude00", at=1)], title="To\0fu")]})
    await bring(chat, data.encode(encoding))
    assert await ways(chat, "To fu") == [[f"{text}\ufffd"]]


async def test_a_bad_file_is_refused_with_its_cause(chat, monkeypatch):
    whole = zipped({"conversations.json": [chatgpt(ROUND)]})
    locked = re.sub(rb"(PK\x01\x02....)\x00", b"\\1\x01", whole, flags=re.DOTALL)
    monkeypatch.setattr(importing, "LIMIT", 400_000)
    monkeypatch.setattr(archive, "LARGEST_CONVERSATION", 100_000)
    for data, kind, cause in (
        (b"", "damaged", "empty"),
        (whole[:-30], "damaged", "the zip has no end"),
        (locked, "encrypted", "password"),
        (zipped({"conversations.json": b" " * 500_000}), "too_large", "export is over"),
        ([chatgpt([gpt("q", None, "user", "x" * 300_000)])], "too_large", "One conversation"),
        (b'[{"title": "caf\xe9"}]', "damaged", "not UTF-8"),
        (PNG, "unknown", "not an export"),
        (zipped({"a.txt": b"a"}), "unknown", "not an export"),
        ([{"name": "Ann"}, 3], "unknown", "not an export"),
    ):
        progress = await bring(chat, data)
        assert (progress.status, progress.error.kind, progress.added) == ("failed", f"import_{kind}", 0)
        assert cause in progress.error.message
    circle = chatgpt([gpt("x", "y", "user", "x"), gpt("y", "x", "user", "y")], "c3")
    data = json.dumps([chatgpt(ROUND), circle, chatgpt(ROUND, "c2")]).encode()
    cut = await bring(chat, data[:-99])
    assert (cut.error.kind, cut.added) == ("import_damaged", 1)
    assert cut.problems == ["#2 (Tofu): its messages follow each other in a circle"]
    assert (await bring(chat, data)).added == 1


async def test_yubas_json_moves_to_another_home_whole_and_brings_no_rights(chat, start_chat, tmp_path, provider):
    runtime = chat.runtime
    (tmp_path / "ws" / "a.png").write_bytes(PNG)
    provider.script(call("read_file", path="a.png"), say("A dot."), say("A pixel."))
    await chat.run("Tofu")
    [started] = await branching.branch(runtime, chat.conversation, 3, Send("", "Look"), [{}])
    branch = await runtime.conversation(OWNER, started.conversation_id)
    await Chat(runtime, branch, provider).until(lambda tx: not branches.runs.unfinished(tx, branch.id))
    await runtime.database.write(OWNER, lambda tx: branching.edit(tx, runtime.host, chat.conversation.id, 3, "See"))
    data = (await export(runtime, branch, "json")).encode()
    assert (await bring(chat, data)).unchanged == 1

    other = await start_chat("ask", YUBA_HOME=str(tmp_path / "other"))
    assert [(await bring(other, data)).messages for _ in range(2)] == [5, 0]
    assert await ways(other) == await ways(chat) == [["See", "", "A dot."], ["Look", "A pixel."]]
    root, _ = await family(other)
    assert (root.mode, root.workspace) == ("ask", other.runtime.default_workspace(OWNER))
    assert f"data:image/png;base64,{PIXEL}" in await export(other.runtime, root, "html")


async def test_the_page_holds_no_markup_or_address_from_the_content(chat):
    text = '<script>go()</script> ![p](https://img.test/p.png) [j](javascript:go()) $a_*b*$\n\n```"><b>\n<i>\n```'
    await bring(chat, [chatgpt([gpt("q", None, "user", text), gpt("a", "q", "assistant", text)], title="<b>")])
    page = await export(chat.runtime, (await family(chat, "<b>"))[0], "html", "zh")
    assert not re.search(r"<(script|img|b|i)\b|href=\"j", page)
    assert all(each in page for each in ("<h2>你 ", "&lt;script&gt;go()", "<code>$a_*b*$</code>", "default-src 'none'"))
