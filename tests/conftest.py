import contextlib
import os
import subprocess
from tempfile import TemporaryFile

import pytest
from hypothesis import settings

from tests.support import nursery
from tests.support.agent import Chat
from tests.support.processes import Server
from tests.support.provider import KEY, FakeProvider
from tests.support.receiver import receiver  # noqa: F401
from tests.support.relay import plain, relay, start_relay  # noqa: F401
from tests.support.skips import pytest_sessionfinish, pytest_terminal_summary  # noqa: F401
from tests.support.vendors.fixture import vendors  # noqa: F401
from yuba.accounts.users import OWNER
from yuba.app import open_yuba
from yuba.config.layers import Config
from yuba.llm import retries

settings.register_profile("yuba", derandomize=True, database=None, deadline=None, max_examples=200)
settings.load_profile("yuba")


@pytest.fixture
def provider():
    fake = FakeProvider()
    yield fake
    fake.close()
    assert fake.faults == []


@pytest.fixture
def workspace(tmp_path):
    folder = tmp_path.resolve() / "ws"
    folder.mkdir()
    return folder


@pytest.fixture
def env(tmp_path, provider):
    """The whole environment of a Yuba under test. Change it before the fixtures below start one."""
    (tmp_path / "user").mkdir()
    return {
        "PATH": os.environ["PATH"],
        "LANG": "C.UTF-8",
        "HOME": str(tmp_path / "user"),
        "YUBA_HOME": str(tmp_path / "home"),
        "YUBA_KEYRING": "0",
        "LLM_BASE_URL": provider.url,
        "LLM_API_KEY": KEY,
        "LLM_MODEL": "fake-large",
    }


@pytest.fixture
def idle_server(env, tmp_path):
    """A server that has not been started, so that its `env` can be changed first."""
    with contextlib.closing(Server(env, tmp_path)) as server:
        yield server
    assert "Traceback" not in (server.log.read_text() if server.log.exists() else "")


@pytest.fixture
def server(idle_server):
    return idle_server.start()


@pytest.fixture
def yuba(env, workspace):
    """Runs the command to its end, in the workspace, with no terminal."""

    def run(*arguments, input=b"", **variables):
        with TemporaryFile() as given, TemporaryFile() as out, TemporaryFile() as err:
            given.write(input)
            given.seek(0)
            status = nursery.start(
                arguments, env=env | variables, cwd=workspace, stdin=given, stdout=out, stderr=err
            ).wait()
            printed = (os.pread(each.fileno(), os.fstat(each.fileno()).st_size, 0).decode() for each in (out, err))
            done = subprocess.CompletedProcess(arguments, status, *printed)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture
async def start_chat(env, workspace, provider, monkeypatch):
    """Opens Yuba in this process, with a conversation. Each call is like one more process on the same home."""
    monkeypatch.setenv("HOME", env["HOME"])
    monkeypatch.setattr(retries, "BACKOFF_S", (0.001, 0.001, 0.001))
    async with contextlib.AsyncExitStack() as stack:

        async def start(mode="full", *, origin="server", attended=True, name="test", **variables):
            runtime = await stack.enter_async_context(
                open_yuba(Config(environ=env | variables), origin, attended=attended)
            )
            conversation = await runtime.open_conversation(OWNER, name=name, workspace=str(workspace), mode=mode)
            return Chat(runtime, conversation, provider)

        yield start


@pytest.fixture
async def chat(start_chat):
    return await start_chat()
