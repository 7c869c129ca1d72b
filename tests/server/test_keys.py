import json
import time

import httpx
import pytest

from tests.support.processes import ADMIN_KEY, eventually
from tests.support.provider import say


def test_a_key_works_within_its_scopes_and_is_stored_only_as_a_hash(relay, plain):
    chat, talk = relay.key("chat")["key"], relay.key("conversations")["key"]
    assert (relay.chat(chat).status_code, relay.chat(talk).status_code) == (200, 403)
    assert relay.chat(chat, model="agent/Yuba").status_code == 403
    assert [relay.api(key, "GET", "/conversations").status_code for key in (chat, talk)] == [403, 200]
    for path in ("/settings", "/keys", "/providers"):
        assert relay.api(talk, "GET", path).json()["error"]["kind"] == "wrong_scope"
    assert relay.http.get("/metrics", headers={"x-api-key": talk}).status_code == 403
    assert relay.api(chat, "GET", "/capabilities").json()["scopes"] == ["chat"]
    assert chat not in relay.server.api.get("/keys").text
    assert not any(chat.encode() in path.read_bytes() for path in relay.home.rglob("*") if path.is_file())


def test_a_key_cannot_make_a_stronger_one_nor_trade_itself_for_a_stronger_session(relay):
    plain, limited = relay.key("account", "chat"), relay.key("account", "chat", tokens_per_day=5)

    def make(key, *scopes):
        return relay.api(key["key"], "POST", "/keys", json={"name": "new", "scopes": scopes}).status_code

    assert [make(plain, "chat"), make(plain, "conversations"), make(plain, "admin"), make(limited, "chat")] == [
        201,
        403,
        403,
        403,
    ]
    assert (
        relay.api(limited["key"], "PATCH", f"/keys/{limited['id']}", json={"tokens_per_day": None}).status_code == 403
    )
    with httpx.Client(base_url=f"{relay.server.url}/api/v1", trust_env=False) as browser:
        browser.post("/session", headers={"x-api-key": plain["key"]})
        assert [browser.get(path).status_code for path in ("/keys", "/settings")] == [200, 403]
        relay.server.api.delete(f"/keys/{plain['id']}")
        assert browser.get("/keys").status_code == 401


def test_the_command_line_makes_lists_and_revokes_keys_for_a_running_server(relay, plain, yuba):
    key = yuba("keys", "create", "笔记本", "--days", 2, "--requests-per-minute", 100).stdout.strip()
    assert relay.chat(key, stream=True).status_code == 200
    [listed] = relay.server.get("/keys")["items"]
    assert (len(listed["days"]), listed["days"][-1]["calls"], listed["days"][-1]["tokens"]) == (30, 1, 110)
    assert "█ 110" in yuba("keys").stdout
    assert yuba("keys", "revoke", "笔记本").returncode == 0
    assert "revoked" in relay.chat(key).json()["error"]["message"]
    assert json.loads(yuba("keys", "list", "--json").stdout)[0]["revoked_at"]
    assert yuba("keys", "create", "x", "--days", 0).returncode == 2


def test_a_key_expires(relay, plain):
    key = relay.key(expires_at=int(time.time() * 1000) + 600_000)
    assert relay.chat(key["key"], stream=True).status_code == 200
    relay.server.api.patch(f"/keys/{key['id']}", json={"expires_at": int(time.time() * 1000) + 1000}).raise_for_status()
    eventually(lambda: "expired" in relay.chat(key["key"], stream=True).text)
    assert (
        relay.server.api.post(
            "/keys", json={"name": "a", "scopes": ["chat"], "expires_at": int(time.time())}
        ).status_code
        == 400
    )


def test_requests_a_minute_are_limited_and_the_headers_say_how(relay, plain):
    key = relay.key(requests_per_minute=2)["key"]
    replies = [
        relay.chat(key, stream=True),
        relay.api(key, "GET", "/capabilities"),
        relay.chat(key),
        relay.api(key, "GET", "/capabilities"),
    ]
    assert [
        (each.status_code, each.headers["x-ratelimit-limit"], each.headers["x-ratelimit-remaining"]) for each in replies
    ] == [
        (200, "2", "1"),
        (200, "2", "0"),
        (429, "2", "0"),
        (429, "2", "0"),
    ]
    assert all(0 < int(each.headers["retry-after"]) <= 60 for each in replies[2:])
    assert (replies[2].json()["error"]["code"], len(plain.requests)) == ("rate_limit_exceeded", 1)


def test_tokens_a_day_bound_the_relay_and_the_runs_that_a_key_starts(relay, plain):
    key = relay.key("chat", "conversations", tokens_per_day=200)["key"]
    plain.script(*[say("Hi", usage={"prompt_tokens": 20, "completion_tokens": 70})] * 2)
    assert [relay.chat(key, stream=True, max_tokens=5000).status_code for _ in range(2)] == [200, 200]
    assert 90 < plain.requests[0]["max_tokens"] < 200
    assert plain.requests[1]["max_tokens"] == plain.requests[0]["max_tokens"] - 90
    refused = relay.chat(key)
    assert (refused.status_code, 0 < int(refused.headers["retry-after"]) <= 25 * 3600) == (429, True)

    conversation = relay.api(key, "POST", "/conversations").json()["id"]
    run = relay.api(key, "POST", f"/conversations/{conversation}/messages", json={"content": "Hi"}).json()["run_id"]
    assert (relay.server.wait(run)["error"]["kind"], len(plain.requests)) == ("key_budget", 2)


def test_open_mode_lets_in_this_machine_and_nothing_that_came_through_a_proxy(relay, plain):
    def status(**headers):
        return httpx.get(f"{relay.server.url}/api/v1/settings", headers=headers, trust_env=False).status_code

    narrow = relay.key("chat")["key"]
    assert status() == 401
    relay.server.api.patch("/settings", json={"auth_mode": "open"}).raise_for_status()
    assert (status(), relay.chat("anything", stream=True).status_code) == (200, 200)
    assert [status(**{"x-forwarded-for": "127.0.0.1"}), status(host="10.0.0.5"), status(origin="https://a.test")] == [
        401,
        401,
        403,
    ]
    assert status(**{"x-api-key": narrow}) == 403
    relay.server.api.patch("/settings", json={"auth_mode": None}).raise_for_status()
    assert status() == 401


def test_a_mode_from_the_environment_is_locked(start_relay, tmp_path):
    (tmp_path / "home/config").mkdir(parents=True)
    (tmp_path / "home/config/config.toml").write_text('auth_mode = "open"')
    relay = start_relay(YUBA_AUTH_MODE="private")
    reply = relay.server.api.patch("/settings", json={"auth_mode": "multi-user"})
    assert (reply.status_code, reply.json()["error"]["kind"]) == (409, "env_locked")
    assert relay.api(ADMIN_KEY, "GET", "/capabilities").json()["auth_mode"] == "private"


@pytest.mark.parametrize("name", ["", " ", "a\nb"])
def test_a_key_needs_a_name(server, name):
    assert server.api.post("/keys", json={"name": name, "scopes": ["chat"]}).status_code == 400
