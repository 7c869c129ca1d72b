"""Shows the user what fills a conversation's window, and lets them pin messages and revise the summary."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from yuba.agent.context import REVISIONS, Context
from yuba.agent.services import Services
from yuba.agent.transcript import tokens_of
from yuba.agent.window import limits_for
from yuba.core.errors import BadInput, Conflict, NotFound
from yuba.core.events import AssistantMessage, Compacted, Configured, Pinned, SummaryChanged, ToolFinished, UserMessage
from yuba.core.messages import Media, Part, Role, Text, ToolCall, ToolResult, estimate_tokens
from yuba.store import conversations, log
from yuba.store.database import Tx

BATCH = 500
MAX_SUMMARY_CHARACTERS = 200_000


class Summary(Struct, frozen=True):
    id: int
    text: str
    through: int
    """The last event that it stands for."""


class WindowReport(Struct, frozen=True):
    model: str
    window: int
    window_source: Literal["override", "provider", "catalogue", "assumed"]
    compact_at: int
    tokens: int
    """The provider's last count, plus an estimate of what has been added since."""
    shares: dict[str, int]
    """`tokens`, divided up: system, tools, summary, user, assistant, reasoning, tool_calls, tool_results, media."""
    summary: Summary | None
    pinned: list[int]


def load_context(tx: Tx, conversation_id: str) -> Context:
    """In batches, so that what has been compacted is never all in memory at once."""
    revisions = [*log.edits(tx, conversation_id).values(), *log.standing(tx, conversation_id, *REVISIONS)]
    context, abandoned = Context(sorted(revisions, key=lambda each: each.seq)), log.abandoned(tx, conversation_id)
    while batch := log.after(tx, conversation_id, context.seq, BATCH):
        for event in batch:
            if isinstance(event, Configured) or not any(event.seq in stretch for stretch in abandoned):
                context.apply(event)
            context.seq = event.seq
        if len(batch) < BATCH:
            break
    return context


def report(tx: Tx, services: Services, conversation_id: str) -> WindowReport:
    config = services.config.current()
    model = config.usable_model(conversations.get(tx, conversation_id).model)
    facts, context = services.router.facts(config, model), load_context(tx, conversation_id)
    transcript = context.transcript
    estimates: Counter[str] = Counter(
        system=estimate_tokens(len(context.brief.system.encode())) if context.brief else 0
    )
    estimates["tools"] = services.toolbox.tokens_of(context.brief.tools) if context.brief else 0
    estimates["summary"] = transcript.tokens - sum(entry.tokens for entry in transcript.entries)
    for entry in transcript.entries:
        for part in entry.message.parts:
            media = sum(map(tokens_of, part.media)) if isinstance(part, ToolResult) else 0
            estimates[_share_of(entry.message.role, part)] += tokens_of(part) - media
            estimates["media"] += media
    context.gauge.fixed = estimates["system"] + estimates["tools"]
    tokens = context.gauge.tokens(transcript.tokens)
    summary = transcript.summary
    return WindowReport(
        model,
        facts.window,
        facts.window_source,
        limits_for(facts.window, context.gauge.fixed, config.settings.max_output).compact_at,
        tokens,
        {share: round(count * tokens / estimates.total()) for share, count in estimates.items() if count},
        Summary(summary.seq, summary.summary, summary.through) if summary else None,
        sorted(transcript.pins),
    )


def _share_of(role: Role, part: Part) -> str:
    if isinstance(part, Text):
        return "user" if role == "user" else "assistant"
    kinds: dict[type, str] = {ToolCall: "tool_calls", ToolResult: "tool_results", Media: "media"}
    return kinds.get(type(part), "reasoning")


def pin(tx: Tx, conversation_id: str, message: int, pinned: bool) -> None:
    conversations.get(tx, conversation_id, lock=True)
    if not isinstance(log.one(tx, conversation_id, message), UserMessage | AssistantMessage | ToolFinished):
        raise NotFound(f"This conversation has no message {message}.")
    log.append(tx, conversation_id, None, Pinned(message, pinned))


def summary_in_force(tx: Tx, conversation_id: str) -> int | None:
    history = log.standing(tx, conversation_id, Compacted, SummaryChanged)
    reverted = {event.summary for event in history if isinstance(event, SummaryChanged) and event.text is None}
    summaries = (event.seq for event in history if isinstance(event, Compacted) and event.summary)
    return max((seq for seq in summaries if seq not in reverted), default=None)


def revise_summary(tx: Tx, conversation_id: str, summary: int, text: str | None) -> None:
    """With no text, revert it. Only the summary in force can be revised, since any later one was built on it."""
    if text is not None and not 0 < len(text.strip()) <= MAX_SUMMARY_CHARACTERS:
        raise BadInput("A summary cannot be empty, or over 200,000 characters. To do without it, revert it.")
    conversations.get(tx, conversation_id, lock=True)
    if summary_in_force(tx, conversation_id) != summary:
        raise Conflict("That is not the summary in force. Look at the context again.")
    log.append(tx, conversation_id, None, SummaryChanged(summary, text and text.strip()))
