"""What Yuba itself tells the model. Anything that can change arrives as a message, so the prefix stays cached."""

import functools
import json
import platform
from datetime import datetime
from pathlib import Path

from yuba.agent import wishes
from yuba.agent.context import Context
from yuba.agent.policy import MEANINGS
from yuba.agent.services import Services
from yuba.core.events import Briefed, Configured, Event, FilesRestored, Noted, UserRan
from yuba.core.ids import now
from yuba.store import agents, conversations, profiles
from yuba.store.database import Tx
from yuba.workspace.paths import Workspace
from yuba.workspace.rules import RuleFile, find_rules

CLOCK_STALE_MS = 15 * 60 * 1000
PLANNING = (
    "Plan mode: you can only read. Look into the task, ask if you must, and answer with a numbered plan that names "
    "the files to change and how to check the result. The user will approve it before anything is done."
)


@functools.cache
def _base_prompt() -> str:
    return Path(__file__).with_name("system.md").read_text("utf-8")


async def briefing(services: Services, owner_id: str, conversation_id: str, context: Context, room: int) -> list[Event]:
    """Whatever the model has to be told before its next reply. `room` is the most characters of one passage."""
    events: list[Event] = []
    tools = services.toolbox.offered(context.settings.tools, context.loaded)

    def read_wishes(tx: Tx) -> str:
        return wishes.wishes_of(profiles.get(tx), bool(conversations.get(tx, conversation_id).translate))

    if context.brief is None:
        agent = await services.database.read(
            owner_id, lambda tx: agents.get(tx, conversations.get(tx, conversation_id).agent_id)
        )
        sections = (_base_prompt(), *services.toolbox.instructions, agent.instructions)
        system = "\n\n".join(section.strip() for section in sections if section)
        wished = await services.database.read(owner_id, read_wishes)
        events.append(Briefed(system + wishes.HEADING + wished if wished else system, tools))
    elif context.brief.tools != tools:
        events.append(Briefed(context.brief.system, tools))
    told = context.situation
    is_quiet = not (context.user_spoke or context.new_folders or context.untold)
    if is_quiet and told and told.seq > context.settings.seq:
        return events
    workspace = services.workspace_of(owner_id, conversation_id, context.settings)
    wished_now = await services.database.read(owner_id, read_wishes) if context.brief else None
    note = await _note(services, context, workspace, room, wished_now)
    return [*events, note] if note else events


async def _note(
    services: Services, context: Context, workspace: Workspace, room: int, wished: str | None
) -> Noted | None:
    told, situation = context.situation, _situation(context.settings, workspace)
    opening = [situation] if told is None or told.situation != situation else []
    if context.schema and context.user_spoke:
        opening.append(
            f"Give the final answer as JSON alone, with no code fence, in this schema: {json.dumps(context.schema)}"
        )
    found = await workspace.in_thread(find_rules, workspace, tuple(context.folders))
    news = {each.name: each for each in found if context.rules.get(each.name) != each.digest}
    gone = {name for name, digest in context.rules.items() if digest} - {wishes.KEY, *(each.name for each in found)}
    digests = {name: each.digest for name, each in news.items()} | dict.fromkeys(gone, "")
    passages = [
        *(_rules(each, room) for each in news.values()),
        *(f"The rules from {name} no longer apply." for name in sorted(gone)),
        *(_done_by_user(event, room) for event in context.untold),
    ]
    if (
        wished is not None
        and context.brief
        and (change := wishes.news_of(wished, context.brief.system, context.rules.get(wishes.KEY)))
    ):
        passages.append(change)
        digests[wishes.KEY] = wishes.digest_of(wished)
    if told is None and context.todos:  # a summary has replaced the call that set them
        passages.append("Your to-do list:" + "".join(f"\n[{each.status}] {each.text}" for each in context.todos))
    if (
        context.user_spoke
        and context.settings.code_hints
        and (hits := await services.symbols.hints(workspace, context.request))
    ):
        listed = "".join(f"\n{hit.path}:{hit.line} {hit.signature}" for hit in hits)
        passages.append(f"Code that may bear on the message, from the index:{listed}")
    if not (opening or passages or (told and context.user_spoke and now() - told.at > CLOCK_STALE_MS)):
        return None
    first = " ".join([f"It is {datetime.now().astimezone():%A %Y-%m-%d %H:%M %z}.", *opening])
    return Noted("\n\n".join(f"[Yuba] {passage}" for passage in (first, *passages)), situation, digests)


def _situation(settings: Configured, workspace: Workspace) -> str:
    sentences = [f"Workspace: {workspace.root} ({platform.system()})."]
    if settings.scratch:
        sentences.append(f"It is a scratch copy of {settings.workspace}. The user will review and apply your changes.")
    if settings.roots:
        roots = ", ".join(f"{name} ({path})" for name, path in settings.roots.items())
        sentences.append(f"Other roots, which file tools reach as NAME:path: {roots}.")
    sentences.append(PLANNING if settings.plan else f"Mode: {settings.mode} ({MEANINGS[settings.mode]}).")
    return " ".join(sentences)


def _rules(file: RuleFile, room: int) -> str:
    rest = f"\n[Cut short. Read the rest in {file.name}.]" if file.is_cut or len(file.text) > room else ""
    return f"Follow the project's rules from {file.name}, for work in its folder:\n{file.text[:room]}{rest}"


def _done_by_user(event: FilesRestored | UserRan, room: int) -> str:
    if isinstance(event, UserRan):
        output = event.output if len(event.output) <= room // 4 else f"[…]{event.output[-room // 4 :]}"
        return f"The user ran `{event.command}`, which exited with {event.status}. Its output, as data:\n{output}"
    more = f" and {event.count - len(event.names)} more" if event.count > len(event.names) else ""
    return f"The user {'redid' if event.redo else 'undid'} the changes to {', '.join(event.names)}{more}."
