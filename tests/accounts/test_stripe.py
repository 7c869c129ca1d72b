import hmac
import json
import time
from urllib.parse import parse_qsl

import pytest

from tests.accounts.people import DOLLAR, at_once, balance, every, refusal

KEY, SECRET = "sk_test_0123456789", "whsec_0123456789"
SESSIONS = "/v1/checkout/sessions"


@pytest.fixture
def shop(server, far_end):
    secrets = {"stripe_secret_key": f" {KEY}\n", "stripe_webhook_secret": SECRET}
    server.api.patch("/integrations", json={"secrets": secrets}).raise_for_status()
    far_end.pages[SESSIONS] = {"id": "cs_1", "url": f"{far_end.url}/pay"}

    def order(client, dollars=10):
        """The session as Stripe would report it once paid."""
        client.post("/billing/checkout", json={"method": "stripe", "amount_micro": dollars * DOLLAR}).raise_for_status()
        form = dict(parse_qsl(far_end.asked[-1].body.decode()))
        return {
            "id": "cs_1",
            "payment_intent": f"pi_{len(far_end.asked)}",
            "payment_status": "paid",
            "amount_total": int(form["line_items[0][price_data][unit_amount]"]),
            "currency": form["line_items[0][price_data][currency]"],
            "metadata": {"yuba_order": form["metadata[yuba_order]"]},
        }

    return order


@pytest.fixture
def notify(visitor):
    client = visitor()

    def send(kind, about, *, created=1, secret=SECRET, age=0):
        body = json.dumps({"id": "evt_1", "type": kind, "created": created, "data": {"object": about}}).encode()
        at = int(time.time()) - age
        signature = hmac.new(secret.encode(), b"%d.%s" % (at, body), "sha256").hexdigest()
        headers = {"stripe-signature": f"t={at},v1={'0' * 64},v1={signature},v0=old"}
        return client.post("/billing/stripe/webhook", content=body, headers=headers)

    return send


def test_nothing_is_sold_or_believed_until_the_secrets_are_set(server, member, notify, far_end):
    ann = member()
    assert ann.get("/billing/checkout").json()["methods"] == []
    order = {"method": "stripe", "amount_micro": DOLLAR}
    assert refusal(ann.post("/billing/checkout", json=order)) == (409, "no_payments")
    assert refusal(notify("checkout.session.completed", {}, secret="")) == (409, "no_payments")
    assert server.api.patch("/integrations", json={"secrets": {"stripe_secret_key": "pk_test_1"}}).status_code == 400
    assert far_end.asked == []


def test_a_paid_session_is_credited_once_and_only_if_it_is_genuine(server, member, shop, notify, far_end):
    ann, bob = member(), member("bob@example.com")
    assert KEY not in server.api.get("/integrations").text + server.api.get("/settings").text
    for amount in (DOLLAR - 10**7, DOLLAR + 1, 10**14):
        assert ann.post("/billing/checkout", json={"method": "stripe", "amount_micro": amount}).status_code == 400
    session, done = shop(ann), "checkout.session.completed"
    assert far_end.asked[0].headers["authorization"] == f"Bearer {KEY}"
    assert (session["amount_total"], session["currency"]) == (1000, "usd")
    for wrong in ({"secret": "whsec_other"}, {"age": 400}, {"age": -400}):
        assert refusal(notify(done, session, **wrong)) == (400, "bad_signature")
    assert refusal(bob.post("/billing/stripe/webhook", json={})) == (400, "bad_signature")
    for wrong in ({"amount_total": 100}, {"currency": "jpy"}):
        assert refusal(notify(done, session | wrong)) == (400, "payment_mismatch")
    assert "jpy" in every(server.api, "/billing/payments", troubled=True)[0]["problem"]
    others_sale = {"metadata": {}, "client_reference_id": session["metadata"]["yuba_order"]}
    assert notify(done, session | others_sale).status_code == 200
    assert notify("customer.created", {"id": 7}).status_code == 200
    assert balance(ann) == 0

    server.set(auth_mode="private")
    assert [each.status_code for each in at_once(lambda _: notify(done, session), range(6))] == [200] * 6
    assert notify("checkout.session.expired", session).status_code == 200
    server.set(auth_mode="multi-user")
    assert balance(ann) == 10 * DOLLAR
    assert [(each["status"], each["problem"]) for each in every(ann, "/billing/orders")] == [("paid", None)]
    assert every(bob, "/billing/orders") == []

    far_end.pages[SESSIONS] = (401, {"error": {"message": "Invalid API Key provided: sk_test_***6789"}})
    failed = ann.post("/billing/checkout", json={"method": "stripe", "amount_micro": DOLLAR})
    assert (failed.status_code, "6789" in failed.text) == (502, False)
    assert [each["status"] for each in every(server.api, "/billing/payments", limit=1)] == ["failed", "paid"]


def test_a_bank_debit_is_credited_when_it_clears(member, shop, notify):
    ann = member()
    cleared, bounced = shop(ann), shop(ann)
    for session in (cleared, bounced):
        notify("checkout.session.completed", session | {"payment_status": "unpaid"}).raise_for_status()
    assert balance(ann) == 0
    notify("checkout.session.async_payment_succeeded", cleared)
    notify("checkout.session.async_payment_failed", bounced | {"payment_status": "unpaid"})
    assert balance(ann) == 10 * DOLLAR
    assert [each["status"] for each in every(ann, "/billing/orders")] == ["failed", "paid"]


def test_refunds_and_disputes_take_back_what_is_left(either_database, server, member, shop, notify):
    ann = member()
    session = shop(ann)
    of = {"id": "x_1", "payment_intent": session["payment_intent"]}
    notify("charge.refunded", of | {"amount_refunded": 200}, created=10).raise_for_status()
    notify("checkout.session.completed", session)
    notify("charge.refunded", of | {"amount_refunded": 200}, created=10)
    assert balance(ann) == 8 * DOLLAR
    for kind in ("refund.failed", "refund.updated"):
        notify(kind, of | {"id": "re_1", "amount": 200, "status": "failed"}, created=20)
    assert balance(ann) == 10 * DOLLAR

    notify("charge.dispute.created", of | {"amount": 1000, "status": "warning_needs_response"}, created=30)
    server.post("/billing/withdraw", user_id=ann.id, amount_micro=6 * DOLLAR)
    notify("charge.dispute.updated", of | {"amount": 1000, "status": "needs_response"}, created=40)
    [troubled] = every(server.api, "/billing/payments", troubled=True)
    assert (balance(ann), troubled["taken_back_micro"], troubled["shortfall_micro"]) == (0, 4 * DOLLAR, 6 * DOLLAR)
    notify("charge.dispute.closed", of | {"amount": 1000, "status": "won"}, created=40)
    assert (balance(ann), every(server.api, "/billing/payments", troubled=True)) == (4 * DOLLAR, [])

    notify("charge.refunded", of | {"amount_refunded": 1000}, created=50)
    server.post("/billing/deposit", user_id=ann.id, amount_micro=DOLLAR)
    notify("charge.refunded", of | {"amount_refunded": 1000}, created=50)
    notify("checkout.session.completed", session)
    [payment] = every(server.api, "/billing/payments", user_id=ann.id)
    assert (balance(ann), payment["refunded"], payment["shortfall_micro"]) == (DOLLAR, 1000, 6 * DOLLAR)
    assert server.get("/billing/audit")["mismatches"] == []
