"""Holds all of one member's commands together to their limits, by measuring them and stopping one that is over."""

import asyncio
import contextlib
import functools
import os
import re
import signal
import time
from collections import defaultdict
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

import psutil

from yuba.workspace.members import MEGABYTE, OVER_DISK, Member
from yuba.workspace.processes import Child
from yuba.workspace.sandbox.members.cell import account_of
from yuba.workspace.usage import UNMEASURABLE, disk_used

T = TypeVar("T")
ROUND_S = 0.1
DISK_ROUND_S = 0.25
BLIND_S = 10
"""How long a command may go on while the folders cannot be measured."""
_TICKS, _PAGE = os.sysconf("SC_CLK_TCK"), os.sysconf("SC_PAGE_SIZE")
_LIMITS = {
    "cpu_seconds": "the limit of {:,} seconds of processor time (member_cpu_seconds)",
    "memory_mb": "the memory limit of {:,} MB (member_memory_mb), which all of the user's commands and jobs share",
    "processes": "the limit of {:,} processes and threads (member_processes), which all of the user's commands share",
    "disk_mb": OVER_DISK,
}
_SIGNS = {
    "memory_mb": r"MemoryError|cannot allocate|out of memory|memory exhausted|bad_alloc|memory allocation",
    "processes": r"fork: |cannot fork|can't start new thread|pthread_create|Resource temporarily unavailable",
    "disk_mb": r"File too large|File size limit",
}
"""How programs report that the kernel refused them."""


class Watched:
    def __init__(self, began: int) -> None:
        self.began = began
        """The disk space in use when it started."""
        self.passed = ""
        """The limit for which it was stopped."""


class _Process(NamedTuple):
    pid: int
    threads: int
    ticks: int
    resident: int


