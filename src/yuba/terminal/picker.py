"""A dialog while it is open: what is selected, and how it looks."""

import asyncio

from yuba.terminal.face import Dialog, Picked
from yuba.terminal.layout import cells, clipped, first_of, hung, padded, paragraph, wrapped
from yuba.terminal.menu import around
from yuba.terminal.text import Lines, one_line, paint, words

NUMBERED = 9
ROWS = 10


class Picker:
    def __init__(self, dialog: Dialog) -> None:
        self.dialog = dialog
        self.answer: asyncio.Future[Picked | None] = asyncio.get_running_loop().create_future()
        self.armed = False
        """The keyboard has been still since it showed, so the next key is meant for it."""
        self.entered = False
        """The user has turned to it with an arrow key, though they have a draft."""
        self.writing: int | None = None
        """The option whose text is being typed."""
        self.set_aside = ""
        self.filter = ""
        self._column = max(cells(one_line(each.label)) + 2 * each.current for each in dialog.options)
        self.shown = list(range(len(dialog.options)))
        # A command's choices start on what is in force, or on none, so that one Enter too many changes nothing.
        current = next((place for place, option in enumerate(dialog.options) if option.current), None)
        self.selected = 0 if dialog.unprompted else current

    @property
    def filters(self) -> bool:
        return len(self.dialog.options) > NUMBERED and not self.dialog.unprompted

    @property
    def is_only_text(self) -> bool:
        return self.dialog.typing_answers and len(self.dialog.options) == 1

    def move(self, by: int) -> None:
        if self.shown:
            place = self.shown.index(self.selected) + by if self.selected in self.shown else min(0, by)
            self.selected = self.shown[place % len(self.shown)]

    def narrow(self, text: str) -> None:
        self.filter, options = text, enumerate(self.dialog.options)
        self.shown = [place for place, each in options if text.casefold() in f"{each.label} {each.detail}".casefold()]
        self.selected = self.shown[0] if self.shown else None

    def shortcut(self, key: str) -> int | None:
        if self.filters or self.is_only_text:
            return None
        options = enumerate(self.dialog.options)
        return next((place for place, option in options if key.lower() in (str(place + 1), option.key)), None)

    def draw(self, width: int, height: int, focused: bool) -> Lines:
        room = width - 2
        lines = first_of(paragraph(self.dialog.title, room, "bold"), 2) if self.dialog.title else []
        if self.writing is None and not self.is_only_text:
            place = self.shown.index(self.selected) if self.selected in self.shown else 0
            for each in around(place, len(self.shown), min(ROWS, height - len(lines) - 1)):
                lines += self._option(self.shown[each], room, focused)
        lines += paragraph(self._hint(focused), room, "dim")
        bar = paint("┃ ", "dim" if not focused else "yellow" if self.dialog.unprompted else "accent")
        return hung(lines, bar, bar)

    def _option(self, place: int, width: int, focused: bool) -> Lines:
        option, chosen = self.dialog.options[place], focused and place == self.selected
        number = "" if self.filters else f"{place + 1}. "
        mark = paint(("▸ " if chosen else "  ") + number, "accent" if chosen else "dim")
        label = paint(one_line(option.label) + (" ✓" if option.current else ""), "accent" if chosen else "plain")
        detail = one_line(option.detail) or (option.key and f"({option.key})")
        text = (
            f"{padded(label, min(self._column, width // 2) if option.detail else 0)}  {paint(detail, 'dim')}"
            if detail
            else label
        )
        is_whole = place == self.selected or (self.dialog.unprompted and len(self.shown) <= 4)
        return hung(wrapped(text, width - cells(mark))[:4], mark) if is_whole else [clipped(mark + text, width)]

    def _hint(self, focused: bool) -> str:
        escape = words("Esc {does}", does=self.dialog.escape)
        if self.writing is not None:
            return words("Enter sends · Esc goes back")
        if not focused:
            return words("Press ↓ to answer. Your draft is kept.") if self.armed else " "
        if self.is_only_text:
            return f"{words('Type your answer')} · {escape}"
        if self.filters:
            count = f"{len(self.shown)}/{len(self.dialog.options)}"
            return f"{self.filter or words('Type to filter')} ({count}) · ↑↓ Enter · {escape}"
        if len(self.dialog.options) == 1:
            return f"{words('1 or ↑↓ Enter')} · {escape}"
        return f"{words('1-{last} or ↑↓ Enter', last=min(NUMBERED, len(self.dialog.options)))} · {escape}"
