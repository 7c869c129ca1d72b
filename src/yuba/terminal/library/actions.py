"""What can be done to a conversation, from the list or from inside it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from yuba.config.language import terminal_language
from yuba.runtime import forks
from yuba.runtime.moving.export import export, file_name
from yuba.runtime.runtime import Runtime
from yuba.store import conversations
from yuba.store.conversations import Conversation
from yuba.store.database import Tx
from yuba.terminal.library.parts import format_of, save
from yuba.terminal.library.stage import Leave, Stage
from yuba.terminal.text import one_line, words

T = TypeVar("T")
LONGEST_TITLE = 200


def title_of(conversation: Conversation) -> str:
    return one_line(conversation.title or conversation.name or "") or words("Untitled")


class Actions:
    def __init__(self, runtime: Runtime, owner_id: str, stage: Stage) -> None:
        self.runtime, self.owner_id, self.stage = runtime, owner_id, stage

    async def read(self, job: Callable[[Tx], T]) -> T:
        return await self.runtime.database.read(self.owner_id, job)

    def keys(self, conversation: Conversation) -> dict[str, str]:
        if conversation.deleted_at:
            return {"u": words("restore"), "x": words("export"), "d": words("delete for good")}
        return {
            "o": words("open"),
            "r": words("rename"),
            "p": words("unpin") if conversation.pinned else words("pin"),
            "a": words("unarchive") if conversation.archived else words("archive"),
            "x": words("export"),
            "d": words("move to bin"),
        }

    async def act(self, key: str, conversation: Conversation) -> None:
        stage, title = self.stage, title_of(conversation)
        match key if key in self.keys(conversation) else "":
            case "o":
                raise Leave(conversation.id)
            case "r":
                if typed := " ".join((await stage.ask(words("New title"), conversation.title) or "").split()):
                    await self._organise(conversation, title=typed[:LONGEST_TITLE], auto_title=False)
            case "p":
                await self._organise(conversation, pinned=not conversation.pinned)
            case "a":
                await self._organise(conversation, archived=not conversation.archived)
                done = words("Back in the list") if conversation.archived else words("Archived")
                stage.tell(words("{done}: {title}", done=done, title=title))
            case "u":
                await self._organise(conversation, deleted_at=None)
                stage.tell(words("{done}: {title}", done=words("Restored"), title=title))
            case "d" if conversation.deleted_at:
                if await stage.confirm(words("Delete “{title}” for good, with all its branches?", title=title)):
                    await forks.delete(self.runtime, conversation)
            case "d":
                await forks.put_in_bin(self.runtime, conversation)
                stage.tell(words("In the bin for {days} days: {title}", days=forks.BIN_DAYS, title=title))
            case "x":
                label = words("Export to a file ending in .md, .json or .html")
                if typed := (await stage.ask(label, file_name(conversation, "markdown")) or "").strip():
                    path = Path.home() / typed[2:] if typed.startswith("~/") else Path(typed)
                    text = await export(self.runtime, conversation, format_of(path), terminal_language())
                    stage.tell(save(text, path))

    async def _organise(self, conversation: Conversation, **changes: Any) -> None:
        await self.runtime.database.write(self.owner_id, lambda tx: conversations.organise(tx, conversation, **changes))
