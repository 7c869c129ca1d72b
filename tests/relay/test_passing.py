import json
import socket

import openai
import pytest

from tests.support.processes import ADMIN_KEY, eventually
from tests.support.provider import KEY, Reply, event, refuse, say

LEDGER = "SELECT ending, fresh, output, estimated FROM ledger ORDER BY at, rowid"
USAGE = event({"choices": [], "usage": {"prompt_tokens": 7, "completion_tokens": 3}})
WORDS = [
    event({"choices": [{"delta": {"content": word}}], "odd": 1.50}) for word in ("你", '"usage": {"prompt_tokens": 1}')
]
DONE = b"data: [DONE]\n\n"


def test_unknown_fields_pass_both_ways_and_nothing_is_added(relay, plain):
    answer = b'{"choices": [], "vendor": {"x": 1.50}, "usage": {"prompt_tokens": 7, "completion_tokens": 3}}'
    plain.script(Reply(raw=[answer[:20], answer[20:]], gap=0.02))
    reply = relay.chat(model="fake-large@default", vendor_flag={"deep": [1, None]})
    assert reply.content == answer
    assert plain.requests == [
        {"model": "fake-large", "messages": [{"role": "user", "content": "Hi"}], "vendor_flag": {"deep": [1, None]}}
    ]
    assert relay.sql(LEDGER) == [("complete", 7, 3, 0)]


@pytest.mark.parametrize("piece", [1000, 7])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_a_stream_passes_byte_for_byte_and_usage_only_if_it_was_asked_for(relay, plain, piece, line_end):
    whole = b"".join([*WORDS, USAGE, DONE]).replace(b"\n", line_end)
    plain.script(*[Reply(raw=[whole[at : at + piece] for at in range(0, len(whole), piece)], gap=0.001)] * 2)
    assert relay.chat(stream=True, stream_options={"include_usage": True}).content == whole
    assert relay.chat(stream=True).content == whole.replace(USAGE.replace(b"\n", line_end), b"")
    assert relay.sql(LEDGER) == [("complete", 7, 3, 0)] * 2


def test_a_server_that_refuses_the_request_for_usage_is_asked_without_it(relay, plain):
    plain.script(refuse(400, "Unknown field stream_options"), Reply(raw=[*WORDS, DONE]))
    assert relay.chat(stream=True).content == b"".join([*WORDS, DONE])
    assert "stream_options" not in plain.requests[1]
    assert [row[3] for row in relay.sql(LEDGER)] == [0, 1]


def test_anthropics_headers_are_passed_on_and_the_clients_key_is_not(vendors, relay):
    vendor, seen = vendors["messages"], []
    vendor.check = lambda request, headers: seen.append(headers)
    body = {
        "model": vendor.model,
        "max_tokens": 5,
        "stream": True,
        "messages": [{"content": [{"type": "text"}]}],
        "new": 1,
    }
    headers = {"anthropic-beta": "a,b", "anthropic-version": "2031-01-01"}
    assert "message_stop" in relay.http.post("/v1/messages?beta=true", json=body, headers=headers).text
    assert ({name: seen[0][name] for name in headers}, vendor.requests) == (headers, [body])
    assert ADMIN_KEY not in str(seen[0])
    assert relay.sql("SELECT fresh, cache_read, output FROM ledger") == [(20, 80, 5)]


def test_a_failure_before_the_first_byte_goes_to_another_key(start_relay, plain):
    plain.keys.add("sk-second-0123456789")
    relay = start_relay(LLM_API_KEY="", LLM_API_KEYS=f"{KEY},sk-second-0123456789")
    plain.script(refuse(429, "slow down"), Reply(raw=[event({"error": {"message": "internal"}})]), say("At last."))
    assert "last." in relay.chat(stream=True).text
    assert [row[0] for row in relay.sql(LEDGER)] == ["provider_rate_limit", "provider_busy", "complete"]


def test_the_providers_refusal_is_passed_on_but_its_key_trouble_is_not_the_clients(relay, plain):
    plain.script(refuse(400, f"temperature is odd for {KEY}"))
    reply = relay.chat(temperature=9)
    assert (reply.status_code, reply.json(), len(plain.requests)) == (
        400,
        {"error": {"message": "temperature is odd for …"}},
        1,
    )
    plain.keys = {"another"}
    reply = relay.chat()
    assert (reply.status_code, reply.json()["error"]["code"], KEY in reply.text) == (502, "provider_auth", False)


def test_a_stream_that_stops_short_raises_in_the_sdk(relay, plain):
    plain.script(say("One two three", cut_after=2, gap=0.02), Reply(raw=[*WORDS, b'data: {"half']))
    for _ in range(2):
        with pytest.raises(openai.APIError, match="stopped before it was complete"):
            list(relay.openai.chat.completions.create(model="fake-large", messages=[], stream=True))
    assert [row[0] for row in relay.sql(LEDGER)] == ["provider_cut_off"] * 2


