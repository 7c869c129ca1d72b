import asyncio
import threading

import pytest

from tests.accounts.people import DOLLAR, PASSWORD, at_once, balance, every, log_in, refusal, sign_up
from yuba.accounts import passwords, throttle
from yuba.core.errors import RateLimited


def test_sign_up_follows_the_policy_and_brings_the_welcome_credit(server, visitor):
    ann = visitor()
    assert ann.get("/login").json()["sign_up"] == "closed"
    assert refusal(sign_up(ann)) == (403, "sign_up_closed")
    server.set(sign_up="invitation")
    assert refusal(sign_up(ann)) == (403, "invitation_needed")
    server.set(sign_up="open", auth_mode="private")
    assert ann.get("/login").json()["sign_up"] == "closed"
    assert refusal(sign_up(ann)) == (403, "sign_up_closed")

    server.set(auth_mode="multi-user")
    assert refusal(sign_up(ann, "ann")) == (400, "bad_email")
    assert refusal(sign_up(ann, password="short")) == (400, "bad_password")
    assert sign_up(ann, role="admin").status_code == 400
    assert sign_up(ann, " Ann＠Example.com\u200b ").status_code == 201
    me = ann.get("/me").json()
    assert (me["email"], me["role"], me["auth_mode"], balance(ann)) == ("ann@example.com", "member", "multi-user", 0)
    assert me["scopes"] == ["account", "chat", "conversations"]
    assert refusal(sign_up(visitor(), "ANN@example.com")) == (409, "email_taken")

    server.set(welcome_credit_micro=DOLLAR)
    sign_up(bob := visitor(), "bob@example.com")
    assert (balance(ann), balance(bob)) == (0, DOLLAR)
    assert [sign_up(visitor(), f"{n}@example.com").status_code for n in range(5)] == [201] * 4 + [429]


def test_an_invitation_and_an_address_make_one_account_each(either_database, server, visitor):
    server.set(sign_up="invitation")
    first, revoked = server.post("/invitations"), server.post("/invitations")
    addressed = server.post("/invitations", email="Cy@example.com", note="Sales")
    assert first["url"] == f"{server.url}/signup?invitation={first['code']}"
    replies = at_once(lambda n: sign_up(visitor(), f"{n}@example.com", invitation=first["code"]), range(4))
    assert sorted(each.status_code for each in replies) == [201, 403, 403, 403]
    assert server.api.delete(f"/invitations/{first['id']}").status_code == 409

    assert server.api.delete(f"/invitations/{revoked['id']}").status_code == 204
    assert refusal(sign_up(visitor(), invitation=revoked["code"])) == (403, "bad_invitation")
    assert refusal(sign_up(visitor(), invitation=addressed["code"])) == (403, "bad_invitation")
    assert sign_up(visitor(), "cy@example.com", invitation=addressed["code"].lower()).status_code == 201
    listed = every(server.api, "/invitations", limit=2)
    assert [bool(each["used_by"]) for each in listed] == [True, False, True]
    assert first["code"] not in str(listed)

    codes = [server.post("/invitations")["code"] for _ in range(3)]
    replies = at_once(lambda code: sign_up(visitor(), invitation=code), codes)
    assert sorted(each.status_code for each in replies) == [201, 409, 409]
    assert sum(bool(each["used_by"]) for each in every(server.api, "/invitations")) == 3


def test_a_browser_gets_a_bound_cookie_and_other_sites_cannot_sign_it_in(server, visitor, member):
    member()
    browser = visitor()
    for headers in ({"origin": "https://other.test"}, {"origin": "null"}, {"sec_fetch_site": "cross-site"}):
        assert refusal(log_in(browser, **headers)) == (403, "wrong_origin")
    assert log_in(browser, content_type="text/plain").status_code == 400
    assert refusal(log_in(browser, password="x" * 20_000)) == (413, "too_large")
    assert not browser.cookies

    reply = log_in(browser, " ANN@example.com ", origin=server.url)
    assert "httponly" in reply.headers["set-cookie"].lower()
    assert browser.post("/conversations", json={}).status_code == 401
    assert browser.post("/conversations", json={}, headers={"x-yuba-proof": reply.json()["proof"]}).status_code == 201

    server.set(public_url="https://ai.example.test")
    assert "secure" in log_in(visitor(), host="ai.example.test").headers["set-cookie"].lower()
    server.set(auth_mode="private")
    assert refusal(log_in(visitor())) == (403, "admins_only")


