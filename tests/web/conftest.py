"""A real Chromium on the real server. Any page error, policy violation or request to another host fails the test."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.accounts.people import PASSWORD
from tests.support.processes import ADMIN_KEY
from tests.support.relay import plain  # noqa: F401
from tests.support.site import Site
from tests.web.vendor import Vendor
from yuba.server.web_app import BUILT

expect.set_options(timeout=15_000)


# Not for the whole session: Playwright keeps an event loop running, which the async tests cannot share.
@pytest.fixture(scope="module")
def browser():
    if not (BUILT / "index.html").exists():
        pytest.skip("The web app has not been built. Run scripts/test, or `npm run build` in web/.")
    with sync_playwright() as playwright:
        on_path = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
        path = os.environ.get("CHROMIUM") or next(filter(None, on_path), playwright.chromium.executable_path)
        if not (shutil.which(path) or Path(path).exists()):
            pytest.skip(f"There is no Chromium at {path}. Set CHROMIUM, or run `playwright install chromium`.")
        # Emulating a graphics card costs more than drawing without one.
        flags = ["--disable-gpu", "--disable-software-rasterizer"]
        yield playwright.chromium.launch(executable_path=shutil.which(path) or path, args=flags)


@pytest.fixture
def visit(browser, idle_server, far_end):
    """Opens a path of the started server in a browser profile of its own. Options go to Playwright's context."""
    contexts, faults = [], []

    def open_page(path="/", *, signed_in=True, **options):
        defaults = {"locale": "en-US", "viewport": {"width": 1360, "height": 860}}
        defaults |= {"reduced_motion": "reduce", "service_workers": "block"}
        context = browser.new_context(base_url=idle_server.url, **defaults | options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda message: is_fault(message) and faults.append(message.text))
        context.route(re.compile(f"^(?!({idle_server.url}|{far_end.url})/)"), refuse)
        if signed_in:
            assert context.request.post("/api/v1/session", headers={"authorization": f"Bearer {ADMIN_KEY}"}).ok
        page = context.new_page()
        page.goto(path)
        return page

    def is_fault(message):
        """Chromium reports a policy violation as an error, and so does React a part that it could not draw."""
        return message.type == "error" and not message.text.startswith("Failed to load resource")

    def refuse(route):
        faults.append(f"a request to {route.request.url}")
        route.abort()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def far_end():
    """Stands in for Stripe, Alipay, the identity provider and a webhook's receiver."""
    with Site() as site:
        yield site


@pytest.fixture
def env(env, far_end):
    """Saved keys stay in the test's own home, and payments on this machine."""
    mocks = {"YUBA_STRIPE_URL": far_end.url, "YUBA_ALIPAY_GATEWAY": f"{far_end.url}/gateway.do"}
    return env | mocks | {"YUBA_KEYRING": "0"}


@pytest.fixture
def config(env):
    """The folder of `config.toml` and `pricing.json`."""
    folder = Path(env["YUBA_HOME"], "config")
    folder.parent.mkdir(mode=0o700)
    folder.mkdir(mode=0o700)
    return folder


@pytest.fixture
def priced(config):
    """A million tokens of fake-large cost $2 as input, $0.20 from the cache and $10 as output."""
    rates = {"input": 2 * 10**9, "cache_read": 2 * 10**8, "output": 10**10}
    price = {f"{name}_per_mtok_micro": rate for name, rate in rates.items()}
    (config / "pricing.json").write_text(json.dumps({"models": {"fake-large": price}}))


@pytest.fixture
def vendor():
    with Vendor() as server:
        yield server
        server.shutdown()


@pytest.fixture
def conversation(server, workspace):
    return server.conversation(workspace=workspace)


@pytest.fixture
def page(visit, conversation):
    """An empty conversation in `ask` mode."""
    opened = visit(f"/c/{conversation}")
    expect(opened.get_by_text("No messages yet")).to_be_visible()
    return opened


@pytest.fixture
def shared(priced, server):
    """The server in multi-user mode, with one member."""
    server.set = lambda **settings: server.api.patch("/settings", json=settings).raise_for_status()
    server.set(auth_mode="multi-user")
    server.ann = server.post("/users", email="ann@example.com", password=PASSWORD)["id"]
    return server
