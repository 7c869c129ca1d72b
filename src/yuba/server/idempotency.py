"""Makes a POST with an `Idempotency-Key` happen once, and gives each repeat the first one's reply."""

import asyncio
import functools
import hashlib
import hmac
import os
import re
from collections.abc import Awaitable, Callable
from typing import Any

import msgspec
from litestar.types import HTTPScope

from yuba.accounts.access import Principal
from yuba.agent.services import Services
from yuba.core.errors import BadInput, Conflict
from yuba.core.tasks import uninterrupted
from yuba.relay.client import Client, Gone
from yuba.store import replays

Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]
MAX_KEY_LENGTH = 255
MAX_REPLY_BYTES = 8 * 1024 * 1024
POLL_S = 0.05
NONCE_BYTES = 16
# Commands record their key in their own transaction. A model call or an upload that was cut off does no harm twice.
_SAFE_AFTER_A_CRASH = re.compile(
    r"/v1/.*|/api/v1/(uploads|speech/.*)|/api/v1/.*/(messages|compact|approve|answer|cancel|continue)"
)
_Reply = tuple[int, list[tuple[bytes, bytes]], bytes]


class Idempotency:
    def __init__(self, services: Services) -> None:
        self._database, self._presence = services.database, services.presence

    async def once(
        self,
        caller: Principal,
        scope: HTTPScope,
        headers: dict[str, str],
        receive: Receive,
        send: Send,
        serve: Callable[[Receive, Send], Awaitable[bool | None]],
    ) -> int:
        """Return the status. `serve` returns False if it failed whatever that says. A failure frees the key."""
        if not 0 < len(key := headers["idempotency-key"]) <= MAX_KEY_LENGTH:
            raise BadInput(f"An Idempotency-Key has 1 to {MAX_KEY_LENGTH} characters.")
        # Requests and replies can hold passwords and keys. What is stored opens only with the caller's own credential.
        secret = hashlib.sha256(msgspec.json.encode([caller.user_id, _credential(headers), key])).digest()
        try:
            body, owner_id = await Client(headers, receive, send).body(), caller.user_id
        except Gone:
            return 0
        replay_id = hmac.new(secret, b"id", "sha256").hexdigest()
        fingerprint = hmac.new(
            secret, msgspec.msgpack.encode([scope["path"], scope["query_string"], body]), "sha256"
        ).hexdigest()
        if (stored := await self._earlier(owner_id, replay_id, fingerprint, scope["path"])) is not None:
            return await _replay(
                send,
                msgspec.msgpack.decode(_masked(secret, stored[:NONCE_BYTES], stored[NONCE_BYTES:]), type=_Reply | None),
            )

        unread, start, pieces, size = (
            [{"type": "http.request", "body": body, "more_body": False}],
            dict[str, Any](),
            list[bytes](),
            0,
        )
        last: dict[str, Any] | None = None

        async def receive_again() -> Any:
            return unread.pop() if unread else await receive()

        async def record(message: dict[str, Any]) -> None:
            nonlocal last, size
            if message["type"] == "http.response.start":
                start.update(message, headers=list(message["headers"]))
            elif (size := size + len(message["body"])) <= MAX_REPLY_BYTES:
                pieces.append(message["body"])
            if message["type"] == "http.response.body" and not message.get("more_body"):
                last = message  # it waits until the reply is stored
            else:
                await send(message)

        succeeded = False
        try:
            succeeded = await serve(receive_again, record) is not False and last is not None and start["status"] < 400
        finally:
            reply = (
                (start["status"], start["headers"], b"".join(pieces)) if succeeded and size <= MAX_REPLY_BYTES else None
            )
            sealed = (nonce := os.urandom(NONCE_BYTES)) + _masked(secret, nonce, msgspec.msgpack.encode(reply))
            await uninterrupted(
                self._database.write(
                    owner_id,
                    lambda tx: (
                        replays.answer(tx, replay_id, sealed)
                        if succeeded
                        else replays.release(tx, replay_id, self._presence.id)
                    ),
                )
            )
        if last:
            await send(last)
        return int(start.get("status", 0))

    async def _earlier(self, owner_id: str, replay_id: str, fingerprint: str, path: str) -> bytes | None:
        """Wait for an earlier request with this key, if there is one. None means that this one is to be served."""
        while earlier := await self._database.write(
            owner_id, lambda tx: replays.claim(tx, replay_id, fingerprint, self._presence.id)
        ):
            if earlier.fingerprint != fingerprint:
                raise Conflict("This idempotency key was used for a different request. Use a new key for each request.")
            holder = earlier.holder
            while earlier and earlier.reply is None and self._presence.is_alive(holder):
                await asyncio.sleep(POLL_S)
                earlier = await self._database.read(owner_id, lambda tx: replays.find(tx, replay_id))
            if earlier and earlier.reply is not None:
                return earlier.reply
            if earlier and not _SAFE_AFTER_A_CRASH.fullmatch(path):
                message = (
                    "Yuba went down while serving this request. See whether it took effect, and if not, use a new key."
                )
                raise Conflict(message, "outcome_unknown")
            if earlier:
                await self._database.write(
                    owner_id, functools.partial(replays.release, replay_id=replay_id, holder=holder)
                )
        return None


def _credential(headers: dict[str, str]) -> str:
    bearer = headers.get("authorization", "").partition(" ")[2].strip()
    return headers.get("x-api-key") or bearer or headers.get("x-yuba-proof") or headers.get("cookie", "")


def _masked(secret: bytes, nonce: bytes, data: bytes) -> bytes:
    """SHAKE-256 as a stream cipher, which the standard library is enough for. The same call unmasks."""
    stream = hashlib.shake_256(b"reply" + secret + nonce).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))


async def _replay(send: Send, reply: _Reply | None) -> int:
    if reply is None:
        raise Conflict("This request was served already, and its reply was over 8 MB, too large to keep.")
    status, headers, body = reply
    await send(
        {"type": "http.response.start", "status": status, "headers": [*headers, (b"idempotent-replayed", b"true")]}
    )
    await send({"type": "http.response.body", "body": body, "more_body": False})
    return status
