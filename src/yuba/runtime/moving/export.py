"""A conversation as a file: Markdown or a page to read, or JSON for programs and for importing."""

import asyncio
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Literal

import msgspec
from msgspec import Struct

from yuba.core import events
from yuba.core.events import AssistantMessage, Event, ToolFinished, UserMessage, UserRan
from yuba.core.messages import Media, Reasoning, Searched, ToolCall, text_of
from yuba.runtime import member_view
from yuba.runtime.moving.fences import closed, code, escaped, fenced
from yuba.runtime.runtime import Runtime
from yuba.store import conversations, log
from yuba.store.conversations import Conversation
from yuba.store.database import Tx

Format = Literal["markdown", "json", "html"]
Language = Literal["en", "zh", "ja"]
SUFFIXES: dict[Format, str] = {"markdown": ".md", "json": ".json", "html": ".html"}
_TOLD = (
    *log.MESSAGES,
    *(ToolFinished, UserRan, events.Translated, events.FilesRestored, events.StatusChanged),
)
_WORDS = {
    "You": ("你", "あなた"),
    "Reasoning": ("思考过程", "思考過程"),
    "Original": ("原文", "原文"),
    "In English": ("英文", "英語"),
    "Tool": ("工具", "ツール"),
    "Source": ("来源", "出典"),
    "Attached": ("附件", "添付ファイル"),
    "Exit code": ("退出码", "終了コード"),
    "Undone": ("已撤销", "元に戻しました"),
    "Redone": ("已重做", "やり直しました"),
    "Failed": ("失败", "失敗"),
    "Stopped.": ("已停止。", "停止しました。"),
    "ok": ("完成", "完了"),
    "error": ("出错", "エラー"),
    "denied": ("已拒绝", "拒否"),
    "stopped": ("已停止", "停止"),
    "unknown": ("结果未知", "結果不明"),
    "no result": ("无结果", "結果なし"),
}


class Heading(Struct, frozen=True):
    speaker: str
    is_user: bool
    detail: str


class Typed(Struct, frozen=True):
    """The user's own words."""

    text: str


class Aside(Struct, frozen=True):
    """What a page shows folded."""

    label: str
    markdown: str


Block = str | Heading | Typed | Aside | Media
"""A string is Markdown."""


async def export(runtime: Runtime, conversation: Conversation, form: Format, language: Language = "en") -> str:
    """JSON has the whole log of every branch, and their files. The others have one branch, as it stands."""
    owner_id, services = conversation.owner_id, runtime.services

    def read(media: Media) -> bytes | None:
        try:
            return services.blobs.path_of(owner_id, media.blob).read_bytes()
        except FileNotFoundError:
            return None

    if form == "json":
        logs = await runtime.database.read(owner_id, lambda tx: _logs(tx, conversation))
        if await services.is_member(owner_id):
            logs = [(each, [member_view.shown(one, runtime.config.latest) for one in held]) for each, held in logs]  # type: ignore[misc]

        def encode() -> str:
            first, *others = ({"conversation": each, "events": held} for each, held in logs)
            media = {each.blob: each for _, held in logs for event in held for each in _media_in(event)}
            files = {blob: data for blob, each in media.items() if (data := read(each)) is not None}
            return msgspec.json.encode(first | {"branches": others, "files": files}).decode() + "\n"

        return await asyncio.to_thread(encode)
    told = await runtime.database.read(
        owner_id, lambda tx: log.edited(tx, conversation.id, log.standing(tx, conversation.id, *_TOLD))
    )
    title, blocks = conversation.title or conversation.name or conversation.id, _blocks(told, language)
    if form == "markdown":
        return await asyncio.to_thread(_as_markdown, title, blocks, language)
    from yuba.runtime.moving.page import as_page

    return await asyncio.to_thread(as_page, title, blocks, language, read)


def file_name(conversation: Conversation, form: Format) -> str:
    stem = " ".join(re.sub(r"[^\w .,()-]", " ", conversation.title or conversation.name or "").split())[:60]
    return (stem.strip(" .-") or conversation.id) + SUFFIXES[form]


