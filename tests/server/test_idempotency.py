import contextlib
import sqlite3
from concurrent.futures import ThreadPoolExecutor

from tests.support.processes import ADMIN_KEY
from tests.support.provider import refuse, say

NEW_KEY = {"name": "once", "scopes": ["chat"]}
CHAT = {"model": "fake-large", "stream": True, "messages": [{"role": "user", "content": "Hi"}]}


def once(key="first"):
    return {"idempotency-key": key}


def test_repeats_at_once_get_one_reply_also_after_a_restart_and_no_secret_is_stored(relay):
    def make(_=None):
        return relay.api(ADMIN_KEY, "POST", "/keys", json=NEW_KEY, headers=once())

    with ThreadPoolExecutor(12) as pool:
        replies = list(pool.map(make, range(12)))
    assert {(each.status_code, each.text) for each in replies} == {(201, replies[0].text)}
    assert sum("idempotent-replayed" in each.headers for each in replies) == 11
    assert len(relay.server.get("/keys")["items"]) == 1
    assert not any(replies[0].json()["key"].encode() in path.read_bytes() for path in relay.home.glob("yuba.db*"))
    relay.server.kill()
    relay.server.start()
    assert make().text == replies[0].text

    assert relay.api(ADMIN_KEY, "POST", "/keys", json=NEW_KEY | {"name": "other"}, headers=once()).status_code == 409
    with contextlib.closing(sqlite3.connect(relay.home / "yuba.db")) as connection, connection:
        connection.execute("UPDATE replays SET created_at = created_at - 24 * 3600 * 1000 - 1")
    assert make().json()["id"] != replies[0].json()["id"]


def test_each_caller_has_its_own_keys(relay, plain):
    keys = [relay.key("conversations")["key"] for _ in range(2)]
    made = [relay.api(key, "POST", "/conversations", headers=once()).json()["id"] for key in keys * 2]
    assert made[0] == made[2] != made[1] == made[3]
    path = f"/conversations/{made[0]}/messages"
    assert (
        len({relay.api(key, "POST", path, json={"content": "Hi"}, headers=once("send")).text for key in keys * 2}) == 2
    )


def test_a_relayed_call_is_paid_for_once_and_a_failure_frees_its_key(relay, plain):
    plain.script(refuse(400, "no"), say("One two", cut_after=1, gap=0.02), say("Whole.", gap=0.05))

    def call(_=None):
        return relay.http.post("/v1/chat/completions", json=CHAT, headers=once())

    assert (call().status_code, "provider_cut_off" in call().text) == (400, True)
    with ThreadPoolExecutor(4) as pool:
        [text] = {each.text for each in pool.map(call, range(4))}
    assert ("Whole." in text, len(plain.requests)) == (True, 3)
    other = relay.http.post("/v1/messages", json=CHAT, headers=once())
    assert (other.status_code, other.json()["type"]) == (409, "error")


def test_a_request_that_a_crash_cut_short_is_not_made_again_blindly(relay):
    relay.api(ADMIN_KEY, "POST", "/keys", json=NEW_KEY, headers=once())
    with contextlib.closing(sqlite3.connect(relay.home / "yuba.db")) as connection, connection:
        connection.execute("UPDATE replays SET reply = NULL, holder = 'process_dead'")
    assert (
        relay.api(ADMIN_KEY, "POST", "/keys", json=NEW_KEY, headers=once()).json()["error"]["kind"] == "outcome_unknown"
    )
