"""A running server as the relay's clients see it."""

import contextlib
import functools
import json
import sqlite3
from pathlib import Path

import httpx
import pytest

from tests.support.processes import ADMIN_KEY


class Relay:
    def __init__(self, server):
        self.server, self.home = server, Path(server.env["YUBA_HOME"])
        self.http = httpx.Client(base_url=server.url, headers={"x-api-key": ADMIN_KEY}, timeout=30, trust_env=False)
        self._open = [self.http]

    @functools.cached_property
    def openai(self):
        import openai

        self._open.append(client := openai.OpenAI(base_url=f"{self.server.url}/v1", api_key=ADMIN_KEY, max_retries=0))
        return client

    @functools.cached_property
    def anthropic(self):
        import anthropic

        self._open.append(client := anthropic.Anthropic(base_url=self.server.url, api_key=ADMIN_KEY, max_retries=0))
        return client

    def close(self):
        for client in self._open:
            client.close()

    def key(self, *scopes, **more):
        return self.server.post("/keys", name="test", scopes=scopes or ["chat"], **more)

    def api(self, key, method, path, **more):
        return self.http.request(
            method, f"/api/v1{path}", **more | {"headers": {"x-api-key": key} | more.get("headers", {})}
        )

    def chat(self, key=ADMIN_KEY, text="Hi", **fields):
        body = {"model": "fake-large", "messages": [{"role": "user", "content": text}]} | fields
        return self.http.post("/v1/chat/completions", json=body, headers={"x-api-key": key})

    def sql(self, statement):
        self.server.get("/status")  # any request to the API has the finished calls recorded first
        with contextlib.closing(sqlite3.connect(self.home / "yuba.db")) as connection:
            return connection.execute(statement).fetchall()

    def configure(self, text):
        (self.home / "config").mkdir(exist_ok=True)
        with (self.home / "config/config.toml").open("a") as file:
            file.write(text)

    @staticmethod
    def events(reply):
        return [json.loads(line[6:]) for line in reply.text.splitlines() if line.startswith("data: {")]


@pytest.fixture
def start_relay(idle_server):
    with contextlib.ExitStack() as stack:

        def start(**variables):
            idle_server.env |= variables
            return stack.enter_context(contextlib.closing(Relay(idle_server.start())))

        yield start


@pytest.fixture
def relay(start_relay):
    return start_relay()


@pytest.fixture
def plain(provider):
    """The scripted server, which here takes any client's prompt."""
    provider.examine = lambda body, key: provider.requests.append(json.loads(body)) or provider.requests[-1]
    return provider
