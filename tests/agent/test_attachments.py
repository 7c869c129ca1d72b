import json
import re
from pathlib import Path

import pytest

from tests.support.documents import PNG, sample, silence
from tests.support.provider import call, refuse, say
from yuba.accounts.users import OWNER
from yuba.core.commands import Compact
from yuba.core.errors import NotFound, TooLarge
from yuba.core.events import AssistantMessage
from yuba.runtime import branching, forks, uploads
from yuba.store import uploads as stored


def configure(env, name, text):
    folder = Path(env["YUBA_HOME"], "config")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text)


async def upload(chat, name, data=None):
    return (await uploads.upload(chat.runtime.services, OWNER, name, data or sample(name))).id


async def ask(chat, text, *ids):
    run = await chat.ended(await chat.send(text, attachments=ids))
    assert run.status == "done", run.error
    return chat.provider.requests[-1]["messages"]


async def fits(chat, *ids):
    return await uploads.fits(chat.runtime.services, OWNER, ids, None)


def kinds(message):
    return [block["type"] for block in message["content"] if block["type"] != "text"]


async def test_a_model_gets_what_it_takes_and_else_the_text_with_pictures_of_scans(chat, provider):
    files = {"chinese.pdf": None, "a.png": PNG, "note.wav": silence(), "../a\n\u202e.csv": b"a;b\r\n1;2\r\n"}
    ids = [await upload(chat, *each) for each in files.items()]
    assert [(each.sent, each.barrier) for each in await fits(chat, *ids)] == [
        *(("text", "kind"), ("file", None), ("nothing", "kind"), ("text", None))
    ]
    message = (await ask(chat, "", *ids))[-1]
    text = "\n".join(block.get("text", "") for block in message["content"])
    assert kinds(message) == ["image_url", "image_url"]
    for wanted in ("第一句。比例1.5。最后一句。", "[Page 2 of chinese.pdf, as a picture:]", "note.wav was left out"):
        assert wanted in text
    assert text.endswith("[Attached: a .csv]\n<file>\na;b\n1;2\n</file>")
    assert (await chat.now()).title == "chinese.pdf"
    assert (await ask(chat, "And?"))[1]["content"][:7] == message["content"][:7]


async def test_a_pdf_goes_whole_until_the_provider_refuses_and_the_user_is_then_warned(env, start_chat, provider):
    configure(env, "config.toml", '[models.fake-large]\nmedia = ["pdf"]')
    chat, provider.may_break = await start_chat(), True
    pdf = await upload(chat, "chinese.pdf")
    provider.script(refuse(400, "The PDF is corrupt, and could not be decoded."))
    assert "最后一句" in (await ask(chat, "Read", pdf))[-1]["content"]
    assert kinds(provider.requests[0]["messages"][-1]) == ["file"]

    configure(env, "config.toml", "[models.fake-large]\nmedia = []")
    assert [(each.sent, each.unseen_pages) for each in await fits(chat, pdf)] == [("text", (2,))]


async def test_a_recording_lasts_for_its_turn_and_the_log_alone_says_so(env, start_chat, provider):
    configure(env, "config.toml", '[models.fake-large]\nmedia = ["audio"]')
    chat = await start_chat()
    await ask(chat, "Hello")
    provider.script(call("list_dir"))
    assert kinds((await ask(chat, "Listen", await upload(chat, "a.wav", silence())))[3]) == ["input_audio"]
    provider.may_break = True
    later = await ask(chat, "Thanks")
    assert "[Attached: a.wav]\n\n[It is not sent after that turn." in later[3]["content"]
    assert (await chat.events(AssistantMessage))[-1].cache_break.causes == ("media",)
    assert (await ask(await start_chat(), "From another process"))[: len(later)] == later
    assert provider.breaks == 1


