"""Records tools' results, cut to a size that the window can take, and reopens what was cut or put aside."""

import asyncio
import re

import msgspec

from yuba.agent.journal import Journal
from yuba.agent.tools import LEAST_LIMIT, Output, result_limit
from yuba.core.errors import BadInput, NotFound
from yuba.core.events import AssistantMessage, ToolFinished, UserMessage
from yuba.core.messages import Media, ToolCall, ToolResult
from yuba.core.text import readable
from yuba.store import log
from yuba.store.database import Tx


def limit_for(journal: Journal) -> int:
    return result_limit(journal.facts.window)


async def of(journal: Journal, call: ToolCall, output: Output) -> ToolFinished:
    media = []
    if file := output.attachment:
        blob = await asyncio.to_thread(journal.services.blobs.put, journal.run.owner_id, file.data)
        media.append(Media(blob, file.media_type, readable(file.name), len(file.data)))
    return ToolFinished(
        call.id,
        "error" if output.failed else "ok",
        output.text,
        output.diff,
        seen=output.seen,
        media=tuple(media),
        loaded=output.loaded,
        todos=output.todos,
    )


async def record(journal: Journal, results: list[ToolFinished]) -> None:
    if not results:
        return
    fitted = [await _fit(journal, result) for result in results]

    def commit(tx: Tx) -> None:
        journal.append(tx, *fitted)
        for result in fitted:
            for blob in filter(None, (result.output_id, *(media.blob for media in result.media))):
                journal.services.blobs.refer(tx, blob, journal.run.conversation_id)

    await journal.write(commit)


async def reopen(journal: Journal, saved_id: str) -> str:
    """`m` and a number name a message of this conversation, and anything else a blob."""

    def read(tx: Tx) -> str:
        if not re.fullmatch(r"m[0-9]{1,9}", saved_id):
            return journal.services.blobs.locate(tx, saved_id).read_bytes().decode(errors="replace")
        match log.one(tx, journal.run.conversation_id, int(saved_id[1:])):
            case ToolFinished(text=text):
                return text
            case AssistantMessage(parts=parts):
                return "\n".join(f"{part.name} {part.arguments}" for part in parts if isinstance(part, ToolCall))
        raise NotFound(f"There is no saved output {saved_id}. Copy the id exactly as it was given.")

    return await journal.read(read)


async def attached(journal: Journal, name: str) -> bytes:
    def read(tx: Tx) -> bytes:
        seq = log.END
        while event := log.last_of_type(tx, journal.run.conversation_id, UserMessage, ToolFinished, before=seq):
            made = event.media if isinstance(event, ToolFinished) else ()
            sent = (each.media for each in event.attachments) if isinstance(event, UserMessage) else ()
            if found := next((each for each in (*made, *sent) if each.name == name), None):
                return journal.services.blobs.path_of(tx.owner_id, found.blob).read_bytes()
            seq = event.seq
        raise NotFound(f"This conversation has no file {name}. Give its exact name.")

    return await journal.read(read)


async def earlier(journal: Journal, back: int) -> tuple[ToolCall, str]:
    """Counted over the results that the model has before it, those put aside included."""
    found = [
        (entry.seqs[0], part)
        for entry in journal.context.transcript.entries
        for part in entry.message.parts
        if isinstance(part, ToolResult)
    ]
    if not 1 <= back <= len(found):
        raise NotFound(f"There are {len(found)} earlier results, so there is none {back} back.")
    seq, result = found[-back]
    event = await journal.read(lambda tx: log.one(tx, journal.run.conversation_id, seq))
    if not isinstance(event, ToolFinished) or event.outcome != "ok":
        raise BadInput(f"That call to {result.call.name} did not succeed, so its result is only an error.")
    return result.call, await reopen(journal, event.output_id) if event.output_id else event.text


async def _fit(journal: Journal, result: ToolFinished) -> ToolFinished:
    """Make a result safe to store and send: well-formed text, of a bounded size."""
    text, output_id, context = readable(result.text), None, journal.context
    if len(text) > LEAST_LIMIT and len(text) > (limit := limit_for(journal)):
        output_id = await asyncio.to_thread(journal.services.blobs.put, journal.run.owner_id, text.encode())
        head, tail = limit // 4, limit // 2
        text = (
            f"{text[:head]}\n[{len(text) - head - tail:,} of {len(text):,} characters are left out here. "
            f'Get them with read_output(id="{output_id}", offset={head}).]\n{text[-tail:]}'
        )
    text += context.repeats.warning(context.open_calls[result.call_id], text, context.was_turned_down(result))
    return msgspec.structs.replace(result, text=text, output_id=output_id)
