"""The admin's tabs, and a payment from its set-up to its refund."""

import base64
import csv
import hmac
import json
import time
from urllib.parse import parse_qsl

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat
from playwright.sync_api import expect

from tests.accounts.people import DOLLAR, PASSWORD
from tests.web.screen import button, confirm, dialog, facts, fill, items, link, log_in, region


def test_users_are_added_found_credited_changed_and_invited(shared, visit):
    page = visit("/admin")
    button(page, "Add a user").click()
    fill(dialog(page), {"E-mail address": "bob@example.com", "Password": PASSWORD})
    expect(dialog(page)).to_have_count(0)
    button(page, "Invite").click()
    fill(dialog(page), {"E-mail address": "eve@example.com"})
    expect(region(page, "Invitation link")).to_contain_text(f"{shared.url}/signup?invitation=")
    button(page, "Revoke eve@example.com").click()
    confirm(page, "Revoke")
    expect(items(page, "Invitations")).to_contain_text(["Revoked"])

    page.get_by_label("Search by address").fill("BOB")
    expect(items(page, "Users")).to_have_count(1)
    link(page, "bob@example.com").click()
    page.reload()
    bob = page.url.rsplit("/", 1)[1]
    button(page, "Deposit").click()
    fill(page, {"Amount in US dollars": "1,024.35", "Note": "Grant"})
    expect(dialog(page)).to_have_count(0)
    button(page, "Withdraw").click()
    fill(page, {"Amount in US dollars": "2000"})
    expect(dialog(page).get_by_role("alert")).to_contain_text("is free in this wallet")
    fill(page, {"Amount in US dollars": "0.07"})
    expect(items(page, "History")).to_contain_text(["Withdrawal", "Grant"])
    assert shared.get(f"/users/{bob}")["balance_micro"] == 1_024_280_000_000

    button(page, "New key").click()
    fill(page, {"Name": "For Bob"})
    button(page, "Done").click()
    assert shared.get("/keys", user_id=bob)["items"][0]["name"] == "For Bob"
    button(page, "Reset the password").click()
    fill(page, {"New password": "another horse"})
    expect(dialog(page)).to_have_count(0)
    for change in ("Make an admin", "Disable"):
        button(page, change).click()
        confirm(page, change)
    expect(region(page, "bob@example.com")).to_contain_text("Admin · Disabled")
    log_in(visitor := visit(signed_in=False), "bob@example.com", "another horse")
    expect(visitor.get_by_role("alert")).to_contain_text("This account is disabled")


