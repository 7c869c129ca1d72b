"""Gemini 3 on its own wire."""

from tests.support.vendors.server import SOURCE, Vendor, only, require, require_names

UNKNOWN = 'Invalid JSON payload received. Unknown name "%s": Cannot find field.'


class Gemini(Vendor):
    wire, template, model = "gemini", "gemini", "gemini-3.8-flash"
    path, key_header = r"/v1beta/models/(?P<model>[\w.-]+):streamGenerateContent\?alt=sse", "x-goog-api-key"

    def check(self, request, headers):
        only(request, "model contents systemInstruction tools toolConfig generationConfig", UNKNOWN)
        config = request.get("generationConfig", {})
        only(
            config,
            "maxOutputTokens temperature responseMimeType responseJsonSchema thinkingConfig topP stopSequences",
            UNKNOWN,
        )
        require(config.get("thinkingConfig", {}).get("thinkingBudget") != 0, "This model only works in thinking mode.")
        tools = request.get("tools", [])
        functions = [each for tool in tools for each in tool.get("functionDeclarations", ())]
        require_names([each["name"] for each in functions], r"[a-zA-Z_][a-zA-Z0-9_.:-]{0,63}")
        for each in functions:
            check_schema(each["parametersJsonSchema"])
        if functions and len(tools) > 1:
            require(request.get("toolConfig", {}).get("includeServerSideToolInvocations"), "Enable server-side tools.")
        waiting, role = [], "model"
        for content in request["contents"]:
            parts = content["parts"]
            require(content["role"] in ("user", "model") and parts, "contents.parts must not be empty.")
            answered = [part["functionResponse"]["name"] for part in parts if "functionResponse" in part]
            require(answered == waiting, "The number of function response parts must equal that of function calls.")
            calls = [part for part in parts if "functionCall" in part]
            require(not calls or role == "user", "A function call turn must come immediately after a user turn.")
            require(not calls or "thoughtSignature" in calls[0], "Function call is missing a thought_signature.")
            waiting, role = [part["functionCall"]["name"] for part in calls], content["role"]
            for part in parts:
                only(part, "text thought thoughtSignature functionCall functionResponse inlineData", UNKNOWN)
                require(part.get("text") != "", "Unable to submit request because it has an empty text parameter.")
                valid = (None, "skip_thought_signature_validator", self.sign(request, ""))
                require(part.get("thoughtSignature") in valid, "Corrupted thought signature.")
        require(role == "user", "Requests ending with a model turn are not supported.")

    def whole(self, request, turn):
        parts = [{"text": turn.reasoning, "thought": True}, *([{"text": turn.text}] if turn.text else [])]
        calls = [{"functionCall": {"name": name, "args": given}} for name, given in turn.calls] or [{"text": ""}]
        calls[0]["thoughtSignature"] = self.sign(request, "")
        candidate = {"content": {"parts": parts + calls}, "finishReason": "MAX_TOKENS" if turn.cut else "STOP"}
        if turn.query:
            chunks = [{"web": {"uri": SOURCE, "title": "Page"}}]
            candidate["groundingMetadata"] = {"webSearchQueries": [turn.query], "groundingChunks": chunks}
        usage = {"promptTokenCount": 100, "cachedContentTokenCount": 80, "candidatesTokenCount": 2}
        return {"candidates": [candidate], "usageMetadata": usage | {"thoughtsTokenCount": 3}}

    def events(self, reply):
        [candidate] = reply["candidates"]
        *earlier, last = candidate["content"]["parts"]
        for part in earlier:
            yield {"candidates": [{"content": {"parts": [part]}}], "usageMetadata": {"promptTokenCount": 100}}
        yield reply | {"candidates": [candidate | {"content": {"parts": [last]}}]}


def check_schema(schema):
    only(
        schema, "type description title enum items properties required anyOf minimum maximum minItems maxItems", UNKNOWN
    )
    require(schema.get("type") != "array" or "items" in schema, "function_declarations.items: missing field.")
    inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", ())]
    for each in inner + ([schema["items"]] if "items" in schema else []):
        check_schema(each)
