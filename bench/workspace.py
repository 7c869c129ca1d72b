"""Measures the web workspace in a real Chromium ($CHROMIUM, or on PATH), and says which targets it misses.

import      `yuba import` of a ChatGPT zip with 5,000 conversations of 20 messages (see exports.py). Its peak memory is
            set against that for a tenth as many. Then the same through the API, while the list is being polled
search      GET /api/v1/search over those 100,000 messages: the median of 9 for each query, and the slowest query
cold load   from navigation, in a new profile, to the frame in which the composer can be typed in: the median of 5
open        from a click in the list to the frame that shows the last message: the median of 5 first visits
streaming   the longest task on the page while a 40 KB answer, with code, tables, maths and a diagram, arrives in pieces
            of 4 characters in the conversation of 1,000 messages, and a key is typed every 80 ms

Exit status 1 means a missed target.
"""

import asyncio
import itertools
import json
import os
import random
import shutil
import sys
import time
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import uvloop
from aiohttp import web
from playwright.async_api import Browser, Page, async_playwright

import exports
import rig
from server import Figure, Server, serving

CONVERSATIONS = 5000
LONG = (1000, 10_000)
VISITS = 5
ANSWER_BYTES = 40_000
END = "That is all."
# A timer set in a frame's callback runs once that frame has been painted.
PAINTED = """window.painted = (found) => new Promise((resolve) => {
    const look = () => found() ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look);
    requestAnimationFrame(look);
});
window.usable = painted(() => document.querySelector("textarea:enabled"));"""
OPEN = """async (link, end) => {
    const began = performance.now();
    link.click();
    const last = () => [...document.querySelectorAll("[data-role=assistant]")].at(-1);
    return await painted(() => last()?.textContent.includes(end)) - began;
}"""


def answer() -> str:
    blocks, text = exports.rich_blocks(random.Random(2)), "```mermaid\ngraph LR\nA --> B --> C\n```\n\n"
    while len(text.encode()) < ANSWER_BYTES:
        text += next(blocks) + "\n\n"
    return text + END


async def complete(request: web.Request) -> web.StreamResponse:
    """A thousand pieces a second."""
    await request.read()
    reply, text = web.StreamResponse(headers={"content-type": "text/event-stream"}), answer()
    await reply.prepare(request)
    for at in range(0, len(text), 4):
        choice = {"index": 0, "delta": {"content": text[at : at + 4]}, "finish_reason": None}
        await reply.write(f"data: {json.dumps({'choices': [choice]})}\n\n".encode())
        if at % 40 == 0:
            await asyncio.sleep(0.01)
    await reply.write(b'data: {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]}\n\ndata: [DONE]\n\n')
    return reply


