"""Undo, redo and rewind. Each changes the files first and the log second, so after a crash it can be asked again."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from yuba.agent.tracking import CLOCK_LAG_NS
from yuba.core.changes import PathChange, by_path, worth_naming
from yuba.core.errors import BadInput, Conflict
from yuba.core.events import AssistantMessage, FilesRestored, Rewound, UserMessage
from yuba.core.tasks import uninterrupted
from yuba.runtime.files.selection import Names, Selection, select
from yuba.runtime.line import clear_the_way, require_idle
from yuba.runtime.runtime import Runtime
from yuba.store import changes, conversations, log
from yuba.store.changes import Recorded
from yuba.store.conversations import Conversation
from yuba.store.database import Tx
from yuba.workspace.snapshots.losses import last_traces
from yuba.workspace.snapshots.replay import Replayed, replay_in

NAMES_IN_LOG = 20
UNWATCHED = "Something else was writing at the time, or Yuba was stopped before it could look."
LAST_TRACE = "It may be all that is left of something that cannot be brought back."


class Restored(Struct, kw_only=True):
    restored: list[str] = []
    conflicts: list[str] = []
    """Left as they were, for the `reasons` given."""
    not_covered: list[str] = []
    """No copy was kept, or it has been collected."""
    uncertain: list[str] = []
    """Left until the user confirms, for the `reasons` given."""
    reasons: dict[str, str] = {}
    selection: Selection | None = None
    """To confirm, undo this with `uncertain`."""
    earlier_run: str | None = None
    """If conflicts hold up the last run's undo: the run before it that has something left to undo."""
    in_copy: bool = False
    """All of it was in the scratch copy, and none in the project."""
    draft: str | None = None
    """The user's own message, if a rewind took it back."""
    chat: bool = False
    """The conversation itself went back, or came forward again."""


async def undo(runtime: Runtime, conversation: Conversation, selection: Selection, uncertain: bool = False) -> Restored:
    names = Names(runtime.services, conversation)

    def find(tx: Tx) -> tuple[list[Recorded], Rewound | None]:
        return select(tx, conversation.id, selection, names), None

    result = await _restore(runtime, conversation, find, redo=False, uncertain=uncertain)
    if selection.last and not selection.paths and result.conflicts and not result.restored:
        left = await runtime.database.read(conversation.owner_id, lambda tx: changes.read(tx, conversation.id))
        waiting = dict.fromkeys(each.run_id or each.seq for each in reversed(left) if each.undone_by is None)
        result.earlier_run = next((each for each in [*waiting][1:] if isinstance(each, str)), None)
    return result


async def redo(runtime: Runtime, conversation: Conversation) -> Restored:
    """Take back the latest undo or rewind. A rewound chat comes back only until the next message is sent."""

    def find(tx: Tx) -> tuple[list[Recorded], Rewound | None]:
        undone_by, rewound = _to_redo(tx, conversation.id)
        if undone_by is None and rewound is None:
            raise Conflict("There is nothing to redo.", "nothing_to_redo")
        found = [each for each in changes.read(tx, conversation.id) if undone_by and each.undone_by == undone_by]
        return found, rewound and Rewound(redo=True, parent=rewound.seq - 1)

    return await _restore(runtime, conversation, find, redo=True, uncertain=True)


def can_redo(tx: Tx, conversation_id: str) -> bool:
    return any(_to_redo(tx, conversation_id))


def _to_redo(tx: Tx, conversation_id: str) -> tuple[int | None, Rewound | None]:
    undone_by, said = changes.last_undo(tx, conversation_id), log.last_of_type(tx, conversation_id, UserMessage)
    rewinds = [
        each for each in log.standing(tx, conversation_id, Rewound) if isinstance(each, Rewound) and not each.redo
    ]
    if not rewinds or rewinds[-1].seq < max(undone_by or 0, said.seq if said else 0):
        return undone_by, None
    return undone_by if undone_by == rewinds[-1].seq - 1 else None, rewinds[-1]


async def rewind(
    runtime: Runtime, conversation: Conversation, message: int, *, files: bool = True, uncertain: bool = False
) -> Restored:
    """Go back to just before one of the user's messages, or to just after one of the model's."""
    names = Names(runtime.services, conversation)
    point, draft = await runtime.database.read(conversation.owner_id, lambda tx: point_of(tx, conversation.id, message))
    if point is None:
        raise BadInput("That is the latest message, so there is nothing after it to take back.")

    def find(tx: Tx) -> tuple[list[Recorded], Rewound | None]:
        return select(tx, conversation.id, Selection(after=point), names) if files else [], Rewound(parent=point)

    result = await _restore(runtime, conversation, find, redo=False, uncertain=uncertain)
    result.draft = draft
    return result


