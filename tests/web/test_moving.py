"""Importing and exporting in the app."""

from playwright.sync_api import expect

from tests.support.exports import chatgpt, gpt, zipped
from tests.web.axe import assert_accessible
from tests.web.screen import button, dialog, replies, send
from tests.web.test_library import act


def test_an_export_is_imported_continued_and_exported(page, server, provider):
    def choose(name, data):
        dialog(page).locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": data})

    nodes = [gpt("q", None, "user", "Press it?"), gpt("a", "q", "assistant", "**Yes.**", model_slug="gpt-4o")]
    data = zipped({"conversations.json": [chatgpt(nodes, title="豆腐")]})
    page.keyboard.press("Control+k")
    page.get_by_role("option", name="Import conversations").click()
    expect(button(page, "Choose files")).to_be_focused()
    assert_accessible(page, within="dialog")
    choose("cut.zip", data[:-40])
    expect(dialog(page).get_by_role("alert")).to_contain_text("damaged or cut short")
    button(page, "Import another").click()
    choose("export.zip", data)
    expect(dialog(page).locator("dl > div")).to_have_text(["New conversations1", "Messages added2"])
    button(page, "Done").click()
    page.get_by_role("link", name="豆腐").click()
    expect(replies(page)).to_have_text("Yes.")
    send(page, "Thanks")
    expect(button(page, "Copy reply")).to_have_count(2)
    act(page, "豆腐", "Export")
    page.get_by_role("option", name="HTML").click()
    with page.expect_download() as saved:
        button(page, "Download").click()
    assert saved.value.suggested_filename == "豆腐.html"
    assert "<strong>Yes.</strong>" in saved.value.path().read_text()
    # Over the limit of other requests.
    assert server.api.post("/imports", content=b"[]".ljust(33 << 20)).status_code == 202
