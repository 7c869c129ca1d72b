"""axe looks at each screen, in Japanese. Those with colours of their own are seen in each theme, the rest in one."""

from playwright.sync_api import expect

from tests.accounts.people import PASSWORD
from tests.support.provider import call, say
from tests.web.axe import THEMES, assert_accessible
from tests.web.screen import button, fill

SETTINGS = "general prompts providers models translation budgets safety network keys webhooks access server"
PAGES = (
    *(f"/settings/{name}" for name in SETTINGS.split()),
    *(f"/dashboard/{name}" for name in ("wallet", "usage", "docs", "account")),
    *(f"/admin/{name}" for name in ("users", "pricing", "codes", "payments")),
    "/statistics",
)
COLOURFUL = ("/settings/general", "/settings/providers", "/settings/safety", "/settings/access", "/statistics")
GO = "path => { history.pushState(null, '', path); dispatchEvent(new PopStateEvent('popstate')) }"
ANSWER = "A [link](https://example.com).\n\n```python\ndef f():  # note\n    return 'a', 1\n```\n\n|a|b|\n|-|-|\n|1|2|"


def check(page, within=None, themes=THEMES):
    expect(page.get_by_text("読み込み中…")).to_have_count(0)
    assert_accessible(page, themes, within)


def test_no_screen_has_a_serious_violation(shared, workspace, provider, visit):
    shared.post("/prompts", name="Explain", text="Explain {{topic}}.")
    conversation = shared.conversation(workspace=workspace, mode="balanced")
    provider.script(call("write_file", path="a.py", content="x = 2\n"), say(ANSWER))
    shared.wait(shared.send(conversation, "Edit"))
    provider.script(call("run_command", command="true", network=True))
    shared.send(conversation, "Run")

    page = visit(f"/c/{conversation}", locale="ja-JP")
    expect(button(page, "今回だけ許可")).to_be_visible()
    check(page)
    button(page, "ファイル、変更、ツール").click()
    expect(page.get_by_role("tab")).to_have_count(5)
    for index, tab in enumerate(page.get_by_role("tab").all()):
        tab.click()
        check(page, "[aria-label=パネル]", [THEMES[index % 3]] if index else THEMES)
    for index, path in enumerate((*PAGES, f"/admin/users/{shared.ann}")):
        page.evaluate(GO, path)
        expect(page.get_by_role("heading", level=2).first).to_be_visible()
        check(page, "main", THEMES if path in COLOURFUL else [THEMES[index % 3]])

    page = visit("/login", signed_in=False)
    page.get_by_role("radio", name="日本語").check()
    expect(page.get_by_label("パスワード")).to_be_visible()
    check(page)
    with page.expect_request(lambda request: request.method == "PATCH") as saving:
        fill(page, {"メールアドレス": "ann@example.com", "パスワード": PASSWORD})
    assert saving.value.post_data_json == {"language": "ja"}
    check(page)
