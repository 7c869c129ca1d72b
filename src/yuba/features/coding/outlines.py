"""Tools that show what code defines, and find a definition by its name."""

import asyncio
from itertools import groupby
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from yuba.agent.tools import Output, ToolContext
from yuba.core.errors import BadInput
from yuba.features.coding.changes import read_text
from yuba.features.coding.fenced import tool
from yuba.workspace.languages import MAX_SOURCE_BYTES, SPOKEN, language_of

PATIENCE_S = 60.0
MOST_IN_FOLDER = 1000


@tool("read")
async def outline(context: ToolContext, path: str = ".") -> Output:
    """List a source file's classes, functions or headings with their lines, or the top level of a folder's files."""
    target = context.workspace.resolve(path)
    if not target.is_dir():
        return Output(await context.workspace.in_thread(_outline_of, context, target) or "It defines nothing.")
    note = await _updated(context)
    found = await context.symbols.outermost(context.workspace, target, MOST_IN_FOLDER + 1)
    lines = [
        f"{name}: {', '.join(dict.fromkeys(each.name for each in symbols))}"
        for name, symbols in groupby(found[:MOST_IN_FOLDER], lambda each: each.path)
    ]
    if len(found) > MOST_IN_FOLDER:
        lines.append(f"[These are the first {MOST_IN_FOLDER:,} symbols. Give a smaller folder for the rest.]")
    return Output(("\n".join(lines) or f"Nothing is indexed there. The index reads {SPOKEN}.") + note)


@tool("read")
async def find_symbol(context: ToolContext, query: str, limit: Annotated[int, Meta(ge=1, le=200)] = 30) -> Output:
    """Find where functions, classes and the like are defined, best first. Give a name in any style, parts of one, or
    words from its doc comment. Use grep for where it is used."""
    if not any(map(str.isalnum, query)):
        raise BadInput("Give a name, or some words to look for.")
    note = await _updated(context)
    found = await context.symbols.search_as_it_is(context.workspace, query, limit + 1)
    lines = [f"{each.path}:{each.line} {each.kind} {each.name}: {each.signature}" for each in found[:limit]]
    if len(found) > limit:
        lines.append("[There are more. Add a word, or raise limit.]")
    return Output(("\n".join(lines) or f"No symbol matches. The index reads {SPOKEN}; grep reads all.") + note)


async def _updated(context: ToolContext) -> str:
    """Returns a note on what the index lacks."""
    try:
        warning = (await asyncio.wait_for(context.symbols.update(context.workspace), PATIENCE_S)).warning
    except TimeoutError:
        warning = "The index is still being built, so this may be incomplete. Ask again, or use grep."
    return warning and f"\n[{warning}]"


def _outline_of(context: ToolContext, path: Path) -> str:
    from yuba.workspace.symbols.definitions import definitions

    text = read_text(context, path)
    if not (language := language_of(path.name)):
        raise BadInput(f"{path.name} has no outline, which is for {SPOKEN}. Use read_file.")
    if len(text.data) > MAX_SOURCE_BYTES:
        raise BadInput(f"{path.name} is over the 1 MB that can be outlined. Use grep.")
    spans = (
        (each, f"-{each.last_line}" * (each.last_line > each.line)) for each in definitions(language, text.file.plain)
    )
    return "\n".join(f"{each.line}{end}\t{'  ' * each.depth}{each.signature}" for each, end in spans)
