"""Commands that name, find and translate conversations."""

import re

from yuba.core.errors import BadInput
from yuba.slash.calls import Caller, Choice, SlashReply, unquoted
from yuba.store import conversations
from yuba.store.search import find

FOUND = 20
LONGEST_TITLE = 200


async def rename(caller: Caller, arguments: str) -> SlashReply:
    title = " ".join((arguments if arguments.startswith("@") else unquoted(arguments)).split())
    if not 0 < len(title) <= LONGEST_TITLE:
        raise BadInput(caller.say("Write /rename and a title of up to {count} characters.", count=LONGEST_TITLE))
    conversation = await caller.conversation()
    await caller.runtime.database.write(
        caller.owner_id, lambda tx: conversations.organise(tx, conversation, title=title, auto_title=False)
    )
    await caller.conversation()
    return SlashReply(text=caller.say("Renamed to {title}.", title=title))


async def search(caller: Caller, arguments: str) -> SlashReply:
    if not arguments:
        raise BadInput(caller.say("Write /search and the words to look for."))
    hits, _ = await caller.runtime.database.read(caller.owner_id, lambda tx: find(tx, arguments[:500], None, 3 * FOUND))
    choices: dict[str, Choice] = {}
    for hit in hits:
        label = hit.title or caller.say("an empty conversation")
        detail = "".join(hit.excerpt) if hit.message else ""
        choices.setdefault(hit.conversation_id, Choice(label, f"/switch {hit.conversation_id}", detail))
    return SlashReply(text="" if hits else caller.say("No conversation matches."), choices=[*choices.values()][:FOUND])


async def translate(caller: Caller, arguments: str) -> SlashReply:
    say = caller.say
    if arguments:
        if not (tag := re.fullmatch(r"([a-z]{2,3})(?:[-_]([a-z]{2,4}))?", arguments.lower())) or tag[0] == "on":
            raise BadInput(say("Write /translate and a language's code, such as zh or ja, or /translate off."))
        variant = tag[2] and (tag[2].title() if len(tag[2]) == 4 else tag[2].upper())
        await caller.configure(translate=None if tag[0] == "off" else "-".join(filter(None, (tag[1], variant))))
    language = (await caller.conversation()).translate if caller.present else None
    options = {"zh": "中文", "ja": "日本語", "off": say("off")}
    choices = [
        Choice(label, f"/translate {code}", current=code == (language or "off")) for code, label in options.items()
    ]
    return SlashReply(
        text=say("Translation is on: {language}. The model works in English.", language=options.get(language, language))
        if language
        else say("Translation is off."),
        choices=[] if arguments else choices,
    )
