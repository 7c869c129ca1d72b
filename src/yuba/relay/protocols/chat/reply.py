"""Writes a Chat Completions reply."""

from yuba.core.ids import new_id, now
from yuba.core.messages import Ending, Reasoning, Reply, ToolCall, Usage, text_of
from yuba.relay.asked import Asked
from yuba.relay.history import History
from yuba.relay.protocols import Json, Kind, Writer, encode

_REASONS: dict[Ending, str] = {"length": "length", "filtered": "content_filter"}
_FIELDS = {"text": b"content", "reasoning": b"reasoning_content"}


class ReplyWriter(Writer):
    def __init__(self, asked: Asked, history: History, model: str) -> None:
        super().__init__(asked, history, model)
        self._head = {"id": new_id("chatcmpl"), "created": now() // 1000, "model": model}
        self._start = b"data: %b" % encode(self._head | {"object": "chat.completion.chunk"})[:-1]

    def opening(self) -> bytes:
        return self._chunk({"role": "assistant", "content": ""})

    def more(self, kind: Kind, text: str) -> bytes:
        return b'%b,"choices":[{"index":0,"delta":{"%b":%b},"finish_reason":null}]}\n\n' % (
            self._start,
            _FIELDS[kind],
            encode(text),
        )

    def closing(self, calls: list[ToolCall], ending: Ending, usage: Usage) -> bytes:
        events = [self._chunk({"tool_calls": [{"index": index} | _call(call)]}) for index, call in enumerate(calls)]
        events.append(self._chunk({}, _reason(calls, ending)))
        if self.asked.wants_usage:
            events.append(b'%b,"choices":[],"usage":%b}\n\n' % (self._start, encode(_usage(usage))))
        return b"".join([*events, b"data: [DONE]\n\n"])

    def whole(self, reply: Reply, usage: Usage) -> bytes:
        calls = [part for part in reply.parts if isinstance(part, ToolCall)]
        message: Json = {"role": "assistant", "content": text_of(reply.parts) or (None if calls else "")}
        if thought := "\n\n".join(part.text for part in reply.parts if isinstance(part, Reasoning) and part.text):
            message["reasoning_content"] = thought
        if calls:
            message["tool_calls"] = [*map(_call, calls)]
        choice = {"index": 0, "message": message, "finish_reason": _reason(calls, reply.ending)}
        return encode(self._head | {"object": "chat.completion", "choices": [choice], "usage": _usage(usage)})

    def _chunk(self, delta: Json, reason: str | None = None) -> bytes:
        return b'%b,"choices":[%b]}\n\n' % (self._start, encode({"index": 0, "delta": delta, "finish_reason": reason}))


def _call(call: ToolCall) -> Json:
    return {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}


def _reason(calls: list[ToolCall], ending: Ending) -> str:
    return _REASONS.get(ending, "tool_calls" if calls else "stop")


def _usage(usage: Usage) -> Json:
    return {
        "prompt_tokens": usage.input,
        "completion_tokens": usage.output,
        "total_tokens": usage.input + usage.output,
        "prompt_tokens_details": {"cached_tokens": usage.cache_read},
    }
