"""What tool calls and a run's lesser events are called, in `yuba` and in `yuba run` alike."""

from typing import Any

import msgspec

from yuba.accounts.ledger import Total
from yuba.agent.tools import PURPOSE
from yuba.core.events import ApprovalAsked, AssistantMessage, Compacted, Retrying
from yuba.core.messages import Searched, Source
from yuba.core.money import in_dollars
from yuba.terminal.text import one_line, words
from yuba.workspace.sandbox import SandboxStatus

TODO_MARKS = {"done": "✓", "doing": "▸", "todo": "○"}


def arguments_of(raw: str) -> dict[str, Any]:
    try:
        return msgspec.json.decode(raw, type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return {}


def subject(raw: str) -> str:
    """What a call is about: its command, its pattern, its paths, or else its first argument that is text."""
    given = arguments_of(raw)
    given.pop(PURPOSE, None)
    if "source" in given and "destination" in given:
        return one_line(f"{given['source']} → {given['destination']}")
    if isinstance(several := given.get("paths") or given.get("files"), list):
        return one_line(", ".join(str(each.get("path", "") if isinstance(each, dict) else each) for each in several))
    named = (given.get(name) for name in ("command", "pattern", "path", "question"))
    return one_line(next((value for value in (*named, *given.values()) if isinstance(value, str)), ""))


def claim(raw: str) -> str:
    purpose = arguments_of(raw).get(PURPOSE)
    return (
        words("The model says: {purpose}", purpose=one_line(purpose, 200))
        if isinstance(purpose, str) and purpose
        else ""
    )


def consent(request: ApprovalAsked) -> tuple[str, str | None]:
    """The question, and what answering "always" would allow, if it can be answered so."""
    return {
        "edit": (words("Allow this change to files?"), words("edits")),
        "command": (words("Allow this command, in the sandbox?"), words("sandboxed commands")),
        "network": (words("Allow this command, in the sandbox but with the network?"), words("commands with network")),
        "unconfined": (words("Allow this command, with no sandbox?"), words("commands with no sandbox")),
        "project_settings": (words("Allow this change to the project's own Yuba settings?"), None),
    }[request.effect]


def confinement(status: SandboxStatus) -> str:
    if status.kind:
        return words("Commands run in a sandbox ({kind}).", kind=status.kind)
    return words("Commands run with no sandbox. {cause}", cause=status.detail).strip()


def retrying(retry: Retrying, dropped: bool) -> str:
    what = {
        None: words("Trying again"),
        "key": words("Trying another key"),
        "provider": words("Switching to {provider}", provider=retry.provider),
        "model": words("Switching to {model} at {provider}", model=retry.model, provider=retry.provider),
    }[retry.switch]
    when = words(" in {seconds} s", seconds=f"{retry.wait_ms / 1000:.1f}") if retry.wait_ms >= 50 else ""
    return f"{retry.error.message}\n{what}{when}{words('; the reply starts over.') if dropped else words('.')}"


def compacted(event: Compacted) -> str:
    what = {
        "stubs": words("Old tool results put aside"),
        "trim": words("Old reasoning and arguments trimmed"),
        "summary": words("Summarised"),
    }[event.layer]
    before, after = f"{event.tokens_before:,}", f"{event.tokens_after:,}"
    return words("{what}: about {before} → {after} tokens.", what=what, before=before, after=after)


def cache_miss(message: AssistantMessage) -> str:
    if not (broken := message.cache_break):
        return ""
    cost = "" if broken.cost_micro is None else f", {in_dollars(broken.cost_micro)}"
    causes, tokens = ", ".join(broken.causes), f"{broken.tokens:,}"
    return words("Cache missed ({causes}): {tokens} tokens{cost}.", causes=causes, tokens=tokens, cost=cost)


def sources_of(searches: list[Searched]) -> list[Source]:
    return list(dict.fromkeys(source for search in searches for source in search.sources))


def searched(searches: list[Searched]) -> list[str]:
    queries = dict.fromkeys(query for search in searches for query in search.queries)
    sources = [words("Source: {title} {url}", title=each.title, url=each.url) for each in sources_of(searches)]
    lacking = [words("This answer came with no sources.")] if searches and not sources else []
    return [*(words("Searched for: {query}", query=query) for query in queries), *sources, *lacking]


def spending(total: Total) -> str:
    usage = total.usage
    return words(
        "{about}{read} tokens in ({cached} cached), {written} out, {cost}",
        about=words("about ") if usage.estimated else "",
        read=f"{usage.input:,}",
        cached=f"{usage.cache_read / usage.input:.0%}",
        written=f"{usage.output:,}",
        cost=words("price unknown") if total.cost_micro is None else in_dollars(total.cost_micro),
    )


def duration(seconds: float) -> str:
    return f"{int(seconds)}s" if seconds < 60 else f"{int(seconds // 60)}m {int(seconds % 60):02}s"
