"""Starts the interactive terminal: the composer first, and the rest of Yuba behind it while the user types."""

import asyncio
import contextlib
import gc
import importlib
import logging
import signal
import sys
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from yuba import __version__
from yuba.terminal.face import Face, Intent
from yuba.terminal.layout import paragraph
from yuba.terminal.screen import Screen
from yuba.terminal.text import is_screen, one_line, paint


@contextlib.asynccontextmanager
async def composer_first(folder: str, modules: Sequence[str]) -> AsyncIterator[Face]:
    """It takes keys from the start, and is entered once these modules have been imported."""
    loop, screen = asyncio.get_running_loop(), Screen(sys.stdout)
    face: Face
    if is_screen(sys.stdout):
        from yuba.terminal.window import Window

        face = Window(screen)
    else:
        from yuba.terminal.teletype import Teletype

        face = Teletype(screen)
    for number in (signal.SIGTERM, signal.SIGHUP):
        loop.add_signal_handler(number, face.intend, Intent("hang_up"))
    try:
        title = f"{paint('Yuba', 'bold')} {paint(__version__, 'dim')}  "
        face.print(paragraph(one_line(_short(folder)), face.width, "dim", title))
        face.draw()
        await asyncio.to_thread(_import, modules)
        yield face
    finally:
        face.close()


class LogAbove(logging.Handler):
    """Puts Yuba's own log in the scrollback, where it cannot draw over the composer."""

    def __init__(self, face: Face) -> None:
        super().__init__()
        self._face, self._loop = face, asyncio.get_running_loop()

    def emit(self, record: logging.LogRecord) -> None:
        self._loop.call_soon_threadsafe(self._face.note, self.format(record))


def _import(modules: Sequence[str]) -> None:
    """Importing makes no garbage, and a collection would hold up the keys."""
    gc.disable()
    for name in modules:
        importlib.import_module(name)
    gc.freeze()
    gc.enable()


def _short(folder: str) -> str:
    path = Path(folder).expanduser().absolute()
    return f"~/{path.relative_to(Path.home())}".removesuffix("/.") if path.is_relative_to(Path.home()) else str(path)
