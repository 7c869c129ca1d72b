"""`yuba session`."""

import sys
from collections.abc import Callable
from pathlib import Path

import msgspec

from yuba.accounts.users import OWNER
from yuba.app import open_yuba
from yuba.cli.tables import shortened, table
from yuba.config.language import terminal_language
from yuba.config.layers import Config
from yuba.core.errors import BadInput, Conflict, NotFound
from yuba.runtime import forks
from yuba.runtime.moving.export import Format, export
from yuba.runtime.runtime import Runtime
from yuba.store import conversations, log, runs
from yuba.store.conversations import Conversation
from yuba.store.database import Tx
from yuba.terminal import history
from yuba.terminal.attend import has_terminal
from yuba.terminal.library.parts import dated, format_of, found, save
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
                dated(each.updated_at),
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


async def browse_sessions(config: Config, go_on: Callable[[str], None]) -> int:
    """`go_on` is given the conversation that the user chose to chat in, if any."""
    from yuba.terminal.library.listing import browse

    async with open_yuba(config, "terminal") as runtime:
        if chosen := await browse(runtime, OWNER):
            go_on(chosen)
    return 0


async def search_sessions(config: Config, query: str, limit: int, as_json: bool) -> int:
    async with open_yuba(config, "terminal") as runtime:
        hits = await runtime.database.read(OWNER, lambda tx: found(tx, query, limit))
    if as_json:
        print(msgspec.json.encode(hits).decode())
    elif hits:
        rows = [
            (hit.conversation_id, dated(hit.at), shortened(hit.title), shortened("".join(hit.excerpt))) for hit in hits
        ]
        print(table([(words("Name"), words("When"), words("Title"), words("Match")), *rows]))
    else:
        say(words("Nothing matches."))
    return 0


async def export_session(config: Config, name: str, form: Format | None, output: Path | None) -> int:
    chosen = form or format_of(output)
    async with open_yuba(config, "terminal") as runtime:
        text = await export(runtime, await named(runtime, name), chosen, terminal_language())
    if output is None:
        sys.stdout.write(inert(text) if sys.stdout.isatty() or chosen == "markdown" else text)
    else:
        say(save(text, output))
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
