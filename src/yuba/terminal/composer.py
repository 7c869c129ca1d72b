"""The draft: editing it with prompt_toolkit's Emacs keys, recalling and completing it, and laying it out."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from prompt_toolkit.application import Application
from prompt_toolkit.application.current import set_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.input import DummyInput
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.layout import BufferControl, Layout, Window
from prompt_toolkit.output import DummyOutput

from yuba.core.text import readable
from yuba.terminal import menu
from yuba.terminal.history import History
from yuba.terminal.layout import cells, folded, more
from yuba.terminal.menu import Menu
from yuba.terminal.text import Lines, inert, paint

REACH = 4000
"""Characters on each side of the cursor. No more of a huge line is laid out."""


class Composer:
    def __init__(self, history: History, changed: Callable[[], None]) -> None:
        self.complete_path: Callable[[str], Awaitable[list[str]]] | None = None
        self.tools: Sequence[str] = ()
        self.searching = False
        self._history, self._changed = history, changed
        self._buffer = Buffer(multiline=True)
        # It is never run. It only holds the key bindings, and the buffer that they act on.
        self._editor: Application[None] = Application(
            Layout(Window(BufferControl(self._buffer))), input=DummyInput(), output=DummyOutput()
        )
        self._menu: Menu | None = None
        self._asking: asyncio.Task[None] | None = None
        self._recalled: tuple[int, str] | None = None
        """How far back in the history the draft is from, and the draft that it replaced."""

    @property
    def text(self) -> str:
        return self._buffer.text

    @text.setter
    def text(self, text: str) -> None:
        self._buffer.reset(Document(text))
        self._recalled = None
        self.close_menu()

    @property
    def before_cursor(self) -> str:
        return self._buffer.document.text_before_cursor

    @property
    def menu(self) -> Menu | None:
        return self._menu if self._menu and self._menu.suggestions else None

    def press(self, *keys: KeyPress) -> None:
        with set_app(self._editor):
            self._editor.key_processor.feed_multiple(list(keys))
            self._editor.key_processor.process_keys()

    def insert(self, text: str, replacing: int = 0) -> None:
        self._buffer.save_to_undo_stack()
        self._buffer.delete_before_cursor(replacing)
        self._buffer.insert_text(inert(readable(text).replace("\r\n", "\n").replace("\r", "\n")))

    def step(self, by: int) -> None:
        """Up or down: in the menu, in the draft, or from its first or last line through the history."""
        document = self._buffer.document
        if self.menu:
            self.menu.move(by)
        elif by < 0 and not document.on_first_line:
            self._buffer.cursor_up()
        elif by > 0 and not document.on_last_line:
            self._buffer.cursor_down()
        else:
            back, draft = self._recalled or (0, self.text)
            if 0 <= (back := back - by) <= len(self._history.entries):
                self.text = self._history.entries[-back] if back else draft
                self._recalled = (back, draft) if back else None

    def suggest(self) -> None:
        typed = self.before_cursor
        if self._asking:
            self._asking.cancel()
        if self.searching:
            self._menu = menu.for_history(self.text, self._history.entries)
        elif self.complete_path and (found := menu.mention(typed)):
            self._asking = asyncio.create_task(self._suggest_paths(self.complete_path, typed, *found))
        else:
            self._menu = menu.for_command(typed, self.tools) if typed == self.text else None

    def accept(self) -> None:
        if not (shown := self.menu):
            return
        chosen = shown.suggestions[shown.place].text
        if shown.kind == "history":
            self.text = chosen
        else:
            self.insert(chosen, max(0, len(self.before_cursor) - shown.start))
            self._menu = None
            self.suggest()

    def close_menu(self) -> None:
        if self._asking:
            self._asking.cancel()
        self._menu, self.searching = None, False

    def draw(self, width: int, height: int, mark: str, placeholder: str) -> tuple[Lines, tuple[int, int]]:
        """Its rows, and the row and column of the cursor."""
        if not self.text:
            return [mark + paint(placeholder, "dim")], (0, 2)
        document, room = self._buffer.document, width - 2
        lines, at, column = document.lines, document.cursor_position_row, document.cursor_position_col
        first, last = max(0, at - height), min(len(lines), at + height)
        start = max(0, column // REACH - 1) * REACH
        above = [row for line in lines[first:at] for row in folded(_shown(line[-REACH:]), room)]
        before = folded(_shown(lines[at][start:column]) + " ", room)
        own = folded(_shown(lines[at][start : column + REACH]) + " ", room)
        below = [row for line in lines[at + 1 : last] for row in folded(_shown(line[:REACH]), room)]
        rows, row = [*above, *own, *below], len(above) + len(before) - 1
        shown = menu.around(row, len(rows), height)
        drawn = [(mark if number == shown.start else "  ") + rows[number] for number in shown]
        if hidden := len(rows) - len(shown) + first + len(lines) - last:
            drawn.append(f"  {more(hidden)}")
        return drawn, (row - shown.start, cells(before[-1]) + 1)

    async def _suggest_paths(
        self, complete: Callable[[str], Awaitable[list[str]]], typed: str, start: int, query: str
    ) -> None:
        self._menu = menu.for_paths(typed, start, await complete(query))
        self._changed()


def _shown(line: str) -> str:
    return inert(readable(line)).replace("\t", "    ")
