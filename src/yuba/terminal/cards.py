"""How messages, tool calls, approvals and the replies of commands look."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import msgspec

from yuba.agent.tools import PURPOSE
from yuba.core.events import ApprovalAsked, Attached, Todo, ToolFinished
from yuba.core.messages import ToolCall
from yuba.terminal import wording
from yuba.terminal.diffs import diff_lines
from yuba.terminal.layout import cells, clipped, columns, first_of, hung, more, paragraph, verbatim
from yuba.terminal.text import Colour, Lines, exposed, one_line, output_lines, paint, words

if TYPE_CHECKING:
    from yuba.slash.calls import SlashReply

MESSAGE_LINES = 20
DIFF_LINES = 20
OUTPUT_LINES = 4
COMMAND_TOOLS = ("run_command", "check_job")
BRANCH = paint("  └ ", "dim")
_ROW_COLOURS: dict[str, Colour] = {"A": "green", "M": "yellow", "D": "red", "✓": "green"}


def said(text: str, width: int, mark: str = "›") -> Lines:
    lines = text.strip("\n").split("\n")
    shown = "\n".join(line if len(line) <= 2000 else f"{line[:2000]}…" for line in lines[:MESSAGE_LINES])
    rest = [f"  {more(len(lines) - MESSAGE_LINES)}"] if len(lines) > MESSAGE_LINES else []
    return paragraph(shown, width, "bold", paint(f"{mark} ", "accent")) + rest


def attached(files: Sequence[Attached], width: int, remark: str = "") -> Lines:
    def about(size: int) -> str:
        return f"{size / 2**20:.1f} MB" if size >= 2**20 else f"{max(1, round(size / 1024))} KB"

    return [
        clipped(f"  {paint('+', 'accent')} {one_line(media.name)} {paint(about(media.size) + remark, 'dim')}", width)
        for media in (each.media for each in files)
    ]


def heading(name: str, arguments: str, width: int, mark: str, after: str = "") -> Lines:
    title = clipped(
        f"{mark} {paint(one_line(name), 'bold')} {wording.subject(arguments)}".rstrip(), width - cells(after)
    )
    return [title + after, *_claim(arguments, width)]


def finished(call: ToolCall, result: ToolFinished, width: int, previewed: bool) -> Lines:
    """If it was `previewed` for approval, its heading and its diff are on the screen already."""
    colour: Colour = "green" if result.outcome == "ok" else "red" if result.outcome == "error" else "yellow"
    head = [] if previewed else heading(call.name, call.arguments, width, paint("●", colour))
    room, lines = width - 4, output_lines(result.text.strip("\n"))
    if result.todos:
        return [f"{paint('●', colour)} {paint(words('To do'), 'bold')}", *hung(todos(result.todos, room), BRANCH)]
    if call.name in COMMAND_TOOLS and result.outcome != "denied":
        *printed, ending = lines
        body = last_of(printed, room) + paragraph(ending[:600], room, "dim" if result.outcome == "ok" else colour)
    elif result.outcome != "ok":
        body = first_of(paragraph("\n".join(lines)[:2000], room, colour), OUTPUT_LINES)
    elif result.diff or len(lines) == 1:
        body = first_of(paragraph("\n".join(lines)[:2000].replace("\t", " "), room, "dim"), OUTPUT_LINES)
        body += diff_lines(result.diff, room, DIFF_LINES, named=False) if result.diff and not previewed else []
    else:
        body = [paint(words("{count} lines", count=f"{len(lines):,}"), "dim")]
    return head + hung(body, BRANCH)


def in_full(call: ToolCall, result: ToolFinished, width: int) -> Lines:
    body = verbatim("\n".join(output_lines(result.text)), width - 4)
    body += diff_lines(result.diff, width - 4) if result.diff else []
    return heading(call.name, call.arguments, width, paint("●", "dim")) + hung(body, BRANCH)


def last_of(printed: list[str], width: int) -> Lines:
    hidden = len(printed) - OUTPUT_LINES if len(printed) > OUTPUT_LINES + 1 else 0
    shown = [paint(clipped(line[: 4 * width].expandtabs(4), width), "dim") for line in printed[hidden:]]
    return [more(hidden), *shown] if hidden else shown


def todos(listed: Sequence[Todo], width: int) -> Lines:
    looks: dict[str, Colour] = {"done": "dim", "doing": "bold", "todo": "plain"}
    marks = {
        status: paint(f"{mark} ", "green" if status == "done" else "accent")
        for status, mark in wording.TODO_MARKS.items()
    }
    return [line for each in listed for line in paragraph(each.text, width, looks[each.status], marks[each.status])]


def proposal(request: ApprovalAsked, width: int) -> Lines:
    """All that the user is asked to approve, with nothing cut and nothing invisible."""
    head = [f"{paint('●', 'yellow')} {paint(one_line(request.tool), 'bold')}", *_claim(request.arguments, width)]
    if request.diff:
        return head + hung(diff_lines(request.diff, width - 4), "    ")
    for name, value in wording.arguments_of(request.arguments).items():
        text = exposed(value if isinstance(value, str) else msgspec.json.encode(value).decode())
        if name == "command":
            head += verbatim(text, width, "yellow", "    $ ")
        elif name != PURPOSE:
            head += verbatim(f"{exposed(name)}: {text}", width, mark="    ")
    return head


def reply(given: "SlashReply", width: int) -> Lines:
    lines = paragraph(given.text, width, "yellow" if given.warning else "plain") if given.text else []
    rows = [
        [
            paint(one_line(cell, 2000), "plain" if place else _ROW_COLOURS.get(cell, "accent"))
            for place, cell in enumerate(row)
        ]
        for row in given.rows
    ]
    lines += columns(rows, width)
    for part in (
        verbatim(exposed(given.verbatim.replace("\r\n", "\n").rstrip()), width) if given.verbatim else [],
        diff_lines(given.diff, width) if given.diff else [],
    ):
        lines += ["", *part] if lines and part else part
    return lines


def _claim(arguments: str, width: int) -> Lines:
    return paragraph(claim, width, "italic", "  ") if (claim := wording.claim(arguments)) else []
