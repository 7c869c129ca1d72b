"""The client itself. The blocking one runs this."""

import asyncio
import contextlib
import io
import os
import time
import uuid
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar
from urllib.parse import quote, urlsplit

import aiohttp
import msgspec

from .shapes import Answer, Attachment, Conversation, Decision, Event, Failure, Message, Mode, Restored, Run, YubaError
from .streams import ReplySoFar, frames_in, text_of

T = TypeVar("T")
Attachable = Attachment | str | os.PathLike[str]
"""What `upload` gave, or the path of a file to upload."""
USUAL_URL = "http://127.0.0.1:15000"
SILENCE_S = 60
"""The server sends a heartbeat every 15 seconds, so a stream that is silent for this long is dead."""
_ENDINGS = ("done", "failed", "cancelled", "interrupted")
_NO_ONE = "Nobody is there to answer. Use your best judgement, and say what you assumed."


class AsyncClient:
    def __init__(self, url: str | None = None, key: str | None = None, *, patience: float = 30) -> None:
        """By default they come from `YUBA_URL` and `YUBA_API_KEY`. `patience` is how long to retry, in seconds."""
        url = (url or os.environ.get("YUBA_URL") or USUAL_URL).strip().rstrip("/")
        if urlsplit(url).scheme not in ("http", "https"):
            raise YubaError("bad_input", f"{url} is not a web address. It looks like {USUAL_URL}.")
        key = (key or os.environ.get("YUBA_API_KEY", "")).strip()
        if not (key.isascii() and key.isprintable()):
            raise YubaError("bad_input", "The key holds a character that no key has. Copy it again.")
        self.url, self._patience = url.removesuffix("/api/v1").removesuffix("/v1"), patience
        self._headers = {"authorization": f"Bearer {key}"} if key else {}
        self._session: aiohttp.ClientSession | None = None
        self._was_reached = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def request(self, method: str, path: str, body: Any = None, query: Mapping[str, str] | None = None) -> Any:
        """Any route under /api/v1. A POST carries an idempotency key, so that it is safe to send again."""
        data = await self._fetch(method, path, body, query)
        return _decoded(data, self.url) if data else None

    async def create_conversation(
        self,
        /,
        *,
        name: str | None = None,
        model: str | None = None,
        workspace: str | None = None,
        mode: Mode | None = None,
        **settings: Any,
    ) -> Conversation:
        """If one has this `name` already, that one is returned as it is."""
        body = {"name": name, "model": model, "workspace": workspace, "mode": mode} | settings
        return self._as(await self.request("POST", "/conversations", body), Conversation)

    async def conversations(self) -> AsyncGenerator[Conversation, None]:
        """The most recently active first."""
        async for page in self._pages("/conversations"):
            for item in page:
                yield self._as(item, Conversation)

    async def messages(self, conversation_id: str) -> list[Message]:
        pages = [page async for page in self._pages(f"/conversations/{_id(conversation_id)}/messages")]
        return self._as([item for page in reversed(pages) for item in page], list[Message])

    async def upload(self, file: str | os.PathLike[str], data: bytes | None = None) -> Attachment:
        """With `data`, the file is not read, and only gives its name."""
        if data is None:
            try:
                data = await asyncio.to_thread(Path(file).read_bytes)
            except OSError as error:
                raise YubaError("bad_input", f"Cannot read {file}: {error.strerror}.") from None
        name = os.fsencode(Path(file).name).decode(errors="replace")
        return self._as(await self.request("POST", "/uploads", data, {"name": name}), Attachment)

    async def download(self, attachment: Attachment) -> bytes:
        return await self._fetch("GET", f"/uploads/{_id(attachment.id)}", None, None)

    async def send(
        self,
        conversation_id: str,
        content: str,
        *,
        steer: bool = False,
        schema: dict[str, Any] | None = None,
        attachments: Sequence[Attachable] = (),
    ) -> str:
        """Return the run's id."""
        ids = [each.id for each in await self._uploaded(attachments)]
        body = {"content": content, "steer": steer, "schema": schema, "attachments": ids}
        return str((await self.request("POST", f"/conversations/{_id(conversation_id)}/messages", body))["run_id"])

    async def run(self, run_id: str) -> Run:
        return self._as(await self.request("GET", f"/runs/{_id(run_id)}"), Run)

    async def cancel(self, run_id: str) -> Run:
        return self._as(await self.request("POST", f"/runs/{_id(run_id)}/cancel"), Run)

    async def answer(self, request: Event, decision: Decision | None = None, text: str = "") -> bool:
        """Settle an approval with a decision, or a question with text. False if it had been settled elsewhere."""
        body = {"call_id": request.data["call_id"], "decision": decision, "text": text}
        try:
            await self.request("POST", f"/runs/{_id(request.data['run_id'])}/answer", body)
        except YubaError as error:
            if error.kind == "conflict":
                return False
            raise
        return True

    async def undo(self, run_id: str) -> Restored:
        return self._as(await self.request("POST", f"/runs/{_id(run_id)}/undo"), Restored)

    async def events(self, conversation_id: str, after: int = 0) -> AsyncGenerator[Event, None]:
        """Everything after this event, for ever. A lost connection is made again, and goes on where it was."""
        reply, path = ReplySoFar(), f"/conversations/{_id(conversation_id)}/events"
        while True:
            async for attempt in self._attempts():
                with attempt:
                    async with self._open("GET", path, {}, {"after": str(after)}) as response:
                        attempt.succeeded = True
                        async for frame in frames_in(response.content.iter_any()):
                            after = frame.get("seq", after)
                            yield reply.event_for(frame)
                if attempt.succeeded:
                    break
            await asyncio.sleep(0.1)

    async def follow(self, run_id: str, after: int | None = None) -> AsyncGenerator[Event, None]:
        """One run's events, from its start or after this event, up to its end."""
        run, its_turn = await self.run(run_id), after is not None
        async with contextlib.aclosing(
            self.events(run.conversation_id, run.first_seq - 1 if after is None else after)
        ) as events:
            async for event in events:
                is_own = event.data.get("run_id") == run_id
                status = event.data["status"] if is_own and event.type == "run_status" else None
                its_turn = status != "queued" if status else its_turn
                if is_own or (its_turn and "seq" not in event.data):
                    yield event
                # A run that failed, or was interrupted, may have been continued since.
                if status in _ENDINGS and (await self.run(run_id)).updated_at <= event.data["at"]:
                    return

    async def ask(
        self,
        content: str,
        conversation_id: str | None = None,
        *,
        approve: Callable[[Event], bool] | None = None,
        attachments: Sequence[Attachable] = (),
    ) -> Answer:
        """Send a message, and wait for the answer. What `approve` does not allow is denied. Raise if the run fails."""
        files, text, reply = await self._uploaded(attachments), "", 0
        run_id = await self.send(conversation_id or (await self.create_conversation()).id, content, attachments=files)
        async with contextlib.aclosing(self.follow(run_id)) as events:
            async for event in events:
                if event.type == "assistant_message":
                    text, reply = text_of(event.data), event.data["seq"]
                elif event.type == "translated" and event.data["message"] == reply:
                    text = event.data["text"] or text
                if event.type == "approval_asked" and approve:
                    await self.answer(event, "once" if await asyncio.to_thread(approve, event) else "deny")
                elif event.is_request:
                    await self.answer(event, "deny", _NO_ONE)
        if (run := await self.run(run_id)).status != "done":
            error = run.error or Failure(run.status, f"The run was {run.status}.")
            raise YubaError(error.kind, error.message)
        return Answer(text, run)

    async def _uploaded(self, files: Sequence[Attachable]) -> list[Attachment]:
        files = [files] if isinstance(files, str) else files
        return [each if isinstance(each, Attachment) else await self.upload(each) for each in files]

    async def _fetch(self, method: str, path: str, body: Any, query: Mapping[str, str] | None) -> bytes:
        headers = {"idempotency-key": uuid.uuid4().hex} if method.upper() == "POST" else {}
        async for attempt in self._attempts():
            with attempt:
                async with self._open(method, path, headers, query, body) as response:
                    return await response.read()
        raise AssertionError

    def _as(self, data: Any, shape: type[T]) -> T:
        try:
            return msgspec.convert(data, shape)
        except msgspec.ValidationError:
            raise _not_yuba(self.url) from None

    async def _pages(self, path: str) -> AsyncIterator[list[Any]]:
        query = {"limit": "200"}
        while True:
            page = await self.request("GET", path, query=query)
            yield page["items"]
            if page["next"] is None:
                return
            query["cursor"] = page["next"]

    @contextlib.asynccontextmanager
    async def _open(
        self, method: str, path: str, headers: dict[str, str], query: Mapping[str, str] | None, body: Any = None
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        timeout = aiohttp.ClientTimeout(connect=15, sock_read=SILENCE_S if path.endswith("/events") else 600)
        is_local = urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1")
        self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0), trust_env=not is_local
        )
        async with self._session.request(
            method,
            f"{self.url}/api/v1{path}",
            params=query,
            json=None if isinstance(body, bytes) else body,
            data=io.BytesIO(body) if isinstance(body, bytes) else None,
            headers=self._headers | headers,
            timeout=timeout,
            allow_redirects=False,
        ) as response:
            self._was_reached = True
            if response.status >= 300:
                raise _error_in(response, await response.read())
            yield response

    async def _attempts(self) -> AsyncIterator["_Attempt"]:
        deadline, wait = time.monotonic() + self._patience, 0.1
        while True:
            yield (attempt := _Attempt())
            error = attempt.error or YubaError("unreachable", "The stream ended.")
            wait = getattr(error, "retry_after", None) or min(2 * wait, 2)
            # An address that has never answered is more likely wrong than down.
            if not self._was_reached or time.monotonic() + wait > deadline:
                if isinstance(error, YubaError):
                    raise error
                raise YubaError(
                    "unreachable", f"Cannot reach {self.url}: {error or 'no answer'}. Is Yuba running there?"
                ) from error
            await asyncio.sleep(wait)


