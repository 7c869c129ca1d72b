import contextlib
import sqlite3

import pytest
from standardwebhooks import Webhook

from tests.support.processes import eventually
from yuba.core.addresses import is_public


def test_a_signed_notice_is_sent_until_it_is_taken_also_across_a_restart(server, receiver, tmp_path, yuba):
    hook = server.post("/webhooks", url=receiver.url, events=["run.done"])
    assert hook["secret"] not in server.api.get("/webhooks").text
    receiver.statuses.append(500)
    server.wait(run := server.send(conversation := server.conversation(), "Private words"))

    def deliveries():
        return server.get(f"/webhooks/{hook['id']}/deliveries")["items"]

    eventually(lambda: deliveries()[0]["problem"] == "It answered HTTP 500.")
    server.kill()
    with contextlib.closing(sqlite3.connect(tmp_path / "home/yuba.db")) as connection, connection:
        connection.execute("UPDATE deliveries SET due_at = 1")
    server.start()
    eventually(lambda: deliveries()[0]["delivered"])
    first, second = (Webhook(hook["secret"]).verify(body, headers) for headers, body in receiver.posts)
    assert first == second
    assert (first["type"], first["data"]) == (
        "run.done",
        {"run_id": run, "conversation_id": conversation, "status": "done", "error": None},
    )
    assert len({headers["webhook-id"] for headers, _ in receiver.posts}) == 1

    yuba("run", "-m", "From a terminal")
    server.post(f"/webhooks/{hook['id']}/test")
    eventually(lambda: len(receiver.posts) == 4)
    server.api.delete(f"/webhooks/{hook['id']}").raise_for_status()
    assert hook["secret"] not in (tmp_path / "home/config/secrets.json").read_text()


@pytest.mark.parametrize(
    "url", ["file:///etc/hosts", "http://", "http://a:b@a.test/", "http://[", "http://a.test:0", "http://" + "a" * 70]
)
def test_what_is_not_a_web_address_is_refused(server, url):
    assert server.api.post("/webhooks", json={"url": url}).status_code == 400


def test_a_member_cannot_have_a_private_address_called(start_relay, receiver):
    relay = start_relay(YUBA_AUTH_MODE="multi-user")
    user = relay.server.post("/users", email="a@example.com", password="a long password 1")["id"]
    key = relay.key("account", user_id=user)["key"]
    for url in (receiver.url, receiver.url.replace("127.0.0.1", "localhost")):
        assert relay.api(key, "POST", "/webhooks", json={"url": url}).status_code == 403


def test_an_address_is_judged_by_what_it_leads_to():
    private = [
        "127.0.0.1",
        "10.1.2.3",
        "100.64.0.1",
        "0.0.0.0",
        "::1",
        "fe80::1%eth0",
        "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
        "224.0.0.1",
    ]
    assert [each for each in private if is_public(each)] == []
    assert all(map(is_public, ["93.184.216.34", "2606:2800:220:1::1"]))
