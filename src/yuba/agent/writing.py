"""Carries out an approved call that changes files, so that it can be undone, and is settled after a crash."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from yuba.agent import results
from yuba.agent.context import OUTCOME_UNKNOWN
from yuba.agent.journal import Journal
from yuba.agent.tools import Change, Operation, Returned, Write
from yuba.core.changes import PathChange, State, file_state
from yuba.core.errors import BadInput, YubaError
from yuba.core.events import FileChange, Printed, ToolFinished, ToolStarted
from yuba.core.messages import ToolCall
from yuba.core.tasks import uninterrupted
from yuba.core.text import readable
from yuba.store import changes, writers
from yuba.store.database import Tx
from yuba.workspace import files

if TYPE_CHECKING:
    from yuba.agent.tracking import Step


async def settle(journal: Journal, started: ToolStarted) -> ToolFinished | None:
    """What became of a call that a crash interrupted. None if it did nothing, and so can be made again."""

    def digests() -> list[str | None]:
        for change in started.changes:
            files.remove_leftover(Path(change.path))
        return [files.present_digest(Path(change.path)) for change in started.changes]

    await journal.tracker.catch_up()
    if started.changes:
        present = await journal.workspace.in_thread(digests)
        if present == [change.after for change in started.changes]:
            return started.result
        if present == [change.before for change in started.changes]:
            # Its record follows the intent, and will be made again.
            await journal.write(lambda tx: changes.withdraw(tx, journal.run.conversation_id, started.seq + 1))
            return None
    return ToolFinished(started.call_id, "unknown", OUTCOME_UNKNOWN)


def is_current(change: Change) -> bool:
    return all(files.present_digest(write.path) == write.before for write in change.writes)


async def apply(journal: Journal, call: ToolCall, change: Change) -> None:
    """The change is recorded with the intent, so that no crash can leave an edit that cannot be undone."""
    run, tracker, workspace = journal.run, journal.tracker, journal.workspace
    result = msgspec.structs.replace(await results.of(journal, call, change.output), diff=change.diff)
    intents = tuple(FileChange(str(each.path), each.before, files.digest(each.after)) for each in change.writes)

    async def record_and_write() -> None:
        expected, old_contents = await workspace.in_thread(_expected, change.writes)
        if workspace.member:
            sizes = (
                (each.after.size if each.after else 0) - (each.before.size if each.before else -1) for each in expected
            )
            await asyncio.to_thread(workspace.member.check_room, sum(sizes))
        await asyncio.to_thread(tracker.snapshots.keep, *old_contents.values(), *(each.after for each in change.writes))
        step.paths = {each.path for each in expected}

        def intend(tx: Tx) -> int | None:
            journal.append(tx, ToolStarted(call.id, intents, result))
            return changes.record(tx, run.conversation_id, run.id, expected, uncertain=False)

        seq = await journal.write(intend, sync=True)
        try:
            await workspace.in_thread(_write_all, change, old_contents)
        except (YubaError, OSError):
            await journal.write(lambda tx: changes.withdraw(tx, run.conversation_id, seq or 0))
            raise
        await results.record(journal, [result])

    async with tracker.writing(run.conversation_id, run.id, journal.workspace.writable_roots) as step:
        await uninterrupted(record_and_write())


def _expected(writes: tuple[Write, ...]) -> tuple[list[PathChange], dict[Path, bytes]]:
    expected: dict[Path, PathChange] = {}
    old_contents: dict[Path, bytes] = {}
    for write in writes:
        before, after = None, State("file", 0o666 & ~files.UMASK, files.digest(write.after), len(write.after))
        if (data := files.read(write.path)) is not None:
            old_contents[write.path], status = data, write.path.stat()
            before, after = (
                file_state(status, files.digest(data), len(data)),
                file_state(status, after.digest, after.size),
            )
        for folder in reversed(write.path.parents):
            if not folder.exists():
                expected[folder] = PathChange(folder, None, State("folder", 0o777 & ~files.UMASK))
        expected[write.path] = PathChange(write.path, before, after)
    return list(expected.values()), old_contents


def _write_all(change: Change, old_contents: dict[Path, bytes]) -> None:
    """All of them, or else none."""
    if not is_current(change):
        raise BadInput("A file changed just as it was to be written, so nothing was. Read it again.")
    with contextlib.ExitStack() as taking_back:
        for write in change.writes:
            files.write(write.path, write.after)
            if write.path in old_contents:
                taking_back.callback(files.write, write.path, old_contents[write.path])
            else:
                taking_back.callback(write.path.unlink)
        taking_back.pop_all()


async def perform(
    journal: Journal, call: ToolCall, work_out: Callable[[], Awaitable[Returned]], approved: tuple[Path, ...]
) -> None:
    """It is worked out again, since what made it safe may have changed while it waited."""
    operation = await work_out()
    if not isinstance(operation, Operation) or operation.paths != approved:
        raise BadInput("Nothing was changed: the paths changed while this call waited. Make the call again.")

    async def perform_and_record() -> None:
        output = await journal.workspace.in_thread(operation.perform)
        await results.record(journal, [await results.of(journal, call, output)])

    async with watched(journal, call):
        await uninterrupted(perform_and_record())


@contextlib.asynccontextmanager
async def watched(journal: Journal, call: ToolCall) -> AsyncIterator["Step"]:
    run, roots = journal.run, journal.workspace.writable_roots
    async with journal.tracker.watching(
        run.conversation_id, run.id, roots, lambda tx: journal.append(tx, ToolStarted(call.id))
    ) as step:
        step.as_admin = journal.workspace.member is None
        await journal.catch_up()
        yield step


def shower(journal: Journal, call: ToolCall, step: "Step") -> Callable[[str], None]:
    """It is saved too, for those who follow from another process."""

    def show(text: str) -> None:
        journal.channel.show_printed(printed := Printed(call.id, readable(text)))
        saving = journal.services.database.write(
            journal.run.owner_id, lambda tx: writers.set_printed(tx, step.writer.id, printed), sync=False
        )
        saving.add_done_callback(lambda done: done.exception())  # the run's next commit reports a failure

    return show
