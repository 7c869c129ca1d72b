"""Shows one run: the answer on stdout, and everything else on stderr."""

import sys
from typing import TYPE_CHECKING, Protocol

import msgspec
from msgspec import Struct

from yuba.core.events import (
    ApprovalAsked,
    AssistantMessage,
    Compacted,
    Delta,
    Frame,
    Partial,
    Printed,
    QuestionAsked,
    Retrying,
    ToolFinished,
    ToolStarted,
    Translated,
    Warned,
)
from yuba.core.messages import Searched, Source, ToolCall, text_of
from yuba.terminal import wording
from yuba.terminal.text import inert, is_screen, output_lines, paint, say, words

if TYPE_CHECKING:
    from yuba.terminal.screen import Screen

DIFF_LINES = 20
OUTPUT_LINES = 4
LINE_WIDTH = 160


class Style(Struct, frozen=True):
    json: bool
    stream: bool
    markdown: bool

    @classmethod
    def chosen(cls, json: bool, stream: bool | None, markdown: bool) -> "Style":
        """A reply may turn out to be a remark before a tool call, so a file or pipe waits for the real answer."""
        on_screen = sys.stdout.isatty() and not json
        return cls(json, on_screen if stream is None else stream, markdown and on_screen)

    def given(self, translate: str | None) -> "Style":
        """What streams is English, so an answer that will be translated is waited for."""
        return Style(self.json, False, self.markdown) if translate and not self.json else self


class _Writer(Protocol):
    def write(self, text: str) -> None: ...
    def end(self) -> None: ...


class _PlainWriter:
    def __init__(self) -> None:
        self._last = "\n"

    def write(self, text: str) -> None:
        if text:
            sys.stdout.write(inert(text))
            sys.stdout.flush()
            self._last = text[-1]

    def end(self) -> None:
        if self._last != "\n":
            self.write("\n")


class Printer:
    def __init__(self, style: Style) -> None:
        self.answer = ""
        self._style = style
        self._writer: _Writer = _PlainWriter()
        if style.markdown:
            from yuba.terminal.writer import MarkdownWriter

            self._writer = MarkdownWriter()
        self._streamed = ""
        self._last_reply = (0, "")
        self._thinking = False
        self._unfinished = False
        self._searches: list[Searched] = []
        self._previewed = ""
        self._calls: dict[str, ToolCall] = {}
        self._announced: set[str] = set()
        self._stderr: Screen | None = None

    @property
    def stderr(self) -> "Screen":
        """Made when it is first needed, since laying text out takes a while to import."""
        from yuba.terminal.screen import Screen

        self._stderr = self._stderr or Screen(sys.stderr)
        return self._stderr

    def is_command(self, call_id: str) -> bool:
        return call_id in self._calls and self._calls[call_id].name == "run_command"

    def show(self, frame: Frame) -> None:
        if self._stderr and not isinstance(frame, Printed | Partial):
            self._stderr.draw([])
        if self._style.json and self._style.stream:
            print(msgspec.json.encode(frame).decode(), flush=True)
        match frame:
            case Delta() | Partial() if self._style.stream and not self._style.json:
                self._stream(frame)
            case Printed() if is_screen(sys.stderr) and not (self._style.json and self._style.stream):
                self._announce(frame.call_id)
                lines = output_lines(frame.text.rstrip())[-2 * OUTPUT_LINES :]
                self.stderr.draw([], [*(paint(f"  {line.expandtabs(4)}", "dim") for line in lines), ""])
            case AssistantMessage():
                self._reply(frame)
            case Translated() if frame.text and frame.message == self._last_reply[0]:
                self.answer = self.answer.removesuffix(self._last_reply[1]) + frame.text
            case ToolStarted():
                self._announce(frame.call_id)
            case ToolFinished():
                self._result(frame)
            case Retrying():
                self._writer.end()
                say(wording.retrying(frame, dropped=bool(self._streamed)), "yellow")
                self._streamed, self._thinking = "", False
            case Warned():
                say(frame.warning.message, "yellow")
            case Compacted():
                say(wording.compacted(frame), "dim")
            case ApprovalAsked():
                self._previewed = frame.call_id
                self._announced.add(frame.call_id)
            case QuestionAsked():
                self._announced.add(frame.call_id)

    def _announce(self, call_id: str) -> None:
        if call_id not in self._announced and (call := self._calls.get(call_id)):
            self._announced.add(call_id)
            say(f"● {call.name} {wording.subject(call.arguments)}"[:LINE_WIDTH].rstrip(), "bold")
            if claim := wording.claim(call.arguments):
                say(f"  {claim}", "italic")

    def finish(self) -> None:
        if self._stderr:
            self._stderr.draw([])
        if not self._style.stream and not self._style.json:
            self._writer.write(self.answer)
        self._writer.end()
        for line in wording.searched(self._searches):
            say(line, "dim")

    @property
    def sources(self) -> list[Source]:
        return wording.sources_of(self._searches)

    def _stream(self, frame: Delta | Partial) -> None:
        if frame.reasoning and not self._thinking and not self._streamed:
            self._thinking = True
            say(words("Thinking") + "…", "dim")
        if isinstance(frame, Delta):
            self._write(frame.text)
        elif frame.text:
            self._write_rest(frame.text)

    def _write(self, text: str) -> None:
        if self._streamed.strip() or text.strip():
            self._writer.write(text)
        self._streamed += text

    def _write_rest(self, whole: str) -> None:
        if not whole.startswith(self._streamed):
            self._writer.end()
            self._streamed = ""
        self._write(whole.removeprefix(self._streamed))

    def _reply(self, message: AssistantMessage) -> None:
        text = text_of(message.parts)
        self._last_reply = message.seq, text
        self._calls = {part.id: part for part in message.parts if isinstance(part, ToolCall)}
        if self._style.stream and not self._style.json:
            self._write_rest(text)
            self._writer.end()
        elif self._calls and text:
            say(text.strip(), "dim")
        # Only a reply that was cut short is carried on by the next. Any other is replaced by it.
        self.answer = "" if self._calls else self.answer + text if self._unfinished else text
        self._unfinished = message.ending in ("paused", "over_budget")
        self._searches += [part for part in message.parts if isinstance(part, Searched)]
        if missed := wording.cache_miss(message):
            say(missed, "dim")
        self._streamed, self._thinking = "", False
        self._announced.clear()

    def _result(self, result: ToolFinished) -> None:
        self._announce(result.call_id)
        if result.todos:
            for each in result.todos:
                say(f"  {wording.TODO_MARKS[each.status]} {each.text}", "dim")
        elif result.diff:
            say("\n".join(f"  {line}" for line in result.text.split("\n")[:DIFF_LINES]), "dim")
            if result.call_id != self._previewed:
                from yuba.terminal.diffs import diff_lines

                shown = diff_lines(result.diff, self.stderr.width - 2, DIFF_LINES, named=False)
                self.stderr.draw([f"  {line}" for line in shown])
        elif result.outcome != "ok" or self.is_command(result.call_id):
            for line in output_lines(result.text)[-OUTPUT_LINES:]:
                say(f"  {line[: 2 * LINE_WIDTH]}", "dim" if result.outcome == "ok" else "yellow")
