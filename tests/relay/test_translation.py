"""The official SDKs, through the relay, against vendors that refuse what real ones refuse."""

import base64
import json

import anthropic
import openai
import pytest

from tests.support.processes import ADMIN_KEY
from tests.support.provider import Reply, event, refuse, say
from tests.support.vendors.codecs import WIRES
from tests.support.vendors.server import Turn

PNG = base64.b64encode(b"\x89PNG\r\n\x1a\n" + bytes(20)).decode()
URL = f"data:image/png;base64,{PNG}"
SCHEMA = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
CALLS = [("weather", {"city": "北京"}), ("weather", {"city": "Oslo"})]


def by_chat(relay, model, stream):
    tools = [{"type": "function", "function": {"name": "weather", "parameters": SCHEMA}}]
    question = [{"type": "text", "text": "Where?"}, {"type": "image_url", "image_url": {"url": URL}}]
    messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": question}]
    while True:
        asked = {"model": model, "messages": messages, "tools": tools, "reasoning_effort": "high"}
        if stream:
            with relay.openai.chat.completions.stream(**asked, stream_options={"include_usage": True}) as events:
                reply = events.get_final_completion()
        else:
            reply = relay.openai.chat.completions.create(**asked)
        message, usage = reply.choices[0].message, reply.usage
        calls = message.tool_calls or []
        assert reply.choices[0].finish_reason == ("tool_calls" if calls else "stop")
        made = [(call.function.name, json.loads(call.function.arguments)) for call in calls]
        counts = (usage.prompt_tokens, usage.prompt_tokens_details.cached_tokens, usage.completion_tokens)
        yield message.reasoning_content, message.content, made, counts
        sent = [
            {
                "id": each.id,
                "type": "function",
                "function": {"name": each.function.name, "arguments": each.function.arguments},
            }
            for each in calls
        ]
        messages.append({"role": "assistant", "content": message.content, "tool_calls": sent})
        messages += [{"role": "tool", "tool_call_id": call.id, "content": "sunny"} for call in calls]


def by_responses(relay, model, stream):
    tools = [{"type": "function", "name": "weather", "parameters": SCHEMA}]
    items = [
        {
            "role": "user",
            "content": [{"type": "input_text", "text": "Where?"}, {"type": "input_image", "image_url": URL}],
        }
    ]
    while True:
        asked = {
            "model": model,
            "instructions": "Be brief.",
            "input": items,
            "tools": tools,
            "reasoning": {"effort": "high"},
        }
        if stream:
            with relay.openai.responses.stream(**asked) as events:
                reply = events.get_final_response()
        else:
            reply = relay.openai.responses.create(**asked)
        calls, usage = [item for item in reply.output if item.type == "function_call"], reply.usage
        made = [(call.name, json.loads(call.arguments)) for call in calls]
        counts = (usage.input_tokens, usage.input_tokens_details.cached_tokens, usage.output_tokens)
        yield reply.output[0].summary[0].text, reply.output_text, made, counts
        items += [item.model_dump(exclude_none=True) for item in reply.output]
        items += [{"type": "function_call_output", "call_id": call.call_id, "output": "sunny"} for call in calls]


def by_messages(relay, model, stream):
    image = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": PNG}}
    messages = [{"role": "user", "content": [{"type": "text", "text": "Where?"}, image]}]
    asked = {
        "model": model,
        "max_tokens": 8000,
        "system": "Be brief.",
        "tools": [{"name": "weather", "input_schema": SCHEMA}],
    }
    asked["thinking"] = {"type": "enabled", "budget_tokens": 2000}
    while True:
        if stream:
            with relay.anthropic.messages.stream(**asked, messages=messages) as events:
                reply = events.get_final_message()
        else:
            reply = relay.anthropic.messages.create(**asked, messages=messages)
        calls, usage = reply.content[2:], reply.usage
        assert reply.stop_reason == ("tool_use" if calls else "end_turn")
        counts = (
            usage.input_tokens + usage.cache_read_input_tokens,
            usage.cache_read_input_tokens,
            usage.output_tokens,
        )
        yield reply.content[0].thinking, reply.content[1].text, [(call.name, call.input) for call in calls], counts
        results = [{"type": "tool_result", "tool_use_id": call.id, "content": "sunny"} for call in calls]
        messages += [{"role": "assistant", "content": reply.content}, {"role": "user", "content": results}]


