import base64
import re
import socket
import socketserver
import threading

import pytest

from tests.support import vault
from tests.support.provider import KEY, Reply, say
from yuba.config.layers import Config
from yuba.llm.http import proxy_for


@pytest.fixture
def keyring(env, tmp_path):
    env |= vault.variables(path := tmp_path / "vault.json")
    return path


def test_keys_live_in_the_keyring_and_leave_it_when_removed(keyring, no_provider, server, provider, home, yuba):
    added = server.post("/providers", id="mine", base_url=provider.url, api_key=f"{KEY} sk-second", models=["m"])
    assert (added["key_store"], KEY in keyring.read_text()) == ("keyring", True)
    assert all(KEY not in path.read_text() for path in home.glob("config/*"))
    server.api.delete(f"/providers/mine/keys/{added['keys'][1]['id']}").raise_for_status()
    assert "sk-second" not in keyring.read_text()
    assert yuba("run", "-m", "Hi").stdout == "Done.\n"
    server.api.delete("/providers/mine").raise_for_status()
    assert keyring.read_text() == "{}"


def test_a_locked_keyring_is_explained_and_nothing_is_lost(keyring, no_provider, server, provider, yuba):
    server.post("/providers", id="mine", base_url=provider.url, api_key=KEY, models=["m"])
    keyring.with_suffix(".locked").touch()
    refused = server.api.post("/providers", json={"template": "openai", "api_key": "sk-marked"})
    assert (refused.json()["error"]["kind"], "sk-marked" in refused.text) == ("keyring", False)
    assert server.api.delete("/providers/mine").status_code == 409
    assert "Unlock it" in yuba("run", "-m", "Hi").stderr
    assert "Unlock it" in yuba("status").stdout
    keyring.with_suffix(".locked").unlink()
    assert server.get("/status")["providers"] == ["mine"]
    assert yuba("run", "-m", "Hi").stdout == "Done.\n"

    keyring.unlink()
    assert "enter it again" in yuba("run", "-m", "Hi").stderr
    yuba("init", "--base-url", provider.url, "--model", "m", input=KEY.encode())
    assert yuba("run", "-m", "Hi").stdout == "Done.\n"


