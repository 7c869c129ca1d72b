"""A document as its readers give it, and why one could not be read."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from yuba.core.errors import BadInput

MAX_CHARACTERS = 20_000_000
UNREADABLE = "[This page could not be read as text. It may be a scan or a drawing.]\n"


class Section(Struct, frozen=True):
    """A page, a sheet or a slide. Word and text files are one section."""

    text: str
    title: str = ""
    unreadable: bool = False
    """What is drawn on it is not text. `text` then has at most a caption or a page number."""


class Document(Struct, frozen=True):
    unit: Literal["page", "sheet", "slide"] | None
    sections: list[Section]
    pictures: dict[int, bytes] = {}
    """PNGs, by page number."""

    @property
    def unreadable(self) -> tuple[int, ...]:
        return tuple(number for number, each in enumerate(self.sections, 1) if each.unreadable)

    @property
    def text(self) -> str:
        if self.unit is None:
            return self.sections[0].text
        return "\n\n".join(
            f"[{self.unit.capitalize()} {number}{each.title and ': '}{each.title}]\n"
            f"{UNREADABLE if each.unreadable else ''}{each.text}".rstrip()
            for number, each in enumerate(self.sections, 1)
        )


def table_row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def corrupt(name: str) -> BadInput:
    return BadInput(
        f"{name} is damaged or incomplete, or is not what its name says. Save or download it again.", "file_corrupt"
    )


def encrypted(name: str) -> BadInput:
    return BadInput(f"{name} is protected by a password. Save a copy without one.", "file_encrypted")


def too_much(name: str, cause: str) -> BadInput:
    return BadInput(f"{name} {cause}. Split it, or save only the part that matters.", "file_too_complex")


def spans(numbers: tuple[int, ...]) -> str:
    """Such as `1-3, 7`."""
    given = set(numbers)
    starts, ends = ([each for each in numbers if each + step not in given] for step in (-1, 1))
    listed = [str(start) if start == end else f"{start}-{end}" for start, end in zip(starts, ends, strict=True)]
    return ", ".join(listed[:20]) + (" and more" if len(listed) > 20 else "")
