"""Writes requests for the OpenAI Responses wire. Nothing is stored with the vendor, so each holds the whole history."""

from collections.abc import Sequence

from yuba.core.messages import Reasoning, ReplyPart, Text, ToolCall
from yuba.llm.wires import Options, thinking
from yuba.llm.wires.encoding import Block, HistoryEncoder, Json, output_limit

LEAST_LIMIT = 16
"""OpenAI refuses a lower one."""


class RequestEncoder(HistoryEncoder):
    def write(self, options: Options) -> bytes:
        dialect, limit, schema = self.dialect, output_limit(self.target, options), self.enforced_schema(options)
        choice, thought = thinking.choose(self.target, options.thinking, limit)
        if choice not in ("", "off") and "summary" not in dialect.omit:
            thought["reasoning"]["summary"] = "auto"
        search = [{"type": name} for name in dialect.search if options.search]
        answer = {"type": "json_schema", "name": "answer", "schema": schema, "strict": False}
        include = [] if "encrypted_content" in dialect.omit else ["reasoning.encrypted_content"]
        fields = {
            "model": self.target.model,
            "stream": True,
            "store": False,
            "include": [*include, *(dialect.search_include if search else ())] or None,
            "max_output_tokens": limit and max(limit, LEAST_LIMIT),
            "temperature": options.temperature,
            "top_p": options.top_p,
            **self.openai_tool_fields(options, nested=False),
            "prompt_cache_key": self.cache_key(options),
            "text": None if schema is None else {"format": answer},
            **thought,
            "instructions": self.prompt.system or None,
            "tools": [*self.tools, *search] or None,
        }
        return self.finished(fields, "input")

    def tool(self, name: str, description: str, parameters: Json) -> Json:
        """A strict tool would have every optional parameter made required."""
        return {"type": "function", "name": name, "description": description, "parameters": parameters, "strict": False}

    def add_user(self, blocks: Sequence[Block]) -> None:
        self.append({"type": "message", "role": "user", "content": [_block(block) for block in blocks]})

    def add_reply(self, parts: Sequence[ReplyPart]) -> None:
        """Messages and calls go without their item ids, which would tie them to reasoning that compaction may drop."""
        for part in parts:
            if isinstance(part, Text):
                self.append({"type": "message", "role": "assistant", "content": part.text, **(part.native or {})})
            elif isinstance(part, ToolCall):
                call = {"type": "function_call", "call_id": part.id, "name": part.name, "arguments": part.arguments}
                self.append(call | (part.native or {}))
            elif isinstance(part, Reasoning) and part.native:
                self.append({"type": "reasoning", **part.native})

    def add_result(self, call: ToolCall, text: str, failed: bool) -> None:
        self.append({"type": "function_call_output", "call_id": call.id, "output": text})


def _block(block: Block) -> Json:
    if isinstance(block, Text):
        return {"type": "input_text", "text": block.text}
    if block.kind == "pdf":
        return {"type": "input_file", "filename": block.name, "file_data": block.url}
    return {"type": "input_image", "image_url": block.url, "detail": "auto"}
