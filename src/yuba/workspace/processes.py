"""The one way to start a child process. None outlives its command, its run or Yuba itself."""

import asyncio
import contextlib
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from yuba.workspace.capture import Capture, Ending
from yuba.workspace.environment import child_environment

# Each line on its input lists the commands that are running. The input ends when Yuba does, however it does.
_GUARD = 'while read -r line; do jobs=$line; done; [ -z "$jobs" ] || exec "$0" -P "$1" $jobs'


class Exit(NamedTuple):
    status: int
    leftovers: bool = False
    note: str = ""


Conclude = Callable[[int, str, str], Exit]
"""Given a wrapper's exit status, its errors and the end of the output, says how the program inside it ended."""


class Child:
    """A running program. Its output and its exit are separate: a background child may hold the pipe for ever."""

    def __init__(
        self,
        process: "subprocess.Popen[bytes]",
        sweep: Callable[[], int],
        forget: Callable[[], None],
        conclude: Conclude | None,
    ) -> None:
        self.output, self.errors = Capture(), Capture()
        self.ending = Ending()
        """The end of its output, whoever has taken the rest."""
        self.leftovers = False
        """Whether it had left processes running when it exited."""
        self.note = ""
        """What the sandbox has to say about how it ended."""
        self.pid = process.pid
        self._conclude = conclude
        self._process, self._sweep, self._forget = process, sweep, forget
        self._loop = asyncio.get_running_loop()
        self._began = self._loop.time()
        self._ended: float | None = None
        self._stopping = False
        self._pipes = {pipe.fileno(): pipe for pipe in (process.stdout, process.stderr) if pipe}
        self.finished: asyncio.Future[int] = self._loop.create_future()
        """The exit status, once the whole tree has gone. Negative for a signal."""
        for descriptor in self._pipes:
            os.set_blocking(descriptor, False)
            self._loop.add_reader(descriptor, self._read, descriptor)
        threading.Thread(target=self._await_exit, daemon=True).start()

    @property
    def age(self) -> float:
        """How long it has run, or ran."""
        return (self._ended or self._loop.time()) - self._began

    async def wait(self, timeout: float | None) -> bool:
        """Return whether it finished in time. It is not stopped either way."""
        await asyncio.wait([self.finished], timeout=timeout)
        return self.finished.done()

    async def stop(self) -> None:
        if not self.finished.done() and not self._stopping:
            self._stopping = True
            threading.Thread(target=self._kill, daemon=True).start()
        await self.wait(None)

    def take_output(self) -> Capture:
        """What it has printed since this was last called."""
        taken, self.output = self.output, Capture()
        return taken

    def _kill(self) -> None:
        self._sweep()
        self._process.kill()

    def _await_exit(self) -> None:
        status = self._process.wait()
        ended = Exit(status, bool(self._sweep()))
        try:
            drained = threading.Event()
            self._loop.call_soon_threadsafe(self._drain, drained)
            if self._conclude and drained.wait():
                inner = self._conclude(status, self.errors.text(), self.ending.text())
                ended = inner._replace(leftovers=inner.leftovers or ended.leftovers)
        finally:
            self._loop.call_soon_threadsafe(self._finish, ended)

    def _read(self, descriptor: int) -> bool:
        try:
            chunk = os.read(descriptor, 1 << 20)
        except BlockingIOError:
            return False
        if not chunk:
            self._loop.remove_reader(descriptor)
        elif self._pipes[descriptor] is self._process.stdout:
            self.output.add(chunk)
            self.ending.add(chunk)
        else:
            self.errors.add(chunk)
        return bool(chunk)

    def _drain(self, drained: threading.Event) -> None:
        for descriptor, pipe in self._pipes.items():
            for _ in range(64):
                if not self._read(descriptor):
                    break
            self._loop.remove_reader(descriptor)
            pipe.close()
        drained.set()

    def _finish(self, ended: Exit) -> None:
        self.leftovers = ended.leftovers and not self._stopping
        self.note, self._ended = ended.note, self._loop.time()
        self._forget()
        self.finished.set_result(ended.status)


class Launcher:
    def __init__(self, also_inherit: Callable[[], Collection[str]]) -> None:
        self._also_inherit = also_inherit
        self._children: dict[str, Child] = {}
        self._guarded: dict[str, str] = {}
        self._guard: subprocess.Popen[bytes] | None = None

    def environment(self) -> dict[str, str]:
        return child_environment(self._also_inherit())

    def start(
        self,
        command: Sequence[str],
        folder: Path,
        *,
        split_errors: bool = False,
        variables: Mapping[str, str] = {},
        spawn: Callable[..., "subprocess.Popen[Any]"] = subprocess.Popen,
        conclude: Conclude | None = None,
    ) -> Child:
        """It gets a session of its own, so no terminal, and nothing on its input."""
        import psutil

        from yuba.workspace import reaper

        marker, older = str(2**61 + int.from_bytes(os.urandom(7))), set(psutil.pids())
        self._tell_guard(marker, marker)
        try:
            with reaper.marking(marker):
                process = spawn(
                    command,
                    cwd=folder,
                    env={**self.environment(), **variables, reaper.MARKER: marker},
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE if split_errors else subprocess.STDOUT,
                    start_new_session=True,
                )
        except BaseException:
            self._forget(marker)
            raise
        self._tell_guard(marker, f"{marker}:{process.pid}")
        child = Child(process, lambda: reaper.end(marker, process.pid, older), lambda: self._forget(marker), conclude)
        self._children[marker] = child
        return child

    async def close(self) -> None:
        await asyncio.gather(*(child.stop() for child in self._children.values()))
        if self._guard:
            self._guard.communicate()

    def _forget(self, marker: str) -> None:
        self._children.pop(marker, None)
        self._tell_guard(marker, None)

    def _tell_guard(self, marker: str, entry: str | None) -> None:
        if entry:
            self._guarded[marker] = entry
        else:
            del self._guarded[marker]
        if self._guard is None or self._guard.poll() is not None:
            self._guard = subprocess.Popen(
                ["/bin/sh", "-c", _GUARD, sys.executable, str(Path(__file__).with_name("reaper.py"))],
                cwd="/",
                env=child_environment(()),
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        assert self._guard.stdin
        with contextlib.suppress(BrokenPipeError):
            self._guard.stdin.write(f"{' '.join(self._guarded.values())}\n".encode())
