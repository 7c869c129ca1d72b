"""Gets the model's next reply, and commits it together with its charge."""

import logging

from yuba.agent import compaction
from yuba.agent.journal import Journal
from yuba.agent.metering import MeteredCall
from yuba.core.errors import Failure, ModelError
from yuba.core.events import AssistantMessage, CacheBreak, Event, Warned
from yuba.core.messages import Reply, Thinking, Usage
from yuba.llm.prompt import Prompt
from yuba.llm.wires import Options
from yuba.store.holds import Progress

SERVED_WINDOWS = (2048, 4096, 8192, 16384, 32768)
logger = logging.getLogger(__name__)


async def call_model(journal: Journal) -> None:
    context, settings, size = journal.context, journal.services.config.latest.settings, journal.size
    thinking = context.settings.thinking or settings.thinking
    options = Options(
        thinking=thinking,
        temperature=settings.temperature,
        max_output=settings.max_output,
        search=context.settings.search,
        schema=context.schema,
        cache_key=journal.run.conversation_id,
    )
    last = context.last_reply
    sticky = (last.origin.provider, last.origin.model, last.key_id) if last else None
    call = MeteredCall(journal, "reply", size, context.gauge.uncounted(context.transcript.tokens))
    try:
        reply = await call.make(journal.model, _prompt(journal), options, sticky)
    except ModelError as error:
        if error.kind != "provider_overflow" or journal.overflowed:
            raise
        journal.overflowed = True
        await call.failed(error)
        if not await compaction.make_room_after_overflow(journal, call.route) and not context.stale:
            raise
        return
    journal.overflowed = False
    message = _message(journal, call, reply, thinking)
    logger.debug("%s replied in %d ms: %s", message.origin.model, message.duration_ms, message.usage)
    await call.settle(message.ending, message, *_warnings(journal, call, message.usage))


def _prompt(journal: Journal) -> Prompt:
    context, services = journal.context, journal.services
    if context.prompt is None:
        assert context.brief
        owner_id = journal.run.owner_id
        context.prompt = Prompt(
            context.brief.system,
            [services.toolbox.tools[name].spec for name in context.brief.tools],
            context.transcript.messages,
            lambda media: services.blobs.path_of(owner_id, media.blob).read_bytes(),
        )
    return context.prompt


def _message(journal: Journal, call: MeteredCall, reply: Reply, thinking: Thinking | None) -> AssistantMessage:
    done = call.progress()
    return AssistantMessage(
        reply.parts,
        done.origin,
        "over_budget" if reply.ending == "length" and call.limited_by_budget else reply.ending,
        done.usage,
        done.cost_micro,
        done.duration_ms,
        call.route.key_id,
        thinking,
        _cache_break(journal, call, done, thinking),
    )


def _cache_break(journal: Journal, call: MeteredCall, done: Progress, thinking: Thinking | None) -> CacheBreak | None:
    if (last := journal.context.last_reply) is None:
        return None
    causes, usage = set(journal.context.changes), done.usage
    if done.origin.model != last.origin.model:
        causes.add("model")
    elif done.origin != last.origin:
        causes.add("provider")
    elif last.key_id and call.route.key_id != last.key_id:
        causes.add("key")
    if thinking != last.thinking and last.ending not in ("interrupted", "cancelled"):
        causes.add("thinking")
    could_have = min(last.usage.input, usage.input)
    was_cached = last.usage.cache_read + last.usage.cache_write
    if not causes and not usage.estimated and usage.cache_read < min(was_cached, could_have) // 2:
        causes.add("expired")
    if not causes:
        return None
    lost, cost = max(0, could_have - usage.cache_read), None
    if price := call.facts.price:
        written = min(lost, usage.cache_write)
        rates = price.rates_at(usage.input)
        cost = max(0, rates.cost(Usage(lost - written, 0, written)) - rates.cost(Usage(0, lost)))
    return CacheBreak(tuple(sorted(causes)), lost, cost)


def _warnings(journal: Journal, call: MeteredCall, usage: Usage) -> list[Event]:
    """Some servers cut a prompt to their own window without a word. Their count then stops at its size."""
    served = next((size for size in SERVED_WINDOWS if 0.99 * size <= usage.input <= size), None)
    if usage.estimated or served is None:
        return []
    if (sent := journal.context.gauge.fixed + journal.context.transcript.surely_sent()) < 1.5 * served:
        return []
    journal.services.router.learned.note(call.route.provider.base_url, call.route.model, window=served)
    message = (
        f"The server read only {usage.input:,} of about {sent:,} tokens, so this reply may have missed part of the "
        f"conversation. Yuba will now keep within {served:,}. To raise that, start Ollama with OLLAMA_CONTEXT_LENGTH "
        "(or llama.cpp with -c), then test the provider again in Settings."
    )
    return [Warned(Failure("prompt_dropped", message))]
