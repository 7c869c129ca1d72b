"""Commands about what the model is sent."""

import asyncio

import msgspec

from yuba.agent import inspection
from yuba.agent.preview import preview
from yuba.core.commands import Compact
from yuba.slash.calls import Caller, Choice, SlashReply

INDEX_WAIT_S = 15


async def context(caller: Caller, arguments: str) -> SlashReply:
    say, conversation = caller.say, await caller.conversation()
    if arguments.lower() in ("on", "off"):
        conversation = await caller.configure(code_hints=arguments.lower() == "on")
    hints = (
        say("The index's best hits join each message.")
        if conversation.code_hints
        else say("The index adds nothing to messages.")
    )
    if arguments.lower() in ("on", "off"):
        return SlashReply(text=hints)
    first, _, rest = arguments.partition(" ")
    message = rest if (whole := first.lower() == "all") else arguments
    coming = await preview(caller.services, caller.owner_id, conversation.id, message)
    report = await caller.runtime.database.read(
        caller.owner_id, lambda tx: inspection.report(tx, caller.services, conversation.id)
    )
    size = say(
        "The next request would be about {tokens} of {window} tokens.",
        tokens=f"{coming.tokens:,}",
        window=f"{report.window:,}",
    )
    if whole:
        tools = "\n".join(msgspec.json.encode(spec).decode() for spec in coming.tools)
        sections = [("system", coming.system), ("tools", tools), *((each.role, each.text) for each in coming.messages)]
        return SlashReply(text=size, verbatim="\n\n".join(f"── {name} ──\n{text}" for name, text in sections))
    rows = [
        [say("Earlier messages"), str(len(coming.messages) - 1)],
        [say("Tools"), ", ".join(spec.name for spec in coming.tools)],
        [say("Added to the message"), say("what follows") if coming.added else say("nothing")],
    ]
    choices = [Choice(say("Show the whole request"), f"/context all {message}".strip())]
    return SlashReply(text=f"{size}\n{hints}", rows=rows, verbatim=coming.added, choices=choices)


async def compact(caller: Caller, _: str) -> SlashReply:
    return SlashReply(
        run_id=(await caller.runtime.submit(caller.owner_id, Compact((await caller.conversation()).id))).id
    )


async def index(caller: Caller, arguments: str) -> SlashReply:
    conversation, symbols = await caller.conversation(), caller.services.symbols
    workspace = caller.services.workspace_of(caller.owner_id, conversation.id, conversation)
    if arguments:
        rows = [
            [f"{hit.path}:{hit.line}", hit.kind, hit.signature] for hit in await symbols.search(workspace, arguments)
        ]
        return SlashReply(text="" if rows else caller.say("No symbol matches."), rows=rows)
    try:
        report = await asyncio.wait_for(symbols.update(workspace), INDEX_WAIT_S)
    except TimeoutError:
        return SlashReply(text=caller.say("Indexing goes on in the background. Ask again to see how it ended."))
    counts = caller.say(
        "Files: {files}. Symbols: {symbols}. Files read just now: {parsed}.",
        files=f"{report.files:,}",
        symbols=f"{report.symbols:,}",
        parsed=f"{report.parsed:,}",
    )
    return SlashReply(text=f"{counts}\n{report.warning}".strip(), warning=bool(report.warning))
