"""Writes requests for the OpenAI Chat Completions wire."""

from collections.abc import Sequence

from yuba.core.messages import Reasoning, ReplyPart, Text, ToolCall, text_of
from yuba.llm.wires import Options, thinking
from yuba.llm.wires.encoding import (
    ANY_OBJECT,
    CACHE_MARK,
    UNSIGNED,
    Block,
    HistoryEncoder,
    Json,
    enforces_schema,
    output_limit,
)
from yuba.llm.wires.media import AUDIO_FORMATS


class RequestEncoder(HistoryEncoder):
    repeats_ids = True

    def write(self, options: Options) -> bytes:
        dialect, limit = self.dialect, output_limit(self.target, options)
        marked = dialect.cache_marks and self.caches(options)
        system = self.prompt.system
        fields = {
            "model": self.target.model,
            "stream": True,
            "stream_options": {"include_usage": True},
            dialect.limit_field: limit,
            "temperature": options.temperature,
            "top_p": options.top_p,
            "stop": options.stop or None,
            **self.openai_tool_fields(options, nested=True),
            "prompt_cache_key": self.cache_key(options),
            "response_format": self._format(options),
            **thinking.choose(self.target, options.thinking, limit)[1],
            "tools": self.tools or None,
        }
        first = {"role": "system", "content": [_block(Text(system)) | CACHE_MARK] if marked else system}
        return self.finished(fields, "messages", marked=marked, first=first if system else None)

    def _format(self, options: Options) -> Json | None:
        if options.schema is None or not (how := enforces_schema(self.target, self.prompt)):
            return None
        if how == "json" or options.schema == ANY_OBJECT:
            return {"type": "json_object"}
        return {"type": "json_schema", "json_schema": {"name": "answer", "schema": options.schema}}

    def tool(self, name: str, description: str, parameters: Json) -> Json:
        return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}

    def add_user(self, blocks: Sequence[Block]) -> None:
        self._add_content({"role": "user"}, blocks)

    def add_result(self, call: ToolCall, text: str, failed: bool) -> None:
        self._add_content({"role": "tool", "tool_call_id": call.id}, [Text(text)])

    def _add_content(self, message: Json, blocks: Sequence[Block]) -> None:
        """A message that may be marked is always a list, so that it reads the same once the mark has moved on."""
        texts = [block for block in blocks if isinstance(block, Text)]
        if len(texts) < len(blocks) or (self.dialect.cache_marks and "cache_control" not in self.dialect.omit):
            self.append(message | {"content": [_block(block) for block in blocks]})
            self.markable(len("}]}"))
        else:
            self.append(message | {"content": text_of(texts)})

    def add_reply(self, parts: Sequence[ReplyPart]) -> None:
        message: Json = {"role": "assistant", "content": text_of(parts)}
        thoughts = [part for part in parts if isinstance(part, Reasoning)]
        if self.dialect.replay_reasoning == "always" or (thoughts and self.dialect.replay_reasoning == "own"):
            message["reasoning_content"] = "".join(part.text for part in thoughts)
        for part in thoughts:
            message |= part.native or {}
        if calls := [_call(part) for part in parts if isinstance(part, ToolCall)]:
            if self.dialect.sign_calls:
                calls[0].setdefault("extra_content", {"google": {"thought_signature": UNSIGNED}})
            message["tool_calls"] = calls
        self.append(message)


def _call(call: ToolCall) -> Json:
    function = {"name": call.name, "arguments": call.arguments}
    return {"id": call.id, "type": "function", "function": function, **(call.native or {})}


def _block(block: Block) -> Json:
    if isinstance(block, Text):
        return {"type": "text", "text": block.text}
    if block.kind == "pdf":
        return {"type": "file", "file": {"filename": block.name, "file_data": block.url}}
    if block.kind == "audio":
        return {"type": "input_audio", "input_audio": {"data": block.data, "format": AUDIO_FORMATS[block.media_type]}}
    return {"type": f"{block.kind}_url", f"{block.kind}_url": {"url": block.url}}
