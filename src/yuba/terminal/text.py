"""Writes text that came from a model, a tool or a file, without letting it drive the terminal."""

import os
import re
import sys
from pathlib import Path
from typing import Literal, TextIO

from yuba.config.language import Words, terminal_language

Colour = Literal["plain", "dim", "bold", "italic", "red", "green", "yellow", "accent", "magenta"]
Lines = list[str]
"""Ready for the screen: the only control codes in them are those of `paint`."""
_CODES = {"bold": 1, "dim": 2, "italic": 3, "red": 31, "green": 32, "yellow": 33, "magenta": 35, "accent": 36}
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_PAINT = re.compile(r"\x1b\[[0-9;]*m")
_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")

words = Words(Path(__file__).parent, terminal_language())


def inert(text: str) -> str:
    """Without control characters. What is left of an escape sequence is plain text."""
    return _CONTROLS.sub("", text)


def exposed(text: str) -> str:
    """With every invisible character spelled out, for what the user is asked to approve."""
    return "".join(each if each.isprintable() or each in "\n\t\u3000" else ascii(each)[1:-1] for each in text)


def one_line(text: str, longest: int = 500) -> str:
    return inert(" ".join(text[:longest].split()))


def output_lines(text: str) -> list[str]:
    """What a command printed, without its colours, and with only the last state of each progress bar."""
    return [inert(line.rstrip("\r").rpartition("\r")[2]) for line in _SEQUENCE.sub("", text).split("\n")]


def paint(text: str, colour: Colour = "plain") -> str:
    text = inert(text)
    return f"\x1b[{_CODES[colour]}m{text}\x1b[0m" if text and colour != "plain" else text


def unpainted(text: str) -> str:
    return _PAINT.sub("", text)


def is_screen(stream: TextIO) -> bool:
    """Whether the cursor can be moved there."""
    return stream.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")


def takes_colour(stream: TextIO) -> bool:
    return is_screen(stream) and not os.environ.get("NO_COLOR")


def say(text: str, colour: Colour = "plain") -> None:
    """Write to stderr, which takes everything but the answer."""
    sys.stderr.write(paint(text, colour if takes_colour(sys.stderr) else "plain") + "\n")
    sys.stderr.flush()
