"""The Gemini wire."""

from urllib.parse import quote

from yuba.llm import urls
from yuba.llm.wires import Target, key_headers
from yuba.llm.wires.gemini.reply import ReplyReader
from yuba.llm.wires.gemini.request import RequestEncoder

encoder = RequestEncoder
reader = ReplyReader


def url(target: Target) -> str:
    return urls.with_query(whole_url(target, "streamGenerateContent"), "alt=sse")


def whole_url(target: Target, method: str = "generateContent") -> str:
    path = f"/models/{quote(target.model.removeprefix('models/'), safe='')}:{method}"
    return urls.endpoint(urls.versioned(target.base_url, "/v1beta"), path)


def models_url(target: Target) -> str:
    return urls.with_query(urls.endpoint(urls.versioned(target.base_url, "/v1beta"), "/models"), "pageSize=1000")


def headers(target: Target, key: str | None) -> dict[str, str]:
    return key_headers(target, key, "x-goog-api-key")
