"""Sums up what a run did to the files."""

from yuba.config.language import terminal_language
from yuba.runtime.files.review import Review, review
from yuba.runtime.files.selection import Selection
from yuba.runtime.runtime import Runtime
from yuba.slash.changes import described
from yuba.slash.registry import words_in
from yuba.store.conversations import Conversation
from yuba.terminal import cards
from yuba.terminal.layout import paragraph
from yuba.terminal.text import Lines, paint

FILES_LISTED = 15


async def changes_of(runtime: Runtime, conversation: Conversation, run_id: str) -> Review | None:
    found = await review(runtime, conversation, Selection(run_id=run_id))
    return found if found.total or found.not_covered else None


def summary(found: Review, width: int, hint: str) -> Lines:
    reply = described(words_in(terminal_language()), found)
    title, *remarks = reply.text.split("\n")
    reply.text, hidden = "", found.total - FILES_LISTED
    if hidden > 1:
        reply.rows = [*reply.rows[:FILES_LISTED], ["", f"… +{hidden:,}", ""]]
    lines = [paint(title, "bold")] if found.total else []
    lines += [f"  {line}" for line in cards.reply(reply, width - 2)]
    for number, remark in enumerate(remarks):
        lines += paragraph(remark, width, "yellow" if found.not_covered and not number else "dim")
    return lines + (paragraph(hint, width, "dim") if found.total else [])
