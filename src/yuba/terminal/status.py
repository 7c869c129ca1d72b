"""The status line."""

from dataclasses import dataclass

from yuba.core.events import AssistantMessage, Compacted, Configured, Event
from yuba.core.money import in_dollars
from yuba.terminal.layout import cells
from yuba.terminal.text import Colour, Lines, one_line, paint, words
from yuba.workspace.sandbox import SandboxStatus

_MODES: dict[str, Colour] = {"safe": "green", "balanced": "yellow", "full": "red"}
_BETWEEN = paint(" · ", "dim")


@dataclass
class Meter:
    """It goes by the events as they come, so it costs the same however long the conversation is."""

    tokens: int = 0
    cost_micro: int | None = 0

    def count(self, event: Event) -> None:
        if isinstance(event, Compacted):
            self.tokens = event.tokens_after
        elif isinstance(event, AssistantMessage):
            self.tokens = event.usage.input + event.usage.output or self.tokens
            priced = self.cost_micro is not None and event.cost_micro is not None
            self.cost_micro = (self.cost_micro or 0) + (event.cost_micro or 0) if priced else None


def status_line(
    settings: Configured, model: str, window: int, sandbox: SandboxStatus | None, meter: Meter, jobs: int, width: int
) -> Lines:
    """In a narrow window it takes more rows, and leaves nothing out."""
    share = meter.tokens / window if window else 0
    parts = [
        paint(one_line(model), "dim") if model else paint(words("no model"), "yellow"),
        paint(words("{mode} mode", mode=settings.mode), _MODES.get(settings.mode, "dim")),
        paint(words("plan"), "accent") if settings.plan else "",
        paint(words("scratch"), "magenta") if settings.scratch else "",
        (paint(words("sandbox"), "dim") if sandbox.kind else paint(words("no sandbox"), "yellow")) if sandbox else "",
        paint(words("context {share}", share=f"{share:.0%}"), "yellow" if share >= 0.7 else "dim") if window else "",
        paint(words("cost unknown") if meter.cost_micro is None else in_dollars(meter.cost_micro), "dim"),
        paint(words("jobs: {count}", count=jobs), "accent") if jobs else "",
    ]
    lines: Lines = []
    for part in filter(None, parts):
        if lines and cells(lines[-1] + _BETWEEN + part) <= width:
            lines[-1] += _BETWEEN + part
        else:
            lines.append(part)
    return lines
