"""What the model would be sent if the user wrote a message now. Nothing is stored, and no model is called."""

import asyncio
import contextlib

import msgspec
from msgspec import Struct

from yuba.agent.briefing import briefing
from yuba.agent.inspection import load_context
from yuba.agent.services import Services
from yuba.agent.tools import result_limit
from yuba.agent.transcript import Entry, as_text
from yuba.core.events import Event, Noted, UserMessage
from yuba.core.messages import Role, Text, ToolSpec, estimate_tokens
from yuba.store import conversations

INDEX_WAIT_S = 5


class Sent(Struct, frozen=True):
    role: Role
    text: str


class Preview(Struct, frozen=True):
    system: str
    tools: list[ToolSpec]
    messages: list[Sent]
    """The last is the new one."""
    added: str
    """What Yuba would add to the new message: the time, the mode, rules and hits from the index."""
    tokens: int


async def preview(services: Services, owner_id: str, conversation_id: str, message: str) -> Preview:
    conversation, context = await services.database.read(
        owner_id, lambda tx: (conversations.get(tx, conversation_id), load_context(tx, conversation_id))
    )

    def apply(event: Event) -> None:
        context.apply(msgspec.structs.replace(event, seq=context.seq + 1, run_id="preview"))

    config = services.config.current()
    window = services.router.facts(config, config.usable_model(conversation.model)).window
    if message and conversation.code_hints:
        with contextlib.suppress(TimeoutError):  # indexing goes on, and a message would not wait for it either
            async with asyncio.timeout(INDEX_WAIT_S):
                await services.symbols.update(services.workspace_of(owner_id, conversation_id, conversation))
    apply(UserMessage(message))
    for event in (events := await briefing(services, owner_id, conversation_id, context, result_limit(window))):
        apply(event)
    assert context.brief
    system, tools = context.brief.system, context.brief.tools
    context.gauge.fixed = estimate_tokens(len(system.encode())) + services.toolbox.tokens_of(tools)
    messages = [
        Sent(each.role, "\n\n".join(part.text for part in each.parts if isinstance(part, Text)))
        if each.role == "user"
        else Sent(each.role, as_text(Entry((), None, each, 0)))
        for each in context.transcript.messages
    ]
    return Preview(
        system,
        [services.toolbox.tools[name].spec for name in tools],
        messages,
        "".join(event.text for event in events if isinstance(event, Noted)),
        context.gauge.tokens(context.transcript.tokens),
    )
