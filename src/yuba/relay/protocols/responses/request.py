"""Reads an OpenAI Responses request."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from yuba.core.errors import BadInput
from yuba.core.messages import Media, Reasoning, Text, ToolSpec
from yuba.llm.wires import Options
from yuba.llm.wires.encoding import ANY_OBJECT
from yuba.relay.asked import Asked, decoded
from yuba.relay.history import History, untranslatable
from yuba.relay.protocols import EFFORTS, Json, encode

_ONE_STRING = {"type": "object", "properties": {"input": {"type": "string"}}, "required": ["input"]}


class _Part(Struct):
    type: str
    text: str = ""
    refusal: str = ""
    image_url: str | None = None
    file_data: str | None = None
    filename: str | None = None


class _Grammar(Struct):
    definition: str = ""


class _Tool(Struct):
    type: str
    name: str = ""
    description: str | None = None
    parameters: Json | None = None
    format: _Grammar | None = None
    tools: "list[_Tool]" = []


class _Item(Struct, gc=False):
    type: str = "message"
    role: Literal["system", "developer", "user", "assistant"] = "user"
    content: str | list[_Part] | None = None
    summary: list[_Part] | None = None
    call_id: str | None = None
    name: str | None = None
    namespace: str | None = None
    arguments: Any = None
    input: str = ""
    output: str | list[_Part] | None = None
    tools: list[_Tool] = []


class _Reasoning(Struct):
    effort: str | None = None


class _Format(Struct):
    type: Literal["text", "json_object", "json_schema"] = "text"
    schema: Json | None = None


class _Text(Struct):
    format: _Format | None = None


class _Request(Struct):
    input: str | list[_Item]
    instructions: str | None = None
    tools: list[_Tool] | None = None
    tool_choice: Literal["auto", "none", "required"] | _Tool | None = None
    parallel_tool_calls: bool | None = None
    temperature: float | None = None
    top_p: float | None = None
    reasoning: _Reasoning | None = None
    text: _Text | None = None
    previous_response_id: Any = None
    conversation: Any = None
    prompt: Any = None
    background: bool | None = None


_REQUEST = msgspec.json.Decoder(_Request)


def read_request(asked: Asked) -> History:
    request, history = decoded(_REQUEST, asked.body), History()
    for name in ("previous_response_id", "conversation", "prompt", "background"):
        if getattr(request, name):
            raise BadInput(f"Yuba stores no responses, so {name} cannot be used with this model. Send the whole input.")
    history.instruct([Text(request.instructions or "")])
    _declare(history, tools := request.tools or [])
    for item in [_Item(content=request.input)] if isinstance(request.input, str) else request.input:
        _add(history, item)
    if tools and not history.tools:
        raise untranslatable(f"the tool {tools[0].type[:40]}, which OpenAI defines")
    choice, form = request.tool_choice, (request.text or _Text()).format or _Format()
    if isinstance(choice, _Tool) and not choice.name:
        raise untranslatable(f"a tool_choice of the type {choice.type[:40]}")
    history.options = Options(
        thinking=EFFORTS.get((request.reasoning or _Reasoning()).effort or ""),
        temperature=request.temperature,
        schema=None if form.type == "text" else form.schema or ANY_OBJECT,
        top_p=request.top_p,
        tool_choice="required" if isinstance(choice, _Tool) else None if choice == "auto" else choice,
        tool_name=choice.name if isinstance(choice, _Tool) else "",
        one_call=request.parallel_tool_calls is False,
    )
    return history


def _declare(history: History, tools: list[_Tool], namespace: str | None = None) -> None:
    """Tools that OpenAI itself runs, such as its search, are left out."""
    for tool in tools:
        name, description = _qualified(namespace, tool.name), tool.description or ""
        if tool.type == "namespace":
            _declare(history, tool.tools, tool.name)
        elif tool.type in ("function", "custom") and not any(each.name == name for each in history.tools):
            if tool.type == "custom":
                history.free_form.add(name)
                grammar = tool.format and tool.format.definition
                description += f"\n\n`input` must follow this grammar:\n{grammar}" if grammar else ""
            history.namespaces |= {name: (namespace, tool.name)} if namespace else {}
            parameters = _ONE_STRING if tool.type == "custom" else tool.parameters or ANY_OBJECT
            history.tools.append(ToolSpec(name, description, parameters))


def _qualified(namespace: str | None, name: str | None) -> str:
    return f"{namespace}__{name}" if namespace and namespace != "functions" else name or ""


def _add(history: History, item: _Item) -> None:
    call_id, name = item.call_id or "", _qualified(item.namespace, item.name)
    match item.type:
        case "message" if item.role == "assistant":
            history.reply(*(part for part in _content(history, item.content) if isinstance(part, Text)))
        case "message":
            (history.say if item.role == "user" else history.instruct)(_content(history, item.content))
        case "reasoning":
            parts = item.content if isinstance(item.content, list) and item.content else item.summary or []
            history.reply(*(Reasoning(part.text) for part in parts))
        case "function_call":
            history.call(call_id, name, item.arguments if isinstance(item.arguments, str) else "{}")
        case "custom_tool_call":
            history.call(call_id, name, encode({"input": item.input}).decode())
        case "function_call_output" | "custom_tool_call_output":
            history.result(call_id, _content(history, item.output))
        case "additional_tools":
            _declare(history, item.tools)
        case other if other != "web_search_call":
            raise untranslatable(f"an item of the type {other[:40]}")


def _content(history: History, given: str | list[_Part] | None) -> list[Text | Media]:
    return [Text(given)] if isinstance(given, str) else [_part(history, part) for part in given or ()]


def _part(history: History, part: _Part) -> Text | Media:
    if part.type in ("input_text", "output_text", "text", "refusal"):
        return Text(part.text or part.refusal)
    if part.type in ("input_image", "input_file"):
        return history.file_at(part.image_url or part.file_data, part.filename)
    raise untranslatable(f"content of the type {part.type[:40]}")
