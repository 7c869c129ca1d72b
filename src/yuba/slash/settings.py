"""Commands that choose how the agent works: the model, the mode, the tools and planning."""

import asyncio
import difflib
from typing import get_args

from yuba.core.commands import ApprovePlan, Send
from yuba.core.errors import BadInput
from yuba.core.messages import Thinking
from yuba.runtime.member_view import models_for
from yuba.slash.calls import Caller, Choice, SlashReply


async def model(caller: Caller, arguments: str) -> SlashReply:
    config = caller.runtime.config.current()
    is_member = await caller.services.is_member(caller.owner_id)
    offered = await asyncio.to_thread(models_for, config, caller.services.router.catalogue, is_member)
    if arguments:
        chosen = None if arguments == "default" else arguments
        name = config.usable_model(chosen)
        await caller.configure(model=chosen)
        if chosen and not any(name in (each.reference, each.name) for each in offered):
            text = caller.say(
                "Model: {name}. It is not among the listed models, so the provider may refuse it.", name=name
            )
            return SlashReply(text=text, warning=True)
        return SlashReply(text=caller.say("Model: {name}", name=name))
    name = config.usable_model((await caller.settings()).model)
    choices = [
        Choice(each.reference, f"/model {each.reference}", ", ".join(each.providers), each.reference == name)
        for each in offered
        if not each.hidden or each.reference == name
    ]
    return SlashReply(text=caller.say("Model: {name}", name=name), choices=choices)


async def thinking(caller: Caller, arguments: str) -> SlashReply:
    levels = ("default", *get_args(Thinking))
    if arguments:
        level = caller.one_of(arguments, *levels)
        await caller.configure(thinking=None if level == "default" else level)
    level = (await caller.settings()).thinking or "default"
    choices = [] if arguments else [Choice(each, f"/thinking {each}", current=each == level) for each in levels]
    return SlashReply(text=caller.say("Thinking: {level}", level=level), choices=choices)


async def mode(caller: Caller, arguments: str) -> SlashReply:
    say, is_member = caller.say, await caller.services.is_member(caller.owner_id)
    sandbox = await caller.services.sandbox.status(for_member=is_member)
    meanings = {
        "safe": say("It can only read."),
        "ask": say("It asks before each edit and command."),
        "balanced": say("Edits and sandboxed commands go ahead. Other commands ask."),
        "full": say("Everything goes ahead, with the network too."),
    }
    conversation = await (
        caller.configure(mode=caller.one_of(arguments, *meanings)) if arguments else caller.settings()
    )
    confinement = (
        say("Commands run in a sandbox ({kind}).", kind=sandbox.kind)
        if sandbox.kind
        else say("There is no sandbox. {cause}", cause=sandbox.detail)
    )
    choices = [Choice(name, f"/mode {name}", meaning, name == conversation.mode) for name, meaning in meanings.items()]
    text = say("Mode: {mode}. {meaning}", mode=conversation.mode, meaning=meanings[conversation.mode])
    return SlashReply(text=f"{text}\n{confinement}", choices=[] if arguments else choices)


async def tools(caller: Caller, _: str) -> SlashReply:
    say = caller.say
    levels = {"safe": say("safe"), "sensitive": say("sensitive"), "dangerous": say("dangerous")}
    rows = [
        [each.name, levels[each.level], say("on") if each.enabled else say("off"), each.group or ""]
        for each in caller.services.toolbox.listed((await caller.settings()).tools)
    ]
    return SlashReply(
        text=say("A tool with a group is loaded when the model, or /tool enable, asks for it."), rows=rows
    )


async def tool(caller: Caller, arguments: str) -> SlashReply:
    if len(words := arguments.replace(",", " ").split()) < 2:
        raise BadInput(caller.say("Write /tool enable NAME or /tool disable NAME. /tools lists them."))
    on, toolbox = caller.one_of(words[0], "enable", "disable") == "enable", caller.services.toolbox
    known = [*toolbox.groups, *toolbox.tools]
    if unknown := next((word[:40] for word in words[1:] if word not in known), None):
        if nearest := difflib.get_close_matches(unknown, known, 1):
            raise BadInput(
                caller.say("There is no tool or group {name}. Use {nearest}.", name=unknown, nearest=nearest[0])
            )
        raise BadInput(
            caller.say(
                "There is no tool or group {name}. Groups: {groups}. Tools: {tools}.",
                name=unknown,
                groups=", ".join(toolbox.groups),
                tools=", ".join(toolbox.tools),
            )
        )
    names = [
        each.name
        for word in words[1:]
        for each in (toolbox.groups[word].tools if word in toolbox.groups else [toolbox.find(word)])
    ]
    await caller.configure(tools=(await caller.conversation()).tools | dict.fromkeys(names, on))
    listed = ", ".join(names)
    return SlashReply(
        text=caller.say("Switched on: {names}", names=listed)
        if on
        else caller.say("Switched off: {names}", names=listed)
    )


async def plan(caller: Caller, arguments: str) -> SlashReply:
    conversation, word = await caller.conversation(), arguments.lower()
    if word == "approve":
        return SlashReply(run_id=(await caller.runtime.submit(caller.owner_id, ApprovePlan(conversation.id))).id)
    is_task = word not in ("", "on", "off")
    if not (await caller.configure(plan=word != "off" if word else not conversation.plan)).plan:
        return SlashReply(text=caller.say("Plan mode is off."))
    run = await caller.runtime.submit(caller.owner_id, Send(conversation.id, arguments)) if is_task else None
    return SlashReply(
        text=caller.say("Plan mode is on: nothing is changed until you approve a plan."), run_id=run.id if run else None
    )
