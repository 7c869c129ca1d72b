"""Writes requests for the Gemini wire."""

from collections.abc import Sequence

import msgspec

from yuba.core.messages import Opaque, Reasoning, ReplyPart, Text, ToolCall
from yuba.llm.wires import Options, schemas, thinking
from yuba.llm.wires.encoding import UNSIGNED, Block, HistoryEncoder, Json, encode, output_limit
from yuba.llm.wires.names import alias


class RequestEncoder(HistoryEncoder):
    def write(self, options: Options) -> bytes:
        limit, schema, system = output_limit(self.target, options), self.enforced_schema(options), self.prompt.system
        generation = {
            "maxOutputTokens": limit,
            "temperature": None if "temperature" in self.dialect.omit else options.temperature,
            "topP": options.top_p,
            "stopSequences": options.stop or None,
            "responseMimeType": None if schema is None else "application/json",
            "responseJsonSchema": schema,
            **thinking.choose(self.target, options.thinking, limit)[1],
        }
        search: list[Json] = [{name: {}} for name in self.dialect.search if options.search]
        fields = {
            "generationConfig": {name: value for name, value in generation.items() if value is not None} or None,
            "systemInstruction": {"parts": [{"text": system}]} if system else None,
            "tools": ([{"functionDeclarations": self.tools}] if self.tools else []) + search or None,
            "toolConfig": self._tool_config(options, bool(search)) or None,
        }
        return self.finished(fields, "contents")

    def _tool_config(self, options: Options, searching: bool) -> Json:
        config: Json = {"includeServerSideToolInvocations": True} if searching and self.tools else {}
        if options.tool_choice and self.tools:
            only = {"allowedFunctionNames": [alias(options.tool_name, self.dialect)]} if options.tool_name else {}
            config["functionCallingConfig"] = {"mode": "NONE" if options.tool_choice == "none" else "ANY", **only}
        return config

    def tool(self, name: str, description: str, parameters: Json) -> Json:
        return {"name": name, "description": description, "parametersJsonSchema": schemas.plain(parameters)}

    def add_user(self, blocks: Sequence[Block]) -> None:
        self.append({"role": "user", "parts": [_block(block) for block in blocks]})

    def add_result(self, call: ToolCall, text: str, failed: bool) -> None:
        part = {"functionResponse": _named(call) | {"response": {"error" if failed else "output": text}}}
        if self.role == "tool":  # one turn must answer all of a reply's calls
            self.body[-len("]}") :] = b"," + encode(part) + b"]}"
        else:
            self.append({"role": "user", "parts": [part]})

    def add_reply(self, parts: Sequence[ReplyPart]) -> None:
        sent: list[Json] = []
        for part in parts:
            if isinstance(part, Text):
                sent.append({"text": part.text, **(part.native or {})})
            elif isinstance(part, ToolCall):
                call = _named(part) | {"args": msgspec.Raw(part.arguments.encode())}
                sent.append({"functionCall": call, **(part.native or {})})
            elif isinstance(part, Reasoning) and part.native:
                sent.append({"text": part.text, "thought": True, **part.native})
            elif isinstance(part, Opaque):
                sent.append(part.native)
        # Of parallel calls, only the first is signed.
        if first := next((each for each in sent if "functionCall" in each), None):
            first.setdefault("thoughtSignature", UNSIGNED)
        self.append({"role": "model", "parts": sent})


def _named(call: ToolCall) -> Json:
    return {"id": call.id, "name": call.name} if call.native_id else {"name": call.name}


def _block(block: Block) -> Json:
    if isinstance(block, Text):
        return {"text": block.text}
    return {"inlineData": {"mimeType": block.media_type, "data": block.data}}
