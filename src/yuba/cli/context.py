"""`yuba context`."""

from pathlib import Path

import msgspec
from msgspec import Struct

from yuba.accounts.users import OWNER
from yuba.agent import inspection
from yuba.agent.inspection import WindowReport
from yuba.app import open_yuba
from yuba.cli.run import read_text
from yuba.config.layers import Config
from yuba.core.commands import Compact
from yuba.core.errors import BadInput, Conflict, NotFound
from yuba.core.events import AssistantMessage, Event, UserMessage
from yuba.core.messages import text_of
from yuba.store import conversations, log
from yuba.store.database import Tx
from yuba.terminal.attend import attend
from yuba.terminal.printer import Style
from yuba.terminal.text import inert

LATEST = 12
BAR = 30


class Changes(Struct, frozen=True):
    compact: bool
    pin: int | None
    unpin: int | None
    summary_file: Path | None
    revert: bool


async def show_context(config: Config, name: str, changes: Changes, as_json: bool) -> int:
    if changes.summary_file and changes.revert:
        raise BadInput("Either set the summary or revert it, not both.")
    text = read_text(changes.summary_file) if changes.summary_file else None
    async with open_yuba(config, "terminal") as runtime:
        database = runtime.database
        if (conversation := await database.read(OWNER, lambda tx: conversations.named(tx, name))) is None:
            raise NotFound(f"There is no conversation named {name}. `yuba session` lists them.")
        conversation_id = conversation.id

        def change(tx: Tx) -> None:
            for message, pinned in ((changes.pin, True), (changes.unpin, False)):
                if message is not None:
                    inspection.pin(tx, conversation_id, message, pinned)
            if text is not None or changes.revert:
                if (summary := inspection.summary_in_force(tx, conversation_id)) is None:
                    raise Conflict("This conversation has no summary. Make one with --compact.")
                inspection.revise_summary(tx, conversation_id, summary, text)

        await database.write(OWNER, change)
        quietly = Style(json=False, stream=False, markdown=False)
        if changes.compact and (status := await attend(runtime, conversation, Compact(conversation_id), quietly)):
            return status
        report = await database.read(OWNER, lambda tx: inspection.report(tx, runtime.services, conversation_id))
        latest, _ = await database.read(OWNER, lambda tx: log.page(tx, conversation_id, None, LATEST))
    print(msgspec.json.encode(report).decode() if as_json else inert(_as_text(report, latest)))
    return 0


def _as_text(report: WindowReport, latest: list[Event]) -> str:
    lines = [
        f"{report.model}: about {report.tokens:,} of {report.window:,} tokens ({report.window_source}). "
        f"It is compacted at {report.compact_at:,}."
    ]
    for share, tokens in sorted(report.shares.items(), key=lambda each: -each[1]):
        lines.append(f"  {share.replace('_', ' '):<14}{tokens:>9,} {'█' * round(BAR * tokens / report.tokens)}")
    lines += ["", "Latest messages, with the numbers that --pin takes"]
    for event in latest:
        said = f"You: {event.text}" if isinstance(event, UserMessage) else ""
        if isinstance(event, AssistantMessage) and (text := text_of(event.parts)):
            said = f"Yuba: {text}"
        if said:
            lines.append(f"  {event.seq:>6} {' '.join(said[:200].split())[:70]}")
    if report.pinned:
        lines += ["", f"Pinned: {', '.join(map(str, report.pinned))}"]
    if report.summary:
        lines += ["", f"Summary of everything up to {report.summary.through}", report.summary.text]
    return "\n".join(lines)
