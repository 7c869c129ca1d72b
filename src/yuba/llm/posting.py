"""A call that is no chat: one request, and one whole reply."""

import secrets
from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec import Struct

from yuba.core.errors import ModelError
from yuba.llm import urls
from yuba.llm.attempts import Attempt
from yuba.llm.exchange import MAX_BODY_BYTES, Watchdog, request
from yuba.llm.wires import Options, Target, key_headers

T = TypeVar("T")


class Upload(Struct, frozen=True):
    data: bytes
    media_type: str
    extension: str


class Posting(Attempt[T]):
    def remedy_for(self, error: ModelError, target: Target, options: Options) -> None:
        """What is refused here says nothing about how to chat with the provider."""

    async def post(self, target: Target, path: str, body: bytes, content_type: str) -> bytes:
        headers = key_headers(target, self.setting.route.key) | {"content-type": content_type}
        return await self.post_to(urls.endpoint(urls.normalise(target.base_url), path), headers, body)

    async def post_to(self, url: str, headers: dict[str, str], body: bytes) -> bytes:
        setting, reply = self.setting, bytearray()
        async with (
            Watchdog(setting.config.settings, url) as watchdog,
            request(setting.connections, setting.config, url, headers, setting.route.key, body) as response,
        ):
            while chunk := await response.content.readany():
                watchdog.heard(progress=True)
                reply += chunk
                if len(reply) > MAX_BODY_BYTES:
                    raise ModelError("The provider sent over 32 MB.", "provider_bad_reply")
        return bytes(reply)


def form(fields: Mapping[str, str], name: str, files: Sequence[Upload]) -> tuple[bytes, str]:
    """The body, and its content type."""
    boundary = secrets.token_hex(16)
    opening = f"--{boundary}\r\nContent-Disposition: form-data; name="
    parts = [f'{opening}"{key}"\r\n\r\n{value}\r\n'.encode() for key, value in fields.items()]
    for each in files:
        about = f'{opening}"{name}"; filename="file.{each.extension}"\r\nContent-Type: {each.media_type}\r\n\r\n'
        parts += [about.encode(), each.data, b"\r\n"]
    return b"".join([*parts, f"--{boundary}--\r\n".encode()]), f"multipart/form-data; boundary={boundary}"
