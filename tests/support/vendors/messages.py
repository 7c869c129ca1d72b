"""Anthropic on Messages, as a model that thinks within a budget."""

import json
import re

from tests.support.vendors.server import SOURCE, Vendor, halves, only, require, require_names

FIELDS = {
    "text": "text",
    "thinking": "thinking signature",
    "redacted_thinking": "data",
    "tool_use": "id name input",
    "tool_result": "tool_use_id content is_error",
    "server_tool_use": "id name input",
    "web_search_tool_result": "tool_use_id content",
    "image": "source",
    "document": "source",
}


class Anthropic(Vendor):
    wire, template, model = "messages", "anthropic", "claude-haiku-4-5"
    path, key_header = "/v1/messages", "x-api-key"

    def check(self, request, headers):
        require(headers.get("anthropic-version"), "anthropic-version: header is required")
        fields = "model messages system stream max_tokens temperature thinking output_config tools"
        only(request, f"{fields} tool_choice top_p stop_sequences", "%s: Extra inputs are not permitted")
        require("max_tokens" in request, "max_tokens: Field required")
        require(json.dumps(request).count('"cache_control"') <= 4, "A maximum of 4 blocks with cache_control.")
        require_names([tool["name"] for tool in request.get("tools", ())])
        thinking, messages = request.get("thinking", {}), request["messages"]
        require(thinking.get("type") != "adaptive", "adaptive thinking is not supported on this model")
        require(messages[0]["role"] == "user", "messages: first message must use the user role")
        waiting, seen, searching, opening = [], set(), set(), None
        for message in messages:
            blocks = message["content"]
            require(message["role"] in ("user", "assistant") and blocks, "messages must have non-empty content")
            answered = [block.get("tool_use_id") for block in blocks[: len(waiting)]]
            require(answered == waiting, "`tool_use` ids were found without `tool_result` blocks immediately after")
            require(sum(each["type"] == "tool_result" for each in blocks) == len(waiting), "unexpected `tool_use_id`")
            if message["role"] == "user":
                require(not searching, "`server_tool_use` was found without a `web_search_tool_result` block")
                opening = opening if waiting else None
            else:
                opening = opening or blocks[0]["type"]
                require(blocks[-1]["type"] != "thinking", "The final block in a message cannot be `thinking`.")
            waiting = [block["id"] for block in blocks if block["type"] == "tool_use"]
            for block in blocks:
                self._check_block(request, block, seen, searching)
        require(not waiting, "`tool_use` ids were found without `tool_result` blocks immediately after")
        require(messages[-1]["role"] == "user" or searching, "This model does not support assistant message prefill.")
        if thinking.get("type") == "enabled":
            require(1024 <= thinking["budget_tokens"] < request["max_tokens"], "thinking.budget_tokens is out of range")
            require("temperature" not in request, "`temperature` may only be set to 1 when thinking is enabled.")
            require(
                opening in (None, "thinking"), f"Expected `thinking` or `redacted_thinking`, but found `{opening}`."
            )

    def _check_block(self, request, block, seen, searching):
        kind = block["type"]
        only(block, f"type {FIELDS[kind]} {'' if 'thinking' in kind else 'cache_control'}", "%s: Extra inputs")
        if kind == "text":
            require(block["text"].strip(), "text content blocks must contain non-whitespace text")
        elif kind == "thinking":
            require(
                block["signature"] == self.sign(request, block["thinking"]), "Invalid `signature` in `thinking` block"
            )
        elif kind == "tool_use":
            require(re.fullmatch(r"[a-zA-Z0-9_-]+", block["id"]), "tool_use.id: String should match pattern")
            require(block["id"] not in seen, "`tool_use` ids must be unique")
            require(isinstance(block["input"], dict), "tool_use.input: Input should be a valid dictionary")
            seen.add(block["id"])
        elif kind == "server_tool_use":
            searching.add(block["id"])
        elif kind == "web_search_tool_result":
            require(block["tool_use_id"] in searching, "unexpected `tool_use_id` in `web_search_tool_result` blocks")
            searching.remove(block["tool_use_id"])

    def whole(self, request, turn):
        number, last = len(self.requests), request["messages"][-1]["content"][-1]
        content = [{"type": "thinking", "thinking": turn.reasoning, "signature": self.sign(request, turn.reasoning)}]
        if last["type"] == "server_tool_use":
            content = []
        elif turn.query:
            last = {
                "type": "server_tool_use",
                "id": f"srv_{number}",
                "name": "web_search",
                "input": {"query": turn.query},
            }
            content.append(last)
        if last["type"] == "server_tool_use" and not turn.paused:
            found = [{"type": "web_search_result", "url": SOURCE, "title": "Page", "encrypted_content": "E"}]
            content.append({"type": "web_search_tool_result", "tool_use_id": last["id"], "content": found})
        content += [{"type": "text", "text": half} for half in halves(turn.text)]
        for at, (name, given) in enumerate(turn.calls):
            content.append({"type": "tool_use", "id": f"toolu_{number}_{at}", "name": name, "input": given})
        reason = "max_tokens" if turn.cut else "pause_turn" if turn.paused else "end_turn"
        usage = {"input_tokens": 20, "cache_read_input_tokens": 80, "output_tokens": 5}
        return {"type": "message", "content": content, "stop_reason": reason, "usage": usage}

    def events(self, reply):
        yield {"type": "message_start", "message": {"content": [], "usage": reply["usage"] | {"output_tokens": 1}}}
        for at, block in enumerate(reply["content"]):
            streamed = [name for name in ("thinking", "signature", "text") if name in block]
            blank = dict.fromkeys(streamed, "") | ({"input": {}} if "input" in block else {})
            yield {"type": "content_block_start", "index": at, "content_block": block | blank}
            deltas = [{"type": f"{name}_delta", name: block[name]} for name in streamed]
            if "input" in block:
                deltas += [
                    {"type": "input_json_delta", "partial_json": each} for each in halves(json.dumps(block["input"]))
                ]
            yield from ({"type": "content_block_delta", "index": at, "delta": delta} for delta in deltas)
            yield {"type": "content_block_stop", "index": at}
        yield {"type": "message_delta", "delta": {"stop_reason": reply["stop_reason"]}, "usage": {"output_tokens": 5}}
        yield {"type": "message_stop"}
