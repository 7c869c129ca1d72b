"""/prompt, /rename, /search and /translate."""

import pytest

from yuba.accounts.users import OWNER
from yuba.core.errors import BadInput, NotFound
from yuba.core.prompts import SavedPrompt
from yuba.store import profiles


async def test_a_saved_prompt_is_filled_in_from_the_line(chat):
    assert "no saved prompts" in (await chat.slash("/prompt")).text
    texts = {
        "Review": "Review it. {a} {{}}",
        "Review code": "{{ lang }}: {{topic}}, {{lang}}",
        "要約": "\uff5b\uff5b文\uff5d\uff5d!",
    }
    for name, text in texts.items():
        saved = SavedPrompt(name, name, text)
        await chat.runtime.database.write(OWNER, lambda tx, saved=saved: profiles.save_prompt(tx, saved, True))
    assert [each.label for each in (await chat.slash("/prompt")).choices] == list(texts)
    asked = await chat.slash("/prompt review  CODE")
    assert (asked.draft, asked.prompt_id) == ("/prompt Review code lang= topic=", "Review code")
    for line, draft in {
        "review": "Review it. {a} {{}}",
        "review this file": "Review it. {a} {{}}\n\nthis file",
        "review code topic=a=b {{lang}} \\1 lang=Go": "Go: a=b {{lang}} \\1, Go",
        "review code topic=it's kept": "/prompt Review code lang= topic=it's kept",
        "要約\u3000長い 話": "長い 話!",
    }.items():
        assert (await chat.slash(f"/prompt {line}")).draft == draft
    with pytest.raises(NotFound, match="/prompt lists them"):
        await chat.slash("/prompt other")


async def test_a_conversation_is_renamed_found_and_translated(chat):
    await chat.run("Where do herons nest?")
    await chat.slash('/rename "Wading birds"')
    [found] = (await chat.slash("/search HERONS")).choices
    assert (found.label, found.line) == ("Wading birds", f"/switch {chat.conversation.id}")
    assert (await chat.slash("/search storks")).text == "No conversation matches."
    for given, stored in (("ZH_tw", "zh-TW"), ("off", None)):
        await chat.slash(f"/translate {given}")
        assert (await chat.now()).translate == stored
    for line in ("/translate Japanese", "/translate on", "/rename", "/search"):
        with pytest.raises(BadInput, match="Write /"):
            await chat.slash(line)
