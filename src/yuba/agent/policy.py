"""The one policy: what each mode lets a call do."""

from collections.abc import Collection
from typing import Literal

from yuba.core.events import Configured, Consent, Mode

Effect = Literal["read", "edit", "command"]
Verdict = Literal["run", "ask", "refuse"]

_UNASKED: dict[Mode, set[Consent]] = {
    "ask": set(),
    "balanced": {"edit", "command"},
    "full": {"edit", "command", "network", "unconfined"},
}
_IMPLIED: dict[Consent, set[Consent]] = {
    "edit": {"edit"},
    "command": {"command"},
    "network": {"command", "network"},
    "unconfined": {"command", "network", "unconfined"},
    "project_settings": set(),
}
MEANINGS: dict[Mode, str] = {
    "safe": "you can read, but not edit or run commands",
    "ask": "the user is asked before each edit and command",
    "balanced": "edits and sandboxed commands go ahead, and other commands ask",
    "full": "edits and commands go ahead",
}


def judge(settings: Configured, needs: Consent, always_allowed: Collection[Consent], by_rule: bool) -> Verdict:
    """An "always" or an allow rule settles what the mode would ask, never what it refuses. No rule grants network."""
    if settings.plan or settings.mode == "safe":
        return "refuse"
    granted = _UNASKED[settings.mode].union(*(_IMPLIED[each] for each in always_allowed))
    return "run" if needs in granted or (by_rule and needs != "network") else "ask"


def refusal(settings: Configured) -> str:
    if settings.plan:
        return "Refused: plan mode allows only reading. Give your plan as the answer, for the user to approve."
    return "Refused: safe mode allows only reading. The user can change the mode."
