"""`yuba session`."""

import sys
from datetime import datetime
from pathlib import Path

import msgspec

from yuba.accounts.users import OWNER
from yuba.app import open_yuba
from yuba.cli.tables import shortened, table
from yuba.config.layers import Config
from yuba.core.errors import BadInput, Conflict, NotFound
from yuba.runtime import forks
from yuba.runtime.export import Format, export
from yuba.runtime.runtime import Runtime
from yuba.store import conversations, log, runs
from yuba.store.conversations import Conversation
from yuba.store.database import Tx
from yuba.terminal import history
from yuba.terminal.attend import has_terminal
from yuba.terminal.text import inert, say, words

LISTED = 20
EVERY = 10**9


async def named(runtime: Runtime, name: str) -> Conversation:
    if (found := await runtime.database.read(OWNER, lambda tx: conversations.named(tx, name))) is None:
        raise NotFound(words("There is no conversation named {name}. `yuba session` lists them.", name=name))
    return found


async def list_sessions(config: Config, everything: bool, as_json: bool) -> int:
    def look(tx: Tx) -> list[tuple[Conversation, str]]:
        found: list[tuple[Conversation, str]] = []
        for each in conversations.newest(tx, None, EVERY if everything else LISTED + 1):
            line = runs.unfinished(tx, each.id)
            status = "idle" if not line else "interrupted" if runtime.host.finds_abandoned(line[0]) else line[0].status
            found.append((each, status))
        return found

    async with open_yuba(config, "terminal") as runtime:
        found = await runtime.database.read(OWNER, look)
    shown = found if everything else found[:LISTED]
    if as_json:
        print(
            msgspec.json.encode([msgspec.structs.asdict(each) | {"status": status} for each, status in shown]).decode()
        )
    elif shown:
        rows = [
            (
                each.name or each.id,
                f"{datetime.fromtimestamp(each.updated_at / 1000):%Y-%m-%d %H:%M}",
                status,
                shortened(each.title),
                each.workspace,
            )
            for each, status in shown
        ]
        print(table([(words("Name"), words("Last used"), words("Status"), words("Title"), words("Workspace")), *rows]))
    else:
        say(words("There are no conversations yet."))
    if len(found) > len(shown):
        say(words("These are the latest {count}. --all lists every one.", count=LISTED), "dim")
    return 0


async def show_session(config: Config, name: str) -> int:
    from yuba.terminal.feed import Feed, told
    from yuba.terminal.page import Page
    from yuba.terminal.screen import Screen

    async with open_yuba(config, "terminal") as runtime:
        conversation = await named(runtime, name)
        events, _ = await runtime.database.read(OWNER, lambda tx: log.page(tx, conversation.id, None, EVERY))
    page = Page(Screen(sys.stdout))
    page.note(
        " · ".join(filter(None, (conversation.name or conversation.id, conversation.model, conversation.workspace)))
    )
    feed = Feed(page)
    for event in told(events):
        feed.show(event)
    return 0


async def export_session(config: Config, name: str, form: Format | None, output: Path | None) -> int:
    chosen: Format = form or ("json" if output and output.suffix.lower() == ".json" else "markdown")
    async with open_yuba(config, "terminal") as runtime:
        conversation = await named(runtime, name)
        text = await runtime.database.read(OWNER, lambda tx: export(tx, conversation.id, chosen))
    if output is None:
        sys.stdout.write(inert(text) if sys.stdout.isatty() or chosen == "markdown" else text)
        return 0
    try:
        with output.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise Conflict(
            words("{path} exists already, and was left as it is. Choose another name.", path=output)
        ) from None
    say(words("Wrote {path}.", path=output))
    return 0


async def clear_sessions(config: Config, name: str | None, everything: bool, yes: bool) -> int:
    if bool(name) == everything:
        raise BadInput("Name the conversation to delete, or give --all: yuba session clear NAME")
    async with open_yuba(config, "terminal") as runtime:
        doomed = (
            [await named(runtime, name)]
            if name
            else await runtime.database.read(OWNER, lambda tx: conversations.newest(tx, None, EVERY, "all"))
        )
        what = name or words("all conversations ({count}) and the typing history", count=len(doomed))
        question = words(
            "Delete {what} for good? Changes to files can then no longer be undone, and scratch copies are lost.",
            what=what,
        )
        if not yes and not has_terminal():
            raise BadInput(f"{question} {words('Add --yes to go ahead.')}")
        if not yes:
            from yuba.terminal.questions import confirm

            if not await confirm(question):
                say(words("Nothing was deleted."))
                return 1
        kept = 0
        for each in doomed:
            try:
                await forks.delete(runtime, each)
            except Conflict as error:
                kept += 1
                say(words("{name} was kept. {cause}", name=each.name or each.id, cause=error), "yellow")
    if everything:
        (config.home / history.FILE).unlink(missing_ok=True)
    say(words("Conversations deleted: {count}", count=len(doomed) - kept))
    return int(kept > 0)
