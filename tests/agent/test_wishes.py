"""What the model is told of the user's name, language and system prompt. The provider checks the prefix."""

import json

from yuba.accounts.users import OWNER
from yuba.store import profiles


async def choose(chat, **changes):
    await chat.runtime.database.write(OWNER, lambda tx: profiles.change(tx, changes))


async def news(chat):
    """What the next request adds."""
    before = len(chat.provider.requests[-1]["messages"]) if chat.provider.requests else 0
    await chat.run()
    return json.dumps(chat.provider.requests[-1]["messages"][before:])


async def test_they_are_in_the_system_prompt_and_are_not_told_again(chat, provider):
    await choose(chat, name="Mei", language="ja", system_prompt="Be brief.")
    assert (await news(chat)).count("Mei") == 1
    system = provider.requests[0]["messages"][0]["content"]
    assert system.endswith("is Mei.\nWrite to the user in Japanese, unless they ask for another language.\nBe brief.")
    assert "settings" not in await news(chat)
    await choose(chat, name="", language="system", system_prompt="")
    assert "no longer applies" in await news(chat)
    assert "[Yuba]" not in await news(chat)


async def test_nothing_is_added_until_they_are_set_and_then_each_change_comes_once_as_a_message(chat):
    await choose(chat, theme="warm", language="system", confirmations=False)
    assert "own settings" not in await news(chat)
    for wish in ("Rhyme.", "Whisper.", "Rhyme."):
        await choose(chat, system_prompt=wish)
        assert wish in await news(chat)
        assert "[Yuba]" not in await news(chat)


async def test_a_translated_conversation_is_not_told_the_language(chat):
    await choose(chat, name="Mei", language="ja")
    await chat.configure(translate="ja")
    shown = (await chat.slash("/context all")).verbatim
    assert "Mei" in shown
    assert "Japanese" not in shown