def test_with_no_real_keyring_a_private_file_is_used_and_the_library_is_not_loaded(keyring, provider, home, yuba):
    yuba("init", "--base-url", provider.url, "--model", "m", input=KEY.encode(), VAULT_PRIORITY="0.5")
    file = home / "config/secrets.json"
    assert (keyring.exists(), KEY in file.read_text(), file.stat().st_mode & 0o777) == (False, True, 0o600)
    imports = yuba("run", "-m", "Hi", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "yuba.config.secrets" in imports
    assert "keyring" not in imports


def test_no_reply_log_or_command_gives_a_secret_away(env, idle_server, provider, yuba, site):
    marked = {
        "LLM_API_KEY": "sk-MARKED-variable",
        "OPENAI_API_KEY": "sk-MARKED-vendor",
        "HTTPS_PROXY": f"http://me:MARKED/variable@127.0.0.1:{site.port}",
    }
    env |= marked
    idle_server.env |= marked
    server = idle_server.start("--logs")
    saves = [
        server.api.post("/providers", json={"id": "mine", "base_url": provider.url, "api_key": "sk-MARKED-saved"}),
        server.api.post("/providers", json={"id": "far", "base_url": "http://far.test/v1?sig=MARKED", "models": ["m"]}),
        server.api.patch("/settings", json={"proxy": f"me:MARKED#p@ss@127.0.0.1:{site.port}"}),
    ]
    conversation = server.conversation()
    run = server.wait(server.send(conversation, "Hi"))
    assert (run["error"]["kind"], [each.is_success for each in saves]) == ("provider_auth", [True] * 3)
    seen = [each.text for each in saves]
    seen += [server.api.post(f"/providers/{name}/test").text for name in ("default", "mine", "far")]
    seen += [server.api.post("/providers", json={"api_key": ["sk-MARKED"], "base_url": "x"}).text]

    ids = {"conversation_id": conversation, "run_id": run["id"]}
    paths = server.api.get(f"{server.url}/api/openapi.json").json()["paths"]
    walked = [
        path for path, methods in paths.items() if "get" in methods and not path.endswith(("/events", "/updates"))
    ]
    assert {"/api/v1/providers", "/api/v1/settings", "/api/v1/statistics.csv"} < set(walked)
    for path in walked:
        seen.append(server.api.get(server.url + re.sub(r"\{(\w+)\}", lambda name: ids.get(name[1], "1"), path)).text)
    for command in [
        "status",
        "status --json",
        "models",
        "models --json",
        "models --provider mine",
        "models --provider far",
        "stats --csv",
        "stats --json",
        "run -m Hi --json",
    ]:
        done = yuba(*command.split(), "--logs")
        seen += [done.stdout, done.stderr]
    assert [each for each in (*seen, server.log.read_text()) if "MARKED" in each] == []


def test_the_proxy_setting_wins_and_keeps_its_password_apart(idle_server, site, home):
    site.pages["/v1/chat/completions"] = b"".join(say("Through.").chunks(1))
    idle_server.env |= {"LLM_BASE_URL": "http://model.test/v1", "http_proxy": f"variable:x@127.0.0.1:{site.port}"}
    server = idle_server.start()
    server.api.patch("/settings", json={"proxy": f"http://me:p@ss/1@127.0.0.1:{site.port}"}).raise_for_status()
    shown = next(each["value"] for each in server.get("/settings")["items"] if each["name"] == "proxy")
    assert server.api.patch("/settings", json={"proxy": shown}).json()["proxy_has_password"]
    assert "p@ss" not in (home / "config/config.toml").read_text()
    assert server.wait(server.send(server.conversation(), "Hi"))["status"] == "done"
    assert site.asked[0].target == "http://model.test/v1/chat/completions"
    assert base64.b64decode(site.asked[0].headers["proxy-authorization"].split()[1]) == b"me:p@ss/1"

    assert not server.api.patch("/settings", json={"proxy": "http://me@other.test:1"}).json()["proxy_has_password"]
    assert (home / "config/secrets.json").read_text() == "{}"


def test_a_socks_proxy_is_given_the_password_and_resolves_the_name(yuba, provider, home):
    greetings = []

    class Socks(socketserver.StreamRequestHandler):
        def handle(self):
            def counted(skip):
                return self.rfile.read(self.rfile.read(skip + 1)[-1])

            counted(1)
            self.wfile.write(b"\5\2")
            user, password = counted(1), counted(0)
            self.wfile.write(b"\1\0")
            greetings.append((user, password, counted(4)))
            self.rfile.read(2)
            self.wfile.write(b"\5\0\0\1" + bytes(6))
            with socket.create_connection(("127.0.0.1", provider.port)) as far:
                threading.Thread(target=relay, args=(far, self.connection), daemon=True).start()
                relay(self.connection, far)

    def relay(source, target):
        while data := source.recv(65536):
            target.sendall(data)

    provider.script(Reply(text="Through."))
    with socketserver.TCPServer(("127.0.0.1", 0), Socks) as proxy:
        threading.Thread(target=proxy.handle_request, daemon=True).start()
        (home / "config/config.toml").write_text(f'proxy = "socks://me:p#ss@127.0.0.1:{proxy.server_address[1]}"')
        assert yuba("run", "-m", "Hi", LLM_BASE_URL="http://model.test/v1").stdout == "Through.\n"
    assert greetings == [(b"me", b"p#ss", b"model.test")]


@pytest.mark.parametrize(
    ("host", "direct"),
    [
        ("a.inside.test", True),
        ("10.1.2.3:8000", True),
        ("11.1.2.3", False),
        ("noinside.test", False),
        ("old.test", False),
    ],
)
def test_the_bypass_setting_takes_names_and_ranges_and_wins_over_the_variable(env, home, host, direct):
    (home / "config/config.toml").write_text('proxy = "proxy.test:1"\nproxy_bypass = ["*.inside.test", "10.0.0.0/8"]')
    variables = Config(environ=env | {"no_proxy": "old.test"}).current().variables
    assert proxy_for(f"https://{host}/v1", variables) == (None if direct else "http://proxy.test:1")
