"""Stays with one run from a terminal: shows it, answers for the user, and cancels it on Ctrl+C."""

import asyncio
import contextlib
import os
import shlex
import signal
import sys
import termios
from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from yuba.accounts import ledger
from yuba.agent.pending import Pending, read_pending
from yuba.core.commands import ApprovePlan, Cancel, Compact, Continue, Send
from yuba.core.errors import Conflict, StorageError
from yuba.core.events import FINISHED, FilesChanged, Live, Request, StatusChanged, ToolStarted
from yuba.runtime.runtime import Runtime
from yuba.store import runs
from yuba.store.conversations import Conversation
from yuba.store.runs import Run
from yuba.terminal import wording
from yuba.terminal.printer import Printer, Style
from yuba.terminal.text import say, words
from yuba.workspace.sandbox import SandboxStatus

EXIT_STATUS = {"done": 0, "cancelled": 130}


@dataclass
class _Noticed:
    """What the run did that its end has to report."""

    resumed: bool
    changes: bool = False
    sandbox: SandboxStatus | None = None
    """Set once a command has run."""


def address(conversation: Conversation) -> str:
    return f"-s {shlex.quote(conversation.name or conversation.id)}"


def has_terminal() -> bool:
    """Whether a question would be both seen and answerable."""
    return sys.stderr.isatty() and (sys.stdin.isatty() or _controls(sys.stderr.fileno()))


def _controls(descriptor: int) -> bool:
    try:
        return os.tcgetpgrp(descriptor) == os.getpgrp()
    except OSError:
        return False


async def attend(
    runtime: Runtime, conversation: Conversation, command: Send | Compact | ApprovePlan | Continue, style: Style
) -> int:
    """Return the exit status."""
    loop, printer, stop = asyncio.get_running_loop(), Printer(style.given(conversation.translate)), asyncio.Event()
    noticed = _Noticed(resumed=isinstance(command, Continue))
    signals = (signal.SIGINT, signal.SIGTERM)
    for number in signals:
        loop.add_signal_handler(number, stop.set)
    try:
        run = await runtime.submit(conversation.owner_id, command)
        if run.holder != runtime.host.presence.id:
            say(f"Following a run that is {run.status} in another Yuba. Ctrl+C cancels it.", "dim")
        elif run.status == "queued" and isinstance(command, Send):
            say("Waiting for the run that is going in this conversation.", "dim")
        watching = asyncio.create_task(_watch(runtime, conversation, run, printer, stop, noticed))
        stopping = asyncio.create_task(stop.wait())
        with _unechoed():
            await asyncio.wait([watching, stopping], return_when=asyncio.FIRST_COMPLETED)
            stopping.cancel()
            if not watching.done() or watching.exception():
                loop.remove_signal_handler(signal.SIGINT)  # so that a second Ctrl+C leaves at once
                await runtime.submit(run.owner_id, Cancel(run.id))
            ending = await watching
    finally:
        for number in signals:
            loop.remove_signal_handler(number)
        printer.finish()

    changed = None
    if noticed.changes or noticed.resumed:
        from yuba.terminal import changes

        if changed := await changes.changes_of(runtime, conversation, run.id):
            hint = words("See them: yuba diff {it}\nTake them back: yuba undo {it}", it=address(conversation))
            if conversation.scratch:
                hint = words(
                    "They are in a scratch copy. See them: yuba diff {it}\nApply them: yuba apply {it}",
                    it=address(conversation),
                )
            printer.stderr.draw(["", *changes.summary(changed, printer.stderr.width, hint)])
    if style.json or sys.stderr.isatty():
        total = await runtime.database.read(run.owner_id, lambda tx: ledger.total(tx, run.id))
        if style.json:
            result = {"type": "result", "status": ending.status, "text": printer.answer, "error": ending.error}
            more = {"sources": printer.sources, "conversation_id": conversation.id, "run_id": run.id}
            effects = {"changes": changed, "sandbox": noticed.sandbox}
            print(msgspec.json.encode(result | more | effects | msgspec.structs.asdict(total)).decode(), flush=True)
        elif total.usage.input:
            say(wording.spending(total), "dim")
    if ending.error:
        say(f"yuba: {ending.error.message}", "red")
    if ending.status == "cancelled":
        say("Cancelled.", "yellow")
    elif ending.status != "done" and not isinstance(command, Compact):
        say(f"To continue: yuba run {address(conversation)} --continue", "dim")
    return EXIT_STATUS.get(ending.status, 1)


@contextlib.contextmanager
def _unechoed() -> Iterator[None]:
    """Keys pressed during a reply would be drawn into it. They wait, unseen, for the next prompt."""
    if not (sys.stdin.isatty() and _controls(sys.stdin.fileno())):
        yield
        return
    usual, quiet = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
    quiet[3] &= ~termios.ECHO
    termios.tcsetattr(sys.stdin, termios.TCSANOW, quiet)
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)


async def _watch(
    runtime: Runtime, conversation: Conversation, run: Run, printer: Printer, stop: asyncio.Event, noticed: _Noticed
) -> StatusChanged:
    pending = (
        await runtime.database.read(run.owner_id, lambda tx: read_pending(tx, run)) if noticed.resumed else Pending()
    )
    asking: dict[str, asyncio.Task[None]] = {}
    its_turn = run.status != "queued"
    async with contextlib.aclosing(runtime.follow(conversation, conversation.last_seq)) as batches:
        async for frames in batches:
            ending = None
            for frame in frames:
                if isinstance(frame, Live):
                    if its_turn and not ending:
                        printer.show(frame)
                elif frame.run_id == run.id:
                    pending.apply(frame)
                    await _withdraw(asking, pending)
                    noticed.changes = noticed.changes or isinstance(frame, FilesChanged)
                    if isinstance(frame, ToolStarted) and not noticed.sandbox and printer.is_command(frame.call_id):
                        noticed.sandbox = await runtime.services.sandbox.status()
                        say(wording.confinement(noticed.sandbox), "dim" if noticed.sandbox.kind else "yellow")
                    printer.show(frame)
                    if isinstance(frame, StatusChanged):
                        its_turn = frame.status != "queued"
                        ending = frame if frame.status in FINISHED or frame.status == "interrupted" else None
            if ending:
                await _withdraw(asking, Pending())
                return ending
            if runtime.services.attended:
                for call_id in pending.requests.keys() - asking.keys():
                    asking[call_id] = asyncio.create_task(_ask(runtime, run, pending.requests[call_id], stop))
            if not frames and run.holder != runtime.host.presence.id:
                await _take_over_if_abandoned(runtime, run)
    raise StorageError("The run was interrupted. Once the database works again, it can be continued.")


async def _withdraw(asking: dict[str, asyncio.Task[None]], pending: Pending) -> None:
    """Take a question off the screen once it is settled, here or elsewhere."""
    for call_id in asking.keys() - pending.requests.keys():
        task = asking.pop(call_id)
        task.cancel()
        await asyncio.wait([task])


async def _ask(runtime: Runtime, run: Run, request: Request, stop: asyncio.Event) -> None:
    from yuba.terminal import questions

    try:
        with contextlib.suppress(Conflict):
            await runtime.submit(run.owner_id, await questions.answer(request))
    except EOFError:
        stop.set()


async def _take_over_if_abandoned(runtime: Runtime, run: Run) -> None:
    """The run was another process's when the user asked to continue it, and that process may since have died."""
    stored = await runtime.database.read(run.owner_id, lambda tx: runs.get(tx, run.id))
    if stored.status not in FINISHED and runtime.host.finds_abandoned(stored):
        await runtime.submit(run.owner_id, Continue(run.id))
