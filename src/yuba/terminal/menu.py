"""Suggests how to go on with the draft: a command, its options, a path after `@`, or something typed before."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from yuba.config.language import terminal_language
from yuba.slash.registry import BY_NAME, COMMANDS, words_in
from yuba.terminal.layout import cells, clipped, padded
from yuba.terminal.text import Lines, one_line, paint, words

ROWS = 8
_MENTION = re.compile(r'(?<![A-Za-z0-9_.@-])@(?:"([^"\n]*)|([^\s"@]*))\Z')
_COMMAND = re.compile(r"/([A-Za-z-]*)(?: +(\S+ +)?(\S*))?")


@dataclass(frozen=True)
class Suggestion:
    text: str
    label: str
    detail: str = ""


@dataclass
class Menu:
    kind: Literal["command", "option", "path", "history"]
    typed: str
    """The text before the cursor, for which it was made."""
    start: int
    """A suggestion replaces what is between here and the cursor."""
    suggestions: list[Suggestion] = field(default_factory=list)
    place: int = 0
    moved: bool = False

    def move(self, by: int) -> None:
        self.place, self.moved = (self.place + by) % len(self.suggestions), True

    def draw(self, width: int, height: int) -> Lines:
        shown = around(self.place, len(self.suggestions), min(ROWS, height))
        column = max(cells(self.suggestions[place].label) for place in shown)
        lines = []
        for place in shown:
            each, chosen = self.suggestions[place], place == self.place
            label = paint(
                ("▸ " if chosen else "  ") + padded(each.label, column if each.detail else 0),
                "accent" if chosen else "plain",
            )
            lines.append(clipped(f"{label}  {paint(each.detail, 'plain' if chosen else 'dim')}".rstrip(), width))
        return lines


def around(place: int, count: int, rows: int) -> range:
    first = max(0, min(place - rows // 2, count - rows))
    return range(first, min(count, first + max(1, rows)))


def for_command(typed: str, tools: Iterable[str]) -> Menu | None:
    if not (match := _COMMAND.fullmatch(typed)):
        return None
    name, earlier, word = match[1].lower(), match[2], match[3]
    if word is None:
        explain = words_in(terminal_language())
        found = [each for each in COMMANDS if any(known.startswith(name) for known in (each.name, *each.aliases))]
        found.sort(key=lambda each: each is not BY_NAME.get(name))
        details = {each.name: f"{explain(each.summary)}  {each.arguments}".strip() for each in found}
        own = {
            "attach": f"{words('Attach files to the next message')}  FILE…",
            "detach": words("Remove the files that wait to be sent"),
        }
        details |= {each: detail for each, detail in own.items() if each.startswith(name)}
        return Menu("command", typed, 0, [Suggestion(f"/{each} ", f"/{each}", text) for each, text in details.items()])
    options = BY_NAME[name].options if name in BY_NAME and not earlier else tools if name == "tool" else ()
    return Menu(
        "option",
        typed,
        match.start(3),
        [Suggestion(f"{each} ", each) for each in options if each.startswith(word.lower())],
    )


def mention(typed: str) -> tuple[int, str] | None:
    """Where the `@` is, and what follows it."""
    match = _MENTION.search(typed, max(0, len(typed) - 1000))
    return (match.start(), match[1] or match[2] or "") if match else None


def for_paths(typed: str, start: int, paths: Sequence[str]) -> Menu:
    def written(path: str) -> str:
        quote = '"' if re.search(r"[\s@]", path) else ""
        return f"@{quote}{path}" if path.endswith("/") else f"@{quote}{path}{quote} "

    return Menu("path", typed, start, [Suggestion(written(path), one_line(path)) for path in paths])


def for_history(typed: str, entries: Sequence[str]) -> Menu:
    found = dict.fromkeys(each for each in reversed(entries) if typed.casefold() in each.casefold())
    return Menu("history", typed, 0, [Suggestion(each, one_line(each, 200)) for each in list(found)[:100]])
