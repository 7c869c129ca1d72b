"""The same client, for programs with no event loop. It runs the asynchronous one in a thread of its own."""

import asyncio
import atexit
import contextlib
import threading
from collections.abc import AsyncGenerator, Callable, Coroutine, Iterator
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from .asynchronous import AsyncClient

P = ParamSpec("P")
T = TypeVar("T")


def _waiting(
    method: Callable[Concatenate[AsyncClient, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate["Client", P], T]:
    def call(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._wait(method(self._client, *args, **kwargs))

    call.__doc__ = method.__doc__
    return call


def _iterating(
    method: Callable[Concatenate[AsyncClient, P], AsyncGenerator[T, None]],
) -> Callable[Concatenate["Client", P], Iterator[T]]:
    def call(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> Iterator[T]:
        items = method(self._client, *args, **kwargs)

        async def following() -> list[T]:
            async for item in items:
                return [item]
            return []

        try:
            while found := self._wait(following()):
                yield found[0]
        finally:
            if self._loop.is_running():
                with contextlib.suppress(RuntimeError):  # after Ctrl+C, it is still being cancelled
                    self._wait(items.aclose())

    call.__doc__ = method.__doc__
    return call


class Client:
    def __init__(self, url: str | None = None, key: str | None = None, *, patience: float = 30) -> None:
        """By default they come from `YUBA_URL` and `YUBA_API_KEY`. `patience` is how long to retry, in seconds."""
        self._client, self._loop = AsyncClient(url, key, patience=patience), asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="yuba-client", daemon=True)
        self._thread.start()
        atexit.register(self.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        atexit.unregister(self.close)
        if not self._loop.is_closed():
            self._wait(self._loop.shutdown_asyncgens())
            self._wait(self._client.close())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    def _wait(self, work: Coroutine[Any, Any, T]) -> T:
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            return future.result()
        finally:
            future.cancel()

    request = _waiting(AsyncClient.request)
    create_conversation = _waiting(AsyncClient.create_conversation)
    conversations = _iterating(AsyncClient.conversations)
    messages = _waiting(AsyncClient.messages)
    upload = _waiting(AsyncClient.upload)
    download = _waiting(AsyncClient.download)
    send = _waiting(AsyncClient.send)
    run = _waiting(AsyncClient.run)
    cancel = _waiting(AsyncClient.cancel)
    answer = _waiting(AsyncClient.answer)
    undo = _waiting(AsyncClient.undo)
    events = _iterating(AsyncClient.events)
    follow = _iterating(AsyncClient.follow)
    ask = _waiting(AsyncClient.ask)