class _Attempt(contextlib.AbstractContextManager["_Attempt"]):
    """Keeps an error that is worth trying again after."""

    error: BaseException | None = None
    succeeded = False

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        is_passing = (
            isinstance(error, YubaError)
            and error.status in (429, 502, 503, 504)
            and error.kind in ("rate_limited", "unreachable")
        )
        self.error = error if is_passing or isinstance(error, aiohttp.ClientError | TimeoutError) else None
        return self.error is not None


def _id(text: str) -> str:
    return quote(text, safe="")


def _decoded(data: bytes, url: str) -> Any:
    try:
        return msgspec.json.decode(data)
    except msgspec.DecodeError:
        raise _not_yuba(url) from None


def _not_yuba(url: str) -> YubaError:
    return YubaError("unreachable", f"What answers at {url} is not Yuba. Check the address.")


def _error_in(response: aiohttp.ClientResponse, body: bytes) -> YubaError:
    wait = response.headers.get("retry-after", "")
    try:
        error = msgspec.json.decode(body, type=dict[str, Failure])["error"]
    except (msgspec.DecodeError, KeyError):
        error = Failure(
            "unreachable", f"{response.url.origin()} answered HTTP {response.status}, and not as Yuba would."
        )
    return YubaError(error.kind, error.message, response.status, float(wait) if wait.isdecimal() else None)
