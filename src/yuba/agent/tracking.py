"""Finds out what each step did to the files, and whether anything else was writing at the time."""

import asyncio
import contextlib
import logging
import threading
import time
from collections.abc import AsyncIterator, Callable, Collection, Coroutine
from pathlib import Path
from typing import Any

from yuba.config.layers import Config
from yuba.core.changes import PathChange
from yuba.core.errors import StorageError
from yuba.core.ids import new_id
from yuba.core.tasks import uninterrupted
from yuba.store import changes, writers
from yuba.store.database import Database, Tx
from yuba.store.locks import Presence
from yuba.store.writers import Writer
from yuba.workspace.processes import Child
from yuba.workspace.snapshots import coverage
from yuba.workspace.snapshots.store import GRACE_MS, Snapshot, Snapshots
from yuba.workspace.snapshots.trees import LEFT_OUT
from yuba.workspace.snapshots.walk import Abandoned, Limits

MEGABYTE = 1024 * 1024
CLOCK_LAG_NS = 10_000_000
"""The clock that stamps files can be this far behind."""
logger = logging.getLogger(__name__)


class Step:
    """Something that is writing: a tool call, a background job, or the user's undo."""

    def __init__(self, writer: Writer) -> None:
        self.writer = writer
        self.bases = writer.bases
        self.began_ns = 0
        self.paths: set[Path] = set()
        """What it is known to have changed, which is therefore no background job's doing."""
        self.job: Child | None = None
        """Set this to go on watching after the call has returned."""
        self.as_admin = False
        self.recording = asyncio.Lock()