def test_guessing_is_throttled_alike_for_real_and_unknown_accounts(server, visitor, member):
    member()
    client, answers = visitor(), []
    for email in ("ann@example.com", "nobody@example.com"):
        replies = at_once(lambda n: log_in(client, email, "wrong", x_forwarded_for=f"192.0.2.{n}"), range(12))  # noqa: B023
        answers.append(sorted((each.status_code, each.text) for each in replies))
    assert answers[0] == answers[1]
    assert [status for status, _ in answers[0]] == [401] * 10 + [429] * 2
    assert int(log_in(client).headers["retry-after"]) > 600

    assert server.api.patch("/settings", json={"trusted_proxies": ["nginx"]}).status_code == 400
    server.set(trusted_proxies=["127.0.0.0/8", "10.0.0.1"])
    assert log_in(client, x_forwarded_for="192.0.2.1:4711, 10.0.0.1").status_code == 200
    at_once(lambda n: log_in(client, password="wrong", x_forwarded_for=f"192.0.2.{n}, 2001:db8::{n}"), range(10))
    assert log_in(client, x_forwarded_for="[2001:db8::ffff]:80").status_code == 429


def test_a_throttle_forgets_and_is_bounded(monkeypatch):
    clock, rule, counter = [0], throttle.Rule("test", 2, 1), throttle.Throttle()
    monkeypatch.setattr(throttle, "time", type("Clock", (), {"monotonic": lambda: clock[0]}))
    monkeypatch.setattr(throttle, "MOST_COUNTED", 2)
    counter.take((rule, "a"))()
    counter.take((rule, "a"))
    counter.take((rule, "a"))
    with pytest.raises(RateLimited):
        counter.take((rule, "b"), (rule, "a"))
    clock[0] = 60
    for name in "aabbcca":
        counter.take((rule, name))


async def test_a_flood_of_passwords_is_hashed_two_at_a_time_and_the_excess_refused(monkeypatch):
    go, threads = threading.Event(), set()
    monkeypatch.setattr(passwords, "_hash", lambda password: (threads.add(threading.get_ident()), go.wait(30)))
    flood = asyncio.gather(*(passwords.matches(None, "x") for _ in range(150)), return_exceptions=True)
    await asyncio.sleep(0.1)
    go.set()
    assert sum(isinstance(each, RateLimited) for each in await flood) == 50
    assert len(threads) == 2
    assert await passwords.matches(None, "x") is False


async def test_a_password_matches_however_its_accents_were_typed():
    stored = await passwords.hashed("caf\u00e9 au lait")
    assert stored.startswith("$argon2id$")
    assert await passwords.matches(stored, "cafe\u0301 au lait")
    assert not await passwords.matches(stored, "cafe au lait")


def test_a_new_password_ends_the_other_sessions(server, visitor, member):
    ann = member()
    log_in(other := visitor())
    assert other.get("/me").status_code == 200
    assert refusal(ann.patch("/me", json={"password": "a new one"})) == (403, "wrong_password")
    assert ann.patch("/me", json={"password": "a new one", "current_password": PASSWORD}).status_code == 200
    assert (ann.get("/me").status_code, other.get("/me").status_code) == (200, 401)
    assert (log_in(other).status_code, log_in(other, password="a new one").status_code) == (401, 200)

    server.api.patch(f"/users/{ann.id}", json={"password": "from an admin"}).raise_for_status()
    assert (ann.get("/me").status_code, other.get("/me").status_code) == (401, 401)
    assert log_in(ann, password="from an admin").status_code == 200


def test_the_owner_can_take_a_password_but_a_lesser_key_cannot_give_them_one(server, visitor):
    wanted = {"email": "me@example.com", "password": PASSWORD}
    key = server.post("/keys", name="Lesser", scopes=["account"])["key"]
    assert visitor(headers={"x-api-key": key}).patch("/me", json=wanted).status_code == 403
    assert refusal(server.api.patch("/me", json={"password": PASSWORD})) == (400, "bad_email")
    assert server.api.patch("/me", json=wanted).json()["has_password"]
    server.set(auth_mode="private")
    assert log_in(owner := visitor(), "me@example.com").json()["id"] == "owner"
    assert owner.get("/settings").status_code == 200


def test_the_command_line_lets_an_operator_back_in(server, visitor, member, yuba):
    ann = member()
    assert yuba("users", "add", "Bob@example.com", "--admin", input=f"\ufeff{PASSWORD}\r\n".encode()).returncode == 0
    assert log_in(bob := visitor(), "bob@example.com").status_code == 200
    assert bob.get("/me").json()["role"] == "admin"
    assert yuba("users", "password", "ANN@example.com", input=b"a new one\n").returncode == 0
    assert (ann.get("/me").status_code, log_in(ann, password="a new one").status_code) == (401, 200)
    assert "--email" in yuba("users", "password", "owner", input=b"a new one\n").stderr
    assert yuba("users", "password", "owner", "--email", "me@example.com", input=b"a new one").returncode == 0
    listed = [line.split()[1] for line in yuba("users").stdout.splitlines()[1:]]
    assert listed == ["me@example.com", "ann@example.com", "bob@example.com"]
