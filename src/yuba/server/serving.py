"""Runs the HTTP server until it is told to stop."""

import asyncio
import contextlib
import gc
import ipaddress
import resource
import signal
import socket
from collections.abc import Callable, Iterator

import uvicorn
from litestar.datastructures import State

from yuba.runtime.forks import keep_emptying_bins
from yuba.runtime.runtime import Runtime
from yuba.runtime.uploads import keep_collecting
from yuba.server.api import build_api
from yuba.server.auth import Auth
from yuba.server.guard import Guard
from yuba.server.web_app import WebApp
from yuba.server.webhooks import Courier

WANTED_DESCRIPTORS = 65_536


class _Server(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn would raise the signal again on its way out, before the runs had been put away."""
        yield


def is_loopback_only(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def _allow_many_connections() -> None:
    """A relayed stream takes two descriptors, and the usual soft limit is 1,024 or less."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = WANTED_DESCRIPTORS if hard == resource.RLIM_INFINITY else min(hard, WANTED_DESCRIPTORS)
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


async def serve(runtime: Runtime, auth: Auth, listener: socket.socket, ready: Callable[[], None]) -> None:
    api = build_api(State({"runtime": runtime, "auth": auth, "is_local": is_loopback_only(listener)}))
    settings = uvicorn.Config(
        Guard(api, WebApp(), auth, runtime),
        interface="asgi3",
        http="httptools",
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,  # any local program could then pass for someone else
        timeout_keep_alive=75,
        timeout_graceful_shutdown=3,
    )
    server = _Server(settings)

    def stop() -> None:
        server.should_exit = True
        runtime.broadcast.dismiss_followers()

    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop)
    _allow_many_connections()
    await runtime.recover()
    gc.freeze()  # what start-up made lives for ever, and need not be walked by each collection
    ready()
    chores = [
        *map(
            asyncio.create_task,
            (Courier(runtime.services).run(), keep_emptying_bins(runtime), keep_collecting(runtime.services)),
        )
    ]
    try:
        await server.serve([listener])
    finally:
        for chore in chores:
            chore.cancel()
        await asyncio.wait(chores)
