import os
import shutil
import subprocess
import sys

import pytest
import yaml

from tests.support.processes import ADMIN_KEY

# What it generates names folders and addresses. So the server gets no network and only a temporary disk, and has
# itself as its proxy and its model. What needs those then rightly answers 502, and is left out.
FUZZ = """
"$0" -m yuba serve --no-browser --port 8000 >/dev/null 2>/tmp/server.log &
"$0" -c '
import os, socket, time
from yuba.client import Client
while socket.socket().connect_ex(("127.0.0.1", 8000)):
    time.sleep(0.1)
client = Client("http://127.0.0.1:8000", os.environ["YUBA_ADMIN_KEY"])
conversation = client.create_conversation().id
user = client.request("POST", "/users", {"email": "a@example.com", "password": "a long password 1"})["id"]
key = client.request("POST", "/keys", {"name": "a", "scopes": ["chat"]})["id"]
ids = {"conversation": conversation, "run": client.send(conversation, "Hi"), "user": user, "key": key}
print("[parameters]", *(f"{name}_id = {value!r}" for name, value in ids.items()), sep="\\n")' >schemathesis.toml
"$0" -m schemathesis.cli run http://127.0.0.1:8000/api/openapi.json -H "x-api-key: $YUBA_ADMIN_KEY" --seed 1 \\
  --checks not_a_server_error --phases coverage,fuzzing --max-examples "$1" --generation-database none --mode all \\
  --exclude-path-regex \\
  '/events$|/updates$|/catalogue/refresh|/test$|/provider-tests|^/v1/(chat|resp|messages$|embed)' \\
  --exclude-operation-id delete_conversation --suppress-health-check all --request-timeout 30 --warnings off
status=$?
cat /tmp/server.log
exit $status
"""
ENV = {
    "PATH": "/usr/bin:/bin",
    "HOME": "/tmp",
    "YUBA_KEYRING": "0",
    "YUBA_AUTH_MODE": "multi-user",
    "YUBA_ADMIN_KEY": ADMIN_KEY,
    "YUBA_PROXY": "http://127.0.0.1:8000",
    **dict.fromkeys(("YUBA_PRICES_URL", "YUBA_STRIPE_URL", "YUBA_ALIPAY_GATEWAY"), "http://127.0.0.1:8000/nowhere"),
    "LLM_BASE_URL": "http://127.0.0.1:8000/nowhere",
    "LLM_MODEL": "none",
}


def test_the_api_is_described_in_json_and_yaml(relay):
    described = relay.http.get("/api/openapi.json").json()
    assert described == yaml.safe_load(relay.http.get("/api/openapi.yaml").text)
    assert described["openapi"].startswith("3.1")
    assert {"/api/v1/keys", "/api/v1/capabilities", "/v1/messages", "/metrics"} <= described["paths"].keys()


@pytest.mark.timeout(900)
def test_no_generated_request_ends_in_a_500(request):
    if not shutil.which("bwrap"):
        pytest.skip("bubblewrap is not installed")
    confined = [
        "bwrap",
        "--ro-bind",
        "/",
        "/",
        "--dev",
        "/dev",
        "--proc",
        "/proc",
        "--tmpfs",
        "/tmp",
        "--chdir",
        "/tmp",
    ]
    confined += [
        "--ro-bind",
        *[str(request.config.rootpath)] * 2,
        "--unshare-net",
        "--unshare-pid",
        "--die-with-parent",
    ]
    command = [*confined, "sh", "-c", FUZZ, sys.executable, os.environ.get("FUZZ_EXAMPLES", "10")]
    done = subprocess.run(command, env=ENV, capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stdout) == (0, False), done.stdout[-20_000:] + done.stderr
