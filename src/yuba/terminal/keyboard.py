"""Reads keys from the terminal, as they are pressed."""

import asyncio
import contextlib
import select
import sys
from collections.abc import Callable, Iterator

from prompt_toolkit.input import create_input
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from yuba.terminal.screen import Screen, keep_blocking

ESCAPE_S = 0.05
"""An Esc that nothing follows within this time is the key itself, not the start of another key's code."""
ANSI_SEQUENCES["\x1b[13;2u"] = Keys.ControlM  # Shift+Enter


class Keyboard:
    def __init__(
        self, screen: Screen, pressed: Callable[[str, list[KeyPress]], None], closed: Callable[[], None]
    ) -> None:
        """`pressed` gets the key's name, such as `a`, `c-c`, `up` or `m-b` for Alt+B, and the presses behind it."""
        self._screen, self._pressed, self._closed = screen, pressed, closed
        self._input = create_input(sys.stdin)
        self._flushing: asyncio.TimerHandle | None = None
        self._held = contextlib.ExitStack()

    def take(self) -> None:
        self._held.enter_context(self._input.raw_mode())
        self._held.enter_context(self._input.attach(self.read))
        keep_blocking(sys.stdin)
        self._screen.write("\x1b[?2004h")

    def release(self) -> None:
        with self._held, contextlib.suppress(OSError):
            self._screen.write("\x1b[?2004l")

    @contextlib.contextmanager
    def lent(self) -> Iterator[None]:
        self.release()
        try:
            yield
        finally:
            self.take()

    def has_unread(self) -> bool:
        return bool(select.select([self._input.fileno()], [], [], 0)[0])

    def read(self) -> None:
        self._dispatch(self._input.read_keys())
        if self._input.closed:
            self._held.close()
            self._closed()
        if self._flushing:
            self._flushing.cancel()
        self._flushing = asyncio.get_running_loop().call_later(ESCAPE_S, self._flush)

    def _flush(self) -> None:
        if not self.has_unread():
            self._dispatch(self._input.flush_keys())

    def _dispatch(self, presses: list[KeyPress]) -> None:
        waiting = presses[::-1]
        while waiting:
            press = waiting.pop()
            if press.key == Keys.Escape and waiting and waiting[-1].key not in (Keys.Escape, Keys.ControlC):
                self._pressed(f"m-{_name(waiting[-1])}", [press, waiting.pop()])
            else:
                self._pressed(_name(press), [press])


def _name(press: KeyPress) -> str:
    if press.key == Keys.ControlM:
        return "enter" if press.data == "\r" else "s-enter"
    return press.key.value if isinstance(press.key, Keys) else press.key
