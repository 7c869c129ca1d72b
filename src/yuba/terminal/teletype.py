"""The interactive terminal where the cursor cannot move: with TERM=dumb, or when the output is piped."""

import asyncio
import os
import signal
import sys
import termios
from collections.abc import Awaitable, Callable, Sequence

from yuba.terminal.face import Dialog, Face, Intent, Picked
from yuba.terminal.screen import Screen, keep_blocking
from yuba.terminal.text import Lines, one_line, words


class Teletype(Face):
    """The terminal itself edits each line. One that ends in a backslash goes on with the next."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._typed = ""
        self._prompted = False
        self._asked: list[asyncio.Future[str | None]] = []
        self._loop.add_reader(sys.stdin, self._read)
        keep_blocking(sys.stdin)
        self._loop.add_signal_handler(signal.SIGINT, self._interrupted)

    def close(self) -> None:
        self._loop.remove_reader(sys.stdin)
        super().close()

    def complete_with(self, paths: Callable[[str], Awaitable[list[str]]], tools: Sequence[str]) -> None:
        """Lines come whole, so there is no moment at which to complete one."""

    def give_back(self, text: str) -> None:
        self.note(words("Not sent: {text}", text=text))

    async def ask(self, dialog: Dialog) -> Picked | None:
        options = dialog.options
        listed = [
            f"  {n}. {one_line(each.label)}  {one_line(each.detail)}".rstrip() for n, each in enumerate(options, 1)
        ]
        self.print([one_line(dialog.title), *listed] if dialog.title else listed)
        places = {key: place for place, each in enumerate(options) for key in (str(place + 1), each.key) if key}
        while (typed := await self._line(words("A number? Ctrl+C {does}.", does=dialog.escape))) is not None:
            if (place := places.get(typed.lower())) is None:
                if typed and dialog.typing_answers:
                    return Picked(len(options) - 1, typed)
                if not dialog.unprompted:
                    self.intend(Intent("send", typed))
                    break
            elif not options[place].asks:
                return Picked(place)
            elif text := await self._line(options[place].asks):
                return Picked(place, text)
        return None

    async def _line(self, question: str) -> str | None:
        termios.tcflush(sys.stdin, termios.TCIFLUSH)
        self.print([question], apart=False)
        answer: asyncio.Future[str | None] = self._loop.create_future()
        self._asked.append(answer)
        try:
            return await answer
        finally:
            self._asked.remove(answer)

    def _read(self) -> None:
        try:
            line = os.read(sys.stdin.fileno(), 65536).decode(errors="replace")
        except OSError:
            self._loop.remove_reader(sys.stdin)
            self.intend(Intent("hang_up"))
            return
        self._prompted = False
        if not line:
            self.intend(Intent("leave"))
        elif line.endswith("\\\n") or not line.endswith("\n"):
            self._typed += line.replace("\\\n", "\n")
        else:
            text, self._typed = (self._typed + line).strip(), ""
            if not self._answer(text):
                self.intend(Intent("send", text))
        self.refresh()

    def _interrupted(self) -> None:
        self._typed = ""
        if not self._answer(None):
            self.intend(Intent("stop" if self.is_busy() else "leave"))

    def _answer(self, text: str | None) -> bool:
        if waiting := [each for each in self._asked if not each.done()]:
            waiting[-1].set_result(text)
        return bool(waiting)

    def _show(self, finished: Lines, activity: Lines) -> None:
        if self._prompted and (finished or self._closed):
            finished, self._prompted = ["", *finished], False
        self.screen.draw(finished)
        if not self._prompted and not self._closed and (self._asked or not self.is_busy()):
            self.screen.write("› ")
            self._prompted = True
