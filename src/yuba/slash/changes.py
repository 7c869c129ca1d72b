"""Commands that show changes to files, and take them back."""

import base64

import msgspec

from yuba.config.language import Words
from yuba.core.errors import BadInput, Conflict
from yuba.core.events import UserMessage
from yuba.runtime.files import undo as undoing
from yuba.runtime.files.review import ChangedFile, Review, review
from yuba.runtime.files.scratch import Scratch
from yuba.runtime.files.selection import Selection
from yuba.runtime.files.undo import Restored
from yuba.slash.calls import Caller, Choice, SlashReply, unquoted
from yuba.store import log

MESSAGES_LISTED = 30
ROWS_LISTED = 200
_CONFIRMED, _RUN = "--confirmed=", "--run="


async def diff(caller: Caller, arguments: str) -> SlashReply:
    conversation = await caller.conversation()
    selection = _selection(arguments)
    if conversation.scratch:
        found = await Scratch(caller.runtime, conversation).review(with_diffs=True, paths=selection.paths)
    else:
        whole = msgspec.structs.replace(selection, last=selection.last and not selection.paths)
        found = await review(caller.runtime, conversation, whole, with_diffs=True)
    return described(caller.say, found)


async def undo(caller: Caller, arguments: str) -> SlashReply:
    confirmed = arguments.startswith(_CONFIRMED)
    try:
        packed = base64.urlsafe_b64decode(arguments.removeprefix(_CONFIRMED)) if confirmed else b""
        selection = msgspec.json.decode(packed, type=Selection) if confirmed else _selection(arguments)
    except ValueError:
        raise BadInput(caller.say("Use /undo, and then choose to confirm.")) from None
    result = await undoing.undo(caller.runtime, await caller.conversation(), selection, uncertain=confirmed)
    if result == Restored():
        return SlashReply(text=caller.say("There is nothing to undo."))
    reply = restored(caller.say, result, caller.say("Undone: {count}", count=len(result.restored)))
    if result.earlier_run:
        earlier = Choice(caller.say("Leave these, and undo the run before"), f"/undo {_RUN}{result.earlier_run}")
        reply.choices = [*reply.choices, earlier]
    return reply


async def redo(caller: Caller, _: str) -> SlashReply:
    result = await undoing.redo(caller.runtime, await caller.conversation())
    return restored(caller.say, result, caller.say("Redone: {count}", count=len(result.restored)))


async def rewind(caller: Caller, arguments: str) -> SlashReply:
    conversation, say = await caller.conversation(), caller.say
    number, _, rest = arguments.partition(" ")
    if number.isascii() and number.isdigit() and len(number) < 10:
        only_chat = bool(rest) and caller.one_of(rest.strip(), "chat") == "chat"
        result = await undoing.rewind(caller.runtime, conversation, int(number), files=not only_chat)
        return restored(
            say, result, say("Rewound. /redo takes it back. Files restored: {count}", count=len(result.restored))
        )
    suffix = f" {caller.one_of(arguments, 'chat')}" if arguments else ""
    said = await caller.runtime.database.read(
        caller.owner_id, lambda tx: log.standing(tx, conversation.id, UserMessage)
    )
    choices = [
        Choice(" ".join(each.text[:300].split())[:100], f"/rewind {each.seq}{suffix}", str(each.seq))
        for each in reversed(said[-MESSAGES_LISTED:])
        if isinstance(each, UserMessage)
    ]
    if not choices:
        raise Conflict(say("There is no message to go back to."))
    return SlashReply(text=say("Go back to just before which message?"), choices=choices)


def _selection(arguments: str) -> Selection:
    if arguments.startswith(_RUN):
        return Selection(run_id=arguments.removeprefix(_RUN))
    if arguments.lower() == "all":
        return Selection()
    return Selection(last=True, paths=(unquoted(arguments),) if arguments else ())


def described(say: Words, found: Review) -> SlashReply:
    lines = [say("Changed files: {count}", count=found.total) if found.total else say("No files have been changed.")]
    if found.not_covered:
        lines.append(say("Also changed, with no copy kept: {names}", names=_some(found.not_covered)))
    if git := found.git:
        counts = say("git ({branch}): {tracked} tracked changed, {untracked} untracked", **msgspec.structs.asdict(git))
        lines.append(counts)
    rows = [
        [{"added": "A", "changed": "M", "removed": "D"}[each.status], each.path, _facts(say, each)]
        for each in found.files
    ]
    return SlashReply(
        text="\n".join(lines),
        rows=_first(rows, found.total),
        diff="\n".join(each.diff for each in found.files if each.diff),
    )


def _facts(say: Words, file: ChangedFile) -> str:
    kinds = {"binary": say("binary"), "link": say("link"), "folder": say("folder"), "unread": say("not compared")}
    facts = [
        say("moved from {name}", name=file.moved_from)
        if file.moved_from
        else kinds.get(file.kind, f"+{file.added} -{file.removed}"),
        file.modes,
        file.uncertain and say("uncertain"),
        file.undone and say("undone"),
    ]
    return ", ".join(fact for fact in facts if fact)


def restored(say: Words, result: Restored, heading: str) -> SlashReply:
    troubles = [
        *(
            [say("conflict"), name, say("Left as it is. {why}", why=say(result.reasons[name]))]
            for name in result.conflicts
        ),
        *([say("uncertain"), name, say(result.reasons[name])] for name in result.uncertain),
        *([say("not covered"), name, say("No copy was kept.")] for name in result.not_covered),
    ]
    rows = [*troubles, *(["✓", name, ""] for name in dict.fromkeys(result.restored))]
    heading += f"\n{say('This was in the scratch copy, not in the project.')}" if result.in_copy else ""
    reply = SlashReply(
        text=heading if rows or result.chat else say("There was nothing to do."),
        rows=_first(rows, len(rows)),
        warning=bool(result.conflicts or result.uncertain),
        draft=result.draft,
    )
    if result.selection:
        packed = base64.urlsafe_b64encode(msgspec.json.encode(result.selection)).decode()
        reply.choices = [Choice(say("Undo the uncertain changes too"), f"/undo {_CONFIRMED}{packed}")]
    return reply


def _first(rows: list[list[str]], total: int) -> list[list[str]]:
    return rows if total <= ROWS_LISTED else [*rows[:ROWS_LISTED], ["", f"… +{total - ROWS_LISTED:,}", ""]]


def _some(names: list[str]) -> str:
    return ", ".join(names[:8]) + (f" … +{len(names) - 8}" if len(names) > 8 else "")
