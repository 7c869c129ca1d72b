import json

import pexpect
import pytest

from tests.support.processes import YUBA
from tests.support.provider import KEY

pytestmark = pytest.mark.usefixtures("no_provider")


def test_init_tests_and_saves_a_provider_and_status_shows_where_it_came_from(yuba, provider, home):
    assert yuba("init", "--base-url", provider.url, "--model", "fake-small", input=b"sk-wrong-key").returncode == 1
    assert not list(home.glob("config/*"))
    assert "fake-large, fake-small" in yuba("init", "--base-url", provider.url, input=KEY.encode()).stderr

    yuba("init", "--base-url", provider.url, "--model", "fake-small", input=f"{KEY}\n".encode())
    assert yuba("run", "-m", "Hi").stdout == "Done.\n"
    status = yuba("status", YUBA_MODE="safe", DEEPSEEK_API_KEY="k").stdout
    assert f"{provider.url}, chat, 1 key (settings)" in status
    assert "deepseek.com/v1, chat, 1 key (environment)" in status
    assert "safe (environment)" in status
    assert "  welcome_credit_micro  " in status


def test_init_adds_to_the_providers_and_updates_the_one_at_the_same_address(yuba, provider, site):
    site.pages["/v1/models"] = {"data": [{"id": "only", "max_model_len": 9000}]}
    yuba("init", "--base-url", provider.url, "--model", "fake-small", input=KEY.encode())
    yuba("init", "--template", "vLLM", "--base-url", site.url)
    assert yuba("init", "--base-url", provider.url, "--model", "fake-large").returncode == 0
    status = json.loads(yuba("status", "--json").stdout)
    assert [(each["id"], each["models"], each["keys"]) for each in status["providers"]] == [
        ("custom", ["fake-small", "fake-large"], 1),
        ("vllm", ["only"], 0),
    ]
    rows = [line.split() for line in yuba("models").stdout.splitlines()]
    assert ["only", "vllm", "9,000", "provider", "0", "0", "0"] in rows
    assert [row[-1] for row in rows if row[0] == "*"] == ["unknown"]
    assert yuba("models", "--provider", "custom").stdout.split() == provider.models
    assert "no template" in yuba("init", "--template", "nobody").stderr


def test_init_accepts_a_server_with_no_list_of_models_but_not_a_wrong_path(yuba, provider):
    provider.models = None
    assert yuba("init", "--base-url", provider.url, "--model", "m", input=KEY.encode()).returncode == 0
    wrong = yuba("init", "--base-url", f"{provider.url}/v1", "--model", "m", input=KEY.encode())
    assert wrong.returncode == 1
    assert "/v1/v1/chat/completions" in wrong.stderr


def test_init_asks_tests_and_lets_the_user_try_again(provider, env, yuba):
    def reply(prompt, text):
        terminal.expect_exact(prompt)
        terminal.send(text + "\r")

    variables = env | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    with pexpect.spawn(YUBA[0], [*YUBA[1:], "init"], env=variables, encoding="utf-8", dimensions=(40, 120)) as terminal:
        terminal.expect_exact("Anthropic")
        reply("Provider:", provider.url)
        reply("API key", "sk-wrong-key")
        terminal.expect_exact("401")
        reply("Provider:", "")
        reply("API key", KEY)
        terminal.expect_exact("2. fake-small")
        assert KEY not in terminal.before
        reply("Model", "2")
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 0
    yuba("run", "-m", "Hi")
    assert provider.requests[0]["model"] == "fake-small"
