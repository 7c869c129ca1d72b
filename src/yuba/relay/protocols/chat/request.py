"""Reads a Chat Completions request."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from yuba.core.messages import Media, Reasoning, Text, ToolSpec
from yuba.llm.wires import Options
from yuba.llm.wires.encoding import ANY_OBJECT
from yuba.relay.asked import Asked, decoded
from yuba.relay.history import History, untranslatable
from yuba.relay.protocols import EFFORTS, Json


class _File(Struct):
    url: str | None = None
    file_data: str | None = None
    filename: str | None = None
    data: str = ""
    format: str = "wav"


class _Part(Struct):
    type: str
    text: str = ""
    refusal: str = ""
    image_url: _File | str | None = None
    input_audio: _File | None = None
    file: _File | None = None


class _Function(Struct):
    name: str
    description: str | None = None
    parameters: Json | None = None
    arguments: str = "{}"


class _Tool(Struct):
    """A declaration, a call, or the choice of one."""

    type: str = "function"
    id: str = ""
    function: _Function | None = None


class _Message(Struct, gc=False):
    role: Literal["system", "developer", "user", "assistant", "tool"]
    content: str | list[_Part] | None = None
    reasoning_content: str | None = None
    tool_calls: list[_Tool] | None = None
    tool_call_id: str = ""


class _Schema(Struct):
    schema: Json = msgspec.field(default_factory=ANY_OBJECT.copy)


class _Format(Struct):
    type: Literal["text", "json_object", "json_schema"]
    json_schema: _Schema = msgspec.field(default_factory=_Schema)


class _Request(Struct):
    messages: list[_Message]
    tools: list[_Tool] | None = None
    tool_choice: Literal["auto", "none", "required"] | _Tool | None = None
    parallel_tool_calls: bool | None = None
    temperature: float | None = None
    top_p: float | None = None
    stop: str | list[str] | None = None
    reasoning_effort: str | None = None
    response_format: _Format | None = None
    logprobs: bool | None = None
    audio: Any = None
    functions: Any = None
    web_search_options: Any = None


_REQUEST = msgspec.json.Decoder(_Request)


def read_request(asked: Asked) -> History:
    request, history = decoded(_REQUEST, asked.body), History()
    for name in ("logprobs", "audio", "functions", "web_search_options"):
        if getattr(request, name) not in (None, False):
            raise untranslatable(name)
    if (asked.outline.n or 1) > 1:
        raise untranslatable("n")
    for message in request.messages:
        _add(history, message)
    for function in map(_function, request.tools or ()):
        history.tools.append(ToolSpec(function.name, function.description or "", function.parameters or ANY_OBJECT))
    choice, form = request.tool_choice, request.response_format
    history.options = Options(
        thinking=EFFORTS.get(request.reasoning_effort or ""),
        temperature=request.temperature,
        schema=form.json_schema.schema if form and form.type != "text" else None,
        top_p=request.top_p,
        stop=(request.stop,) if isinstance(request.stop, str) else tuple(request.stop or ()),
        tool_choice="required" if isinstance(choice, _Tool) else None if choice == "auto" else choice,
        tool_name=_function(choice).name if isinstance(choice, _Tool) else "",
        one_call=request.parallel_tool_calls is False,
    )
    return history


def _add(history: History, message: _Message) -> None:
    given = message.content or []
    content = [Text(given)] if isinstance(given, str) else [_part(history, part) for part in given]
    if message.role == "user":
        history.say(content)
    elif message.role == "tool":
        history.result(message.tool_call_id, content)
    elif message.role == "assistant":
        thought = [Reasoning(message.reasoning_content)] if message.reasoning_content else []
        history.reply(*thought, *(part for part in content if isinstance(part, Text)))
        for call in message.tool_calls or ():
            history.call(call.id, _function(call).name, _function(call).arguments)
    else:
        history.instruct(content)


def _part(history: History, part: _Part) -> Text | Media:
    if part.type in ("text", "refusal"):
        return Text(part.text or part.refusal)
    if part.image_url:
        return history.file_at(part.image_url if isinstance(part.image_url, str) else part.image_url.url)
    if part.input_audio:
        return history.file(f"audio/{part.input_audio.format}", part.input_audio.data)
    if part.file:
        return history.file_at(part.file.file_data, part.file.filename)
    raise untranslatable(f"content of the type {part.type[:40]}")


def _function(tool: _Tool) -> _Function:
    if tool.function is None:
        raise untranslatable(f"a tool of the type {tool.type[:40]}")
    return tool.function
