"""Writes requests for the Anthropic Messages wire."""

from collections.abc import Sequence

import msgspec

from yuba.core.messages import Opaque, Reasoning, ReplyPart, Text, ToolCall
from yuba.llm.prompt import Prompt
from yuba.llm.wires import Options, Target, schemas, thinking
from yuba.llm.wires.encoding import ANY_OBJECT, CACHE_MARK, Block, HistoryEncoder, Json, encode, output_limit
from yuba.llm.wires.names import alias, search_name


class RequestEncoder(HistoryEncoder):
    """Neighbours with one role share a turn, so the last turn in the body is left open."""

    def __init__(self, target: Target, prompt: Prompt) -> None:
        super().__init__(target, prompt)
        self._turn = ""
        self._began_thinking: bool | None = None
        """Whether the first reply since the user spoke opens with thinking. None before there is one."""

    def write(self, options: Options) -> bytes:
        limit, schema, marked = output_limit(self.target, options), self.enforced_schema(options), self.caches(options)
        choice, thought = thinking.choose(self.target, options.thinking, limit)
        # It cannot be switched on in the middle of a turn, nor go with a forced call.
        if (choice == "budget" and self._began_thinking is False) or options.tool_choice == "required":
            choice, thought = "", {}
        if schema is not None and schema != ANY_OBJECT:
            answer = {"type": "json_schema", "schema": schemas.plain(schema, closed=True)}
            thought["output_config"] = thought.get("output_config", {}) | {"format": answer}
        search = [{"type": name, "name": search_name(name)} for name in self.dialect.search if options.search]
        system = self.prompt.system
        fields = {
            "model": self.target.model,
            "stream": True,
            "max_tokens": limit,
            "temperature": options.temperature and min(options.temperature, 1) if choice in ("", "off") else None,
            "top_p": options.top_p if choice in ("", "off") and options.temperature is None else None,
            "stop_sequences": options.stop or None,
            "tool_choice": self._tool_choice(options),
            **thought,
            "tools": [*self.tools, *search] or None,
            "system": [_block(Text(system)) | (CACHE_MARK if marked else {})] if system.strip() else None,
        }
        return self.finished(fields, "messages", marked=marked, end=b"]}")

    def _tool_choice(self, options: Options) -> Json | None:
        if not self.tools or not (options.tool_choice or options.one_call):
            return None
        if options.tool_choice == "none":
            return {"type": "none"}
        kind: Json = {"type": "any" if options.tool_choice else "auto"}
        choice = {"type": "tool", "name": alias(options.tool_name, self.dialect)} if options.tool_name else kind
        return choice | ({"disable_parallel_tool_use": True} if options.one_call else {})

    def tool(self, name: str, description: str, parameters: Json) -> Json:
        return {"name": name, "description": description, "input_schema": {"type": "object"} | parameters}

    def resumes(self, parts: Sequence[ReplyPart]) -> bool:
        return any(isinstance(part, Opaque) for part in parts)

    def add_user(self, blocks: Sequence[Block]) -> None:
        if self._turn != "user":
            self._began_thinking = None
        self._add_blocks("user", [_block(block) for block in blocks])
        self.markable(len("}"))

    def add_result(self, call: ToolCall, text: str, failed: bool) -> None:
        result: Json = {"type": "tool_result", "tool_use_id": call.id, "content": text}
        self._add_blocks("user", [result | {"is_error": True} if failed else result])
        self.markable(len("}"))

    def add_reply(self, parts: Sequence[ReplyPart]) -> None:
        blocks: list[Json] = []
        for part in parts:
            if isinstance(part, Text):
                blocks.append(_block(part))
            elif isinstance(part, ToolCall):
                given = msgspec.Raw(part.arguments.encode())
                blocks.append({"type": "tool_use", "id": part.id, "name": part.name, "input": given})
            elif isinstance(part, Reasoning) and part.native:
                signed = {"type": "thinking", "thinking": part.text} if "signature" in part.native else {}
                blocks.append(signed | part.native)
            elif isinstance(part, Opaque):
                blocks.append(part.native)
        if self._began_thinking is None:
            self._began_thinking = blocks[0].get("type") in ("thinking", "redacted_thinking")
        self._add_blocks("assistant", blocks)

    def _add_blocks(self, role: str, blocks: list[Json]) -> None:
        if role == self._turn:
            self.body += b","
        else:
            self.body += b'%b{"role":"%b","content":[' % (b"]}," if self._turn else b"", role.encode())
        self.body += encode(blocks)[1:-1]
        self._turn = role


def _block(block: Block) -> Json:
    if isinstance(block, Text):
        return {"type": "text", "text": block.text}
    source = {"type": "base64", "media_type": block.media_type, "data": block.data}
    return {"type": "document" if block.kind == "pdf" else "image", "source": source}
