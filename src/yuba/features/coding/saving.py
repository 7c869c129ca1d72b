"""Tools that write an earlier result or an attachment to a file, so that the model need not type it again."""

import re
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from yuba.agent.copies import copied, new_file
from yuba.agent.repeats import WARNING
from yuba.agent.tools import Change, ToolContext
from yuba.core.errors import BadInput
from yuba.features.coding.changes import change_of
from yuba.features.coding.editing import written
from yuba.features.coding.fenced import tool
from yuba.features.coding.reading import EMPTY_FILE


@tool("edit")
async def save_result(
    context: ToolContext, path: str, back: Annotated[int, Meta(ge=1, description="1 is the latest result")] = 1
) -> Change:
    """Write the whole of an earlier tool result to a file, even if you were shown it cut. Line numbers and exit codes
    are left out. load_tools' results count too."""
    call, result = await context.earlier(back)

    def work() -> Change:
        content, part = _content(call.name, result.removesuffix(WARNING))
        draft = written(context, path, content if content.endswith("\n") or not content else f"{content}\n")
        return change_of(context, [replace(draft, remark=f"It holds {part} of {call.name}.")])

    return await context.workspace.in_thread(work)


@tool("edit")
async def save_attachment(context: ToolContext, name: str, path: str) -> Change:
    """Copy a file that the user attached into the workspace, where commands can work on it."""
    return copied(context, name, await new_file(context, path), await context.attached(name))


def _content(name: str, result: str) -> tuple[str, str]:
    """Without what Yuba added for the model, and how much of the whole it is."""
    body, _, last = result.rpartition("\n")
    if name in ("load_tools", "read_files", "save_result"):
        raise BadInput(f"That is the result of {name}, which is not one file's content. Give another `back`.")
    if name == "read_file" and result != EMPTY_FILE:
        lines = re.findall(r"^(\d+)\t(.*)", result, re.MULTILINE)
        if not lines:
            raise BadInput("That result is an image or other media. Use copy_path.")
        partial = lines[0][0] != "1" or last.startswith("[Lines")
        part = f"only lines {lines[0][0]}-{lines[-1][0]}, the result" if partial else "the result"
        return "".join(f"{line}\n" for _, line in lines), part
    if name in ("run_command", "check_job"):
        if "4 MB were kept" in last:
            raise BadInput("The middle of that output was not kept. Run the command again, with > and the file.")
        return body, "the output" if last.startswith("[Exit code") else "only the output so far"
    if name == "read_output" and last.startswith("[Characters "):
        return body, "only the part that was read, the result"
    return "" if name == "read_file" else result, "the result"