class Patrol:
    def __init__(self, member: Member) -> None:
        self.member = member
        self.connections: set[object] = set()
        """Those that its commands have open through a gateway."""
        self._running: dict[Child, Watched] = {}
        self._trees: dict[int, list[_Process]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def measure(self) -> int:
        """It also hands what Yuba has written to the member's account."""
        return disk_used(self.member.folder, account_of(self.member))

    def is_over(self, used: int) -> bool:
        return used > self.member.allowance.disk_mb * MEGABYTE

    def watch(self, child: Child, watched: Watched) -> None:
        self._running[child] = watched
        child.finished.add_done_callback(lambda _: self._running.pop(child))
        going = {task.get_name() for task in self._tasks if not task.done()}
        for rounds in (self._watch_processes, self._watch_disk):
            if rounds.__name__ not in going:
                self._tasks.add(task := asyncio.create_task(rounds(), name=rounds.__name__))
                task.add_done_callback(self._tasks.discard)

    def verdict(self, watched: Watched, status: int, output: str) -> str:
        """What to say of the limits, once a command has ended. It blocks."""
        if watched.passed:
            return f"It was stopped for passing {self._named(watched.passed)}."
        if self.is_over(self.measure()):
            return f"The files are over {self._named('disk_mb')}. Nothing can be written until some are removed."
        for name, signs in _SIGNS.items() if status else ():
            if re.search(signs, output[-2000:], re.IGNORECASE) or (name, status) == ("disk_mb", -signal.SIGXFSZ):
                return f"It may have met {self._named(name)}."
        return ""

    async def close(self) -> None:
        await asyncio.gather(*(child.stop() for child in self._running))
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _aside(self, work: Callable[[], T]) -> T:
        """In a thread of its own, since slow tools can fill the shared pool."""
        thread = ThreadPoolExecutor(1)
        try:
            return await asyncio.wrap_future(thread.submit(work))
        finally:
            thread.shutdown(wait=False)

    def _named(self, limit: str) -> str:
        return _LIMITS[limit].format(getattr(self.member.allowance, limit))

    async def _watch_processes(self) -> None:
        while self._running:
            await asyncio.sleep(ROUND_S)
            going = {child.pid: child for child, watched in self._running.items() if not watched.passed}
            for pid, limit in (await self._aside(functools.partial(self._offenders, going.keys()))).items():
                self._stop(going[pid], limit)

    def _offenders(self, leaders: Collection[int]) -> dict[int, str]:
        allowance, trees = self.member.allowance, _trees(leaders)
        self._trees = trees
        found = {
            leader: "cpu_seconds"
            for leader, tree in trees.items()
            if sum(each.ticks for each in tree) > allowance.cpu_seconds * _TICKS
        }
        threads = {leader: sum(each.threads for each in tree) for leader, tree in trees.items()}
        found |= dict.fromkeys(_largest(threads, allowance.processes), "processes")
        # Sharing is slow to work out, and only ever lowers the sum.
        if sum(each.resident for tree in trees.values() for each in tree) > allowance.memory_mb * MEGABYTE:
            shares = {leader: sum(map(_share, tree)) for leader, tree in trees.items()}
            found |= dict.fromkeys(_largest(shares, allowance.memory_mb * MEGABYTE), "memory_mb")
        return found

    async def _watch_disk(self) -> None:
        took = 0.0
        while self._running:
            await asyncio.sleep(max(DISK_ROUND_S, 2 * took))
            began, running = time.monotonic(), dict(self._running)
            used = await self._aside(lambda: self.measure() + _removed_but_open(self._trees.values()))
            took = time.monotonic() - began
            for child, watched in running.items():
                # A command that began over the limit may well be making room.
                if self.is_over(used) and (used > watched.began or (used >= UNMEASURABLE and child.age > BLIND_S)):
                    self._stop(child, "disk_mb")
                watched.began = min(watched.began, used)

    def _stop(self, child: Child, limit: str) -> None:
        if (watched := self._running.get(child)) and not watched.passed:
            watched.passed = limit
            with contextlib.suppress(psutil.Error):
                for first in psutil.Process(child.pid).children():
                    first.kill()  # the rest of its namespace goes with it
            self._tasks.add(task := asyncio.create_task(child.stop()))
            task.add_done_callback(self._tasks.discard)


def _largest(amounts: dict[int, int], limit: int) -> list[int]:
    """Those that must go for the rest to fit."""
    kept = sorted(amounts, key=amounts.__getitem__)
    return [each for count, each in enumerate(kept, 1) if sum(map(amounts.__getitem__, kept[:count])) > limit]


def _trees(leaders: Collection[int]) -> dict[int, list[_Process]]:
    """No process can leave its tree, since an orphan passes to the first process of its namespace."""
    children = defaultdict(list)
    for pid in psutil.pids():
        with contextlib.suppress(OSError, IndexError, ValueError):
            fields = _status(f"/proc/{pid}")
            threads, pages = int(fields[17]), int(fields[21])
            if threads > 1 and not pages:  # its first thread has ended, and reports nothing
                pages = max(int(_status(each.path)[21]) for each in os.scandir(f"/proc/{pid}/task"))
            children[int(fields[1])].append(_Process(pid, threads, sum(map(int, fields[11:15])), pages * _PAGE))
    trees = {leader: children.pop(leader, []) for leader in leaders}
    for tree in trees.values():
        for each in tree:
            tree.extend(children.pop(each.pid, ()))
    return trees


def _status(folder: str) -> list[bytes]:
    with open(f"{folder}/stat", "rb", buffering=0) as file:
        return file.read().rpartition(b")")[2].split()


def _share(process: _Process) -> int:
    """Its part of the memory that cannot be given back."""
    with contextlib.suppress(OSError):
        text = Path(f"/proc/{process.pid}/smaps_rollup").read_bytes()
        if sizes := re.findall(rb"^(?:Pss_Anon|Pss_Shmem|SwapPss): +(\d+)", text, re.MULTILINE):
            return 1024 * sum(map(int, sizes))
        return process.resident
    return process.resident if psutil.pid_exists(process.pid) else 0


def _removed_but_open(trees: Collection[list[_Process]]) -> int:
    sizes = {}
    for process in (each for tree in trees for each in tree):
        with contextlib.suppress(OSError), os.scandir(f"/proc/{process.pid}/fd") as entries:
            for entry in entries:
                with contextlib.suppress(OSError):
                    if not (about := entry.stat()).st_nlink:
                        sizes[about.st_ino] = about.st_blocks * 512
    return sum(sizes.values())
