import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.processes import ADMIN_KEY, eventually
from tests.support.provider import Reply, event, refuse, say

# A token of output costs one micro, or two with the margin, and input is free.
PRICES = {"default_margin": 1, "models": {"fake-large": {"input_per_mtok_micro": 0, "output_per_mtok_micro": 10**6}}}


@pytest.fixture
def shop(start_relay, plain, tmp_path):
    (tmp_path / "home/config").mkdir(parents=True)
    (tmp_path / "home/config/pricing.json").write_text(json.dumps(PRICES))
    relay = start_relay(YUBA_AUTH_MODE="multi-user")
    relay.user = relay.server.post("/users", email="a@example.com", password="a long password 1")["id"]
    relay.member = relay.key("chat", "conversations", user_id=relay.user)["key"]
    relay.deposit = lambda amount: relay.server.post("/billing/deposit", user_id=relay.user, amount_micro=amount)
    relay.wallet = lambda: [
        relay.api(relay.member, "GET", "/billing/wallet").json()[name] for name in ("balance_micro", "held_micro")
    ]
    return relay


def test_a_burst_gets_only_what_the_wallet_can_hold_and_pays_for_what_it_used(shop, plain):
    shop.deposit(100)
    plain.respond = lambda request: say("One two", hold_after=1)
    with ThreadPoolExecutor(10) as pool:
        calls = [pool.submit(shop.chat, shop.member, stream=True, max_tokens=15) for _ in range(10)]
        eventually(lambda: sum(each.done() for each in calls) == 7)
        assert shop.wallet() == [100, 90]
        plain.release()
    assert sorted(each.result().status_code for each in calls) == [200] * 3 + [402] * 7
    assert shop.wallet() == [40, 0]
    assert shop.sql("SELECT DISTINCT cost_micro, charge_micro FROM ledger") == [(10, 20)]


def test_a_request_with_no_limit_is_given_one_that_leaves_room_for_others(shop, plain):
    shop.deposit(1000)
    shop.chat(shop.member, stream=True)
    shop.deposit(10**9)
    shop.chat(shop.member, stream=True)
    assert [request["max_tokens"] for request in plain.requests] == [500, 16_000]


@pytest.mark.parametrize(
    "asked",
    [
        {"model": "unpriced"},
        {"tools": [{"type": "web_search"}]},
        {"service_tier": "priority"},
        {"previous_response_id": "x"},
        {"modalities": ["text", "audio"]},
        {"messages": [{"role": "user", "content": [{"type": "file", "file": {"file_id": "file-1"}}]}]},
    ],
)
def test_what_has_no_price_is_refused_to_a_member_and_not_to_an_admin(shop, plain, asked):
    shop.deposit(10**9)
    assert (shop.chat(shop.member, **asked).status_code, plain.requests) == (403, [])
    assert shop.chat(stream=True, **asked).status_code == 200


def test_a_wallet_never_goes_below_zero_and_a_refusal_is_free(shop, plain):
    shop.deposit(50)
    plain.script(refuse(400, "no"), say("Long", usage={"prompt_tokens": 1, "completion_tokens": 9000}))
    shop.chat(shop.member, max_tokens=5)
    assert shop.wallet() == [50, 0]
    shop.chat(shop.member, stream=True, max_tokens=5)
    assert shop.wallet() == [0, 0]


def test_a_crash_frees_the_hold_and_charges_nothing(shop, plain):
    shop.deposit(100)
    plain.script(say("One two", hold_after=0))
    with ThreadPoolExecutor(1) as pool:
        pool.submit(shop.chat, shop.member, stream=True, max_tokens=15)
        assert plain.holding.wait(10)
        shop.server.kill()
    shop.server.start()
    assert (shop.wallet(), shop.sql("SELECT ending, charge_micro FROM ledger")) == ([100, 0], [("interrupted", 0)])


def test_a_members_run_is_charged_and_stops_when_the_money_does(shop, plain):
    conversation = shop.api(shop.member, "POST", "/conversations").json()["id"]

    def ended(run):
        return eventually(
            lambda: (found := shop.api(shop.member, "GET", f"/runs/{run}").json())["status"] != "running" and found
        )

    run = shop.api(shop.member, "POST", f"/conversations/{conversation}/messages", json={"content": "Hi"}).json()[
        "run_id"
    ]
    assert (ended(run)["error"]["kind"], plain.requests) == ("no_credit", [])
    shop.deposit(1000)
    shop.api(shop.member, "POST", f"/runs/{run}/continue")
    eventually(lambda: shop.wallet() == [980, 0])


def test_a_member_is_not_told_the_providers_address(shop, plain):
    shop.deposit(1000)
    plain.keys = {"another"}
    assert (str(plain.port) in shop.chat(shop.member).text, str(plain.port) in shop.chat().text) == (False, True)


def priced_input(shop):
    rates = {"input_per_mtok_micro": 10**6, "output_per_mtok_micro": 0}
    assert shop.api(ADMIN_KEY, "PATCH", "/catalogue", json={"overrides": {"fake-large": rates}}).status_code == 200


def test_attempts_that_the_provider_failed_are_free_and_do_not_count_against_the_key(shop, plain):
    priced_input(shop)
    shop.deposit(10**6)
    plain.respond = lambda request: Reply(raw=[b"<html>Down for repairs</html>"])
    assert shop.chat(shop.member, max_tokens=5).status_code == 502
    conversation = shop.api(shop.member, "POST", "/conversations").json()["id"]
    shop.api(shop.member, "POST", f"/conversations/{conversation}/messages", json={"content": "Hi"})
    eventually(lambda: shop.sql("SELECT 1 FROM ledger WHERE purpose = 'reply' AND cost_micro > 0"))
    assert (shop.wallet()[0], shop.sql("SELECT * FROM key_days")) == (10**6, [])


BYTES = "QUJD" * 50_000


@pytest.mark.parametrize(
    ("block", "status"),
    [
        ({"type": "image_url", "image_url": {"url": f"data:image/png;base64,{BYTES}"}}, 200),
        ({"type": "text", "text": f"data:image/png;base64,{BYTES}"}, 402),
        ({"type": "file", "file": {"file_data": f"data:application/pdf;base64,{BYTES}"}}, 402),
        ({"type": "video_url", "video_url": {"url": "https://example.com/long.mp4"}}, 402),
    ],
)
def test_only_a_picture_is_held_for_at_less_than_its_length(shop, block, status):
    priced_input(shop)
    shop.deposit(20_000)
    assert shop.chat(shop.member, stream=True, messages=[{"role": "user", "content": [block]}]).status_code == status


def test_a_member_stores_nothing_with_the_provider_and_does_not_read_its_errors(shop, plain):
    shop.deposit(1000)
    words, error = event({"choices": [{"delta": {"content": "One"}}]}), event({"error": {"message": "org-17 is out"}})
    plain.respond = lambda request: Reply(raw=[words, words + error], gap=0.05)
    said = shop.chat(shop.member, stream=True, store=True).text
    assert (said.count("One"), "org-17" in said, '"error"' in said) == (2, False, True)
    assert "org-17" in shop.chat(stream=True, store=True).text
    assert [request["store"] for request in plain.requests] == [False, True]


def test_half_a_character_is_named(shop):
    body = b'{"model": "fake-large", "messages": [{"role": "user", "content": "\\ud83d\\ude00 and \\ud83d"}]}'
    refused = httpx.post(f"{shop.server.url}/v1/chat/completions", content=body, headers={"x-api-key": ADMIN_KEY})
    assert (refused.status_code, "half of a character" in refused.text) == (400, True)
