"""Signing in, the first run, and the language and theme."""

import pytest
from playwright.sync_api import expect

from tests.support.processes import ADMIN_KEY
from tests.support.provider import KEY
from tests.web.screen import box, button, link, replies, send


@pytest.fixture
def bare_server(idle_server):
    idle_server.env = {name: value for name, value in idle_server.env.items() if not name.startswith("LLM_")}
    return idle_server


def test_the_link_signs_in_once_and_the_admin_key_always(server, visit):
    first = visit(server.link, signed_in=False)
    expect(box(first)).to_be_focused()

    page = visit(server.link, signed_in=False)
    expect(page.get_by_text("expired or was already used")).to_be_visible()
    expect(page.get_by_text("yuba serve")).to_be_visible()
    for wrong in ("not-the-key", "密钥"):
        page.get_by_label("admin key").fill(wrong)
        button(page, "Sign in").click()
        expect(page.get_by_role("alert")).to_contain_text("not accepted")
    page.get_by_label("admin key").fill(ADMIN_KEY)
    page.keyboard.press("Enter")
    box(page).fill("a private draft")
    link(page, "Settings").click()
    button(page, "Sign out").click()
    expect(page.get_by_role("heading", name="Sign in to Yuba")).to_be_visible()
    assert page.evaluate("localStorage.length") == 0

    first.context.clear_cookies()
    send(first, "written as the session ended")
    first.get_by_label("admin key").fill(ADMIN_KEY)
    first.keyboard.press("Enter")
    expect(box(first)).to_have_value("written as the session ended")


def test_first_run_tests_the_key_lists_the_models_and_ends_in_a_chat(bare_server, provider, visit):
    bare_server.start()
    page = visit()
    page.get_by_label("Find a provider").fill("deeps")
    page.keyboard.press("Enter")
    expect(page.get_by_label("API key")).to_be_focused()
    button(page, "More options").click()
    page.get_by_label("Base URL").fill(provider.url)
    page.get_by_label("API key").fill("sk-wrong-key")
    button(page, "Connect").click()
    expect(page.get_by_role("alert")).to_contain_text("The provider refused the key")

    page.get_by_label("API key").fill(KEY)
    page.keyboard.press("Enter")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_text(["fake-large", "fake-small"])
    expect(button(page, "Start using Yuba")).to_be_disabled()
    page.get_by_role("option", name="fake-small").click()
    button(page, "Start using Yuba").click()
    send(page, "Hello")
    expect(replies(page)).to_have_text(["Done."])
    expect(page).to_have_title("Hello · Yuba")
    expect(box(page)).to_be_empty()
    assert provider.requests[0]["model"] == "fake-small"


def test_local_servers_are_looked_for_only_on_request(bare_server, provider, vendor, visit):
    provider.keys, provider.models = set(), None
    ports = dict.fromkeys(("LLAMA_ARG_PORT", "YUBA_LMSTUDIO_PORT", "YUBA_VLLM_PORT"), str(vendor.server_port))
    bare_server.env |= ports | {"OLLAMA_HOST": f"127.0.0.1:{provider.port}"}
    bare_server.start()
    page = visit()
    button(page, "Look for a local model").click()
    expect(page.get_by_text("No local model server was found")).to_be_visible()
    provider.models = ["fake-large"]
    button(page, "Look for a local model").click()
    page.get_by_role("option", name="Ollama").click()
    expect(button(page, "Start using Yuba")).to_be_focused()
    page.keyboard.press("Enter")
    expect(button(page, "Model: fake-large")).to_be_visible()


def test_a_server_with_no_list_takes_a_typed_model(bare_server, provider, visit):
    provider.keys, provider.models = set(), None
    bare_server.start()
    page = visit()
    button(page, "Custom address").click()
    page.keyboard.type(provider.url)
    page.get_by_label("API key").fill(KEY)
    button(page, "Connect").click()
    expect(page.get_by_text("Your key was not checked")).to_be_visible()
    page.get_by_placeholder("Search, or type").fill("unlisted")
    page.keyboard.press("Enter")
    button(page, "Start using Yuba").click()
    send(page, "Hello")
    expect(replies(page)).to_have_text(["Done."])
    assert provider.requests[0]["model"] == "unlisted"


def test_language_and_theme_follow_the_browser_until_chosen(server, visit):
    dark, light = "rgb(26, 26, 25)", "rgb(253, 253, 251)"
    page = visit(locale="zh-CN", color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", dark)
    expect(page.locator("html")).to_have_attribute("lang", "zh-CN")
    link(page, "设置").click()
    page.get_by_role("radio", name="浅色").check()
    page.get_by_role("radio", name="English").check()
    page.goto("/")
    expect(box(page)).to_be_visible()

    # With the app's own script held back, this is the first paint.
    page.route("**/assets/index-*.js", lambda route: route.abort())
    page.reload()
    expect(page.locator("#root")).to_be_empty()
    expect(page.locator("body")).to_have_css("background-color", light)


def test_the_first_page_is_small_and_leaves_the_heavy_parts_for_later(server, visit):
    page = visit()
    expect(page.get_by_text("Your conversations will appear here")).to_be_visible()
    sizes = page.evaluate("performance.getEntries().map(entry => entry.transferSize ?? 0)")
    assert 50_000 < sum(sizes) < 200_000
