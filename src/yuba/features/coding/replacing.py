"""The tool that replaces by regular expression."""

import math
import re
import time
from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta

from yuba.agent.tools import Change, Output, ToolContext
from yuba.core.errors import BadInput
from yuba.features.coding.changes import MAX_REVISED_BYTES, Draft, Text, change_of, read_text, revised
from yuba.features.coding.fenced import tool
from yuba.features.coding.reading import missing
from yuba.workspace import files
from yuba.workspace.edits import editable
from yuba.workspace.search import merged, searches

TIME_LIMIT_S = 10.0
MAX_SEARCHED_FILES = 20_000
MAX_CHANGED_FILES = 500
MAX_REPEATS = 100_000


@tool("edit")
async def replace_regex(
    context: ToolContext,
    path: Annotated[str, Meta(description="A file, a folder, or a glob such as src/**/*.py")],
    pattern: str,
    replacement: Annotated[str, Meta(description=r"\1 or \g<name> is a group")],
    preview: Annotated[bool, Meta(description="Show the diff and change nothing")] = False,
    ignore_case: bool = False,
) -> Change | Output:
    """Replace every match of a Python regular expression. ^ and $ match at each line, and \\n matches any line end.
    Skips what .gitignore lists."""
    start = context.workspace.resolve(path)
    names = [path] if start.is_file() else await _names(context, path)

    def work() -> Change | Output:
        substitute = _substitution(pattern, replacement, ignore_case)
        drafts, passed = _drafts(context, names, substitute, start.is_file())
        note = f"\n[Not searched, being over 8 MB: {', '.join(passed[:10])}]" if passed else ""
        if not drafts:
            raise BadInput(f"Nothing was changed: no text in {path} would be. Check the pattern with grep.{note}")
        change = change_of(context, drafts)
        if preview:
            return Output(f"A preview: nothing was changed.\n{change.output.text}{note}\n{change.diff}")
        return Change(change.writes, change.diff, Output(change.output.text + note, seen=change.output.seen))

    return await context.workspace.in_thread(work)


async def _names(context: ToolContext, path: str) -> list[str]:
    """Unlike a search, it keeps to the main root unless the path names another."""
    workspace, start = context.workspace, context.workspace.resolve(path)
    if start.is_dir():
        wanted = searches(context.launcher, workspace, start)
    elif re.search(r"[*?[{]", path):
        wanted = searches(context.launcher, workspace, glob=path)[:1]
    else:
        raise missing(workspace, start)
    found = await merged(search.names() for search in wanted)
    if found.warning:
        raise BadInput(f"Nothing was changed. {found.warning}")
    if not 0 < len(found.by_file) <= MAX_SEARCHED_FILES:
        raise BadInput(f"{path} matches {len(found.by_file):,} files. Give a path for 1 to {MAX_SEARCHED_FILES:,}.")
    return sorted(found.by_file)


def _drafts(
    context: ToolContext, names: list[str], substitute: Callable[[str], tuple[str, int]], alone: bool
) -> tuple[list[Draft], list[str]]:
    """Also gives the files that were too big."""
    drafts, passed = [], []
    for name in names:
        path = context.workspace.resolve(name)
        if alone:
            before = read_text(context, path, MAX_REVISED_BYTES)
        elif (data := files.read(path) if path.stat().st_size <= MAX_REVISED_BYTES else None) is None:
            passed.append(name)
            continue
        else:
            try:
                before = Text(data, files.as_text(path, data))
            except BadInput:
                continue
        try:
            text, count = substitute(old := editable(before.file))
            if text != old:
                verb = f"{count:,} replacement{'s' * (count > 1)} in"
                target = context.workspace.resolve(name, writing=True)
                drafts.append(Draft(target, before, revised(before, text), verb))
        except BadInput as error:
            raise BadInput(f"Nothing was changed. In {name}: {error}") from None
        if len(drafts) > MAX_CHANGED_FILES:
            raise BadInput(f"Nothing was changed: over {MAX_CHANGED_FILES} files would be. Go a folder at a time.")
    return drafts, passed


def _substitution(pattern: str, replacement: str, ignore_case: bool) -> Callable[[str], tuple[str, int]]:
    """Unlike `re`, this library can give up on a match that runs away, and lets other threads run meanwhile."""
    import regex

    # It unrolls counted repeats as it compiles, which no time limit covers.
    counts = [(bool(group), int(count)) for group, count in re.findall(r"(\)\s*)?\{(\d{1,18})", pattern)]
    nested = math.prod(max(count, 1) for group, count in counts if group)
    if nested * max((count for group, count in counts if not group), default=1) > MAX_REPEATS:
        raise BadInput(f"The pattern's counts multiply to over {MAX_REPEATS:,}. Use + or * in their place.")
    try:
        compiled = regex.compile(pattern, regex.MULTILINE | regex.IGNORECASE * ignore_case, cache_pattern=False)
    except (regex.error, RecursionError) as error:
        raise BadInput(f"The pattern is not a valid regular expression: {error}.") from None
    for dollar in re.finditer(r"(?<!\\)\$(?:\{(\w+)\}|(\d))", replacement):
        if (group := dollar[1] or dollar[2]) in compiled.groupindex or group in map(str, range(1, compiled.groups + 1)):
            raise BadInput(f"{dollar[0]} is not a group here. Write \\g<{group}> for that, or \\$ for a dollar sign.")
    template = re.sub(r"\\(.)", lambda escape: "$" if escape[1] == "$" else escape[0], replacement)
    time_left = TIME_LIMIT_S

    def substitute(text: str) -> tuple[str, int]:
        nonlocal time_left
        room, started = 2 * MAX_REVISED_BYTES, time.monotonic()

        def expand(match: Any) -> str:
            nonlocal room
            new: str = match.expand(template) if "\\" in template else template
            if (room := room - len(new)) < 0:
                raise BadInput("The replacements come to over 16 MB. Narrow the pattern.")
            return new

        try:
            return compiled.subn(expand, text, concurrent=True, timeout=max(time_left, 0.001))
        except (TimeoutError, MemoryError):
            raise BadInput(
                f"The pattern took over {TIME_LIMIT_S:g} s. Avoid a repeat inside a repeat, or narrow the path."
            ) from None
        except (regex.error, IndexError) as error:
            raise BadInput(f"The replacement is not valid: {error}. Write \\\\ for a backslash.") from None
        finally:
            time_left -= time.monotonic() - started

    return substitute
