"""The two endpoints that Yuba answers by itself: the list of models, and the count of a prompt's tokens."""

import asyncio
from datetime import UTC, datetime

from yuba.agent.transcript import tokens_of
from yuba.core.errors import BadInput, NotFound
from yuba.core.messages import estimate_tokens
from yuba.llm.offers import usable_models
from yuba.relay.agents import PREFIX
from yuba.relay.asked import Asked
from yuba.relay.client import Client
from yuba.relay.protocols import Json, encode, messages
from yuba.runtime.runtime import Runtime
from yuba.store import agents


async def models(runtime: Runtime, client: Client, wanted: str, wire: str) -> bytes:
    caller, services = client.caller, runtime.services
    usable = await asyncio.to_thread(usable_models, runtime.config.current(), services.router.catalogue)
    names = [each.reference for each in usable if each.price or not caller.is_member]
    if "conversations" in caller.scopes:
        names += [PREFIX + agent.name for agent in await runtime.database.read(caller.user_id, agents.every)]
    describe = _as_anthropic if wire == "messages" else _as_openai
    if wanted:
        if wanted not in names:
            raise NotFound(f"There is no model {wanted[:200]}. /v1/models lists those that there are.")
        return encode(describe(wanted))
    if wire != "messages":
        return encode({"object": "list", "data": [*map(describe, names)]})
    ends = {"first_id": names[0], "last_id": names[-1]} if names else {"first_id": None, "last_id": None}
    return encode({"data": [*map(describe, names)], "has_more": False, **ends})


def _as_openai(name: str) -> Json:
    return {"id": name, "object": "model", "created": 0, "owned_by": "yuba"}


def _as_anthropic(name: str) -> Json:
    return {"id": name, "type": "model", "display_name": name, "created_at": datetime.fromtimestamp(0, UTC)}


def count_tokens(asked: Asked) -> bytes:
    """An estimate, by the rule that Yuba uses for its own window. It asks no provider."""
    try:
        history = messages.read(asked)
    except BadInput:  # what cannot be translated can still be sent to Anthropic, and so has to be counted
        if "messages" not in asked.fields:
            raise
        return encode({"input_tokens": asked.input_tokens})
    fixed = estimate_tokens(len(encode([history.system, history.tools])))
    return encode(
        {"input_tokens": fixed + sum(tokens_of(part) for message in history.messages for part in message.parts)}
    )
