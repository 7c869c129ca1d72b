"""Keys, webhooks, the auth modes and the API's reference."""

import json
import re
import subprocess
import sys
from datetime import datetime

import httpx
from playwright.sync_api import expect

from tests.accounts.people import PASSWORD
from tests.support.processes import eventually
from tests.web.screen import box, button, confirm, dialog, fill, items, link, log_in, region
from tests.web.vendor import usage, whole


def values(server):
    return {each["name"]: each["value"] for each in server.get("/settings")["items"]}


def test_a_key_is_shown_once_with_a_snippet_that_runs_then_limited_and_revoked(priced, server, plain, env, visit):
    page = visit("/settings/keys")
    button(page, "New key").press("Enter")
    fill(page, {"Last day": "2999-01-01", "Tokens a day": "500k", "Name": "Laptop"})
    made = region(page, "The key “Laptop”")
    expect(made).to_be_focused()
    button(made, "Copy key").click()
    secret = page.evaluate("navigator.clipboard.readText()")
    (key,) = server.get("/keys")["items"]
    assert (key["scopes"], key["tokens_per_day"], key["hint"]) == (["chat"], 500_000, secret[-4:])
    assert str(datetime.fromtimestamp(key["expires_at"] // 1000)) == "2999-01-01 23:59:59"

    expect(made.locator("pre")).to_contain_text("fake-large")
    plain.script(whole("From the snippet.", usage(10, 0, 5)))
    program = made.locator("pre").inner_text()
    assert subprocess.check_output([sys.executable, "-c", program], env=env, text=True) == "From the snippet.\n"
    button(made, "Done").click()
    assert secret not in page.content()

    button(page, "Edit Laptop").click()
    fill(page, {"Requests a minute": "1.5"})
    expect(button(page, "Save")).to_be_disabled()
    fill(page, {"Requests a minute": "60", "Tokens a day": "1"})
    expect(items(page, "API keys")).to_contain_text(["60 requests a minute"])
    expect(page.locator("figcaption")).to_contain_text("The last 30 days 1 call")
    assert server.get("/keys")["items"][0]["expires_at"] == key["expires_at"]

    limited = server.post("/keys", name="Bot", scopes=["conversations"], tokens_per_day=1)["key"]
    path, headers = f"/conversations/{(chat := server.conversation())}/messages", {"authorization": f"Bearer {limited}"}
    server.api.post(path, json={"content": "Hello"}, headers=headers).raise_for_status()
    page.goto(f"/c/{chat}")
    expect(page.get_by_role("alert")).to_contain_text("This key has reached its budget")
    button(page, "Open Keys").click()
    button(page, "Revoke Laptop").click()
    confirm(page, "Revoke")
    expect(items(page, "API keys").last).to_contain_text("Revoked")
    assert httpx.get(f"{server.url}/v1/models", headers={"x-api-key": secret}, trust_env=False).status_code == 401

    link(page, "Statistics").click()
    expect(items(page, "By purpose")).to_contain_text(["Compatible API"])
    expect(items(page, "By conversation")).to_contain_text(["Outside any conversation"])


def test_a_webhook_is_added_tested_and_removed(server, far_end, visit):
    far_end.pages["/hook"] = {}
    page = visit("/settings/webhooks")
    button(page, "Add a webhook").click()
    page.get_by_role("checkbox", name="run.waiting").uncheck()
    fill(page, {"Address": f"{far_end.url}/hook"})
    expect(region(page, "Signing secret")).to_contain_text("whsec_")
    assert len(server.get("/webhooks")["items"][0]["events"]) == 4
    button(page, "Done").click()
    button(page, "Send a test").click()
    expect(page.get_by_text("Delivered")).to_be_visible()
    assert json.loads(far_end.asked[0].body)["type"] == "test"
    button(page, "Remove this webhook").click()
    confirm(page, "Remove")
    expect(page.get_by_text("No webhooks yet")).to_be_visible()


def test_the_modes_are_switched_without_shutting_the_owner_out(server, visit):
    page = visit("/settings/access")
    button(page, "Switch to Open").click()
    expect(dialog(page)).to_contain_text("Every program and account on this machine")
    assert values(server)["auth_mode"] == "private"
    confirm(page, "Switch")

    page = visit("/login", signed_in=False)
    link(page, "Settings").click()
    expect(page.get_by_label("Your name")).to_be_visible()
    expect(button(page, "Sign out")).to_have_count(0)
    link(page, "Access").click()
    button(page, "Switch to Multi-user").click()
    fill(dialog(page), {"E-mail address": "me@example.com", "Password": "short"})
    expect(dialog(page).get_by_role("alert")).to_contain_text("That password cannot be used")
    assert values(server)["auth_mode"] == "open"
    fill(dialog(page), {"Password": PASSWORD})
    expect(link(page, "Admin")).to_be_visible()
    expect(dialog(page)).to_have_count(0)

    page.get_by_label("Who can sign up").select_option("Anybody")
    page.get_by_label("Trusted proxies").fill("127.0.0.1\n10.0.0.0/8")
    fill(page, {"Welcome credit": "$4.35"})
    expect(page.get_by_role("status").filter(has_text="Saved")).to_be_visible()
    wanted = {"sign_up": "open", "welcome_credit_micro": 4_350_000_000, "trusted_proxies": ["127.0.0.1", "10.0.0.0/8"]}
    eventually(lambda: values(server).items() >= wanted.items())
    expect(page.get_by_label("Welcome credit")).to_have_value("4.35")

    page = visit(signed_in=False)
    log_in(page, "me@example.com")
    expect(box(page)).to_be_visible()


def test_a_locked_mode_and_both_viewers_of_the_reference(idle_server, visit):
    idle_server.env["YUBA_AUTH_MODE"] = "private"
    idle_server.start()
    page = visit("/settings/access")
    expect(page.get_by_text("YUBA_AUTH_MODE locks the mode")).to_be_visible()
    expect(button(page, "Switch to Open")).to_be_disabled()

    link(page, "Keys").click()
    swagger, redoc = (link(page, name).get_attribute("href") for name in ("Swagger UI", "ReDoc"))
    page = visit(swagger)
    page.locator('[data-path="/api/v1/capabilities"]').click(timeout=60_000)
    button(page, "Try it out").click()
    button(page, "Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"private"')
    page.goto(redoc)
    page.get_by_role("textbox", name="Search").fill("webhook", timeout=60_000)
    expect(page.locator("[data-role='search:results']")).to_contain_text(
        re.compile("webhook", re.IGNORECASE), timeout=60_000
    )
