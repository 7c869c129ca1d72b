"""Bare `yuba session`."""

import json

from tests.support.provider import say
from tests.terminal.emulator import ENTER, UP, pasted

CLEAR = "\x15"


def test_conversations_are_found_edited_filed_and_opened(launch, yuba, provider, workspace):
    provider.script(say("Press it **first**."), say("明天。"))
    yuba("run", "-s", "a", "-m", "Tofu?")
    yuba("run", "-s", "b", "-m", "何时部署")
    screen = launch("session", ready="Conversations: 2 · Messages: 4 · Tokens: ", rows=24)
    screen.enter("/press")
    screen.sees("Matches for “press”: 1")
    screen.send(ENTER)
    screen.sees("┃ Press it first.")
    screen.send("e")
    screen.has_draft("› Press it **first**.")
    screen.enter(CLEAR + pasted("Freeze it.\rThen fry."))
    screen.sees("Saved.", "┃ Then fry.")
    screen.enter(UP + "e" + CLEAR + "Bean curd?")
    screen.sees("┃ Bean curd?")
    screen.enter("r" + CLEAR + "Dinner")
    screen.enter("px" + CLEAR + "out.md")
    screen.sees("Wrote out.md.")
    assert all(text in (workspace / "out.md").read_text() for text in ("# Dinner", "Bean curd?", "it.\nThen fry."))
    screen.send("qq")
    screen.sees("★ Dinner", "▸ 何时部署")
    screen.send("a")
    screen.sees("Archived: 何时部署")
    screen.send("\td\t")
    screen.sees("[Bin]", "▸ 何时部署")
    screen.send("dnu")
    screen.sees("Restored: 何时部署", "Nothing here.")
    screen.send("\to")
    screen.sees("context")
    provider.may_break = True
    screen.enter("Go on")
    screen.until(lambda: len(provider.requests) == 3)
    assert "Freeze it.\\nThen fry." in json.dumps(provider.requests[-1])
