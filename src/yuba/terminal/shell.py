"""Runs what is the user's own, with their rights and environment: a `!command`, or their editor."""

import asyncio
import contextlib
import os
import signal
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from yuba.core.events import UserRan
from yuba.core.text import decode
from yuba.terminal.text import output_lines

KEPT_CHARACTERS = 30_000
LONGEST_LINE = 8192
GRACE_S = 1
DRAIN_S = 0.2


class OwnCommand(asyncio.Protocol):
    """It has no input and no terminal, so it can neither take the user's keys nor draw over the composer."""

    def __init__(self, command: str, show: Callable[[list[str]], None]) -> None:
        self._command, self._show = command, show
        self._unfinished = b""
        self._kept, self._size = "", 0
        self._stopping, self._drained = asyncio.Event(), asyncio.Event()

    @property
    def unfinished(self) -> str:
        """The line that it is in the middle of, such as a progress bar."""
        return output_lines(self._unfinished[-1000:].decode(errors="replace"))[0]

    def stop(self) -> None:
        self._stopping.set()

    async def run(self, folder: Path) -> UserRan:
        reading, writing = os.pipe()
        pipe, _ = await asyncio.get_running_loop().connect_read_pipe(lambda: self, os.fdopen(reading, "rb", 0))
        with contextlib.closing(pipe):
            with os.fdopen(writing, "wb") as output:
                process = await asyncio.create_subprocess_exec(
                    *(os.environ.get("SHELL") or "/bin/sh", "-c", self._command),
                    cwd=folder,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    start_new_session=True,
                )
            waits = [asyncio.create_task(process.wait()), asyncio.create_task(self._stopping.wait())]
            try:
                await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
            finally:
                waits[1].cancel()
                for number in (signal.SIGINT, signal.SIGKILL) if process.returncode is None else ():
                    with contextlib.suppress(ProcessLookupError, PermissionError):
                        os.killpg(process.pid, number)
                    await asyncio.wait(waits[:1], timeout=GRACE_S)
            # What it left in the background may hold the pipe open for ever.
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._drained.wait(), DRAIN_S)
        if self._unfinished:
            self.data_received(b"\n")
        status, cut = process.returncode or 0, "[…]" if self._size > len(self._kept) else ""
        return UserRan(self._command, cut + self._kept, status if status >= 0 else 128 - status)

    def data_received(self, data: bytes) -> None:
        whole, ended, self._unfinished = (self._unfinished + data).rpartition(b"\n")
        if not ended and len(self._unfinished) > LONGEST_LINE:
            whole, ended, self._unfinished = self._unfinished, b"\n", b""
        if ended:
            lines = output_lines(decode(whole, mixed=True).readable)
            text = "\n".join(lines) + "\n"
            self._kept, self._size = (self._kept + text)[-KEPT_CHARACTERS:], self._size + len(text)
            self._show(lines)

    def connection_lost(self, error: Exception | None) -> None:
        self._drained.set()


def edited(text: str) -> str:
    """The text as the user's editor leaves it, or as it was if the editor fails."""
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "message.md")
        path.write_text(text, "utf-8", "replace")
        failed = subprocess.call(["/bin/sh", "-c", f'{editor} "$1"', "sh", path])
        return text if failed else decode(path.read_bytes()).plain.rstrip("\n")
