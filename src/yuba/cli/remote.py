"""`yuba run --server`: one task on another machine's Yuba."""

import asyncio
import contextlib
import re
import signal
from collections.abc import Callable
from typing import Any

import msgspec

from yuba import client as remote
from yuba.agent.attachments import Fit
from yuba.cli.run import Task, message_and_schema
from yuba.core.errors import BadInput, Conflict, NotFound, YubaError
from yuba.core.events import ApprovalAsked, Frame, QuestionAsked
from yuba.runtime.uploads import read_local
from yuba.terminal.attachments import warnings
from yuba.terminal.attend import EXIT_STATUS, has_terminal
from yuba.terminal.printer import Printer, Style
from yuba.terminal.text import say

_NOBODY = "Nobody is there to answer. Use your best judgement, and say what you assumed."


async def run_remotely(url: str, key: str | None, task: Task, style: Style) -> int:
    if (folder := task.flags.get("workspace")) and not re.match(r"[/~]|[A-Za-z]:", str(folder)):
        raise BadInput(f"With --server, {folder} would be a folder on the server. Give its full path there.")
    message, schema = message_and_schema(task)
    try:
        async with remote.AsyncClient(url, key) as client:
            files = [await client.upload(path, await asyncio.to_thread(read_local, path)) for path in task.files]
            conversation = await _open(client, task)
            style = style.given(conversation.get("translate"))
            if files:
                await _warn_about(client, files, conversation["model"])
            if not task.resume:
                started = await client.send(conversation["id"], message, schema=schema, attachments=files)
                return await _attend(client, started, None, style)
            said = [each for each in await client.messages(conversation["id"]) if each.role == "user"]
            if not (run_id := conversation["run_id"] or (said[-1].run_id if said else None)):
                raise Conflict(f"{task.session} has no interrupted or failed run to continue. Send a message with -m.")
            await client.request("POST", f"/runs/{run_id}/continue")
            asked = [request["seq"] - 1 for request in conversation["requests"]]
            return await _attend(client, run_id, min([*asked, conversation["last_seq"]]), style)
    except remote.YubaError as error:
        hint = " Give the key in YUBA_API_KEY." if error.status == 401 else ""
        raise (BadInput if error.kind.startswith(("bad_input", "no_folder", "file_")) else YubaError)(
            f"{error}{hint}", error.kind
        ) from None


async def _warn_about(client: remote.AsyncClient, files: list[remote.Attachment], model: str | None) -> None:
    names = {each.id: each.media.name for each in files}
    page = await client.request("GET", "/upload-fits", query={"ids": ",".join(names), "model": model or ""})
    for fit in msgspec.convert(page["items"], list[Fit]):
        for warning in warnings(names[fit.id], fit):
            say(warning, "yellow")


async def _open(client: remote.AsyncClient, task: Task) -> Any:
    known = (
        (await client.request("GET", "/conversations", query={"name": task.session}))["items"] if task.session else []
    )
    if known:
        changes = task.flags if task.resume else {"plan": False} | task.flags
        return await client.request("PATCH", f"/conversations/{known[0]['id']}", changes)
    if task.resume:
        raise NotFound(f"That server has no conversation named {task.session}.")
    return await client.request("POST", "/conversations", task.flags | {"name": task.session})


async def _attend(client: remote.AsyncClient, run_id: str, after: int | None, style: Style) -> int:
    loop, printer, changed = asyncio.get_running_loop(), Printer(style), False
    helpers: dict[str, asyncio.Task[Any]] = {}

    def stop() -> None:
        loop.remove_signal_handler(signal.SIGINT)  # so that a second Ctrl+C leaves at once
        helpers["stop"] = asyncio.create_task(client.cancel(run_id))

    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, stop)
    try:
        async with contextlib.aclosing(client.follow(run_id, after)) as events:
            async for event in events:
                if asking := helpers.pop(event.data.get("call_id", "") if event.type != "printed" else "", None):
                    asking.cancel()  # it was settled, here or elsewhere
                    await asyncio.wait([asking])
                changed = changed or event.type == "files_changed"
                with contextlib.suppress(msgspec.ValidationError):  # a later server may have more kinds of event
                    printer.show(frame := msgspec.convert(event.data, Frame))
                    if isinstance(frame, ApprovalAsked | QuestionAsked):
                        helpers[frame.call_id] = asyncio.create_task(_ask(client, event, frame, stop))
    finally:
        for helper in helpers.values():
            helper.cancel()
        await asyncio.gather(*helpers.values(), return_exceptions=True)
        printer.finish()

    run = await client.run(run_id)
    changes = await client.request("GET", f"/runs/{run_id}/changes") if changed else None
    if style.json:
        result = {
            "type": "result",
            "status": run.status,
            "text": printer.answer,
            "error": run.error,
            "sources": printer.sources,
        }
        more = {"conversation_id": run.conversation_id, "run_id": run_id, "changes": changes, "usage": run.usage}
        print(msgspec.json.encode(result | more | {"cost_micro": run.cost_micro}).decode(), flush=True)
    if changes:
        names = [*(file["path"] for file in changes["files"]), *changes["not_covered"]]
        say(f"Changed on the server: {', '.join(names[:20])}{' …' if len(names) > 20 else ''}", "dim")
    if run.status != "done":
        say(f"yuba: {run.error.message}" if run.error else f"{run.status.capitalize()}.", "red")
    return EXIT_STATUS.get(run.status, 1)


async def _ask(
    client: remote.AsyncClient, event: remote.Event, request: ApprovalAsked | QuestionAsked, stop: Callable[[], None]
) -> None:
    if not has_terminal():
        await client.answer(event, "deny", _NOBODY)
        return
    from yuba.terminal import questions

    try:
        answer = await questions.answer(request)
    except EOFError:
        stop()
    else:
        await client.answer(event, answer.decision, answer.text)