def point_of(tx: Tx, conversation_id: str, message: int) -> tuple[int | None, str | None]:
    """The last event to keep, if any comes after it, and the text of a message of the user's."""
    event = log.message(tx, conversation_id, message)
    if isinstance(event, UserMessage):
        return message - 1, event.text
    following = log.first_of_type(tx, conversation_id, message + 1, UserMessage, AssistantMessage)
    return (following.seq - 1 if following else None), None


async def _restore(
    runtime: Runtime,
    conversation: Conversation,
    find: Callable[[Tx], tuple[list[Recorded], Rewound | None]],
    *,
    redo: bool,
    uncertain: bool,
) -> Restored:
    owner_id, names = conversation.owner_id, Names(runtime.services, conversation)
    tracker = runtime.services.tracker(owner_id)

    async def restore() -> Restored:
        found, rewound = await runtime.database.read(owner_id, find)
        due = [each for each in found if (each.undone_by is not None) == redo]
        _require_folders(names, due)
        doubtful = {} if uncertain or not due else await _doubts(runtime, conversation, names, due)
        held = {parent for path in doubtful for parent in path.parents} | doubtful.keys()
        steps = [each.change if redo else each.change.reversed for each in due if each.change.path not in held]
        replayed = await asyncio.to_thread(
            replay_in, names.workspace, tracker.snapshots.objects, steps if redo else steps[::-1]
        )
        step.paths = replayed.changed
        result = outcome(replayed, [each.change for each in found], steps, names, doubtful)
        result.in_copy = bool(due) and all(each.change.path.is_relative_to(names.copy) for each in due)
        if result.uncertain:
            result.selection = Selection(after=due[0].seq - 1, paths=tuple(result.uncertain), run_id=_only_run(due))

        def commit(tx: Tx) -> None:
            conversations.get(tx, conversation.id, lock=True)
            # What could not be redone is given up, so that the undo before it can be.
            settled = [each for each in due if redo or each.change.path in replayed.done | replayed.not_covered]
            if settled:
                event = FilesRestored(redo, len(result.restored), tuple(result.restored[:NAMES_IN_LOG]))
                [stored] = log.append(tx, conversation.id, None, event)
                changes.mark(tx, conversation.id, settled, None if redo else stored.seq)
            if rewound:
                log.rewind(tx, conversation.id, rewound)

        if rewound:
            await runtime.database.write(owner_id, lambda tx: clear_the_way(tx, runtime.host, conversation.id))
        await runtime.database.write(owner_id, commit)
        result.chat = rewound is not None
        return result

    async with runtime.services.lock_for(conversation.id):
        await runtime.database.read(owner_id, lambda tx: require_idle(tx, runtime.host, conversation.id))
        async with tracker.writing(conversation.id, None, (*names.workspace.roots, names.copy)) as step:
            return await uninterrupted(restore())


def _require_folders(names: Names, due: list[Recorded]) -> None:
    for root in (*names.workspace.roots, names.copy):
        if not root.is_dir() and any(each.change.path.is_relative_to(root) for each in due):
            raise Conflict(f"{root} is gone. Move it back, or make an empty folder there, and try again.")


async def _doubts(runtime: Runtime, conversation: Conversation, names: Names, due: list[Recorded]) -> dict[Path, str]:
    """Why each of these is not undone without asking."""
    workspace, objects = names.workspace, runtime.services.tracker(conversation.owner_id).snapshots.objects
    asked = await runtime.database.read(
        conversation.owner_id, lambda tx: log.standing(tx, conversation.id, UserMessage)
    )
    began_ms = max((each.at for each in asked if each.seq < due[0].seq), default=0)
    member = workspace.member
    made = [(each.seq, each.change) for each in due if member is None or member.holds(each.change.path.parent)]

    def look() -> set[Path]:
        objects.size()  # the store cannot be opened from behind the fence
        return workspace.fenced(last_traces, objects, made, began_ms * 10**6 - CLOCK_LAG_NS)

    unwatched = {each.change.path: UNWATCHED for each in due if each.uncertain and each.change.is_covered}
    return dict.fromkeys(await asyncio.to_thread(look), LAST_TRACE) | unwatched


def _only_run(recorded: list[Recorded]) -> str | None:
    runs = {each.run_id for each in recorded}
    return runs.pop() if len(runs) == 1 else None


def outcome(
    replayed: Replayed, among: list[PathChange], steps: list[PathChange], names: Names, doubtful: dict[Path, str]
) -> Restored:
    worth = {change.path for change in worth_naming(among)}

    def listed(paths: set[Path]) -> list[str]:
        return [names(path) for path in sorted(paths & worth)]

    for_nothing = {path for path, chain in by_path(steps).items() if not chain} - replayed.changed
    return Restored(
        restored=listed(replayed.done - for_nothing - replayed.conflicts.keys()),
        conflicts=listed(set(replayed.conflicts)),
        not_covered=listed(replayed.not_covered),
        uncertain=listed(set(doubtful)),
        reasons={names(path): reason for path, reason in (replayed.conflicts | doubtful).items() if path in worth},
    )