def _logs(tx: Tx, conversation: Conversation) -> list[tuple[Conversation, list[Event]]]:
    """Its own whole log comes first. Each other branch has only the events that it adds."""
    others = (each for each in conversations.family(tx, conversation.root) if each.id != conversation.id)
    added = [(each, log.after(tx, each.id, each.lineage[-1][1] if each.lineage else 0)) for each in others]
    return [(conversation, log.after(tx, conversation.id, 0)), *added]


def _media_in(event: Event) -> tuple[Media, ...]:
    if isinstance(event, UserMessage):
        return tuple(each.media for each in event.attachments)
    return event.media if isinstance(event, ToolFinished) else ()


def _word(english: str, language: Language) -> str:
    return english if language == "en" else _WORDS[english][language == "ja"]


def _blocks(told: list[Event], language: Language) -> Iterator[Block]:
    def word(english: str) -> str:
        return _word(english, language)

    results = {each.call_id: each for each in told if isinstance(each, ToolFinished)}
    translations = {each.message: each.text for each in told if isinstance(each, events.Translated) and each.text}
    is_replying = False
    for event in told:
        when = f"{datetime.fromtimestamp(event.at / 1000, UTC):%Y-%m-%d %H:%M} UTC"
        match event:
            case UserMessage():
                yield Heading(word("You"), True, when)
                yield Typed(event.text)
                if english := translations.get(event.seq):
                    yield Aside(word("In English"), closed(english))
                yield from _media_in(event)
                is_replying = False
            case UserRan():
                ran = f"$ {event.command}\n{event.output}[{word('Exit code')} {event.status}.]"
                yield from (Heading(word("You"), True, when), fenced(ran, "console"))
                is_replying = False
            case AssistantMessage():
                yield from () if is_replying else [Heading("Yuba", False, f"{event.origin.model} · {when}")]
                is_replying, text = True, closed(text_of(event.parts))
                if reasoning := "\n\n".join(part.text for part in event.parts if isinstance(part, Reasoning)).strip():
                    yield Aside(word("Reasoning"), closed(reasoning))
                if translation := translations.get(event.seq):
                    yield from (closed(translation), Aside(word("Original"), text))
                else:
                    yield text
                for part in event.parts:
                    if isinstance(part, ToolCall):
                        result = results.get(part.id)
                        outcome = word(result.outcome if result else "no result")
                        yield Aside(f"{word('Tool')} {part.name}: {outcome}", _call(part, result))
                        yield from result.media if result else ()
                    elif isinstance(part, Searched):
                        yield "\n".join(f"- {word('Source')}: {_link(each.title, each.url)}" for each in part.sources)
            case events.FilesRestored(names=[_, *_]):
                yield f"*{word('Redone' if event.redo else 'Undone')}:* {', '.join(map(code, event.names))}"
            case events.StatusChanged(status="cancelled" | "failed"):
                yield f"*{word('Failed')}:* {code(event.error.message)}" if event.error else f"*{word('Stopped.')}*"


def _link(title: str, url: str) -> str:
    return (
        f"[{escaped(title or url)}](<{url}>)" if re.fullmatch(r"https?://[^\s<>\\]+", url) else code(f"{title} {url}")
    )


def _call(call: ToolCall, result: ToolFinished | None) -> str:
    shown = ((call.arguments, "json"), (result and result.text, "text"), (result and result.diff, "diff"))
    return "\n\n".join(fenced(text, language) for text, language in shown if text)


def _as_markdown(title: str, blocks: Iterator[Block], language: Language) -> str:
    def written(block: Block) -> str:
        match block:
            case Heading():
                return f"## {block.speaker}\n\n*{escaped(block.detail)}*"
            case Typed():
                return closed(block.text)
            case Aside():
                lines = (f"**{escaped(block.label)}**", "", *block.markdown.split("\n"))
                return "\n".join(f"> {line}" if line else ">" for line in lines)
            case Media():
                return f"{_word('Attached', language)}: {code(block.name)}"
        return block

    return "\n\n".join(filter(None, (f"# {escaped(title)}", *map(written, blocks)))) + "\n"
