"""OpenAI on Responses."""

import json

from tests.support.vendors.server import SOURCE, Vendor, halves, only, require, require_names


class OpenAI(Vendor):
    wire, template, model = "responses", "openai", "gpt-5.4"
    path, key_header = "/v1/responses", "authorization"

    def check(self, request, headers):
        fields = "model input instructions stream store include max_output_tokens temperature prompt_cache_key"
        only(request, f"{fields} text reasoning tools tool_choice parallel_tool_calls", "Unknown parameter: '%s'.")
        require(request.get("max_output_tokens", 16) >= 16, "Invalid 'max_output_tokens': below minimum value.")
        require("temperature" not in request, "Unsupported parameter: 'temperature' is not supported with this model.")
        effort = request.get("reasoning", {}).get("effort", "none")
        require(effort in ("none", "low", "medium", "high", "xhigh"), f"Unsupported reasoning.effort: '{effort}'.")
        require_names([tool["name"] for tool in request.get("tools", ()) if tool["type"] == "function"])
        items, waiting = request["input"], []
        for item, following in zip(items, [*items[1:], {}], strict=True):
            if item["type"] == "reasoning":
                only(item, "type id summary encrypted_content", "Unknown parameter: 'input.%s'.")
                require("encrypted_content" in item, f"Item with id '{item['id']}' not found.", 404)
                genuine = item["encrypted_content"] == self.sign(request, item["id"])
                require(genuine, f"The encrypted content for item {item['id']} could not be verified.")
                followed = (
                    following.get("type") in ("reasoning", "function_call") or following.get("role") == "assistant"
                )
                require(followed, "Item of type 'reasoning' was provided without its required following item.")
            elif item["type"] == "function_call":
                only(item, "type call_id name arguments", "Unknown parameter: 'input.%s'.")
                require(0 < len(item["call_id"]) <= 64, "Invalid 'call_id': string too long.")
                require_names([item["name"]])
                waiting.append(item["call_id"])
            elif item["type"] == "function_call_output":
                require(item["call_id"] in waiting, "No tool call found for function call output.")
                waiting.remove(item["call_id"])
            else:
                only(item, "type role content phase", "Unknown parameter: 'input.%s'.")
                allowed = "output_text" if item["role"] == "assistant" else "input_text input_image input_file"
                blocks = item["content"] if isinstance(item["content"], list) else []
                only([block["type"] for block in blocks], allowed, "Invalid value: '%s'.")
        require(not waiting, "No tool output found for function call.")

    def whole(self, request, turn):
        number = len(self.requests)
        summary = [{"type": "summary_text", "text": turn.reasoning}]
        output = [{"type": "reasoning", "id": f"rs_{number}", "summary": summary}]
        if "reasoning.encrypted_content" in request.get("include", ()):
            output[0]["encrypted_content"] = self.sign(request, f"rs_{number}")
        if turn.query:
            action = {"type": "search", "query": turn.query, "sources": [{"type": "url", "url": SOURCE}]}
            output.append({"type": "web_search_call", "id": f"ws_{number}", "action": action})
        if turn.text:
            cited = [{"type": "url_citation", "url": SOURCE, "title": "Page"}] if turn.query else []
            content = [{"type": "output_text", "text": turn.text, "annotations": cited}]
            output.append({"type": "message", "id": f"msg_{number}", "content": content, "phase": "final_answer"})
        for at, (name, given) in enumerate(turn.calls):
            ids = {"id": f"fc_{number}_{at}", "call_id": f"call_{number}_{at}_{'x' * 40}"}
            output.append({"type": "function_call", "name": name, "arguments": json.dumps(given), **ids})
        usage = {"input_tokens": 100, "output_tokens": 5, "input_tokens_details": {"cached_tokens": 80}}
        return {"status": "incomplete" if turn.cut else "completed", "output": output, "usage": usage, "error": None}

    def events(self, reply):
        yield {"type": "response.created", "response": {"status": "in_progress", "output": []}}
        for at, item in enumerate(reply["output"]):
            opening = {name: value for name, value in item.items() if name in ("type", "id", "call_id", "name")}
            yield {"type": "response.output_item.added", "output_index": at, "item": opening}
            kind = {"reasoning": "reasoning_summary_text", "message": "output_text"}.get(item["type"])
            text = (item.get("summary") or item["content"])[0]["text"] if kind else item.get("arguments", "")
            for half in halves(text):
                name = f"response.{kind or 'function_call_arguments'}.delta"
                yield {"type": name, "output_index": at, "item_id": item["id"], "delta": half}
            yield {"type": "response.output_item.done", "output_index": at, "item": item}
        yield {"type": f"response.{reply['status']}", "response": reply}
