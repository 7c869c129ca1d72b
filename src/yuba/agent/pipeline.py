"""The one path of every tool call: validation, policy, approval, locks, execution and truncation."""

import asyncio
import functools
import logging
from collections.abc import Awaitable
from itertools import takewhile
from pathlib import Path
from types import MappingProxyType
from typing import Any, TypeVar

import msgspec

from yuba.agent import consent, results
from yuba.agent.context import OUTCOME_UNKNOWN
from yuba.agent.journal import Journal
from yuba.agent.tools import Change, Question, Stopped, Tool, ToolContext
from yuba.core.errors import BadInput, Refused, RunStopped, StorageError, YubaError
from yuba.core.events import FileChange, ToolFinished, ToolStarted
from yuba.core.messages import ToolCall, is_json_object
from yuba.workspace import files

T = TypeVar("T")
PARALLEL_LIMIT = 16
BROKEN_ARGUMENTS = (
    "Not run: the arguments were not one complete JSON object, most likely because the reply hit its length limit. "
    "Call again with less, such as a smaller write followed by edits."
)
logger = logging.getLogger(__name__)


async def run_next_calls(journal: Journal) -> None:
    """Run the next call, or the next several at once if they only read. Results are recorded in call order."""
    calls, tools = list(journal.context.open_calls.values()), journal.services.toolbox.tools
    reading = takewhile(lambda call: call.name in tools and tools[call.name].effect == "read", calls[:PARALLEL_LIMIT])
    batch = list(reading) or calls[:1]
    attempts = [_attempt(journal, call) for call in batch]
    outcomes = await asyncio.gather(*attempts) if len(batch) > 1 else [await attempts[0]]
    finished: list[ToolFinished] = []
    for call, result in zip(batch, outcomes, strict=True):
        if isinstance(result, Question):
            await results.record(journal, finished)
            finished = [await results.of(journal, call, await consent.ask(journal, call, result))]
        elif result:
            finished.append(result)
    await results.record(journal, finished)


async def _attempt(journal: Journal, call: ToolCall) -> ToolFinished | Question | None:
    """A tool's failure is a result for the model. None means that the result has been recorded already."""
    try:
        return await _run(journal, call)
    except Stopped as stopped:
        await results.record(journal, [ToolFinished(call.id, "stopped", stopped.text)])
        raise
    except (RunStopped, StorageError):
        raise
    except YubaError as error:
        return ToolFinished(call.id, "denied" if isinstance(error, Refused) else "error", str(error))
    except OSError as error:
        return ToolFinished(call.id, "error", f"{error.strerror or error}: {error.filename or call.name}")
    except Exception as error:
        logger.exception("The tool %s failed", call.name)
        return ToolFinished(call.id, "error", f"{call.name} failed with a fault of Yuba's: {error!r}")


async def _run(journal: Journal, call: ToolCall) -> ToolFinished | Question | None:
    if (started := journal.context.started.get(call.id)) and (settled := await _settle(started)):
        return settled
    tool = journal.services.toolbox.find(call.name)
    if not is_json_object(call.arguments):
        raise BadInput(BROKEN_ARGUMENTS)
    arguments = tool.validate(call.arguments)
    if tool.effect == "edit":
        await _edit(journal, tool, call, arguments)
        return None
    context = _context_for(journal)
    await consent.approve(journal, tool, call, None)
    if tool.effect == "command":
        await journal.commit(ToolStarted(call.id), sync=True)
    returned = await tool.call(context, arguments)
    assert not isinstance(returned, Change)
    return returned if isinstance(returned, Question) else await results.of(journal, call, returned)


async def _settle(started: ToolStarted) -> ToolFinished | None:
    """What became of a call that a crash interrupted. None if it did nothing, and so can be made again."""
    if started.changes:
        path = Path(started.changes[0].path)
        files.remove_leftover(path)
        present = await asyncio.to_thread(files.present_digest, path)
        if present == started.changes[0].after:
            return started.result
        if present == started.changes[0].before:
            return None
    return ToolFinished(started.call_id, "unknown", OUTCOME_UNKNOWN)


async def _edit(journal: Journal, tool: Tool, call: ToolCall, arguments: dict[str, Any]) -> None:
    async def work_out() -> Change:
        change = await tool.call(_context_for(journal), arguments)
        assert isinstance(change, Change)
        return change

    async def apply(change: Change) -> None:
        result = msgspec.structs.replace(await results.of(journal, call, change.output), diff=change.diff)
        intent = FileChange(str(change.writes[0].path), change.writes[0].before, files.digest(change.writes[0].after))
        await journal.commit(ToolStarted(call.id, (intent,), result), sync=True)
        await asyncio.to_thread(_write, change)
        await results.record(journal, [result])

    consent.needs_approval(journal, tool)
    change = await work_out()
    await consent.approve(journal, tool, call, change.diff)
    async with journal.services.lock_for(change.writes[0].path):
        # The user or another run may have saved the file while this call waited.
        if await asyncio.to_thread(files.present_digest, change.writes[0].path) != change.writes[0].before:
            change = await work_out()
        consent.check_unchanged(journal, call, change.diff)
        await _uninterrupted(apply(change))


def _write(change: Change) -> None:
    if files.present_digest(change.writes[0].path) != change.writes[0].before:
        raise BadInput(
            f"{change.writes[0].path.name} changed just as it was to be written, so it was left alone. Read it again."
        )
    files.write(change.writes[0].path, change.writes[0].after)


async def _uninterrupted(work: Awaitable[T]) -> T:
    """A cancel waits for the work, so that the log never misses an edit that was made."""
    task = asyncio.ensure_future(work)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        await asyncio.gather(task, return_exceptions=True)
        raise


def _context_for(journal: Journal) -> ToolContext:
    run, services = journal.run, journal.services
    return ToolContext(
        run.conversation_id,
        run.id,
        journal.workspace,
        MappingProxyType(journal.context.seen),
        services.launcher,
        services.sandbox,
        services.jobs,
        services.symbols,
        services.toolbox.groups,
        results.limit_for(journal),
        functools.partial(results.reopen, journal),
        functools.partial(results.earlier, journal),
        lambda text: None,
    )
