"""A Yuba in multi-user mode, with prices and paying members, for the benchmarks of the relay."""

import contextlib
import json
import socket
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import httpx

import rig

ADMIN_KEY = "bench-admin-key-0123456789"
PORT = 18910
PRICES = {
    "default_margin": 0.2,
    "models": {"scripted": {"input_per_mtok_micro": 10**9, "output_per_mtok_micro": 4 * 10**9}},
}


@contextlib.contextmanager
def listening(command: list[str], env: dict[str, str]) -> Iterator["subprocess.Popen[bytes]"]:
    with subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None and not _is_listening():
                time.sleep(0.05)
            yield process
        finally:
            process.kill()


def serving(
    yuba: str, home: Path, base_url: str, **variables: str
) -> contextlib.AbstractContextManager["subprocess.Popen[bytes]"]:
    (config := home / "yuba/config").mkdir(parents=True, exist_ok=True)
    (config / "pricing.json").write_text(json.dumps(PRICES))
    env = rig.yuba_environment(home, base_url) | {"YUBA_ADMIN_KEY": ADMIN_KEY, "YUBA_AUTH_MODE": "multi-user"}
    return listening([yuba, "serve", "--no-browser", "--port", str(PORT)], env | variables)


def call(method: str, path: str, key: str = ADMIN_KEY, /, **body: Any) -> Any:
    url = f"http://127.0.0.1:{PORT}/api/v1{path}"
    return (
        httpx.request(method, url, json=body or None, headers={"x-api-key": key}, trust_env=False)
        .raise_for_status()
        .json()
    )


def new_member(number: int, micro: int) -> str:
    """Return a key of theirs."""
    user = call("POST", "/users", email=f"member{number}@example.com", password="a long password 1")["id"]
    call("POST", "/billing/deposit", user_id=user, amount_micro=micro)
    return str(call("POST", "/keys", name="bench", scopes=["chat", "account"], user_id=user)["key"])


def _is_listening() -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", PORT)) == 0
