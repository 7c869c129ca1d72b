"""Tools that find files by name or by content."""

from typing import Annotated, Literal

from msgspec import Meta

from yuba.agent.tools import Output, ToolContext
from yuba.features.coding.fenced import tool
from yuba.features.coding.reading import missing
from yuba.workspace.search import list_files, merged, searches

LONGEST_LINE = 400


@tool("read")
async def find_files(context: ToolContext, pattern: str) -> Output:
    """Find files by glob, such as *.py or src/**/*.{ts,tsx}. Skips what .gitignore lists."""
    found = await list_files(context.launcher, context.workspace, pattern)
    return _listed(sorted(found.by_file), "No file matches.", found.warning)


@tool("read")
async def grep(
    ctx: ToolContext,
    pattern: str,
    path: str = "",
    glob: Annotated[str, Meta(description="Such as *.py")] = "",
    context: Annotated[int, Meta(ge=0, le=100, description="Lines around each match")] = 0,
    mode: Literal["lines", "count", "files"] = "lines",
    ignore_case: bool = False,
) -> Output:
    """Search files for a regular expression (ripgrep syntax). Skips what .gitignore lists."""
    start = ctx.workspace.resolve(path) if path else None
    if start and not start.exists():
        raise missing(ctx.workspace, start)
    lines = [f"--context={context}", f"--max-columns={LONGEST_LINE}", "--max-columns-preview"]
    options = (lines if mode == "lines" else ["--count"]) + ["--ignore-case"] * ignore_case
    found = await merged(each.text(pattern, options) for each in searches(ctx.launcher, ctx.workspace, start, glob))
    shape = {"lines": "{0}\n{1}\n", "count": "{0}: {1}", "files": "{0}"}[mode]
    entries = [shape.format(*entry) for entry in sorted(found.by_file.items())]
    if mode == "count" and len(entries) > 1:
        entries.append(
            f"Total: {sum(int(count or 0) for count in found.by_file.values())} lines in {len(entries)} files"
        )
    return _listed(entries, "No matches.", found.warning)


def _listed(entries: list[str], if_none: str, warning: str) -> Output:
    text = "\n".join(entries).rstrip("\n") or if_none
    return Output(f"{text}\n[{warning}]" if warning else text)
