import json
from urllib.parse import parse_qsl

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.provider import say
from tests.support.site import Site
from yuba.agent.translation.masking import Masked, has_same_marks, pieces
from yuba.core.events import Translated, Warned
from yuba.store import tables

KEPT = (
    "`a_b()`",
    "``x ` y``",
    "\n```py\nprint('你好')\n\n# $5\n```\n",
    "\n\n    indented(code)\n    more()\n",
    "$x^2$",
    "$$\na + b\n$$",
    r"\(y\)",
    r"\begin{align}z\end{align}",
    "https://example.com/a_b?q=1&r=%20",
    "@src/main.py",
    "[[7]]",
)


@pytest.mark.parametrize("kept", KEPT)
def test_code_maths_and_addresses_come_through_untouched(kept):
    masked = Masked(f"see {kept}\n看 [this](./a_b.md), for $5 or $6.")
    assert masked.restored(masked.text.upper()) == f"SEE {kept}\n看 [THIS](./a_b.md), FOR $5 OR $6."


@given(
    st.lists(st.sampled_from([*KEPT, "word ", "句子。", "\n\n", "长" * 30, "$", "`"]), max_size=40),
    st.integers(20, 200),
)
def test_pieces_fit_add_up_and_keep_each_mark_whole(parts, most):
    masked = Masked(text := "".join(parts))
    cut = list(pieces(masked.text, most))
    assert all(len(each) <= most for each in cut)
    assert "".join(map(masked.restored, cut)) == text
    assert has_same_marks(masked.text, masked.text.replace("[[", "【 【"))


def translating(provider, *answers):
    """The cheap model swaps the words that it knows."""
    answers = list(answers)

    def respond(request):
        if request["model"] != "fake-small":
            return say(answers.pop(0))
        text = request["messages"][1]["content"].removeprefix("<text>\n").removesuffix("\n</text>")
        return say(text.replace("你好", "Hello").replace("Fine", "很好").replace("Lose [[0]]", "丢了"))

    provider.respond = respond


async def test_the_model_is_spoken_to_in_english_and_its_answer_comes_back_translated(start_chat, provider):
    chat = await start_chat(YUBA_CHEAP_MODEL="fake-small")
    await chat.configure(translate="zh")
    translating(provider, "Fine `Fine`", "Lose `this`")
    await chat.run("你好 `你好`")
    assert (await chat.run("English already")).status == "done"
    assert [each.text for each in await chat.events(Translated)] == ["Hello `你好`", "很好 `Fine`", "", ""]
    sent = [request for request in provider.requests if request["model"] == "fake-large"][-1]["messages"]
    assert (sent[1]["content"].endswith("\nHello `你好`"), sent[2]["content"]) == (True, "Fine `Fine`")
    assert [each.warning.kind for each in await chat.events(Warned)] == ["not_translated"]
    rows = await chat.read(lambda tx: tx.connection.execute(tables.ledger.select()).all())
    assert sum(row.purpose == "translation" for row in rows) == 3


@pytest.mark.parametrize("service", ["niutrans", "custom"])
async def test_a_service_gets_pieces_within_its_limit_and_the_model_takes_over_if_it_fails(
    start_chat, provider, service
):
    def answer(asked):
        given = dict(parse_qsl(asked.body.decode())) if service == "niutrans" else json.loads(asked.body)
        text = given.get("src_text") or given["text"]
        assert len(text) <= 5000
        assert given.get("apikey", asked.headers["authorization"]).endswith("secret")
        if "你好" not in text:
            return {"error_code": "13002", "error_msg": "apikey is error"}
        return dict.fromkeys(("tgt_text", "text"), text.replace("你好", "Hi"))

    with Site() as site:
        site.pages["/"] = answer
        keys = {"YUBA_NIUTRANS_KEY": "secret", "YUBA_TRANSLATOR_KEY": "secret", "YUBA_CHEAP_MODEL": "fake-small"}
        chat = await start_chat(
            YUBA_TRANSLATOR=service, YUBA_TRANSLATOR_URL=site.url + "/", YUBA_NIUTRANS_URL=site.url + "/", **keys
        )
        await chat.configure(translate="zh")
        translating(provider, "Fine")
        await chat.run("你好。" * 4000)
    translated = [(each.text, each.by) for each in await chat.events(Translated)]
    assert (translated, len(site.asked)) == ([("Hi。" * 4000, service), ("很好", "fake-small")], 4)