def test_prices_and_codes(shared, visit):
    shared.set(cheap_model="fake-small")
    page = visit("/admin/pricing")
    fill(page, {"Percent over the price": "7%"})
    expect(button(page, "Saved")).to_be_visible()
    assert shared.get("/catalogue")["default_margin"] == 0.07
    expect(page.get_by_text("Members cannot use 1 model")).to_be_visible()
    button(page, "fake-small").click()
    fill(page, {"Input": "1", "Output": "2"})
    expect(page.get_by_text("Members can use every model")).to_be_visible()

    link(page, "Redeem codes").click()
    button(page, "New batch").click()
    fill(page, {"Value of each, in US dollars": "8.2", "How many": "3"})
    with page.expect_download() as download:
        button(page, "Download CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text().splitlines()))
    assert [row["dollars"] for row in rows] == ["8.2"] * 3
    assert shared.post("/billing/redeem", code=rows[0]["code"])["amount_micro"] == 8_200_000_000
    button(page, "Done").click()
    assert rows[1]["code"] not in page.content()
    button(page, "Show its codes").click()
    button(page, f"Revoke {rows[1]['code'][-5:]}").click()
    confirm(page, "Revoke")
    expect(page.get_by_text("Unused", exact=True)).to_have_count(1)
    button(page, "Revoke the batch").click()
    confirm(page, "Revoke")
    expect(page.get_by_text("Unused", exact=True)).to_have_count(0)
    expect(items(page, "Redeem codes").first).to_contain_text("1 redeemed")


def test_a_payment_is_believed_only_once_the_service_confirms_it(shared, far_end, visit):
    key = rsa.generate_private_key(65537, 2048)
    secrets = {
        "Secret key": "sk_test_0123",
        "Webhook signing secret": "whsec_0123",
        "Your app's private key": key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode(),
        "Alipay's public key": key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode(),
    }
    admin = visit("/admin/payments")
    fill(admin, {"Public address": shared.url, "Yuan to the dollar": "7", "App ID": "2021"})
    for name, secret in secrets.items():
        button(admin, f"Set: {name}").click()
        dialog(admin).get_by_label(name).fill(secret)
        confirm(admin, "Save")
    expect(admin.get_by_text("Ready: members can pay")).to_have_count(2)
    webhook = region(admin, "Stripe").locator("code").inner_text()

    def notify(kind, **about):
        about |= {"payment_intent": "pi_1", "currency": "usd", "metadata": {"yuba_order": form["metadata[yuba_order]"]}}
        body, at = json.dumps({"type": kind, "created": 1, "data": {"object": about}}).encode(), int(time.time())
        signature = hmac.new(b"whsec_0123", b"%d.%s" % (at, body), "sha256").hexdigest()
        shared.api.post(
            webhook, content=body, headers={"stripe-signature": f"t={at},v1={signature}"}
        ).raise_for_status()

    far_end.pages["/v1/checkout/sessions"] = {"id": "cs_1", "url": f"{far_end.url}/pay"}
    far_end.pages["/pay"] = far_end.pages["/gateway.do"] = b"<html>Pay here"
    page = visit("/dashboard/wallet", signed_in=False)
    log_in(page)
    fill(page, {"Amount in US dollars": "19.999"})
    expect(button(page, "Pay by Stripe")).to_be_disabled()
    fill(page, {"Amount in US dollars": "19.99"})
    expect(page.get_by_text("Pay here")).to_be_visible()
    form = dict(parse_qsl(far_end.asked[0].body.decode()))
    page.goto(form["cancel_url"])
    expect(page.get_by_text("The payment was not completed")).to_be_visible()
    page.goto(form["success_url"])
    expect(page.get_by_text("Waiting for the payment to be confirmed")).to_be_visible()
    expect(facts(page).first).to_contain_text("$0.00")
    notify("checkout.session.completed", id="cs_1", payment_status="paid", amount_total=1999)
    expect(page.get_by_text("$19.99 was added to your wallet")).to_be_visible()
    expect(facts(page).first).to_contain_text("$19.99")
    shared.post("/billing/withdraw", user_id=shared.ann, amount_micro=5 * DOLLAR)
    notify("charge.refunded", id="ch_1", amount_refunded=1999)

    button(page, "Pay by Alipay").click()
    expect(page.get_by_text("Pay here")).to_be_visible()
    order = shared.get("/billing/payments")["items"][0]["id"]
    trade = {"out_trade_no": order, "trade_no": "1", "total_amount": "70.00", "trade_status": "TRADE_SUCCESS"}
    signed = json.dumps(trade | {"code": "10000"}).encode()
    signature = base64.b64encode(key.sign(signed, padding.PKCS1v15(), hashes.SHA256()))
    far_end.pages["/gateway.do"] = b'{"alipay_trade_query_response":%s,"sign":"%s"}' % (signed, signature)
    admin.reload()
    expect(items(admin, "Payments")).to_contain_text(["Pending", "$19.99 refunded"])
    button(admin, "Check with Alipay").click()
    expect(items(admin, "Payments").first).to_contain_text("Paid")
    admin.get_by_role("radio", name="Needing attention").click()
    expect(items(admin, "Payments")).to_have_count(1)
    expect(items(admin, "Payments")).to_contain_text("$5.00 could not be taken back")
    button(admin, "Run the audit").click()
    expect(region(admin, "Audit")).to_contain_text("all add upThey have $10.00 in all")
