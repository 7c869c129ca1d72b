"""The one path of every tool call: validation, policy, approval, locks, execution and truncation."""

import asyncio
import contextlib
import functools
import json
import logging
from collections.abc import Awaitable, Callable
from itertools import takewhile
from types import MappingProxyType
from typing import Any

from yuba.agent import consent, results, spending, writing
from yuba.agent.journal import Journal
from yuba.agent.tools import Change, Operation, Output, Question, Returned, Stopped, Tool, ToolContext
from yuba.core.errors import BadInput, Refused, RunStopped, StorageError, YubaError
from yuba.core.events import ToolFinished
from yuba.core.messages import ToolCall, is_json_object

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
        about = {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": call.name[:100]}
        with journal.services.telemetry.span("execute_tool", about):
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
    if (started := journal.context.started.get(call.id)) and (settled := await writing.settle(journal, started)):
        return settled
    tool = journal.services.toolbox.find(call.name)
    if not journal.context.settings.tools.get(call.name, True):
        raise Refused(f"Refused: the user has switched {call.name} off in this conversation.")
    if not is_json_object(call.arguments):
        raise BadInput(BROKEN_ARGUMENTS)
    arguments = _validated(journal, tool, call)
    if tool.effect != "read":
        consent.check_may_write(journal)
    if tool.effect == "command":
        returned: Returned | None = await _command(journal, tool, call, arguments)
    else:
        returned = await tool.call(_context_for(journal), arguments)
    if isinstance(returned, Change):
        returned = await _edit(journal, call, returned, lambda: tool.call(_context_for(journal), arguments))
    if isinstance(returned, Operation):
        await consent.approve(journal, call, need := consent.for_edit(journal.workspace, returned.paths), None)
        async with _as_approved(journal, need):
            await writing.perform(journal, call, lambda: tool.call(_context_for(journal), arguments), returned.paths)
        return None
    assert not isinstance(returned, Change)
    return await results.of(journal, call, returned) if isinstance(returned, Output) else returned


def _validated(journal: Journal, tool: Tool, call: ToolCall) -> dict[str, Any]:
    try:
        return tool.validate(call.arguments)
    except BadInput as error:
        if journal.context.brief and tool.name in journal.context.brief.tools:
            raise
        raise BadInput(f"{error} {tool.spec.description} Schema: {json.dumps(tool.spec.parameters)}") from None


async def _command(journal: Journal, tool: Tool, call: ToolCall, arguments: dict[str, Any]) -> Returned:
    judged = functools.partial(consent.for_command, journal, arguments["command"], arguments["network"])
    judged_at = None
    while judged_at != journal.context.seq:  # the rules, or the sandbox, may have changed while it waited
        judged_at = journal.context.seq
        await consent.approve(journal, call, await judged(), None)
    async with writing.watched(journal, call) as step:
        returned = await tool.call(_context_for(journal, writing.shower(journal, call, step)), arguments)
        step.job = returned.job if isinstance(returned, Output) else None
    return returned


async def _edit(
    journal: Journal, call: ToolCall, change: Change, work_out: Callable[[], Awaitable[Returned]]
) -> Returned | None:
    paths = {write.path for write in change.writes}
    await consent.approve(journal, call, need := consent.for_edit(journal.workspace, paths), change.diff)
    async with contextlib.AsyncExitStack() as locks:
        for path in sorted(paths):
            await locks.enter_async_context(journal.services.lock_for(path))
        # The user or another run may have saved a file while this call waited.
        if not await asyncio.to_thread(writing.is_current, change):
            if not isinstance(again := await work_out(), Change):
                return again
            if not paths.issuperset(write.path for write in again.writes):
                raise BadInput("Nothing was changed: the files were saved again meanwhile. Make the call again.")
            change = again
        consent.check_unchanged(journal, call, change.diff)
        async with _as_approved(journal, need):
            await writing.apply(journal, call, change)
    return None


def _as_approved(journal: Journal, need: consent.Need) -> contextlib.AbstractAsyncContextManager[None]:
    return journal.services.sandbox.approved_edit() if need.consent == "project_settings" else contextlib.nullcontext()


def _context_for(journal: Journal, show: Callable[[str], None] = lambda text: None) -> ToolContext:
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
        show,
        journal.read,
        functools.partial(results.attached, journal),
        functools.partial(spending.spend, journal),
        services.config.latest.settings,
    )
