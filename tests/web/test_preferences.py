"""What each user chooses, the search of Settings, translation, caches and the raw file."""

import base64
import json
import re

from playwright.sync_api import expect

from tests.web.axe import assert_accessible
from tests.web.screen import PIXEL, box, button, dialog, link, replies, send
from yuba.config.settings import VARIABLES

NOT_FOUND = """async (box, names) => {
    const missed = [];
    for (const name of names) {
        box.select();
        document.execCommand("insertText", false, name);
        await null;
        if (!document.querySelector("[data-found]")) missed.push(name);
    }
    return missed;
}"""


def test_choices_reach_the_agent_and_another_device(server, provider, visit):
    page = visit("/settings")
    page.get_by_label("Your name").fill("Mei")
    page.keyboard.press("Enter")
    picture = {"name": "me.png", "mimeType": "image/png", "buffer": b"not a picture"}
    page.locator("input[type=file][accept='image/*']").set_input_files(picture)
    expect(page.get_by_text("not a picture that this browser can read")).to_be_visible()
    page.locator("input[type=file][accept='image/*']").set_input_files(picture | {"buffer": base64.b64decode(PIXEL)})
    expect(button(page, "Remove the picture")).to_be_visible()
    page.get_by_role("radio", name="Warm").check()
    page.get_by_role("switch", name="Confirmation dialogs").click()
    page.context.grant_permissions(["notifications"])
    page.get_by_role("switch", name="Notifications").click()
    expect(page.get_by_role("switch", name="Notifications")).to_be_checked()

    link(page, "Prompts").click()
    page.get_by_label("System prompt").fill("Be brief.")
    button(page, "Save").click()
    for name, text in {"Spare": "Unwanted", "Explain": "Explain {{topic}} to {{whom}}."}.items():
        button(page, "New prompt").click()
        dialog(page).get_by_label("Name").fill(name)
        dialog(page).get_by_label("Text").fill(text)
        button(dialog(page), "Save").click()
        expect(dialog(page)).to_have_count(0)
    button(page, "Delete Spare").click()
    expect(page.get_by_text("Unwanted")).to_have_count(0)

    link(page, "General").click()
    with page.expect_response("**/profile"):
        page.get_by_role("radio", name="日本語").check()
    expect(page.get_by_role("heading", level=1)).to_have_text("設定")

    other = visit("/settings")
    expect(other.get_by_label("あなたの名前")).to_have_value("Mei")
    expect(other.locator("html")).to_have_attribute("data-theme", "warm")
    expect(other.locator("html")).to_have_attribute("lang", "ja")
    assert "JP" in other.evaluate("getComputedStyle(document.body).fontFamily")
    fetched = other.evaluate("performance.getEntriesByType('resource').map(each => each.name).join()")
    assert "/assets/ja-" in fetched
    assert "/assets/zh-" not in fetched
    link(other, "モデル").click()
    other.get_by_label("温度").fill("9")
    other.keyboard.press("Enter")
    assert re.findall("[A-Za-z]+", other.get_by_role("alert").inner_text()) == []
    other.get_by_text("詳細（英語）").click()
    expect(other.get_by_text("temperature is not valid")).to_be_visible()

    page.get_by_role("radio", name="English").check()
    link(page, "New conversation").click()
    send(page, "/prompt")
    page.get_by_role("option", name="Explain").click()
    expect(dialog(page).get_by_label("topic")).to_be_focused()
    assert_accessible(page, within="dialog")
    page.keyboard.type("tides\na child\n")
    expect(box(page)).to_have_value("Explain tides to a child.")
    expect(box(page)).to_be_focused()
    box(page).press("Enter")
    expect(replies(page)).to_have_text(["Done."])
    assert re.search("Mei.*English.*Be brief", json.dumps(provider.requests[0]["messages"][0]))


def test_every_setting_is_found_and_the_raw_file_loses_nothing(config, server, far_end, visit):
    page = visit("/settings")
    search = page.get_by_label("Search settings")
    found = page.locator("[data-found]")
    expect(page.get_by_label("Your name")).to_be_visible()
    search.focus()
    assert search.evaluate(NOT_FOUND, [*VARIABLES, "niutrans_key", "system_prompt", "theme", "zebra"]) == ["zebra"]
    search.fill("nothing like this")
    expect(page.get_by_text("No setting matches")).to_be_visible()
    search.fill("SILENCE")
    expect(found).to_have_count(1)
    page.get_by_label("Silence timeout").fill("77")
    page.keyboard.press("Enter")
    expect(found).to_contain_text("Saved")

    link(page, "Translation").click()
    page.get_by_label("Translator").select_option("custom")
    page.get_by_label("The service's address").fill(f"{far_end.url}/nothing-here")
    expect(button(page, "Test")).to_be_disabled()
    page.keyboard.press("Enter")
    button(page, "Test").click()
    expect(page.get_by_role("alert")).to_contain_text("404")

    link(page, "Server").click()
    raw, file = page.get_by_label("The raw text of the config file"), config / "config.toml"
    expect(raw).to_have_value(re.compile("idle_timeout = 77"))
    raw.fill("# mine\ntemperature = 9\n")
    button(page, "Save the file").click()
    expect(page.get_by_role("alert")).to_contain_text("Line 2")
    raw.fill(mine := "# mine\ntemperature = 1\n")
    file.write_text("max_output = 99\n")
    page.reload()
    expect(page.get_by_text("max_output = 99")).to_be_visible()
    expect(raw).to_have_value(mine)
    expect(button(page, "Save the file")).to_be_disabled()
    assert_accessible(page)
    button(page, "Go on with my text").click()
    button(page, "Save the file").click()
    expect(button(page, "Save the file")).to_have_count(0)
    assert file.read_text() == mine
