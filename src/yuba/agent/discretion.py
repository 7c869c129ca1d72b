"""Keeps the operator's addresses, keys, settings and costs out of what a member's run records."""

import logging

from msgspec.structs import replace

from yuba.core.errors import Failure
from yuba.core.events import AssistantMessage, Event, Retrying, Warned

_UNREACHED = Failure("provider_busy", "The model could not be reached. Try again, and tell an admin if it goes on.")
_OURS = "A fault on the server stopped this. Try again, and tell an admin if it goes on."
_WORDS = {
    "provider_rate_limit": "The model is being asked too often. Try again shortly.",
    "provider_rejected": "The model refused this request. Reword it, or choose another model.",
    "provider_overflow": "The conversation is too long for this model. Compact it, or start another.",
    "provider_not_found": "There is no such model. Choose another.",
    "no_provider": "That model is not available. Choose another, or ask an admin.",
    "not_translated": "This could not be translated just now, and was left as it is.",
    "summary_failed": "The conversation could not be summarised just now.",
    "prompt_dropped": "The model read only part of the conversation, so this reply may have missed something.",
    **dict.fromkeys(("bad_settings", "storage", "internal"), _OURS),
}
logger = logging.getLogger(__name__)


def discreet(failure: Failure) -> Failure:
    """The operator finds the cause in the server's log."""
    if failure.kind not in _WORDS and not failure.kind.startswith("provider_"):
        return failure
    logger.warning("A member was not told: %s", failure.message)
    return Failure(failure.kind, _WORDS[failure.kind]) if failure.kind in _WORDS else _UNREACHED


def with_margin(cost_micro: int | None, margin: float) -> int | None:
    return cost_micro and -(-cost_micro * (10**6 + round(margin * 10**6)) // 10**6)


def for_member(event: Event, margin: float) -> Event:
    match event:
        case Retrying():
            switch = event.switch if event.switch == "model" else None
            return replace(event, error=discreet(event.error), provider="", switch=switch)
        case Warned():
            return replace(event, warning=discreet(event.warning))
        case AssistantMessage():
            if lost := event.cache_break:
                causes = {"expired" if each in ("key", "provider") else each for each in lost.causes}
                lost = replace(lost, causes=tuple(sorted(causes)), cost_micro=with_margin(lost.cost_micro, margin))
            return replace(event, cost_micro=with_margin(event.cost_micro, margin), cache_break=lost)
    return event