CLIENTS = {"chat": by_chat, "responses": by_responses, "messages": by_messages}


@pytest.mark.parametrize("protocol", CLIENTS)
def test_a_tool_round_trip_works_over_every_wire(vendors, relay, protocol):
    # The mocks are too terse for an SDK, so its own wire is reached through a second hop, which is passed through.
    relay.server.post("/providers", id="hop", base_url=f"{relay.server.url}/v1", wire=protocol, api_key=ADMIN_KEY)
    for wire in WIRES:
        vendor = vendors["gemini" if wire == protocol else wire]
        model = f"{vendor.model}@{vendor.wire}" + "@hop" * (wire == protocol)
        for stream in (False, True):
            vendor.script(Turn("Looking.", CALLS, "Plan."), Turn("晴天。", reasoning="Sum up."))
            replies = CLIENTS[protocol](relay, model, stream)
            assert next(replies) == ("Plan.", "Looking.", CALLS, (100, 80, 5)), (wire, stream)
            assert next(replies) == ("Sum up.", "晴天。", [], (100, 80, 5)), (wire, stream)
            last = json.dumps(vendor.requests[-1])
            assert (last.count(PNG), last.count("sunny"), last.count("Be brief."), "Yuba" in last) == (1, 2, 1, False)
            own_reasoning = {"chat": "Plan.", "responses": 'encrypted_content":', "messages": '"signature"'}
            assert own_reasoning.get(vendor.wire, vendor.sign(vendor.requests[-1], "")) in last
            assert vendor.refusals == []
    assert relay.sql("SELECT DISTINCT purpose, ending, fresh, cache_read, output FROM ledger") == [
        ("relay", "complete", 20, 80, 5)
    ]


def test_options_reach_each_wire_in_its_own_form(vendors, relay):
    tools = [{"type": "function", "function": {"name": "weather", "parameters": SCHEMA}}]
    forced = {"type": "function", "function": {"name": "weather"}}
    for wire in ("responses", "messages", "gemini"):
        vendors[wire].script(Turn("Cut", cut=True))
        asked = {"tools": tools, "tool_choice": forced, "parallel_tool_calls": False, "stop": "END", "max_tokens": 50}
        reply = relay.chat(model=f"{vendors[wire].model}@{wire}", **asked)
        assert reply.json()["choices"][0]["finish_reason"] == "length"
    responses, messages, gemini = (vendors[wire].requests[-1] for wire in ("responses", "messages", "gemini"))
    assert (responses["tool_choice"], responses["parallel_tool_calls"]) == (
        {"type": "function", "name": "weather"},
        False,
    )
    assert messages["tool_choice"] == {"type": "tool", "name": "weather", "disable_parallel_tool_use": True}
    assert (messages["stop_sequences"], messages["max_tokens"], responses["max_output_tokens"]) == (["END"], 50, 50)
    assert gemini["toolConfig"]["functionCallingConfig"] == {"mode": "ANY", "allowedFunctionNames": ["weather"]}
    for asked in (
        {"n": 2},
        {"logprobs": True},
        {"text": [{"type": "image_url", "image_url": {"url": "https://a.test/b"}}]},
    ):
        assert relay.chat(model=f"{vendors['gemini'].model}@gemini", **asked).status_code == 400


def ask(relay, **fields):
    return relay.http.post(
        "/v1/messages",
        json={"model": "fake-large", "max_tokens": 99, "messages": [{"role": "user", "content": "Hi"}]} | fields,
    )