@pytest.mark.parametrize("path", ["/v1/chat/completions", "/v1/messages"])
def test_a_client_that_leaves_closes_the_upstream_and_is_charged_an_estimate(start_relay, plain, path):
    relay = start_relay(YUBA_DAY_TOKEN_CAP="1000000")
    plain.script(say("word " * 10, hold_after=3))
    body = {"model": "fake-large", "stream": True, "max_tokens": 50, "messages": [{"role": "user", "content": "Hi"}]}
    with relay.http.stream("POST", path, json=body) as reply:
        next(_kept_open := reply.iter_bytes())
        assert plain.holding.wait(10)
        assert relay.sql("SELECT count(*) FROM holds") == [(1,)]
    assert plain.abandoned.wait(10)
    [(ending, fresh, output, estimated)] = eventually(lambda: relay.sql(LEDGER))
    assert (ending, fresh > 0, 1 <= output <= 4, estimated, relay.sql("SELECT * FROM holds")) == (
        "cancelled",
        True,
        True,
        1,
        [],
    )


def test_a_reported_zero_is_not_replaced_by_an_estimate(relay, plain):
    plain.script(say("Some words here", usage={"prompt_tokens": 0, "completion_tokens": 0}))
    relay.chat(stream=True)
    assert relay.sql(LEDGER) == [("complete", 0, 0, 0)]


def test_embeddings_are_passed_on_and_counted(vendors, relay):
    vendor = vendors["responses"]
    vendor.path, vendor.streams, vendor.check = "/v1/embeddings", False, lambda request, headers: None
    vendor.whole = lambda request, turn: {
        "data": [{"embedding": [0.5], "index": 0}],
        "usage": {"prompt_tokens": 4, "total_tokens": 4},
    }
    reply = relay.openai.embeddings.create(
        model="text-embedding-3-small@responses", input="Hi", encoding_format="float"
    )
    assert (reply.data[0].embedding, relay.sql(LEDGER)) == ([0.5], [("complete", 4, 0, 0)])
    with pytest.raises(openai.BadRequestError, match="no embeddings"):
        relay.openai.embeddings.create(model=vendors["messages"].model, input="Hi")


def test_models_are_listed_in_each_protocols_shape(relay):
    assert [model.id for model in relay.openai.models.list()] == ["fake-large", "agent/Yuba"]
    assert [model.display_name for model in relay.anthropic.models.list()] == ["fake-large", "agent/Yuba"]
    assert relay.openai.models.retrieve("agent/Yuba").id == "agent/Yuba"
    with pytest.raises(openai.NotFoundError):
        relay.openai.models.retrieve("other")


@pytest.mark.parametrize(
    "path", ["/v1/chat/completions", "/v1/responses", "/v1/messages", "/v1/messages/count_tokens", "/v1/embeddings"]
)
def test_bad_input_gets_the_protocols_own_error(relay, plain, path):
    def check(reply, status):
        assert (reply.status_code, "type" in reply.json()) == (status, "messages" in path), reply.text
        assert reply.json()["error"]["type"] and reply.json()["error"]["message"]  # noqa: PT018

    wrong = [{"model": 5}, {"messages": []}, {"model": "fake-large", "max_tokens": -1}, {"model": "a\0"}, []]
    for body in (b"", b"{", b"\xff", b'{"model": "\\ud800"}', b'{"a":' + b"[" * 100_000, *map(json.dumps, wrong)):
        check(relay.http.post(path, content=body), 400)
    check(relay.http.post(path, json={}, headers={"x-api-key": "wrong"}), 401)
    check(relay.http.get(path), 405)
    check(relay.http.post(path, content=(bytes(2**20) for _ in range(33))), 413)
    assert plain.requests == []


@pytest.mark.parametrize("path", ["/v1/messages", "/api/v1/conversations"])
def test_a_body_over_the_limit_is_refused_before_it_is_sent(relay, path):
    with socket.create_connection(("127.0.0.1", relay.server.port), 10) as connection:
        head = f"POST {path} HTTP/1.1\r\nhost: localhost\r\nx-api-key: {ADMIN_KEY}\r\ncontent-length: {2**30}\r\n\r\n"
        connection.sendall(head.encode())
        assert connection.recv(4096).startswith(b"HTTP/1.1 413")


def test_a_client_that_leaves_at_the_end_has_had_a_complete_reply_and_words_cannot_end_one(relay, plain):
    early = event({"choices": [{"delta": {"content": "data: [DONE]"}}]})
    plain.script(Reply(raw=[early, USAGE, DONE, b": more\n\n"], gap=0.02, hold_after=3))
    chunks = relay.openai.chat.completions.create(model="fake-large", messages=[], stream=True)
    assert [chunk.choices[0].delta.content for chunk in chunks] == ["data: [DONE]"]
    assert relay.sql(LEDGER) == [("complete", 7, 3, 0)]
