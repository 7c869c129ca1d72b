"""Reads an Anthropic Messages request."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from yuba.core.messages import Media, Reasoning, Text, Thinking, ToolSpec
from yuba.llm.wires import Options
from yuba.relay.asked import Asked, decoded
from yuba.relay.history import History, untranslatable
from yuba.relay.protocols import EFFORTS, Json


class _Source(Struct):
    type: str
    media_type: str = ""
    data: str = ""
    content: "str | list[_Block]" = ""


class _Block(Struct, gc=False):
    type: str
    text: str = ""
    thinking: str = ""
    source: _Source | str | None = None
    title: str | None = None
    id: str = ""
    name: str = ""
    tool_name: str = ""
    input: msgspec.Raw = msgspec.Raw(b"{}")
    tool_use_id: str = ""
    content: Any = None
    is_error: bool | None = None


class _Message(Struct, gc=False):
    role: Literal["user", "assistant", "system"]
    content: str | list[_Block]


class _Tool(Struct):
    name: str = ""
    type: str | None = None
    description: str | None = None
    input_schema: Json | None = None


class _Choice(Struct):
    type: Literal["auto", "any", "tool", "none"] = "auto"
    name: str = ""
    disable_parallel_tool_use: bool | None = None


class _Thinking(Struct):
    type: str = "disabled"
    budget_tokens: int = 0


class _Format(Struct):
    schema: Json


class _Output(Struct):
    effort: str | None = None
    format: _Format | None = None


class _Request(Struct):
    messages: list[_Message]
    system: str | list[_Block] | None = None
    tools: list[_Tool] | None = None
    tool_choice: _Choice | None = None
    temperature: float | None = None
    top_p: float | None = None
    stop_sequences: list[str] | None = None
    thinking: _Thinking | None = None
    output_config: _Output | None = None


_REQUEST = msgspec.json.Decoder(_Request)
_CHOICES: dict[str, Literal["none", "required"]] = {"any": "required", "tool": "required", "none": "none"}


def read_request(asked: Asked) -> History:
    request, history = decoded(_REQUEST, asked.body), History()
    history.instruct(_content(history, request.system))
    for message in request.messages:
        if message.role == "system":
            history.instruct(_content(history, message.content))
        else:
            for block in _blocks(message.content):
                (_add_said if message.role == "user" else _add_replied)(history, block)
    tools = request.tools or []
    history.tools = [
        ToolSpec(each.name, each.description or "", each.input_schema) for each in tools if each.input_schema
    ]
    if tools and not history.tools:
        raise untranslatable(f"the tool {tools[0].type}, which Anthropic defines")
    choice, output = request.tool_choice or _Choice(), request.output_config or _Output()
    history.options = Options(
        thinking=_level(request.thinking, output.effort),
        temperature=request.temperature,
        schema=output.format.schema if output.format else None,
        top_p=request.top_p,
        stop=tuple(request.stop_sequences or ()),
        tool_choice=_CHOICES.get(choice.type),
        tool_name=choice.name if choice.type == "tool" else "",
        one_call=bool(choice.disable_parallel_tool_use),
    )
    return history


def _level(thinking: _Thinking | None, effort: str | None) -> Thinking | None:
    if thinking is None or thinking.type == "disabled":
        return "off" if thinking else None
    if thinking.type != "enabled":
        return EFFORTS.get(effort or "", "high")
    return "low" if thinking.budget_tokens <= 4096 else "medium" if thinking.budget_tokens <= 12_000 else "high"


def _add_said(history: History, block: _Block) -> None:
    if block.type == "tool_result":
        history.result(block.tool_use_id, _content(history, block.content), bool(block.is_error))
    else:
        history.say(_content(history, [block]))


def _add_replied(history: History, block: _Block) -> None:
    """Other kinds of block, such as the record of a search, mean something to Anthropic alone."""
    if block.type == "tool_use":
        history.call(block.id, block.name, bytes(block.input).decode(errors="replace"))
    elif block.type in ("text", "thinking"):
        history.reply(Text(block.text) if block.type == "text" else Reasoning(block.thinking))


def _blocks(given: Any) -> list[_Block]:
    if not given or isinstance(given, str):
        return [_Block("text", given)] if given else []
    is_typed = isinstance(given, list) and isinstance(given[0], _Block)
    return given if is_typed else decoded(_BLOCKS, msgspec.json.encode(given))


_BLOCKS = msgspec.json.Decoder(list[_Block])


def _content(history: History, given: Any) -> list[Text | Media]:
    parts: list[Text | Media] = []
    for block in _blocks(given):
        source = block.source
        if block.type in ("text", "tool_reference"):
            parts.append(Text(block.text or block.tool_name))
        elif block.type == "search_result":
            parts += [Text(f"{block.title} ({source})"), *_content(history, block.content)]
        elif not isinstance(source, _Source):
            raise untranslatable(f"a block of the type {block.type[:40]}")
        elif source.type == "base64":
            parts.append(history.file(source.media_type, source.data, block.title))
        elif source.type in ("text", "content"):
            parts += _content(history, source.data or source.content)
        else:
            parts.append(history.file_at(None))
    return parts
