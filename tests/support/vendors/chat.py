"""DeepSeek on Chat Completions, with OpenAI's rules for names and ids."""

import json

from tests.support.vendors.server import Vendor, halves, only, require, require_names


class DeepSeek(Vendor):
    wire, template, model = "chat", "deepseek", "deepseek-flash"
    path, key_header = "/v1/chat/completions", "authorization"
    wants_reasoning = True

    def check(self, request, headers):
        fields = "model messages stream stream_options max_tokens max_completion_tokens temperature tools thinking"
        only(
            request,
            f"{fields} reasoning_effort response_format top_p stop tool_choice parallel_tool_calls",
            "Unrecognized request argument supplied: %s",
        )
        require_names([tool["function"]["name"] for tool in request.get("tools", ())])
        messages, waiting = request["messages"], []
        require(all(each["role"] != "system" for each in messages[1:]), "System message must be at the beginning.")
        for message in messages:
            only(message, "role content tool_calls tool_call_id reasoning_content", "property '%s' is unsupported")
            require(message["content"] or message.get("tool_calls"), "content or tool_calls must be set")
            if message["role"] == "tool":
                require(message["tool_call_id"] in waiting, "A 'tool' message must respond to 'tool_calls'.")
                require(isinstance(message["content"], str), "Image URLs are only allowed for the role 'user'.")
                waiting.remove(message["tool_call_id"])
                continue
            require(not waiting, "An assistant message with 'tool_calls' must be followed by tool messages.")
            if message["role"] == "assistant" and self.wants_reasoning:
                require("reasoning_content" in message, "The `reasoning_content` must be passed back to the API.")
            for call in message.get("tool_calls", ()):
                only(call, "id type function", "property '%s' is unsupported")
                require(len(call["id"]) <= 40, "Invalid 'tool_calls[0].id': string too long.")
                require(isinstance(json.loads(call["function"]["arguments"]), dict), "Invalid arguments.")
                require_names([call["function"]["name"]])
                waiting.append(call["id"])
        require(not waiting and messages[-1]["role"] != "assistant", "The last message must be a user's or a tool's.")

    def whole(self, request, turn):
        # As Kimi's are, the ids are dotted and come again in every turn.
        calls = [
            {"index": at, "id": f"functions.{name}:{at}", "function": {"name": name, "arguments": json.dumps(given)}}
            for at, (name, given) in enumerate(turn.calls)
        ]
        message = {"content": turn.text, "reasoning_content": turn.reasoning, "tool_calls": calls}
        usage = {"prompt_tokens": 100, "completion_tokens": 5, "prompt_cache_hit_tokens": 80}
        return {"choices": [{"message": message, "finish_reason": "length" if turn.cut else "stop"}], "usage": usage}

    def events(self, reply):
        [choice] = reply["choices"]
        for name in ("reasoning_content", "content"):
            yield from ({"choices": [{"delta": {name: half}}]} for half in halves(choice["message"][name]))
        yield from ({"choices": [{"delta": {"tool_calls": [call]}}]} for call in choice["message"]["tool_calls"])
        yield {"choices": [{"delta": {}, "finish_reason": choice["finish_reason"]}], "usage": reply["usage"]}
        yield "[DONE]"
