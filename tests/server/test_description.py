import shutil
import subprocess
import sys

import pytest
import yaml

from tests.support.processes import ADMIN_KEY

# What it generates names folders and addresses, so it and its server get no network, and only a temporary disk.
FUZZ = """
"$0" -m yuba serve --no-browser --port 8000 >/dev/null 2>/tmp/server.log &
"$0" -c 'import socket, time
while socket.socket().connect_ex(("127.0.0.1", 8000)): time.sleep(0.1)'
"$0" -m schemathesis.cli run http://127.0.0.1:8000/api/openapi.json -H "x-api-key: $YUBA_ADMIN_KEY" --seed 1 \\
  --checks not_a_server_error --phases coverage,fuzzing --max-examples "$1" --generation-database none --mode all \\
  --exclude-path-regex '/events$' --suppress-health-check all --request-timeout 30 --warnings off
status=$?
cat /tmp/server.log
exit $status
"""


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
    env = {
        "PATH": "/usr/bin:/bin",
        "HOME": "/tmp",
        "YUBA_ADMIN_KEY": ADMIN_KEY,
        "YUBA_KEYRING": "0",
        "YUBA_AUTH_MODE": "multi-user",
    }
    done = subprocess.run([*confined, "sh", "-c", FUZZ, sys.executable, "5"], env=env, capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stdout) == (0, False), done.stdout[-20_000:] + done.stderr
