"""Draws Markdown as it streams. What is finished is given out once, and only the rest is laid out again."""

import re

from yuba.terminal import markdown
from yuba.terminal.code import Highlighter
from yuba.terminal.layout import paragraph, verbatim
from yuba.terminal.text import Lines, inert, paint

LONG = 2000
"""Characters. Of a longer block that is not finished, only the end is shown, and it is parsed less and less often."""


class MarkdownStream:
    def __init__(self) -> None:
        self._open = ""
        self._parsed = 0
        """How long the open text was when it was last searched for finished blocks."""
        self._started = False
        self._gap = False
        """Whether an empty line is due before the open text."""
        self._number: int | None = None
        """The next item's, if the open text goes on with a numbered list."""
        self._fence: tuple[re.Pattern[str], str, Highlighter] | None = None
        """Inside a code block: what closes it, its mark, and its colours."""

    def add(self, text: str) -> None:
        self._open += inert(text)

    def finished(self, width: int) -> Lines:
        lines: Lines = []
        if not LONG < len(self._open) < self._parsed * 1.125:
            while "\n" in self._open and self._advance(lines, width):
                pass
            self._parsed = len(self._open)
        return lines

    def tail(self, width: int) -> Lines:
        if not self._open.strip():
            return []
        end = self._open[max(0, len(self._open) // LONG - 1) * LONG :]
        if self._fence:
            return verbatim(end, width)
        return paragraph(end, width) if len(self._open) > LONG else self._rest(width)

    def end(self, width: int) -> Lines:
        self._open, self._parsed = self._open + ("\n" if self._open else ""), 0
        lines = self.finished(width)
        return lines + ([paint(self._fence[1], "dim")] if self._fence else self._rest(width))

    def _rest(self, width: int) -> Lines:
        return self._drawn(markdown.parse(self._open), self._open.split("\n"), width)

    def _advance(self, lines: Lines, width: int) -> bool:
        """Move what is finished into `lines`, and return whether there may be more."""
        *source, unfinished = self._open.split("\n")
        if self._fence:
            closing, mark, highlighter = self._fence
            end = next((number for number, line in enumerate(source) if closing.fullmatch(line)), len(source))
            lines += highlighter.add(source[:end])
            self._open = "\n".join([*source[end + 1 :], unfinished])
            if end < len(source):
                lines.append(paint(mark, "dim"))
                self._fence = None
            return True
        if not (nodes := markdown.parse("\n".join(source))):
            return False
        last = nodes[-1]
        start = markdown.span(last)[0]
        if len(nodes) > 1:
            lines += self._drawn(nodes[:-1], source, width)
            self._gap, self._number = markdown.follows_gap(last, source), None
        elif last.type == "fence" and source[start].startswith(last.markup):
            lines += [*self._parting(last, source), paint(last.markup + markdown.language(last), "dim")]
            closing = re.compile(rf" {{0,3}}{last.markup}{last.markup[0]}*\s*")
            self._fence = (closing, last.markup, Highlighter(markdown.language(last)))
            self._gap, self._number, start = False, None, start + 1
        elif last.type in markdown.LISTS and len(last.children) > 1:
            *done, going = last.children
            number = self._numbered(last)
            lines += self._parting(last, source) + markdown.items(done, number, source, width)
            self._gap, self._number = (
                markdown.follows_gap(going, source),
                None if number is None else number + len(done),
            )
            start = markdown.span(going)[0]
        else:
            return False
        self._started, self._open = True, "\n".join([*source[start:], unfinished])
        return True

    def _drawn(self, nodes: list[markdown.Node], source: list[str], width: int) -> Lines:
        if not nodes:
            return []
        if (number := self._numbered(nodes[0])) is not None:
            nodes[0].attrs["start"] = number
        return self._parting(nodes[0], source) + markdown.blocks(nodes, source, width)

    def _numbered(self, node: markdown.Node) -> int | None:
        own = markdown.first_number(node)
        return own if own is None or self._number is None else self._number

    def _parting(self, first: markdown.Node, source: list[str]) -> Lines:
        return [""] if self._started and (self._gap or markdown.follows_gap(first, source)) else []
