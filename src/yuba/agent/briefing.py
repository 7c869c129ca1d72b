"""What Yuba itself tells the model. Anything that can change arrives as a message, so the prefix stays cached."""

import functools
import json
import platform
from datetime import datetime
from pathlib import Path

from yuba.agent.journal import Journal
from yuba.agent.policy import MEANINGS
from yuba.core.events import Briefed, Event, Noted
from yuba.core.ids import now
from yuba.store import agents, conversations

CLOCK_STALE_MS = 15 * 60 * 1000


@functools.cache
def _base_prompt() -> str:
    return Path(__file__).with_name("system.md").read_text("utf-8")


async def brief(journal: Journal) -> bool:
    """Commit whatever the model has to be told before its next reply, and return whether there was anything."""
    context, services = journal.context, journal.services
    events: list[Event] = []
    tools = services.toolbox.offered(context.settings.tools, context.loaded)
    if context.brief is None:
        conversation_id = journal.run.conversation_id
        agent = await journal.read(lambda tx: agents.get(tx, conversations.get(tx, conversation_id).agent_id))
        sections = (_base_prompt(), *services.toolbox.instructions, agent.instructions)
        events.append(Briefed("\n\n".join(section.strip() for section in sections if section), tools))
    elif context.brief.tools != tools:
        events.append(Briefed(context.brief.system, tools))

    mode, told = context.settings.mode, context.situation
    situation = f"Workspace: {context.settings.workspace} ({platform.system()}). Mode: {mode} ({MEANINGS[mode]})."
    changed = told is None or told.situation != situation
    notes = []
    if changed or (told and context.user_spoke and now() - told.at > CLOCK_STALE_MS):
        notes += [f"It is {datetime.now().astimezone():%A %Y-%m-%d %H:%M %z}.", *([situation] if changed else [])]
    if context.schema and context.user_spoke:
        notes.append(
            f"Give the final answer as JSON alone, with no code fence, in this schema: {json.dumps(context.schema)}"
        )
    if notes:
        events.append(Noted(f"[Yuba] {' '.join(notes)}", situation))
    if events:
        await journal.commit(*events)
    return bool(events)
