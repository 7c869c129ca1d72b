"""`yuba run`."""

import json
import select
import sys
from pathlib import Path
from typing import Any

from msgspec import Struct

from yuba.accounts.users import OWNER
from yuba.app import open_yuba
from yuba.config.layers import Config
from yuba.core.commands import MAX_MESSAGE_BYTES, ApprovePlan, Continue, Send
from yuba.core.errors import BadInput, Conflict, NotFound
from yuba.core.text import decode, readable
from yuba.runtime.commands import waiting_plan
from yuba.runtime.line import resumable
from yuba.runtime.runtime import Runtime
from yuba.store import conversations, runs
from yuba.store.conversations import Conversation
from yuba.terminal.attend import address, attend, has_terminal
from yuba.terminal.printer import Style
from yuba.terminal.text import say, words

HINT_AFTER_S = 3


class Task(Struct, frozen=True):
    message: str | None
    session: str | None
    resume: bool
    flags: dict[str, Any]
    """The conversation's settings that were given."""
    schema: Path | None
    files: tuple[Path, ...] = ()


def message_and_schema(task: Task) -> tuple[str, dict[str, Any] | None]:
    if task.resume and (not task.session or task.message or task.files):
        raise BadInput("--continue takes a conversation and no message: yuba run -s NAME --continue")
    message = "" if task.resume else _with_piped_input(task.message or "")
    if not (message or task.resume or task.files):
        raise BadInput('There is no message. Give one with -m "…", or pipe one in.')
    if task.schema and task.resume:
        raise BadInput("--schema goes with a message.")
    return message, _read_schema(task.schema) if task.schema else None


async def run_task(config: Config, task: Task, style: Style) -> int:
    message, schema = message_and_schema(task)
    if task.session is None:
        config.current().usable_model(task.flags.get("model"))

    async with open_yuba(config, "terminal", attended=has_terminal()) as runtime:
        ids = await _upload(runtime, task) if task.files else ()
        conversation = await _open(runtime, task)
        if not task.resume:
            status = await attend(runtime, conversation, Send(conversation.id, message, False, schema, ids), style)
            return await _after_plan(runtime, conversation, style) if conversation.plan and not status else status
        run = await runtime.database.read(OWNER, lambda tx: resumable(tx, conversation.id))
        if run is None:
            raise Conflict(f"{task.session} has no interrupted or failed run to continue. Send a message with -m.")
        status = await attend(runtime, conversation, Continue(run.id), style)
        waiting = await runtime.database.read(OWNER, lambda tx: runs.unfinished(tx, conversation.id))
        if waiting and runtime.host.finds_abandoned(waiting[0]):
            say("A follow-up is waiting behind that run. Use --continue again to run it.", "yellow")
        return status


async def _upload(runtime: Runtime, task: Task) -> tuple[str, ...]:
    """Before the conversation is opened, so that a bad file leaves no empty one behind."""
    from yuba.terminal.attachments import Tray

    tray, known = Tray(runtime.services, OWNER), await _known(runtime, task)
    for warning in await tray.add(task.files, task.flags.get("model") or (known.model if known else None)):
        say(warning, "yellow")
    return tray.ids


async def _known(runtime: Runtime, task: Task) -> Conversation | None:
    name = task.session
    return await runtime.database.read(OWNER, lambda tx: conversations.named(tx, name)) if name else None


async def _after_plan(runtime: Runtime, conversation: Conversation, style: Style) -> int:
    if style.json or not await runtime.database.read(OWNER, lambda tx: waiting_plan(tx, conversation)):
        return 0
    if has_terminal():
        from yuba.terminal.questions import confirm

        if await confirm(words("Carry out this plan, in {mode} mode?", mode=conversation.mode)):
            conversation = await runtime.conversation(OWNER, conversation.id)
            return await attend(runtime, conversation, ApprovePlan(conversation.id), style)
    say(words('To carry it out: yuba run {it} -m "Carry out the plan"', it=address(conversation)), "dim")
    return 0


def _with_piped_input(message: str) -> str:
    if sys.stdin is None or sys.stdin.isatty():
        return readable(message.strip() and message)
    if not select.select([sys.stdin], [], [], HINT_AFTER_S)[0]:
        say("Waiting for piped input to end. If there is none, add </dev/null.", "dim")
    if len(data := sys.stdin.buffer.read(MAX_MESSAGE_BYTES + 1)) > MAX_MESSAGE_BYTES:
        raise BadInput("The piped input is over 8 MB. Save it in the workspace, and name the file in the message.")
    if (piped := decode(data)).is_binary:
        raise BadInput("The piped input is binary, not text. Save it in the workspace, and name the file.")
    return "\n\n".join(part for part in (readable(message), piped.plain) if part.strip())


def _read_schema(path: Path) -> dict[str, Any]:
    try:
        schema = json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is not valid JSON: {error}.") from None
    if not isinstance(schema, dict):
        raise BadInput(f"{path} must hold one JSON object, the schema.")
    return schema


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes()).plain
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None


async def _open(runtime: Runtime, task: Task) -> Conversation:
    name, known = task.session, await _known(runtime, task)
    usual: dict[str, Any] = {} if task.resume else {"workspace": ".", "plan": False}
    given = usual | task.flags
    if known and "roots" in given:
        given = given | {"roots": known.roots | given["roots"]}
    if known is None and task.resume:
        raise NotFound(f"There is no conversation named {name}. `yuba session` lists them.")
    runtime.config.current().usable_model(given.get("model") or (known.model if known else None))
    if known is None:
        return await runtime.open_conversation(OWNER, name=name, **given)
    conversation = await runtime.configure(OWNER, known.id, for_new_run=not task.resume, **given)
    if conversation.workspace != known.workspace:
        say(f"This conversation now works in {conversation.workspace}, not {known.workspace}.")
    if "mode" not in given and conversation.mode != runtime.config.current().settings.mode:
        say(f"This conversation is in {conversation.mode} mode.")
    if conversation.scratch and "scratch" not in given:
        say(words("This conversation works on a scratch copy. --no-scratch goes back to the project."))
    return conversation
