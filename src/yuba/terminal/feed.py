"""Turns a conversation's frames into lines: finished ones for the scrollback, and live ones for what is going on."""

import time

from yuba.core import events
from yuba.core.messages import Reasoning, Searched, ToolCall, text_of
from yuba.terminal import cards, wording
from yuba.terminal.layout import clipped, hung, paragraph
from yuba.terminal.page import Page
from yuba.terminal.stream import MarkdownStream
from yuba.terminal.text import Lines, one_line, output_lines, paint, words

SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
REASONING_ROWS = 3


def spinner() -> str:
    return paint(SPINNER[int(time.monotonic() * 10) % len(SPINNER)], "accent")


def told(logged: list[events.Event]) -> list[events.Event]:
    """Without the follow-ups that were withdrawn before they started."""
    queued = {each.run_id for each in logged if isinstance(each, events.InputQueued) and not each.steer}
    withdrawn = queued - {each.run_id for each in logged if isinstance(each, events.UserMessage)}
    return [each for each in logged if each.run_id not in withdrawn]


class Feed:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._stream = MarkdownStream()
        self._streamed: list[str] = []
        self._reasoning = self._calling = ""
        self._reply_shown = False
        self._thought_noted = False
        self._calls: dict[str, ToolCall] = {}
        """Those with no result yet. The first is the one that is running."""
        self._call_began = time.time()
        self._printed: events.Printed | None = None
        self._previewed = ""
        self._last_reply = 0
        self._doing = ""
        self._expandable: tuple[ToolCall, events.ToolFinished] | str = ""

    def show(self, frame: events.Frame) -> None:
        page = self._page
        match frame:
            case events.Delta():
                self._reasoning, self._calling = self._reasoning + frame.reasoning, frame.calling
                self._write(frame.text)
            case events.Partial():
                self._reasoning, self._calling = frame.reasoning or self._reasoning, frame.calling
                if frame.text:
                    self._write_rest(frame.text)
            case events.Printed():
                self._printed = frame
            case events.UserMessage():
                self._calls = {}
                page.print(cards.said(frame.text or " ", page.width) + cards.attached(frame.attachments, page.width))
            case events.AssistantMessage():
                self._reply(frame)
                self._last_reply = frame.seq
            case events.Translated() if frame.text and frame.message == self._last_reply:
                page.note(words("Translated by {name}", name=one_line(frame.by)))
                self._write(frame.text)
                self._end_reply()
            case events.ToolStarted():
                self._call_began = frame.at / 1000
            case events.ToolFinished():
                self._result(frame)
            case events.Retrying():
                dropped = any(self._streamed)
                self._end_reply()
                page.note(wording.retrying(frame, dropped), "yellow")
            case events.Warned():
                page.note(frame.warning.message, "yellow")
            case events.Compacted():
                page.note(wording.compacted(frame))
            case events.UserRan():
                printed = cards.last_of(output_lines(frame.output.rstrip()), page.width - 4) if frame.output else []
                page.print(cards.said(frame.command, page.width, "!") + hung(printed, cards.BRANCH))
            case events.FilesRestored(names=[_, *_]):
                names = ", ".join(frame.names) + (" …" if frame.count > len(frame.names) else "")
                page.note(
                    words("Redone: {names}", names=names) if frame.redo else words("Undone: {names}", names=names)
                )
            case events.StatusChanged(status="done" | "failed" | "cancelled"):
                self._ending(frame)

    def preview(self, request: events.Request) -> None:
        width, self._previewed = self._page.width, request.call_id
        if isinstance(request, events.ApprovalAsked):
            self._page.print(cards.proposal(request, width))
        else:
            self._page.print(paragraph(request.question, width, "bold", paint("? ", "yellow")))

    def expand(self) -> None:
        page, last = self._page, self._reasoning or self._expandable
        if isinstance(last, tuple):
            page.print(cards.in_full(*last, page.width))
        elif last:
            page.print(paragraph(last.strip(), page.width, "dim", paint("∴ ", "dim")))

    def flush(self, width: int) -> None:
        self._print_reply(self._stream.finished(width))

    def activity(self, width: int, seconds: float, label: str = "") -> Lines:
        """`label` says what the run is doing, if the caller knows better."""
        lines = self._stream.tail(width)
        lines = lines if self._reply_shown or not lines else ["", *lines]
        if call := next(iter(self._calls.values()), None):
            elapsed = time.time() - self._call_began
            after = paint(f" {wording.duration(elapsed)}", "dim") if elapsed >= 1 else ""
            if call.id != self._previewed:
                lines += ["", *cards.heading(call.name, call.arguments, width, paint("○", "accent"), after)]
            printed = self._printed.text.rstrip() if self._printed and self._printed.call_id == call.id else ""
            body = cards.last_of(output_lines(printed)[-cards.OUTPUT_LINES - 1 :], width - 4) if printed else []
            lines += hung(
                body + ([after.replace(" ", "", 1)] if after and call.id == self._previewed else []), cards.BRANCH
            )
        elif self._reasoning and not self._thought_noted:
            last = self._reasoning.rstrip()[max(0, len(self._reasoning) // 1000 - 1) * 1000 :].replace("\n\n", "\n")
            lines += ["", *hung(paragraph(last, width - 2, "dim")[-REASONING_ROWS:], paint("∴ ", "dim"))]
            label = label or words("Thinking")
        if self._calling:
            label = label or words("Preparing {tool}", tool=one_line(self._calling))
        facts = paint(f" {wording.duration(seconds)} · {words('Esc stops')}", "dim")
        title = clipped(paint(label or self._doing or words("Working"), "accent"), max(10, width - 24))
        return [*lines, "", f"{spinner()} {title}{facts}"]

    def end(self) -> None:
        self._end_reply()
        self._doing = ""

    def _write(self, text: str) -> None:
        if text.strip():
            self._note_thought()
        self._streamed.append(text)
        self._stream.add(text)

    def _write_rest(self, whole: str) -> None:
        streamed = "".join(self._streamed)
        if not whole.startswith(streamed) and whole.strip() != streamed.strip():
            self._end_reply()
            streamed = ""
        self._write(whole[len(streamed) :])

    def _note_thought(self) -> None:
        if self._reasoning.strip() and not self._thought_noted:
            self._thought_noted, self._expandable = True, self._reasoning
            gist = paint(f"∴ {one_line(self._reasoning)}", "dim")
            self._page.print([clipped(gist, self._page.width)])

    def _print_reply(self, lines: Lines) -> None:
        self._page.print(lines, apart=not self._reply_shown)
        self._reply_shown = self._reply_shown or bool(lines)

    def _end_reply(self) -> None:
        self._print_reply(self._stream.end(self._page.width))
        self._stream, self._reply_shown, self._thought_noted = MarkdownStream(), False, False
        self._streamed, self._reasoning, self._calling = [], "", ""

    def _reply(self, message: events.AssistantMessage) -> None:
        self._reasoning = "\n\n".join(part.text for part in message.parts if isinstance(part, Reasoning))
        self._note_thought()
        self._write_rest(text_of(message.parts))
        self._end_reply()
        self._calls = {part.id: part for part in message.parts if isinstance(part, ToolCall)}
        self._call_began = message.at / 1000
        if sources := wording.searched([part for part in message.parts if isinstance(part, Searched)]):
            self._page.note("\n".join(sources))

    def _result(self, result: events.ToolFinished) -> None:
        if call := self._calls.pop(result.call_id, None):
            previewed = call.id == self._previewed
            self._page.print(cards.finished(call, result, self._page.width, previewed), apart=not previewed)
            self._expandable, self._call_began = (call, result), result.at / 1000
        if result.todos is not None:
            self._doing = next((one_line(each.text) for each in result.todos if each.status == "doing"), "")

    def _ending(self, event: events.StatusChanged) -> None:
        self.end()
        if event.status == "cancelled":
            self._calls = {}
            self._page.note(words("Stopped."), "yellow")
        elif event.error:
            self._page.note(event.error.message, "red")
