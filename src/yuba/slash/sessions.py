"""Commands that move between conversations."""

from datetime import datetime

from yuba.core.commands import Compact, Continue
from yuba.core.errors import Conflict, NotFound
from yuba.runtime import forks
from yuba.runtime.line import resumable
from yuba.slash.calls import Caller, Choice, SlashReply, unquoted
from yuba.store import conversations
from yuba.store.conversations import Conversation

LISTED = 20
_CARRIED_OVER = ("model", "workspace", "mode", "thinking", "search", "roots", "scratch", "tools", "code_hints")


async def new(caller: Caller, arguments: str) -> SlashReply:
    name = unquoted(arguments) or None
    if name and await _find(caller, name):
        raise Conflict(caller.say("There is a conversation named {name} already. Use /switch {name}.", name=name))
    if name or caller.present:
        before = await caller.conversation()
        settings = {setting: getattr(before, setting) for setting in _CARRIED_OVER}
        caller.present = await caller.runtime.open_conversation(caller.owner_id, name=name, **settings)
    return SlashReply(text=caller.say("This is a new conversation."))


async def listed(caller: Caller, _: str, command: str = "/switch {}") -> SlashReply:
    found = await caller.runtime.database.read(caller.owner_id, lambda tx: conversations.newest(tx, None, 5 * LISTED))
    choices = [
        Choice(
            _label(caller, each),
            command.format(each.id),
            f"{datetime.fromtimestamp(each.updated_at / 1000):%Y-%m-%d %H:%M}  {each.workspace}",
            caller.present is not None and each.id == caller.present.id,
        )
        for each in found
        if each.title or each.name
    ]
    return SlashReply(text="" if choices else caller.say("There are no conversations yet."), choices=choices[:LISTED])


async def switch(caller: Caller, arguments: str) -> SlashReply:
    if not arguments:
        return await listed(caller, "")
    caller.present = await _named(caller, arguments)
    where = caller.present.workspace
    return SlashReply(
        text=caller.say("Now in {name}, working in {folder}.", name=_label(caller, caller.present), folder=where)
    )


async def resume(caller: Caller, arguments: str) -> SlashReply:
    name, from_summary = _split(arguments)
    if not name:
        return await listed(caller, "", "/resume {} summary" if from_summary else "/resume {}")
    return await _summarised(caller, await switch(caller, name), from_summary)


async def fork(caller: Caller, arguments: str) -> SlashReply:
    name, from_summary = _split(arguments)
    source = await (_named(caller, name) if name else caller.conversation())
    caller.present = await forks.fork(caller.runtime, source)
    reply = SlashReply(
        text=caller.say("Now in a copy of {name}. The files are as they were.", name=_label(caller, source))
    )
    return await _summarised(caller, reply, from_summary)


async def carry_on(caller: Caller, _: str) -> SlashReply:
    conversation = await caller.conversation()
    if (run := await caller.runtime.database.read(caller.owner_id, lambda tx: resumable(tx, conversation.id))) is None:
        raise Conflict(caller.say("There is no interrupted or failed run to continue."))
    return SlashReply(run_id=(await caller.runtime.submit(caller.owner_id, Continue(run.id))).id)


async def _summarised(caller: Caller, reply: SlashReply, wanted: bool) -> SlashReply:
    if wanted:
        reply.run_id = (await caller.runtime.submit(caller.owner_id, Compact((await caller.conversation()).id))).id
    return reply


def _split(arguments: str) -> tuple[str, bool]:
    name, _, last = arguments.rpartition(" ")
    return (name.strip(), True) if last.lower() == "summary" else (arguments, False)


async def _named(caller: Caller, given: str) -> Conversation:
    name = unquoted(given)
    if (found := await _find(caller, name)) is None:
        raise NotFound(caller.say("There is no conversation {name}. /sessions lists them.", name=name))
    return found


async def _find(caller: Caller, name: str) -> Conversation | None:
    return await caller.runtime.database.read(caller.owner_id, lambda tx: conversations.named(tx, name))


def _label(caller: Caller, conversation: Conversation) -> str:
    return ": ".join(filter(None, (conversation.name, conversation.title))) or caller.say("an empty conversation")
