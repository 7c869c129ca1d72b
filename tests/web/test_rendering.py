"""What a model writes, as the browser shows it."""

import json
import select
import socket
from urllib.parse import unquote

from playwright.sync_api import expect

from tests.support.provider import Reply, call, say
from tests.web.axe import assert_accessible
from tests.web.screen import button, card, dialog, replies, send, sent

CODE = 'def greet():\n    return "$HOME"'
RICH = f"""$3 or $8; $x_1$; \\(y\\); **注意：**先备份 `$HOME`

| Item | Price |
|---|--:|
| Tofu | 3 |

```python
{CODE}
```

$$
\\frac{{a}}{{b}} + \\color{{red}}{{\\sqrt{{2}}}}
$$
"""
MARKUP = '<b onclick="">x</b>'


def test_tables_code_maths_prices_and_chinese_bold(page, provider):
    provider.script(say(RICH, reasoning="Let me **think**.", gap=0.002))
    send(page, "Show me")
    expect(button(page, "Copy reply")).to_be_visible()
    reply = replies(page)
    expect(reply.locator("p").first).to_contain_text("$3 or $8;")
    expect(reply.locator("p .katex")).to_have_count(2)
    expect(reply.locator(".katex-display .mfrac")).to_be_visible()
    expect(reply.locator("strong")).to_have_text("注意：")
    expect(reply.locator("p code")).to_have_text("$HOME")
    expect(reply.get_by_role("cell")).to_have_text(["Tofu", "3"])
    expect(reply.locator(".hljs-keyword")).to_have_text(["def", "return"])
    assert page.evaluate("document.fonts.load('1em KaTeX_Main').then(fonts => fonts.length)") == 1
    button(page, "Copy code").click()
    expect(button(page, "Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == CODE
    # As on plain HTTP, where there is no Clipboard API.
    page.evaluate("window.kept = navigator.clipboard; delete Navigator.prototype.clipboard")
    button(page, "Copy reply").click()
    assert page.evaluate("kept.readText()").strip() == RICH.strip()

    expect(page.get_by_text("Let me think.")).to_have_count(0)
    button(page, "Reasoning").click()
    expect(page.get_by_text("Let me think.")).to_be_visible()


def test_long_code_is_whole_and_coloured_to_its_end(page, provider):
    code = "\n".join(f'x{number} = """a\n\nb"""' for number in range(300))
    provider.script(say(f"```python\n{code}\npass\n```"))
    send(page, "Write")
    expect(replies(page).locator(".hljs-keyword")).to_be_in_viewport()
    assert replies(page).locator("code").text_content() == f"{code}\npass\n"


def test_markup_stays_text_everywhere_and_only_web_links_are_links(page, provider, workspace):
    name = '<b onclick="">.txt'
    (workspace / name).write_text(MARKUP)
    links = "[a](javascript:void(0)) [b](file:///x) [c](https://docs.test/) $\\href{https://tex.test}{d}$"
    provider.script(call("read_file", path=name), Reply(calls=[("other", MARKUP)]), say(f"{MARKUP} {links}"))
    send(page, MARKUP)
    expect(replies(page).locator(".katex")).to_be_visible()
    for tool in ("read_file", "other"):
        card(page, tool).get_by_role("button").click()
    expect(card(page, "read_file")).to_contain_text(name)
    for place in (replies(page), sent(page), page.locator("h1"), page.locator("nav li"), card(page, "other")):
        expect(place).to_contain_text(MARKUP)
    expect(card(page, "read_file").locator("pre")).to_contain_text(MARKUP)
    expect(page.locator("b, [onclick]")).to_have_count(0)
    expect(replies(page).locator("a")).to_have_text(["c"])


def test_a_remote_image_is_not_fetched_until_it_is_clicked(page, provider):
    address, fetched = "https://img.test/p.png?q=marker", []
    page.context.route("https://img.test/**", lambda route: (fetched.append(route.request), route.fulfill(body="p")))
    provider.script(say(f"![p]({address})"))
    send(page, "Draw")
    expect(button(page, "Copy reply")).to_be_visible()
    assert fetched == []
    with page.context.expect_page() as opened:
        replies(page).get_by_role("link", name="p img.test").click()
    expect(opened.value).to_have_url(address)
    assert "referer" not in fetched[0].headers


def test_long_history_is_paged_and_holds_its_place(server, conversation, provider, visit):
    for number in range(60):
        last = server.send(conversation, f"Question {number}")
    server.wait(last)
    page = visit(f"/c/{conversation}")
    expect(sent(page).last).to_be_in_viewport()
    expect(sent(page)).to_have_count(25)

    scroll_to_top = "log => { log.closest('.overflow-y-auto').scrollTop = 0 }"
    page.get_by_role("log").evaluate(scroll_to_top)
    expect(sent(page)).to_have_count(50)
    expect(page.get_by_text("Question 35")).to_be_in_viewport()
    page.get_by_role("log").evaluate(scroll_to_top)
    expect(sent(page)).to_have_text([f"Question {number}" for number in range(60)])

    provider.script(say("Line.\n\n" * 60, hold_after=50))
    server.send(conversation, "From elsewhere")
    expect(replies(page).last.locator("p")).to_have_count(50)
    expect(page.get_by_text("Question 10")).to_be_in_viewport()
    button(page, "Jump to the latest").click()
    first_line = replies(page).last.locator("p").first.element_handle()
    provider.release()
    expect(button(page, "Copy reply").nth(60)).to_be_in_viewport()
    assert first_line.evaluate("line => line.isConnected"), "a finished block was drawn again"


def test_a_vendors_search_shows_its_sources_apart_or_says_that_there_were_none(config, idle_server, vendor, visit):
    pages = [{"web": {"uri": "https://news.test/a", "title": MARKUP}}]
    groundings, offered = [{"webSearchQueries": ["tofu prices"], "groundingChunks": pages}, {}], []

    def answer(_, body):
        offered.append(any("googleSearch" in tool for tool in body["tools"]))
        said = {"content": {"parts": [{"text": "Up."}]}, "finishReason": "STOP", "groundingMetadata": groundings.pop(0)}
        return 200, {"content-type": "text/event-stream"}, f"data: {json.dumps({'candidates': [said]})}\n\n"

    vendor.answers = {":streamGenerateContent": answer}
    (config / "config.toml").write_text(
        f'[providers.gemini]\nbase_url = "{vendor.url}/v1beta"\nmodels = ["gemini-x"]\n'
    )
    idle_server.start()
    page = visit(viewport={"width": 390, "height": 844})
    button(page, "Model: fake-large").click()
    page.get_by_role("option", name="gemini-x").click()
    button(page, "Model: gemini-x").click()
    page.get_by_role("switch", name="Web search").click()
    page.get_by_role("radio", name="Max").click()
    expect(page.get_by_role("dialog")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    send(page, "Prices?")
    sources = page.get_by_role("region", name="Sources")
    expect(sources.get_by_role("list", name="Queries")).to_have_text("tofu prices")
    expect(sources.get_by_role("link", name=MARKUP)).to_have_attribute("href", "https://news.test/a")
    send(page, "And now?")
    expect(sources).to_contain_text(["1 source", "This answer came with no sources."])
    expect(replies(page)).to_have_text(["Up.", "Up."])
    assert offered == [True, True]
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    button(page, "Model: gemini-x, Thinking: Max, Web search").click()
    page.get_by_role("option", name="Default (").click()
    expect(button(page, "Model: fake-large, Thinking: Max")).to_be_visible()


def test_diagrams_are_drawn_in_the_theme_once_whole_or_else_show_their_source(page, provider):
    provider.script(say("```mermaid\ngraph LR\nSoy --> 豆腐\n```\n\n```mermaid\ngraph LR\nA -->\n```", hold_after=4))
    send(page, "Draw")
    expect(replies(page).locator("code")).to_contain_text("Soy")
    assert len(page.frames) == 1
    provider.release()
    picture = replies(page).get_by_role("img", name="Diagram")
    expect(replies(page).get_by_role("status")).to_contain_text("could not be drawn")
    expect(replies(page).locator("code")).to_have_text("graph LR\nA -->")
    assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 100
    light = picture.get_attribute("src")
    assert "豆腐" in unquote(light)
    page.emulate_media(color_scheme="dark")
    expect(picture).not_to_have_attribute("src", light)
    assert_accessible(page, within=".markdown")


PREVIEWED = """<link rel="preconnect" href="URL"><link rel="stylesheet" href="URL/a"><img src="URL/b">
<script src="URL/c"></script><iframe src="URL/d"></iframe>
<button onclick="localStorage.setItem('n', 41); this.textContent = +localStorage.getItem('n') + 1">Count</button>
<form action="URL/e"><button>Post</button></form><a href="URL/f">Away</a>
<button onclick="location = 'URL/g'">Leave</button><p></p>
<iframe srcdoc="<script>parent.postMessage('nested', '*')</script>"></iframe>
<script>
onmessage = () => document.body.append("A nested page ran");
document.body.insertAdjacentHTML("beforeend", `<iframe src${"doc"}="<body onload=parent.postMessage(0,'*')>">`);
const tries = [() => fetch("URL/h"), () => fetch("APP/healthz", {mode: "no-cors"}), () => document.cookie,
  () => new RTCPeerConnection({iceServers: [{urls: "stun:HOST"}]}),
  () => top.document, () => parent.document, () => { top.location = "URL/i" }, () => open("URL/j").closed,
  () => new Promise((onopen, onerror) => Object.assign(new WebSocket("ws://HOST"), {onopen, onerror}))];
Promise.allSettled(tries.map(async (attempt) => attempt())).then((results) => {
  document.querySelector("p").textContent = [...new Set(results.map(({status}) => status))];
});
</script>"""


def test_a_preview_runs_its_scripts_and_reaches_nothing(browser, server, conversation, provider):
    """It has a profile of its own: the usual one fails on any refusal, and would itself stop what got out."""
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(tcp.getsockname())
        host = f"127.0.0.1:{tcp.getsockname()[1]}"
        html = PREVIEWED.replace("URL", f"http://{host}").replace("HOST", host).replace("APP", server.url)
        provider.script(say(f'```html\n{html}\n```\n\n```svg\n<svg><text y="20">Drawn</text></svg>\n```'))
        server.wait(server.send(conversation, "Build"))
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(server.link)
            page.goto(f"{server.url}/c/{conversation}")
            button(page, "Preview").first.click()
            inside = dialog(page).frame_locator("iframe").frame_locator("iframe")
            expect(inside.locator("p")).to_have_text("rejected")
            expect(dialog(page).get_by_role("status")).to_contain_text("network")
            for name in ("Post", "Away", "Count"):
                inside.get_by_text(name).click()
            expect(button(inside, "42")).to_be_visible()
            expect(inside.get_by_text("A nested page ran")).to_have_count(0)
            button(inside, "Leave").click()
            expect(button(inside, "42")).to_have_count(0)
            button(page, "Run again").click()
            button(inside, "Count").press("Escape")
            expect(dialog(page)).to_have_count(0)
            button(page, "Preview").last.click()
            expect(inside.get_by_text("Drawn")).to_be_visible()
            assert select.select([tcp, udp], [], [], 0)[0] == []


def test_the_app_installs_says_when_its_server_is_away_and_opens_notifications(server, conversation, visit):
    page = visit(locale="zh-CN", service_workers="allow")
    page.evaluate("navigator.serviceWorker.ready.then(() => 0)")
    tools = page.context.new_cdp_session(page)
    assert {each["errorId"] for each in tools.send("Page.getInstallabilityErrors")["installabilityErrors"]} <= {
        "in-incognito"
    }
    page.context.service_workers[0].evaluate(
        """url => dispatchEvent(Object.assign(new Event("notificationclick"),
            {notification: {data: {url}, close() {}}, waitUntil() {}}))""",
        f"/c/{conversation}",
    )
    expect(page).to_have_url(f"{server.url}/c/{conversation}")
    server.stop()
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("无法连接 Yuba")
    page.goto("about:blank")  # left open, it would reload by itself
    page.goto(server.start().link)
    expect(page.locator("textarea")).to_be_visible()
    assert page.evaluate("caches.keys()") == []
