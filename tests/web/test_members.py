"""Signing up and in, a member's chat, and their dashboard."""

import re
import subprocess
import time
from urllib.parse import urlencode

from joserfc import jwk, jwt
from playwright.sync_api import expect

from tests.accounts.people import DOLLAR, PASSWORD
from tests.support.provider import say
from tests.web.screen import (
    box,
    button,
    confirm,
    dialog,
    facts,
    fill,
    items,
    link,
    log_in,
    panel,
    region,
    replies,
    send,
)
from tests.web.vendor import usage, whole


def test_a_member_runs_out_redeems_a_code_and_chats_with_no_admin_route(shared, plain, env, visit):
    shared.api.patch("/catalogue", json={"default_margin": 0.5}).raise_for_status()
    (code,) = shared.post("/billing/batches", amount_micro=5 * DOLLAR)["codes"]
    page, refused = visit(signed_in=False), []
    page.on("response", lambda reply: reply.status == 403 and refused.append(reply.url))
    expect(page).to_have_url("/login")
    log_in(page, password="not the password")
    expect(page.get_by_role("alert")).to_contain_text("The address or the password is wrong")
    log_in(page)
    page.get_by_role("button", name="Model:").click()
    expect(page.get_by_role("option", name="fake-large").first).to_be_visible()
    expect(page.locator("a[href^='/settings'], a[href^='/admin'], a[href='/statistics']")).to_have_count(0)
    page.keyboard.press("Escape")

    send(page, "Hello")
    expect(page.get_by_role("alert")).to_contain_text("There is not enough credit")
    button(page, "Open the wallet").click()
    fill(page, {"Code": "AAAAA-AAAAA-AAAAA-AAAAA"})
    expect(page.get_by_role("alert")).to_contain_text("There is no such code")
    fill(page, {"Code": code.lower()})
    expect(facts(page).first).to_have_text("Balance$5.005,000 credits")
    page.go_back()
    plain.script(say("Paid for.", usage=usage(1000, 0, 1800)), whole("By curl.", usage(1000, 0, 0)))
    button(page, "Try again").click()
    expect(replies(page)).to_have_text(["Paid for."])
    button(page, "Files, changes and tools").click()
    expect(panel(page)).to_be_visible()
    page.get_by_role("link", name="Wallet $4.97").click()
    expect(items(page, "History")).to_contain_text(["−$0.03", "+$5.00"])

    link(page, "Keys").click()
    button(page, "New key").click()
    expect(page.get_by_role("checkbox")).to_have_count(3)
    fill(page, {"Name": "Mine"})
    secret = region(page, "The key “Mine”").locator("code").inner_text()
    link(page, "Docs").click()
    expect(region(page, "Codex")).to_contain_text(
        f'"{shared.url}/v1"\nenv_key = "YUBA_API_KEY"\nwire_api = "responses"'
    )
    expect(region(page, "curl")).to_contain_text("fake-large")
    command = region(page, "curl").locator("pre").inner_text().replace("YOUR_KEY", secret)
    assert b"By curl." in subprocess.check_output(["sh", "-c", command], env=env)
    link(page, "Usage").click()
    expect(region(page, "By day")).to_contain_text("2 calls · 3.8K tokens · $0.033")
    expect(items(page, "By key")).to_contain_text(["1 call · 1K tokens · $0.003"])
    expect(items(page, "Prices")).to_have_text([re.compile(r"fake-large.*Input\$3.00.*Output\$15.00")])

    page.goto("/settings/providers")
    expect(page).to_have_url("/dashboard/account")
    button(page, "Change the password").click()
    fill(page, {"Current password": PASSWORD, "New password": "another horse"})
    expect(page.get_by_role("status").filter(has_text="Saved")).to_be_visible()
    assert refused == []


def test_an_invitation_signs_up_and_a_change_of_user_leaves_nothing_behind(shared, visit):
    page = visit("/signup", signed_in=False)
    expect(page.get_by_text("Sign-up is closed")).to_be_visible()
    shared.set(sign_up="invitation", welcome_credit_micro=DOLLAR)
    page.goto(shared.post("/invitations")["url"])
    log_in(page, "bob@example.com")
    expect(link(page, "Wallet $1.00")).to_be_visible()
    send(page, "Bob's secret")
    expect(replies(page)).to_have_count(1)
    page.goto("/")
    box(page).fill("Bob's draft")

    page.context.clear_cookies()
    other = page.context.new_page()
    other.goto("/login?next=//example.test")
    log_in(other)
    for tab in (other, page):
        expect(link(tab, "Wallet $0.00")).to_be_visible()
        expect(tab.get_by_text("Your conversations will appear here")).to_be_visible()
        expect(box(tab)).to_have_value("")
    assert "Bob" not in page.evaluate("JSON.stringify(localStorage)")

    box(page).fill("Ann's draft")
    link(other, "Account").click()
    button(other, "Sign out").click()
    for tab in (other, page):
        expect(tab).to_have_url("/login")
    assert page.evaluate("Object.keys(localStorage)") == []


def test_single_sign_on_is_set_up_refused_connected_and_used(shared, far_end, visit):
    key = jwk.ECKey.generate_key("P-256", {"kid": "one"})
    paths = {"authorization_endpoint": "auth", "token_endpoint": "token", "jwks_uri": "keys"}
    discovered = {"issuer": far_end.url} | {name: f"{far_end.url}/{to}" for name, to in paths.items()}

    def authorize(asked):
        at, query = int(time.time()), asked.query
        claims = {"iss": far_end.url, "aud": "yuba", "sub": "1", "nonce": query["nonce"], "iat": at, "exp": at + 300}
        token = jwt.encode({"alg": "ES256", "kid": "one"}, claims | {"email": "ann@example.com"}, key)
        far_end.pages["/token"] = {"id_token": token}
        back = f"{query['redirect_uri']}?{urlencode({'code': 'c0de', 'state': query['state']})}"
        return f'<html><a href="{back}">Allow</a>'.encode()

    far_end.pages |= {"/.well-known/openid-configuration": discovered, "/auth": authorize}
    far_end.pages["/keys"] = {"keys": [key.as_dict(private=False)]}
    admin = visit("/settings/access")
    expect(button(admin, "Set: Client secret")).to_be_disabled()
    fill(admin, {"Issuer": far_end.url, "Client ID": "yuba", "Name on the button": "Acme"})
    button(admin, "Set: Client secret").click()
    fill(dialog(admin), {"Client secret": "s3cret"})
    expect(button(admin, "Replace: Client secret")).to_be_visible()
    expect(dialog(admin)).to_have_count(0)
    assert "s3cret" not in admin.content()

    page = visit(signed_in=False)
    button(page, "Continue with Acme").click()
    link(page, "Allow").click()
    expect(page.get_by_role("alert")).to_contain_text("That address already has an account")
    log_in(page)
    link(page, "Account").click()
    button(page, "Connect").click()
    link(page, "Allow").click()
    expect(page.get_by_text("Connected", exact=True)).to_be_visible()
    button(page, "Sign out").click()
    button(page, "Continue with Acme").click()
    link(page, "Allow").click()
    link(page, "Account").click()
    button(page, "Disconnect").click()
    expect(page.get_by_text("Not connected")).to_be_visible()

    button(admin, "Remove: Client secret").click()
    confirm(admin, "Remove")
    assert shared.get("/integrations")["secrets"]["oidc_client_secret"] is None
