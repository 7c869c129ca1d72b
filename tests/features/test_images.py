import base64
import email
import json
import struct
import zlib

import pytest

from tests.support.provider import call
from tests.support.site import Site
from yuba.core.events import ToolFinished
from yuba.store import tables


def png(red):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = zlib.compress((b"\0" + bytes((red, 0, 0)) * 16) * 16)
    header = struct.pack(">IIBBBBB", 16, 16, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def encoded(red):
    return base64.b64encode(png(red)).decode()


DRAWN = {"data": [{"b64_json": encoded(255)}], "usage": {"input_tokens": 10, "output_tokens": 1000}}
GEMINI = "/v1beta/models/gemini-3-pro-image:generateContent"


@pytest.fixture
async def studio(chat, env):
    with Site() as site:
        providers = "".join(
            f'[providers.{wire}]\nwire = "{wire}"\nbase_url = "{site.url}/{path}"\nmodels = ["{model}"]\n'
            for wire, path, model in (("chat", "v1", "gpt-image-2"), ("gemini", "v1beta", "gemini-3-pro-image"))
        )
        config = chat.runtime.config.home / "config"
        config.mkdir(exist_ok=True)
        site.configure = lambda more="": (config / "config.toml").write_text(
            f'{more}image_models = ["gpt-image-2", "gemini-3-pro-image"]\n{providers}'
        )
        site.configure()
        price = {"input_per_mtok_micro": 0, "output_per_mtok_micro": 10**10}
        free = price | {"output_per_mtok_micro": 0}
        (config / "pricing.json").write_text(json.dumps({"models": {"gpt-image-2": price, "fake-large": free}}))
        chat.provider.may_break = True
        yield site


async def test_a_picture_is_made_edited_saved_traced_and_paid_for(studio, chat, workspace):
    studio.pages = dict.fromkeys(("/v1/images/generations", "/v1/images/edits"), DRAWN)
    [made] = (await chat.use("generate_image", prompt="A red square", shape="landscape")).media
    assert json.loads(studio.asked[0].body) == {"model": "gpt-image-2", "prompt": "A red square", "size": "1536x1024"}
    (workspace / "dark.png").write_bytes(png(9))
    await chat.use("generate_image", prompt="Join them", images=[made.name, "dark.png"])
    asked = studio.asked[1]
    form = email.message_from_bytes(f"content-type: {asked.headers['content-type']}\r\n\r\n".encode() + asked.body)
    assert [part.get_payload(decode=True) for part in form.get_payload()][1:] == [b"Join them", png(255), png(9)]

    for path in ("art/red.png", "red.svg"):
        saved = await chat.use("save_image", image=made.name, path=path)
    assert (workspace / "art/red.png").read_bytes() == png(255)
    assert 'fill="#FF0000"' in (workspace / "red.svg").read_text()
    assert (await chat.undo(run_id=saved.run_id)).restored == ["red.svg"]
    for path, why in (("dark.png", "exists"), ("red.jpg", "End the name in .png"), ("../out.png", "outside")):
        assert why in (await chat.use("save_image", image=made.name, path=path)).text
    rows = await chat.read(lambda tx: tx.connection.execute(tables.ledger.select()).all())
    assert [row.cost_micro for row in rows if row.purpose == "image"] == [10**7] * 2


async def test_the_next_model_takes_over_at_a_limit_but_not_after_a_refusal(studio, chat):
    parts = [{"inlineData": {"data": encoded(1)}, "thought": True}, {"inlineData": {"data": encoded(2)}}]
    studio.pages["/v1/images/generations"] = (400, {"error": {"message": "Your request was blocked."}})
    refused = await chat.use("generate_image", prompt="No")
    assert (refused.outcome, "blocked" in refused.text, len(studio.asked)) == ("error", True, 1)
    studio.pages["/v1/images/generations"] = (429, {"error": {"message": "Rate limit reached"}})
    studio.pages[GEMINI] = {"candidates": [{"content": {"parts": parts}}]}
    drawn = await chat.use("generate_image", prompt="Yes", shape="square")
    assert (drawn.text.split()[0], drawn.media[0].size) == ("gemini-3-pro-image", len(png(2)))
    assert json.loads(studio.asked[-1].body)["generationConfig"]["imageConfig"] == {"aspectRatio": "1:1"}
    studio.pages[GEMINI] = {"candidates": [{"finishReason": "IMAGE_SAFETY"}]}
    assert "made no picture. IMAGE_SAFETY" in (await chat.use("generate_image", prompt="Again")).text


async def test_a_picture_that_the_budget_cannot_cover_is_not_asked_for(studio, chat, provider):
    studio.configure("run_dollar_cap = 0.05\n")
    provider.script(call("generate_image", prompt="Dear"))
    assert ((await chat.run()).error_kind, studio.asked, await chat.events(ToolFinished)) == ("budget", [], [])
