"""Writes an OpenAI Responses reply."""

from typing import Any

import msgspec

from yuba.core.ids import new_id, now
from yuba.core.messages import Ending, Reasoning, Reply, Text, ToolCall, Usage, is_json_object
from yuba.relay.asked import Asked
from yuba.relay.history import History
from yuba.relay.protocols import Json, Kind, Writer, encode, named_event

_INCOMPLETE: dict[Ending, str] = {"length": "max_output_tokens", "filtered": "content_filter"}
_ECHOED = {"metadata": {}, "parallel_tool_calls": True, "temperature": None, "top_p": None}
_NAMES = {"text": ("output_text", "content_part"), "reasoning": ("reasoning_summary_text", "reasoning_summary_part")}


class ReplyWriter(Writer):
    def __init__(self, asked: Asked, history: History, model: str) -> None:
        super().__init__(asked, history, model)
        self._head: Json = {"id": new_id("resp"), "object": "response", "created_at": now() // 1000, "model": model}
        self._head |= {name: asked.fields.get(name, usual) for name, usual in _ECHOED.items()}
        self._head |= {"tool_choice": "auto", "tools": [], "store": False}
        self._output: list[Json] = []
        self._number = -1
        self._open: Kind | None = None
        self._place: Json = {}
        self._pieces: list[str] = []

    def opening(self) -> bytes:
        response = self._response("in_progress")
        return self._event("created", response=response) + self._event("in_progress", response=response)

    def more(self, kind: Kind, text: str) -> bytes:
        start = b"" if kind == self._open else self._close() + self._begin(kind)
        self._pieces.append(text)
        return start + self._event(f"{_NAMES[kind][0]}.delta", **self._place, delta=text, logprobs=())

    def closing(self, calls: list[ToolCall], ending: Ending, usage: Usage) -> bytes:
        events = [self._close()]
        for item in map(self._call, calls):
            field, name = (
                ("input", "custom_tool_call_input") if "input" in item else ("arguments", "function_call_arguments")
            )
            place = {"item_id": item["id"], "output_index": len(self._output)}
            events += [
                self._added(item | {field: ""}),
                self._event(f"{name}.delta", **place, delta=item[field]),
                self._event(f"{name}.done", **place, name=item["name"], **{field: item[field]}),
                self._done(item),
            ]
        response = self._ended(ending, usage)
        return b"".join([*events, self._event(response["status"], response=response)])

    def whole(self, reply: Reply, usage: Usage) -> bytes:
        for part in reply.parts:
            if isinstance(part, ToolCall):
                self._output.append(self._call(part))
            elif isinstance(part, Text | Reasoning) and part.text:
                kind: Kind = "text" if isinstance(part, Text) else "reasoning"
                self._output.append(_item(kind, _new_id(kind), [_part(kind, part.text)]))
        return encode(self._ended(reply.ending, usage))

    def failed(self, problem: Json) -> bytes:
        return self._event("failed", response=self._response("failed") | {"error": problem})

    def _begin(self, kind: Kind) -> bytes:
        index = "content_index" if kind == "text" else "summary_index"
        self._open, self._pieces = kind, []
        self._place = {"item_id": _new_id(kind), "output_index": len(self._output), index: 0}
        added = self._added(_item(kind, self._place["item_id"], []))
        return added + self._event(f"{_NAMES[kind][1]}.added", **self._place, part=_part(kind, ""))

    def _close(self) -> bytes:
        if (kind := self._open) is None:
            return b""
        self._open, part = None, _part(kind, "".join(self._pieces))
        return (
            self._event(f"{_NAMES[kind][0]}.done", **self._place, text=part["text"], logprobs=())
            + self._event(f"{_NAMES[kind][1]}.done", **self._place, part=part)
            + self._done(_item(kind, self._place["item_id"], [part]))
        )

    def _call(self, call: ToolCall) -> Json:
        namespace, name = self.history.namespaces.get(call.name, (None, call.name))
        item = {"call_id": call.id, "name": name, "status": "completed"} | (
            {"namespace": namespace} if namespace else {}
        )
        if call.name not in self.history.free_form:
            return item | {"type": "function_call", "id": new_id("fc"), "arguments": call.arguments}
        given = msgspec.json.decode(call.arguments).get("input") if is_json_object(call.arguments) else None
        return item | {
            "type": "custom_tool_call",
            "id": new_id("ctc"),
            "input": given if isinstance(given, str) else call.arguments,
        }

    def _added(self, item: Json) -> bytes:
        return self._event("output_item.added", output_index=len(self._output), item=item | {"status": "in_progress"})

    def _done(self, item: Json) -> bytes:
        self._output.append(item)
        return self._event("output_item.done", output_index=len(self._output) - 1, item=item)

    def _response(self, status: str) -> Json:
        return self._head | {"status": status, "output": self._output, "error": None, "incomplete_details": None}

    def _ended(self, ending: Ending, usage: Usage) -> Json:
        reason = _INCOMPLETE.get(ending)
        return self._response("incomplete" if reason else "completed") | {
            "incomplete_details": reason and {"reason": reason},
            "usage": {
                "input_tokens": usage.input,
                "input_tokens_details": {"cached_tokens": usage.cache_read, "cache_write_tokens": usage.cache_write},
                "output_tokens": usage.output,
                "output_tokens_details": {"reasoning_tokens": 0},
                "total_tokens": usage.input + usage.output,
            },
        }

    def _event(self, kind: str, /, **fields: Any) -> bytes:
        self._number += 1
        return named_event(f"response.{kind}", sequence_number=self._number, **fields)


def _new_id(kind: Kind) -> str:
    return new_id("msg" if kind == "text" else "rs")


def _part(kind: Kind, text: str) -> Json:
    return (
        {"type": "output_text", "text": text, "annotations": []}
        if kind == "text"
        else {"type": "summary_text", "text": text}
    )


def _item(kind: Kind, item_id: str, parts: list[Json]) -> Json:
    if kind == "reasoning":
        return {"type": "reasoning", "id": item_id, "summary": parts}
    return {"type": "message", "id": item_id, "role": "assistant", "status": "completed", "content": parts}