def test_each_block_is_opened_filled_and_closed_in_turn(relay, plain):
    def calls(*fragments):
        return {
            "tool_calls": [{"index": index, "id": f"c{index}", "function": function} for index, function in fragments]
        }

    deltas = [
        {"reasoning_content": "r"},
        {"reasoning_content": "s", "content": "Hi"},
        calls((0, {"name": "a", "arguments": '{"x":'}), (1, {"name": "b", "arguments": '{"y":'})),
        calls((1, {"arguments": "2}"}), (0, {"arguments": "1}"})),
    ]
    raw = [*(event({"choices": [{"delta": delta}]}) for delta in deltas), b"data: [DONE]\n\n"]
    plain.script(Reply(raw=raw, gap=0.02), Reply(raw=raw))
    steps = [
        (each["type"].rpartition("_")[2], each["index"])
        for each in relay.events(ask(relay, stream=True))
        if "index" in each
    ]
    assert list(dict.fromkeys(steps)) == [(step, index) for index in range(4) for step in ("start", "delta", "stop")]
    with relay.anthropic.messages.stream(
        model="fake-large", max_tokens=9, messages=[{"role": "user", "content": "Hi"}]
    ) as events:
        reply = events.get_final_message()
    thinking, text, first, second = reply.content
    assert (thinking.thinking, text.text, first.input, second.input, reply.stop_reason) == (
        "rs",
        "Hi",
        {"x": 1},
        {"y": 2},
        "tool_use",
    )


@pytest.mark.parametrize("sees", [True, False])
def test_an_image_in_a_tool_result_follows_the_results_or_is_said_to_be_left_out(relay, plain, sees):
    relay.configure("" if sees else '[models."fake-large"]\nmedia = []\n')
    image = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": PNG}}
    uses = [{"type": "tool_use", "id": name, "name": "look", "input": {}} for name in "ab"]
    results = [
        {"type": "tool_result", "tool_use_id": "a", "content": [image]},
        {"type": "tool_result", "tool_use_id": "b", "content": "B"},
    ]
    turns = [("user", "Go"), ("assistant", uses), ("user", [*results, {"type": "text", "text": "And?"}])]
    ask(relay, messages=[{"role": role, "content": content} for role, content in turns])
    sent = plain.requests[-1]["messages"][2:]
    assert [each["role"] for each in sent] == ["tool", "tool", "user"]
    assert (URL in json.dumps(sent[2]), "And?" in json.dumps(sent[2]), "left out" in sent[0]["content"]) == (
        sees,
        True,
        not sees,
    )


def test_a_line_that_changes_with_each_request_is_not_sent_on(relay, plain):
    for number in (1, 2):
        system = [
            {"type": "text", "text": f"x-anthropic-billing-header: cch=0000{number};"},
            {"type": "text", "text": "Be brief."},
        ]
        ask(relay, system=system, messages=[{"role": "user", "content": "Hi"}, {"role": "system", "content": "Later."}])
    assert plain.requests[0] == plain.requests[1]
    assert [each["content"] for each in plain.requests[0]["messages"]] == ["Be brief.", "Hi\n\nLater."]


