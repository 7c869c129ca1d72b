"""For tools that put a file from the conversation into the workspace."""

from pathlib import Path

from yuba.agent.tools import Change, Output, ToolContext, Write
from yuba.core.errors import BadInput
from yuba.core.text import readable
from yuba.workspace import files


async def new_file(context: ToolContext, path: str) -> Path:
    def look() -> Path:
        if files.present_digest(target := context.workspace.resolve(path, writing=True)):
            raise BadInput(f"{path} exists. Choose another name, or remove it first.")
        return target

    return await context.workspace.in_thread(look)


def copied(context: ToolContext, source: str, target: Path, data: bytes) -> Change:
    name = readable(context.workspace.name_of(target))
    shown = f"--- /dev/null\n+++ b/{name}\n@@ -0,0 +1 @@\n+[{readable(source)!r}, {len(data):,} bytes]\n"
    return Change((Write(target, None, data),), shown, Output(f"Saved {name} ({len(data):,} bytes)."))
