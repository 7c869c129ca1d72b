"""What the interactive terminal needs of a screen and a keyboard. It is light, so that the prompt shows at once."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from yuba.terminal.history import History
from yuba.terminal.page import Page
from yuba.terminal.screen import Screen
from yuba.terminal.text import Lines

FRAME_S = 1 / 30
TICK_S = 0.1


class Intent(NamedTuple):
    kind: Literal["send", "queue", "pick", "stop", "leave", "hang_up", "next_mode", "expand"]
    text: str = ""


@dataclass(frozen=True)
class Option:
    label: str
    detail: str = ""
    key: str = ""
    """A letter that chooses it."""
    asks: str = ""
    """If set, choosing it asks for this text."""
    current: bool = False


@dataclass(frozen=True)
class Dialog:
    title: str
    options: Sequence[Option]
    escape: str
    """What Esc does, in a word or two."""
    unprompted: bool = False
    """It may appear while the user is typing something else."""
    typing_answers: bool = False
    """Starting to type chooses the last option."""


class Picked(NamedTuple):
    place: int
    text: str = ""


class Face(Page, ABC):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self.history = History()
        self.intents: asyncio.Queue[Intent] = asyncio.Queue()
        self.is_busy: Callable[[], bool] = lambda: False
        self.activity: Callable[[int], Lines] = lambda width: []
        """Gives what is going on, for a width. It may also print what has just been finished."""
        self.status: Callable[[int], Lines] = lambda width: []
        self._loop = asyncio.get_running_loop()
        self._due: asyncio.TimerHandle | None = None
        self._ticking: asyncio.TimerHandle | None = None
        self._drawn_at = 0.0
        self._closed = False

    def intend(self, intent: Intent) -> None:
        self.intents.put_nowait(intent)

    def refresh(self) -> None:
        if self._due is None and not self._closed:
            self._due = self._loop.call_later(max(0, self._drawn_at + FRAME_S - self._loop.time()), self.draw)

    def refresh_at_once(self) -> None:
        if self._due:
            self._due.cancel()
        self._due = None if self._closed else self._loop.call_later(0, self.draw)

    def draw(self) -> None:
        activity = self.activity(self.width)
        for timer in filter(None, (self._due, self._ticking)):
            timer.cancel()
        finished, self._finished, self._due = self._finished, [], None
        try:
            self._show(finished, activity)
        except OSError:
            self.intend(Intent("hang_up"))
        self._drawn_at = self._loop.time()
        if self.is_busy():
            self._ticking = self._loop.call_later(TICK_S, self.refresh)

    def clear(self) -> None:
        self.draw()
        self.screen.clear()
        self._spaced = True
        self.draw()

    def close(self) -> None:
        self._closed, self.activity = True, lambda width: []
        self.draw()

    @abstractmethod
    def complete_with(self, paths: Callable[[str], Awaitable[list[str]]], tools: Sequence[str]) -> None: ...

    @abstractmethod
    def give_back(self, text: str) -> None:
        """Put text in the draft, and keep what is there."""

    @abstractmethod
    async def ask(self, dialog: Dialog) -> Picked | None:
        """None if it is dismissed. Nothing that was typed before it showed can answer it."""

    @abstractmethod
    def _show(self, finished: Lines, activity: Lines) -> None: ...
