"""Tools that run shell commands."""

import asyncio
import functools
import shutil
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from yuba.agent.tools import Output, Stopped, ToolContext
from yuba.core.errors import BadInput
from yuba.features.coding.fenced import tool
from yuba.workspace.processes import Child

FIRST_LOOK_S = 0.5
SHOW_EVERY_S = 0.2
MAX_COMMAND_BYTES = 128_000
Seconds = Annotated[float, Meta(gt=0, le=86400, description="Seconds")]


@functools.cache
def _shell() -> list[str]:
    """Never a login or interactive shell, whose start-up files may export secrets."""
    bash = shutil.which("bash")
    return [bash, "--noprofile", "--norc", "-c"] if bash else ["/bin/sh", "-c"]


@tool("command")
async def run_command(
    context: ToolContext,
    command: str,
    timeout: Seconds = 60,
    background: Annotated[bool, Meta(description="Leave it running as a job, such as a server")] = False,
    network: Annotated[bool, Meta(description="Lets it use the network")] = False,
) -> Output:
    """Run a bash command in the workspace, with no input or terminal. Each call is a new shell, and whatever it
    leaves running is ended."""
    if not command.strip() or "\0" in command:
        raise BadInput("The command is empty, or holds a NUL character.")
    if len(command.encode()) > MAX_COMMAND_BYTES:
        raise BadInput("The command is over 128 KB. Write it to a script with write_file, and run that.")
    if background:
        context.jobs.make_room(context.conversation_id)
    child = await context.sandbox.start(
        context.launcher,
        [*_shell(), command],
        context.workspace,
        context.conversation_id,
        network=network,
        background=background,
    )
    try:
        if await _follow(context, child, FIRST_LOOK_S if background else timeout):
            return await _report(child)
        if background:
            job_id = context.jobs.add(child, command, context.conversation_id, context.run_id)
            return replace(await _report(child, f"Running as {job_id}. Read or stop it with check_job."), job=child)
        await child.stop()
    except asyncio.CancelledError:
        await child.stop()
        raise Stopped(
            (await _report(child, "Stopped before it finished, so it may have done part of its work.")).text
        ) from None
    return await _report(child, f"Timed out after {timeout:g} s. Raise timeout, or use background.", failed=True)


@tool("read")
async def check_job(context: ToolContext, id: str, wait: Seconds = 5, stop: bool = False) -> Output:
    """Get a background job's new output, after waiting for it to end, or stop it."""
    child = context.jobs.get(context.conversation_id, id)
    if stop and not child.finished.done():
        await child.stop()
        ending = "Stopped."
    elif await _follow(context, child, wait):
        ending = ""
    else:
        return await _report(child, f"Still running after {child.age:.0f} s.")
    context.jobs.forget(id)
    return await _report(child, ending)


async def _follow(context: ToolContext, child: Child, timeout: float) -> bool:
    """Show its output as it comes, and return whether it finished in time."""
    clock, shown = asyncio.get_running_loop().time, 0
    deadline = clock() + timeout
    while not await child.wait(min(SHOW_EVERY_S, deadline - clock())):
        if clock() >= deadline:
            return False
        if child.ending.size > shown:
            shown = child.ending.size
            context.show(child.ending.text())
    return True


async def _report(child: Child, ending: str = "", failed: bool = False) -> Output:
    output = child.take_output()
    text = (await asyncio.to_thread(output.text)).rstrip()
    if not ending:
        status = child.finished.result()
        ending, failed = f"Exit code {status}." if status >= 0 else f"Killed by signal {-status}.", status != 0
        if child.leftovers:
            ending += " What it left running was ended; use background=true to keep a process."
    if child.note:
        ending += f" {child.note}"
    if output.dropped:
        ending += f" It printed {output.size:,} bytes, of which the first and last 4 MB were kept."
    return Output(f"{text}\n[{ending}]".lstrip("\n"), failed)
