"""The whole terminal as one page: a heading, a body and a footer, with keys and questions to wait for."""

import asyncio
import contextlib
import signal
import sys
from collections.abc import Callable, Iterator, Mapping

from prompt_toolkit.key_binding import KeyPress

from yuba.core.errors import YubaError
from yuba.terminal import shell
from yuba.terminal.composer import Composer
from yuba.terminal.history import History
from yuba.terminal.keyboard import Keyboard
from yuba.terminal.layout import cells, clipped, paragraph
from yuba.terminal.screen import Screen
from yuba.terminal.text import Colour, Lines, paint, words

_ENTER, _LEAVE = "\x1b[?1049h\x1b[H", "\x1b[?1049l"
_STEPS = {"up": -1, "k": -1, "down": 1, "j": 1, "home": -(10**9), "g": -(10**9), "end": 10**9, "G": 10**9}
BACK = ("escape", "q", "left")


class Leave(Exception):
    """The user is done with the manager."""

    def __init__(self, conversation_id: str | None = None) -> None:
        self.conversation_id = conversation_id
        """The one to chat in next."""


class Stage:
    def __init__(self) -> None:
        self._screen = Screen(sys.stdout)
        self._keys: asyncio.Queue[tuple[str, list[KeyPress]]] = asyncio.Queue()
        self._keyboard = Keyboard(self._screen, self._pressed, lambda: self._pressed("closed", []))
        self._heading: Lines = []
        self._body: Callable[[int], Lines] = lambda _: []
        self._notice: tuple[str, Colour] = ("", "plain")
        self.height = 1
        """Of the body, as last drawn."""

    @property
    def width(self) -> int:
        return self._screen.width

    @contextlib.contextmanager
    def taken(self) -> Iterator[None]:
        loop = asyncio.get_running_loop()
        signals = {signal.SIGWINCH: "resized", signal.SIGTERM: "closed", signal.SIGHUP: "closed"}
        for number, name in signals.items():
            loop.add_signal_handler(number, self._pressed, name, [])
        self._screen.write(_ENTER)
        self._keyboard.take()
        try:
            yield
        finally:
            self._keyboard.release()
            with contextlib.suppress(OSError):
                self._screen.write(_LEAVE)
            for number in signals:
                loop.remove_signal_handler(number)

    def tell(self, text: str, colour: Colour = "green") -> None:
        """It shows until the next key."""
        self._notice = (text, colour)

    @contextlib.contextmanager
    def telling_errors(self) -> Iterator[None]:
        try:
            yield
        except (YubaError, OSError) as error:
            self.tell(str(error), "red")

    async def key(self, heading: Lines, body: Callable[[int], Lines], keys: Mapping[str, str]) -> str:
        """`body` is given its height, and `keys` are those to name in the footer."""
        self._heading, self._body = heading, body
        if self._keys.empty():
            self._draw(self._hints(keys))
        name, _ = await self._next()
        if name in ("c-c", "c-d"):
            raise Leave
        return name

    def step(self, key: str) -> int:
        """How far a key moves in a list."""
        return {"pageup": -self.height, "pagedown": self.height, " ": self.height}.get(key) or _STEPS.get(key, 0)

    async def confirm(self, question: str) -> bool:
        name = "resized"
        while name == "resized":
            self._draw(paragraph(f"{question} [y/N]", self.width, "yellow"))
            name, _ = await self._next()
        return name in ("y", "Y")

    async def ask(self, label: str, text: str = "", *, long: bool = False) -> str | None:
        """None if the user backs out."""
        composer = Composer(History(), lambda: None)
        composer.text = text
        keys = {"Enter": words("save") if long else words("confirm"), "Esc": words("cancel")}
        keys |= {"Alt+Enter": words("new line"), "Ctrl+G": words("your editor")} if long else {}
        while True:
            if self._keys.empty():
                most = max(1, self._screen.size.lines * 2 // 3 - 4) if long else 1
                rows, (row, column) = composer.draw(self.width, most, paint("› ", "accent"), "")
                hints = self._hints(keys)
                self._draw([paint(label, "bold"), *rows, *hints], (len(rows) - row + len(hints), column))
            name, presses = await self._next()
            if name == "enter" and not (long and self._keyboard.has_unread()):
                return composer.text
            if name in ("escape", "c-c"):
                if not long or composer.text == text or await self.confirm(words("Discard your changes?")):
                    return None
            elif name in ("enter", "m-enter", "s-enter", "c-j"):
                composer.insert("\n" * long)
            elif name == "<bracketed-paste>":
                composer.insert(presses[0].data if long else " ".join(presses[0].data.split()))
            elif name in ("up", "down"):
                composer.step(self.step(name))
            elif name == "c-g" and long:
                composer.text = self._in_editor(composer.text)
            elif name not in ("c-z", "c-r", "c-s", "c-l", "c-d"):
                composer.press(*presses)

    def _in_editor(self, text: str) -> str:
        with self._keyboard.lent():
            self._screen.write(_LEAVE)
            try:
                return shell.edited(text)
            finally:
                self._screen.write(_ENTER)

    def _pressed(self, name: str, presses: list[KeyPress]) -> None:
        self._keys.put_nowait((name, presses))

    async def _next(self) -> tuple[str, list[KeyPress]]:
        name, presses = await self._keys.get()
        if name == "closed":
            raise Leave
        self._notice = self._notice if name == "resized" else ("", "plain")
        return name, presses

    def _hints(self, keys: Mapping[str, str]) -> Lines:
        rows = [""]
        for key, does in keys.items():
            hint = f"{paint(key, 'accent')} {paint(does, 'dim')}  "
            rows += [""] * (cells(rows[-1] + hint) - 2 > self.width)
            rows[-1] += hint
        return [row.rstrip() for row in rows]

    def _draw(self, footer: Lines, cursor: tuple[int, int] | None = None) -> None:
        """`cursor` is a row, counted from the bottom, and a column."""
        width, lines = self.width, self._screen.size.lines
        rule = paint("─" * width, "dim")
        footer = [rule, *(paragraph(self._notice[0], width, self._notice[1]) if self._notice[0] else ()), *footer]
        self.height = max(1, lines - len(self._heading) - 1 - len(footer))
        body = self._body(self.height)[: self.height]
        rows = [*self._heading, rule, *body, *[""] * (self.height - len(body)), *footer][-lines:]
        placed = f"\x1b[{lines - cursor[0] + 1};{cursor[1] + 1}H" if cursor else " "
        drawn = "\r\n".join(f"\x1b[2K{clipped(row, width)}\x1b[0m" for row in rows)
        self._screen.write(f"\x1b[?2026h\x1b[?25l\x1b[?7l\x1b[H{drawn}\x1b[?7h{placed}\x1b[?25h\x1b[?2026l")
