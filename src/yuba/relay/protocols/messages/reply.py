"""Writes an Anthropic Messages reply."""

import msgspec

from yuba.core.ids import new_id
from yuba.core.messages import Ending, Reasoning, Reply, Text, ToolCall, Usage, is_json_object
from yuba.relay.asked import Asked
from yuba.relay.history import History
from yuba.relay.protocols import Json, Kind, Writer, encode, named_event

SIGNATURE = "dW5zaWduZWQ="
"""Clients want one on each block of thinking. The vendor's own stays with Yuba."""
_REASONS: dict[Ending, str] = {"length": "max_tokens", "filtered": "refusal"}
_NAMES = {"text": b"text", "reasoning": b"thinking"}
_DELTA = (
    b"event: content_block_delta\ndata: "
    b'{"type":"content_block_delta","index":%d,"delta":{"type":"%b_delta","%b":%b}}\n\n'
)


class ReplyWriter(Writer):
    ping = named_event("ping")

    def __init__(self, asked: Asked, history: History, model: str) -> None:
        super().__init__(asked, history, model)
        self._head = {
            "id": new_id("msg"),
            "type": "message",
            "role": "assistant",
            "model": model,
            "stop_sequence": None,
        }
        self._index = -1
        self._open: Kind | None = None

    def opening(self) -> bytes:
        usage = _usage(Usage(self.asked.input_tokens))
        return named_event("message_start", message=self._head | {"content": [], "stop_reason": None, "usage": usage})

    def more(self, kind: Kind, text: str) -> bytes:
        start, name = b"", _NAMES[kind]
        if kind != self._open:
            start, self._open = self._next(_block(Text("") if kind == "text" else Reasoning(""), signature="")), kind
        return start + _DELTA % (self._index, name, name, encode(text))

    def closing(self, calls: list[ToolCall], ending: Ending, usage: Usage) -> bytes:
        events = []
        for call in _whole(calls):
            events.append(self._next(_block(call) | {"input": {}}))
            events.append(self._delta(type="input_json_delta", partial_json=call.arguments))
        delta = {"stop_reason": _reason(calls, ending), "stop_sequence": None}
        events += [
            self._stop(),
            named_event("message_delta", delta=delta, usage=_usage(usage)),
            named_event("message_stop"),
        ]
        return b"".join(events)

    def whole(self, reply: Reply, usage: Usage) -> bytes:
        calls = [part for part in reply.parts if isinstance(part, ToolCall)]
        said = [part for part in reply.parts if isinstance(part, Text | Reasoning) and part.text]
        content = [*map(_block, said), *map(_block, _whole(calls))]
        return encode(
            self._head | {"content": content, "stop_reason": _reason(calls, reply.ending), "usage": _usage(usage)}
        )

    def _next(self, block: Json) -> bytes:
        stop, self._index = self._stop(), self._index + 1
        return stop + named_event("content_block_start", index=self._index, content_block=block)

    def _stop(self) -> bytes:
        signed = self._delta(type="signature_delta", signature=SIGNATURE) if self._open == "reasoning" else b""
        self._open = None
        return signed + named_event("content_block_stop", index=self._index) if self._index >= 0 else b""

    def _delta(self, **delta: str) -> bytes:
        return named_event("content_block_delta", index=self._index, delta=delta)


def _block(part: Text | Reasoning | ToolCall, signature: str = SIGNATURE) -> Json:
    if isinstance(part, ToolCall):
        return {"type": "tool_use", "id": part.id, "name": part.name, "input": msgspec.json.decode(part.arguments)}
    if isinstance(part, Reasoning):
        return {"type": "thinking", "thinking": part.text, "signature": signature}
    return {"type": "text", "text": part.text}


def _whole(calls: list[ToolCall]) -> list[ToolCall]:
    """This protocol has no form for broken arguments. They go under a name that no tool takes."""
    return [
        call
        if is_json_object(call.arguments)
        else ToolCall(call.id, call.name, encode({"invalid_json": call.arguments}).decode())
        for call in calls
    ]


def _reason(calls: list[ToolCall], ending: Ending) -> str:
    return _REASONS.get(ending, "tool_use" if calls else "end_turn")


def _usage(usage: Usage) -> Json:
    return {
        "input_tokens": usage.fresh,
        "cache_read_input_tokens": usage.cache_read,
        "cache_creation_input_tokens": usage.cache_write,
        "output_tokens": usage.output,
    }
