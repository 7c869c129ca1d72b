"""Which of a conversation's changes the user means, and what their paths are called."""

import functools
from pathlib import Path, PurePosixPath
from typing import Annotated

from msgspec import Meta, Struct

from yuba.agent.services import Services
from yuba.core.changes import PathChange, kind_of, worth_naming
from yuba.core.errors import NotFound
from yuba.core.text import readable
from yuba.store import changes
from yuba.store.changes import Recorded
from yuba.store.conversations import Conversation
from yuba.store.database import Tx
from yuba.workspace.paths import Workspace

Seq = Annotated[int, Meta(ge=0, le=10**9)]


class Selection(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Each field narrows it. With none, it is the whole conversation."""

    run_id: str | None = None
    step: Seq | None = None
    """A `files_changed` event."""
    after: Seq = 0
    """Only what came after this event."""
    paths: tuple[str, ...] = ()
    """Files or folders."""
    last: bool = False
    """Only the latest run, or application of a scratch copy, that has something left to undo."""


class Names:
    def __init__(self, services: Services, conversation: Conversation) -> None:
        self.copy = services.scratch_folder(conversation.owner_id, conversation.id)
        self._services, self._conversation = services, conversation

    @functools.cached_property
    def workspace(self) -> Workspace:
        """Opened only when needed, so that one which is now out of its owner's reach can still be left."""
        own = self._conversation
        return self._services.workspace(own.owner_id, Path(own.workspace), own.roots, own.id)

    def __call__(self, path: Path) -> str:
        in_copy = path.is_relative_to(self.copy)
        return readable(path.relative_to(self.copy).as_posix() if in_copy else self.workspace.name_of(path))

    def chosen(self, among: list[PathChange], given: tuple[str, ...]) -> set[Path]:
        """Those at or under the given paths, and the folders that came or went with them."""
        found: set[Path] = set()
        named = {change.path: self(change.path) for change in among}
        for text in given:
            wanted = self(Path(text)) if text.startswith("/") else str(PurePosixPath(text))
            under = {path for path, name in named.items() if wanted in (name, ".") or name.startswith(f"{wanted}/")}
            if not under:
                raise NotFound(f"{text} is not among these changes. Look at the list of changed files.")
            found |= under
        above = {parent for path in found for parent in path.parents}
        return found | {
            each.path
            for each in among
            if each.path in above and {kind_of(each.before), kind_of(each.after)} == {"folder", None}
        }


def select(tx: Tx, conversation_id: str, selection: Selection, names: Names) -> list[Recorded]:
    """Undone or not."""
    found = changes.read(tx, conversation_id, run_id=selection.run_id, after=selection.after)
    found = [each for each in found if selection.step in (None, each.seq)]
    if selection.paths:
        chosen = names.chosen([each.change for each in found], selection.paths)
        found = [each for each in found if each.change.path in chosen]
    if not selection.last:
        return found
    named = {change.path for change in worth_naming([each.change for each in found])}
    last = next((each for each in reversed(found) if each.undone_by is None and each.change.path in named), None)
    return [each for each in found if last and (each.run_id or each.seq) == (last.run_id or last.seq)]