def test_free_form_and_namespaced_tools_survive_and_one_turn_stays_one(relay, plain):
    relay.configure('[models."fake-large"]\nreplay_reasoning = "own"\n')
    plain.script(Reply(calls=[("apply_patch", {"input": "*** Begin"}), ("mcp__find", {})]))
    items = [
        {
            "type": "additional_tools",
            "tools": [{"type": "namespace", "name": "mcp", "tools": [{"type": "function", "name": "find"}]}],
        },
        {"role": "developer", "content": "Be brief."},
        {"role": "user", "content": "Go"},
        {"type": "reasoning", "summary": [{"type": "summary_text", "text": "Plan."}]},
        {"type": "function_call", "call_id": "a", "namespace": "mcp", "name": "find", "arguments": "{}"},
        {"type": "custom_tool_call", "call_id": "b", "name": "apply_patch", "input": "old"},
        {"type": "function_call_output", "call_id": "a", "output": "A"},
        {"type": "custom_tool_call_output", "call_id": "b", "output": "B"},
    ]
    asked = {
        "model": "fake-large",
        "input": items,
        "tools": [{"type": "custom", "name": "apply_patch"}, {"type": "web_search"}],
        "stream": True,
    }
    events = relay.events(relay.http.post("/v1/responses", json=asked))
    [turn] = [each for each in plain.requests[0]["messages"] if each["role"] == "assistant"]
    assert turn["reasoning_content"] == "Plan."
    assert [call["function"] for call in turn["tool_calls"]] == [
        {"name": "mcp__find", "arguments": "{}"},
        {"name": "apply_patch", "arguments": '{"input":"old"}'},
    ]
    patch, find = (each["item"] for each in events if each["type"] == "response.output_item.done")
    assert (patch["type"], patch["input"], find["namespace"], find["name"]) == (
        "custom_tool_call",
        "*** Begin",
        "mcp",
        "find",
    )
    assert [each["sequence_number"] for each in events] == list(range(len(events)))
    assert events[-1]["type"] == "response.completed"


def test_errors_come_in_the_clients_own_shape(relay, plain):
    hello = [{"role": "user", "content": "Hi"}]
    plain.script(
        refuse(400, "This model's maximum context length is 4096 tokens"), refuse(429, "slow down", retry_after="30")
    )
    with pytest.raises(anthropic.BadRequestError, match="prompt is too long"):
        relay.anthropic.messages.create(model="fake-large", max_tokens=9, messages=hello)
    with pytest.raises(openai.RateLimitError) as limited:
        relay.openai.responses.create(model="fake-large", input="Hi")
    assert 29 <= int(limited.value.response.headers["retry-after"]) <= 31


def test_a_reply_that_breaks_off_ends_in_an_error_and_is_not_repeated(relay, plain):
    plain.script(*[say("One two three", cut_after=2, gap=0.02)] * 2)
    assert relay.events(ask(relay, stream=True))[-1]["type"] == "error"
    last = relay.events(relay.http.post("/v1/responses", json={"model": "fake-large", "input": "Hi", "stream": True}))[
        -1
    ]
    assert (last["type"], last["response"]["error"]["code"], len(plain.requests)) == (
        "response.failed",
        "provider_cut_off",
        2,
    )


def test_an_empty_reply_and_a_prefill_are_passed_on_as_they_are(relay, plain):
    plain.script(say(""))
    reply = ask(relay, messages=[{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "{"}]).json()
    assert (reply["content"], reply["stop_reason"], plain.requests[0]["messages"][-1]["content"]) == (
        [],
        "end_turn",
        "{",
    )


@pytest.mark.parametrize(
    "header", [{"x-api-key": ADMIN_KEY}, {"x-api-key": "", "authorization": f"Bearer {ADMIN_KEY}"}]
)
def test_tokens_are_counted_in_every_block(relay, header):
    use = {"type": "tool_use", "id": "a", "name": "read", "input": {}}
    result = {"type": "tool_result", "tool_use_id": "a", "content": "word " * 8000}
    messages = [
        {"role": "user", "content": "Go"},
        {"role": "assistant", "content": [use]},
        {"role": "user", "content": [result]},
    ]

    def count(**more):
        body = {"model": "fake-large", "messages": messages} | more
        return relay.http.post("/v1/messages/count_tokens?beta=true", json=body, headers=header).json()["input_tokens"]

    assert 8000 < count() < 12_000
    assert (
        count(system="rule " * 800, tools=[{"name": "read", "description": "text " * 800, "input_schema": {}}])
        > count() + 1900
    )