class Tracker:
    """For one owner."""

    def __init__(self, owner_id: str, config: Config, database: Database, presence: Presence, secret: Collection[Path]):
        self.snapshots = Snapshots(config.home / "snapshots" / owner_id, secret)
        self._owner_id, self._config, self._database, self._presence = owner_id, config, database, presence
        self._jobs: set[Step] = set()
        self._tasks: dict[asyncio.Task[None], str | None] = {}
        """Each with the run that waits for it."""
        self._warming: set[Path] = set()
        self._unchecked: dict[tuple[str | None, Path], int] = {}
        """By run and left-out folder: since when the run may have changed it."""
        self._checking = asyncio.Lock()
        self._closing = threading.Event()

    @property
    def jobs(self) -> list[Step]:
        return list(self._jobs)

    def warm(self, roots: Collection[Path]) -> None:
        """Copy what has changed while the model is still writing, so that its command has only a check to wait for."""

        async def take(root: Path) -> None:
            with contextlib.suppress(Abandoned, StorageError):  # the step that needs it reports the failure
                await asyncio.to_thread(self.snapshots.take, root, self._limits, self._closing)
            self._warming.discard(root)

        for root in set(roots) - self._warming:
            self._warming.add(root)
            self._spawn(take(root))

    async def take(self, root: Path) -> Snapshot:
        stop = threading.Event()
        try:
            return await asyncio.to_thread(self.snapshots.take, root, self._limits, stop)
        finally:
            stop.set()

    @contextlib.asynccontextmanager
    async def writing(self, conversation_id: str, run_id: str | None, roots: Collection[Path]) -> AsyncIterator[Step]:
        """For a step that knows what it changes. It must add those paths to the step."""
        await self.catch_up()
        bases = dict.fromkeys(map(str, roots), "")
        step = Step(Writer(new_id("writer"), conversation_id, run_id, self._presence.id, bases))
        try:
            await self._write(lambda tx: writers.add(tx, step.writer))
            yield step
        finally:
            await uninterrupted(self._end(step))

    @contextlib.asynccontextmanager
    async def watching(
        self, conversation_id: str, run_id: str, roots: Collection[Path], intent: Callable[[Tx], None]
    ) -> AsyncIterator[Step]:
        """For a step that may change anything. `intent` is committed together with the snapshot from before it."""

        def begin(tx: Tx) -> None:
            writers.set_bases(tx, step.writer.id, step.bases)
            intent(tx)

        async with self.writing(conversation_id, run_id, roots) as step:
            step.bases = {str(root): (await self.take(root)).digest for root in roots}
            await self._database.write(self._owner_id, begin)
            step.began_ns = time.time_ns() - CLOCK_LAG_NS
            yield step

    async def catch_up(self) -> None:
        """Record what background jobs have changed so far, and what steps had changed when their process died."""
        for writer in await self._database.read(self._owner_id, writers.present):
            if not self._presence.is_alive(writer.holder):
                await self._record(Step(writer), uncertain=True, last=True)
        for job in list(self._jobs):
            await self._record(job, uncertain=True, last=False)

    def catch_up_soon(self) -> None:
        self._spawn(self.catch_up())

    async def settled(self, run_id: str) -> None:
        """Wait until all that is known of the run's changes is in the log."""
        if tasks := [task for task, waiting in self._tasks.items() if waiting == run_id]:
            await asyncio.wait(tasks)

    async def collect(self, *, grace_ms: int = GRACE_MS, however_small: bool = False) -> None:
        cap = self._limits.cap

        def collect(tx: Tx) -> None:
            in_use = (base for writer in writers.present(tx) for base in writer.bases.values())
            # Going well under the cap keeps the next step from having to collect again.
            self.snapshots.collect(cap * 4 // 5, in_use, changes.contents_needed(tx), grace_ms)

        if however_small or await asyncio.to_thread(self.snapshots.objects.size) > cap:
            await self._database.read(self._owner_id, collect)

    async def close(self) -> None:
        """Call it once the jobs have been stopped, so that their last changes are recorded."""
        self._closing.set()
        while self._tasks:
            await asyncio.wait(self._tasks)
        self.snapshots.objects.close()

    @property
    def _limits(self) -> Limits:
        settings = self._config.latest.settings
        return Limits(settings.undo_cap_mb * MEGABYTE, settings.undo_file_mb * MEGABYTE)

    async def _end(self, step: Step) -> None:
        if step.began_ns:
            await self._record(step, uncertain=False, last=step.job is None)
        else:
            await self._write(lambda tx: writers.remove(tx, step.writer.id))
        for job in list(self._jobs):
            await self._record(job, uncertain=True, last=False, explained=step.paths)
        if step.job:
            self._jobs.add(step)
            self._spawn(self._follow(step, step.job))
        await self.collect()

    async def _follow(self, step: Step, job: Child) -> None:
        await job.wait(None)
        await self._record(step, uncertain=True, last=True)
        self._jobs.discard(step)

    async def _record(self, step: Step, *, uncertain: bool, last: bool, explained: Collection[Path] = ()) -> None:
        writer, found, left_out = step.writer, list[PathChange](), list[Path]()

        def commit(tx: Tx) -> None:
            if (overlapped := writers.was_overlapped(tx, writer.id)) is None:
                return
            changes.record(tx, writer.conversation_id, writer.run_id, found, uncertain or overlapped)
            if last:
                writers.remove(tx, writer.id)
            else:
                writers.set_bases(tx, writer.id, bases)

        async with step.recording:
            bases = {root: base for root, base in step.bases.items() if base}
            for root, base in bases.items():
                after = await self.take(Path(root))
                differences = await asyncio.to_thread(self.snapshots.differences, Path(root), base, after.digest)
                found += (change for change in differences if change.path not in explained)
                bases[root], left_out = after.digest, left_out + after.left_out
            await self._write(commit)
            step.bases, step.paths = bases, {change.path for change in found}
        if last and step.began_ns and left_out:
            for folder in set(left_out) - step.paths:
                self._unchecked.setdefault((writer.run_id, folder), step.began_ns)
            self._spawn(self._check_left_out(writer), writer.run_id)

    async def _check_left_out(self, writer: Writer) -> None:
        """These can be large, so they are looked through while the run goes on, once for any steps that piled up."""

        def look() -> list[PathChange]:
            return [
                PathChange(folder, LEFT_OUT, LEFT_OUT)
                for (_, folder), since_ns in sorted(due.items())
                if coverage.changed_since(folder, since_ns, self.snapshots.secret)
            ]

        async with self._checking:
            due = {key: self._unchecked.pop(key) for key in list(self._unchecked) if key[0] == writer.run_id}
            if found := await asyncio.to_thread(look):
                await self._write(lambda tx: changes.record(tx, writer.conversation_id, writer.run_id, found, False))

    def _write(self, job: Callable[[Tx], object]) -> asyncio.Future[object]:
        return self._database.write(self._owner_id, job, sync=False)

    def _spawn(self, work: Coroutine[Any, Any, None], run_id: str | None = None) -> None:
        def done(task: asyncio.Task[None]) -> None:
            del self._tasks[task]
            if not task.cancelled() and (error := task.exception()):
                logger.error("Could not record changes to files: %s", error)

        self._tasks[task := asyncio.create_task(work)] = run_id
        task.add_done_callback(done)
