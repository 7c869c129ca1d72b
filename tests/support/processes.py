"""Runs the real `yuba` command, as a server or for one task."""

import json
import os
import re
import signal
import sys
import time
from pathlib import Path

import httpx
import psutil

from tests.support import nursery

ADMIN_KEY = "test-admin-key-0123456789"
YUBA = [sys.executable, "-m", "yuba"]


def eventually(condition, timeout=30):
    """Wait for the condition to give something true, and return that."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"never came true: {condition}"
        time.sleep(0.02)
    return result


def working_in(folder):
    """The living processes whose current folder this is."""
    found = psutil.process_iter(["cwd", "status"])
    return [each for each in found if each.info["cwd"] == str(folder) and each.info["status"] != psutil.STATUS_ZOMBIE]


class Server:
    """`yuba serve` in a process of its own. It keeps its port when it is started again."""

    def __init__(self, env, folder):
        self.env = env | {"YUBA_ADMIN_KEY": ADMIN_KEY}
        self.port = 0
        self.process = None
        self.log = folder / "server.log"
        self.api = httpx.Client(headers={"authorization": f"Bearer {ADMIN_KEY}"}, timeout=30, trust_env=False)
        self._folder = folder

    def start(self, *flags, **how):
        arguments, (reading, writing) = ["serve", "--no-browser", "--port", str(self.port), *flags], os.pipe()
        with self.log.open("a") as log, Path(os.devnull).open() as nothing, os.fdopen(writing, "w") as printed:
            given = {"env": self.env, "cwd": self._folder, "stdin": nothing, "stdout": printed, "stderr": log}
            self.process = nursery.start(arguments, **how, **given)
        self._printed = os.fdopen(reading)
        found = next(filter(None, (re.search(r"(http://\S+:(\d+))/signin\S+", line) for line in self._printed)), None)
        assert found, self.log.read_text()
        self.link, self.url, self.port = found[0], found[1], int(found[2])
        self.api.base_url = f"{self.url}/api/v1"
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        self._printed.close()
        return self.process.wait(30)

    def kill(self):
        self.stop(signal.SIGKILL)

    def close(self):
        self.api.close()
        if self.process:
            self.stop()

    def get(self, path, /, **query):
        return self.api.get(path, params=query).raise_for_status().json()

    def post(self, path, /, **body):
        return self.api.post(path, json=body).raise_for_status().json()

    def conversation(self, **settings):
        return self.post("/conversations", **{name: str(value) for name, value in settings.items()})["id"]

    def send(self, conversation, content, **more):
        return self.post(f"/conversations/{conversation}/messages", content=content, **more)["run_id"]

    def wait(self, run, *statuses):
        """The run, once it has one of these statuses, or else once it has ended."""
        wanted = statuses or ("done", "failed", "cancelled")
        return eventually(lambda: (found := self.get(f"/runs/{run}"))["status"] in wanted and found)

    def messages(self, conversation):
        items = self.get(f"/conversations/{conversation}/messages", limit=1000)["items"]
        return [(item["role"], item["text"]) for item in items]

    def frames(self, conversation, headers=None, **query):
        """The frames of the event stream, for as long as they are asked for."""
        with self.api.stream("GET", f"/conversations/{conversation}/events", params=query, headers=headers) as stream:
            for line in stream.raise_for_status().iter_lines():
                if line.startswith("data: "):
                    yield json.loads(line.removeprefix("data: "))