async def test_long_text_is_cut_to_fit_and_the_rest_can_be_read_even_after_a_summary(env, start_chat, provider):
    configure(env, "pricing.json", json.dumps({"models": {"fake-large": {"window": 20_000}}}))
    chat, text = await start_chat(), "".join(f"第{number}行\n" for number in range(10_000))
    ids = await upload(chat, "long.txt", text.encode()), await upload(chat, "short.txt", b"all of it")
    assert [each.percent for each in await fits(chat, *ids)] == [18, 100]
    sent = (await ask(chat, "Read", *ids))[-1]["content"]
    shown, blob, offset = re.search(r'<file>\n(.*?)</file>.*?id="(\w+)", offset=(\d+)', sent, re.DOTALL).groups()
    assert 19_000 < len(shown.encode()) < 20_000
    assert "<file>\nall of it\n</file>" in sent
    rest = (await chat.use("read_output", id=blob, offset=int(offset))).text
    assert text.startswith(shown + rest[:5000])

    provider.may_break = True
    provider.script(say("A summary."))
    await chat.ended(await chat.submit(Compact(chat.conversation.id)))
    opening = (await ask(chat, "Again"))[1]["content"]
    assert f'long.txt is no longer shown. Read its text with read_output(id="{blob}")' in opening
    assert "第5行" not in opening


async def test_an_upload_lasts_while_a_conversation_or_a_draft_has_it(chat, env, provider, monkeypatch):
    services, folder = chat.runtime.services, Path(env["YUBA_HOME"], "blobs", OWNER)
    sent, drafted = await upload(chat, "a.txt", b"one\r\n"), await upload(chat, "b.txt", b"two")
    await ask(chat, "Look", sent, await upload(chat, "same.txt", b"two"))
    await uploads.withdraw(services, OWNER, sent)
    provider.may_break = True
    [again] = await branching.branch(chat.runtime, await chat.now(), 3, None, [{}])
    branch = type(chat)(chat.runtime, await chat.runtime.conversation(OWNER, again.conversation_id), provider)
    await branch.until(lambda tx: stored.get(tx, sent) and branch.events_in(tx, AssistantMessage))
    assert "<file>\none\n</file>" in (await ask(branch, "More"))[1]["content"]

    copy = await forks.fork(chat.runtime, await branch.now())
    await forks.delete(chat.runtime, await chat.now())
    assert len(await fits(chat, sent, drafted)) == 2
    await forks.delete(chat.runtime, copy)
    with pytest.raises(NotFound, match="Attach the file again"):
        await chat.read(lambda tx: stored.get(tx, sent))
    await uploads.collect(services)
    assert [each.read_bytes() for each in folder.iterdir()] == [b"two"]

    monkeypatch.setattr(stored, "MOST_WAITING", 1)
    with pytest.raises(TooLarge, match="waiting to be sent"):
        await upload(chat, "c.txt", b"three")
    monkeypatch.setattr(uploads, "WAITING_DAYS", -1)
    await uploads.collect(services)
    assert (list(folder.iterdir()), await fits(chat, drafted)) == ([], [])


async def test_read_file_reads_the_same_formats_and_shows_a_page(chat, workspace):
    for name in ("chinese.pdf", "sales.xlsx", "locked.xlsx"):
        (workspace / name).write_bytes(sample(name))
    pdf = await chat.use("read_file", path="chinese.pdf")
    assert pdf.text.startswith(
        "[Pages with no text: 2. To see one, read this file with page=N.]\n1\t[Page 1]\n2\t第一句"
    )
    assert [each.media_type for each in (await chat.use("read_file", path="chinese.pdf", page=2)).media] == [
        "image/png"
    ]
    sheet = await chat.use("read_file", path="sales.xlsx", offset=2, limit=1)
    assert (sheet.text, sheet.seen) == ("2\tItem,Price,Day,Paid\n[Lines 2-2 of 9. Go on with offset=3.]", ())
    assert "protected by a password" in (await chat.use("read_file", path="locked.xlsx")).text


async def test_a_recording_that_is_not_sent_fills_no_window_and_can_be_saved(env, start_chat, provider, workspace):
    configure(env, "pricing.json", '{"models": {"fake-large": {"window": 16000}}}')
    chat, recording = await start_chat(), silence(1) + bytes(5_000_000)
    provider.script(call("save_attachment", name="long.wav", path="in/copy.wav"))
    await ask(chat, "Keep this", await upload(chat, "long.wav", recording))
    assert (workspace / "in/copy.wav").read_bytes() == recording
