"""Stores the files of imported messages, as if each had been attached here."""

import asyncio
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from yuba.agent.attachments import fitted
from yuba.core.errors import BadInput, TooLarge
from yuba.core.events import Attached, ToolFinished, UserMessage
from yuba.runtime import uploads
from yuba.runtime.moving.tree import File, Node, one_line
from yuba.runtime.runtime import Runtime
from yuba.store import uploads as stored
from yuba.store.database import Tx

WINDOW = 128_000
"""An imported conversation has no model yet, and this is what an unknown one is taken to hold."""


class Keeper:
    def __init__(self, runtime: Runtime, owner_id: str) -> None:
        self._services, self._owner_id = runtime.services, owner_id
        self._kept: dict[int, list[str]] = {}
        self.missing = 0

    async def take(self, nodes: Iterable[Node]) -> None:
        """Each message gets its files. Those that cannot be had are named in its text."""
        for node in nodes:
            if node.files and isinstance(said := node.message, UserMessage):
                kept, text = await self._keep(node, node.files, said.text)
                node.message = replace(said, text=text, attachments=tuple(fitted(kept, WINDOW)))
            for place, (event, files) in enumerate(node.after):
                if files and isinstance(event, ToolFinished):
                    kept, text = await self._keep(node, files, event.text)
                    node.after[place] = (replace(event, text=text, media=tuple(each.media for each in kept)), [])

    def refer(self, tx: Tx, nodes: Iterable[Node], places: Mapping[str, tuple[str, int]]) -> None:
        for node in nodes:
            if kept := self._kept.get(id(node)):
                stored.attach(tx, kept, places[node.id][0])

    async def _keep(self, node: Node, files: list[File], text: str) -> tuple[list[Attached], str]:
        kept, notes = [], []
        for file in files:
            if attached := await self._upload(file):
                kept.append(attached)
            else:
                notes.append(f"[Attachment not imported: {one_line(file.name)}]")
        self.missing += len(notes)
        self._kept.setdefault(id(node), []).extend(each.id for each in kept)
        return kept, "\n\n".join(filter(None, (text, "\n".join(notes))))

    async def _upload(self, file: File) -> Attached | None:
        try:
            data = await asyncio.to_thread(file.read) if file.read else b""
            return await uploads.upload(self._services, self._owner_id, str(file.name), data) if data else None
        except (BadInput, TooLarge, TypeError, ValueError):
            return None
