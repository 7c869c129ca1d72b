"""Colours source code, in the terminal's own palette."""

import functools
from typing import TYPE_CHECKING

from yuba.terminal.text import Colour, Lines, inert, paint

if TYPE_CHECKING:
    from pygments.lexer import Lexer

MOST_CARRIED = 100
LONGEST_LINE = 1000
_COLOURS: dict[str, Colour] = {
    "Token.Comment": "dim",
    "Token.Keyword": "magenta",
    "Token.Operator.Word": "magenta",
    "Token.Literal.String": "green",
    "Token.Literal.Number": "yellow",
    "Token.Name.Function": "accent",
    "Token.Name.Class": "accent",
    "Token.Name.Builtin": "accent",
    "Token.Name.Tag": "accent",
    "Token.Generic.Inserted": "green",
    "Token.Generic.Deleted": "red",
}


class Highlighter:
    """Takes a block's lines as they come. Only those of a string or comment that is still open are read again."""

    def __init__(self, language: str) -> None:
        self._lexer = _lexer(language.lower())
        self._carried: list[str] = []

    def add(self, lines: list[str]) -> Lines:
        lines = [inert(line).expandtabs(4) for line in lines]
        if self._lexer is None or not lines or max(map(len, lines)) > LONGEST_LINE:
            return lines
        source, painted, settled = [*self._carried, *lines], [""], 0
        for _, kind, text in self._lexer.get_tokens_unprocessed("\n".join(source) + "\n"):
            colour, (first, *others) = _colour(str(kind)), text.split("\n")
            painted[-1] += paint(first, colour)
            painted += [paint(each, colour) for each in others]
            if others and colour not in ("green", "dim") and "Error" not in str(kind):
                settled = len(painted) - 1
        self._carried = source[settled:] if len(source) - settled <= MOST_CARRIED else []
        return painted[-len(lines) - 1 : -1] if len(painted) == len(source) + 1 else lines


@functools.cache
def _colour(kind: str) -> Colour:
    return next((colour for name, colour in _COLOURS.items() if kind.startswith(name)), "plain")


@functools.lru_cache(64)
def _lexer(language: str) -> "Lexer | None":
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        return get_lexer_by_name(language) if language else None
    except ClassNotFound:
        return None