def command_import(yuba: str, folder: Path) -> list[Figure]:
    costs = []
    for count in (CONVERSATIONS // 10, CONVERSATIONS):
        size = exports.write_export(folder / "export.zip", count)
        env = rig.yuba_environment(folder / f"home{count}", "http://127.0.0.1/v1")
        costs.append(rig.timed([yuba, "import", "export.zip"], folder, env))
        print(f"{count:,} conversations, {size / rig.MB:.0f} MB of JSON: {costs[-1]}")
    again = rig.timed([yuba, "import", "export.zip"], folder, env)
    return [
        (f"import {CONVERSATIONS:,} (s)", costs[1].seconds, 30),
        ("import them again (s)", again.seconds, 30),
        ("peak memory, against a tenth as many", costs[1].peak_mb / costs[0].peak_mb, 1.5),
    ]


async def get(server: Server, path: str, **query: str) -> tuple[Any, float]:
    began = time.perf_counter()
    async with server.http.get(f"/api/v1{path}", params=query) as reply:
        return await reply.json(), (time.perf_counter() - began) * 1000


async def api_import(server: Server, data: bytes, expected: int) -> list[Figure]:
    began, waits = time.perf_counter(), []
    async with server.http.post("/api/v1/imports", data=data) as reply:
        progress = await reply.json()
    while progress["status"] == "running":
        await asyncio.sleep(0.1)
        waits.append((await get(server, "/conversations"))[1])
        progress = (await get(server, "/imports/latest"))[0]
    if progress["added"] != expected:
        sys.exit(f"The import went wrong: {progress}")
    return [
        (f"import {expected:,} through the API (s)", time.perf_counter() - began, 30),
        ("the list meanwhile, p95 (ms)", quantiles(waits * 2, n=20, method="inclusive")[-1], 100),
    ]


async def searches(server: Server) -> list[Figure]:
    english, chinese = exports.ENGLISH, exports.CHINESE
    queries = {
        "English, common": ["the", "the and", '"the and"', english[2][:3]],
        "English, rare": [exports.RARE[0], english[4000], f"the {exports.RARE[0]}"],
        "Chinese, common": ["我", chinese[0], chinese[0] + chinese[1]],
        "Chinese, rare": [exports.RARE[1], exports.RARE[1][0], chinese[4000]],
    }
    figures: list[Figure] = []
    for name, asked in queries.items():
        times = []
        for query in asked:
            replies = [await get(server, "/search", q=query) for _ in range(9)]
            if not replies[0][0]["items"]:
                sys.exit(f"A search for {query} found nothing.")
            times.append(median(ms for _, ms in replies))
        figures.append((f"search, {name} (ms)", max(times), 50))
    return figures


async def new_page(browser: Browser, server: Server) -> Page:
    context = await browser.new_context(base_url=server.url, viewport={"width": 1360, "height": 860}, locale="en-US")
    await context.add_init_script(PAINTED)
    await context.request.post("/api/v1/session", headers=dict(server.http.headers))
    page = await context.new_page()
    await asyncio.sleep(1)  # the browser is starting a process for the page
    await page.goto("/")
    return page


async def opening(browser: Browser, server: Server) -> list[Figure]:
    loads, opens = [], {count: list[float]() for count in LONG}
    for count, _ in itertools.product(LONG, range(VISITS)):
        page = await new_page(browser, server)
        loads.append(await page.evaluate("usable"))
        await asyncio.sleep(2.5)
        link = page.get_by_role("link", name=f"Long {count}", exact=True)
        opens[count].append(await link.evaluate(OPEN, f"The end of {count}."))
        await page.context.close()
    opened: list[Figure] = [(f"open {count:,} messages (ms)", median(times), 130) for count, times in opens.items()]
    return [("usable after a cold load (ms)", median(loads[:VISITS]), 500), *opened]


async def streaming(browser: Browser, server: Server) -> list[Figure]:
    page = await new_page(browser, server)
    await page.get_by_role("link", name=f"Long {LONG[0]}", exact=True).evaluate(OPEN, f"The end of {LONG[0]}.")
    await asyncio.sleep(2.5)
    box, typed = page.get_by_role("textbox", name="Message", exact=True), ""
    await box.fill("Go.")
    await browser.start_tracing(page=page, categories=["disabled-by-default-devtools.timeline"])
    await box.press("Enter")
    await page.evaluate("painted(() => !document.querySelector('textarea').value)")
    # Not a locator, whose search of the whole page would itself be a long task.
    while not await page.evaluate("end => document.querySelector('[role=log]').textContent.includes(end)", END):
        await page.keyboard.type(word := "typing on and on ", delay=80)
        typed += word
    await asyncio.sleep(1)
    events = json.loads(await browser.stop_tracing())["traceEvents"]
    if (draft := await box.input_value()) != typed:
        sys.exit(f"The draft is {draft!r}, but {typed!r} was typed.")
    frames = next(each for each in events if each["name"] == "TracingStartedInBrowser")["args"]["data"]["frames"]
    pid = next(frame["processId"] for frame in frames if "parent" not in frame)
    main = {
        each["tid"] for each in events if each.get("args", {}).get("name") == "CrRendererMain" and each["pid"] == pid
    }
    tasks = [each for each in events if each["name"] == "RunTask" and each["pid"] == pid and each["tid"] in main]
    return [
        ("longest task while streaming (ms)", max(each.get("dur", 0) for each in tasks) / 1000, 50),
        ("  the most CPU that one task took (ms)", max(each.get("tdur", 0) for each in tasks) / 1000, 50),
    ]


async def measure(yuba: str, folder: Path, parts: list[str]) -> list[Figure]:
    figures = await asyncio.to_thread(command_import, yuba, folder) if "import" in parts else []
    (config := folder / "served" / "yuba" / "config").mkdir(0o700, parents=True)
    # No summary comes before the answer.
    (config / "pricing.json").write_text('{"models": {"scripted": {"window": 2000000}}}')
    async with rig.model_server(complete) as base_url, serving(yuba, folder / "served", base_url) as server:
        if "search" in parts:
            exports.write_export(folder / "export.zip", CONVERSATIONS)
            figures += await api_import(server, (folder / "export.zip").read_bytes(), CONVERSATIONS)
            figures += await searches(server)
        await api_import(server, json.dumps([*map(exports.long_conversation, LONG)]).encode(), len(LONG))
        async with async_playwright() as playwright:
            path = os.environ.get("CHROMIUM") or shutil.which("chromium")
            browser = await playwright.chromium.launch(executable_path=path, channel="chromium")
            for name, part in (("open", opening), ("streaming", streaming)):
                figures += await part(browser, server) if name in parts else []
    return figures


def main() -> None:
    parser, parts = rig.parser(__doc__), ["import", "search", "open", "streaming"]
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    rig.compile_source()
    with rig.scratch() as folder:
        figures = uvloop.run(measure(options.yuba, folder, options.only))
    print(f"{'':42}{'yuba':>8}{'under':>8}")
    for name, figure, target in figures:
        print(f"{name:42}{figure:8.2f}{target:8}")
    rig.conclude([f"{name} is {figure:.2f} (under {target})" for name, figure, target in figures if figure >= target])


if __name__ == "__main__":
    main()
