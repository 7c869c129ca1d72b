"""Makes sense of a base URL however it was typed."""

import functools
import ipaddress
import re
from urllib.parse import urlsplit, urlunsplit

from yuba.core.errors import BadInput

_ENDPOINT = re.compile(
    r"/(chat/completions|completions|models|responses|messages|models/[^/]+:\w*generateContent)$", re.IGNORECASE
)
_AT_THE_ROOT = "/chat/completions"
_AZURE = (".openai.azure.com", ".cognitiveservices.azure.com", ".services.ai.azure.com")


@functools.lru_cache(256)
def normalise(typed: str) -> str:
    """Trim it, drop an endpoint that was pasted with it, and give a bare host its `/v1`."""
    text = typed.strip().strip("\"'")
    try:
        if "://" not in text:
            host = urlsplit(f"//{text}").hostname or ""
            text = f"{'http' if is_loopback(host) else 'https'}://{text}"
        url = urlsplit(text)
        valid = url.scheme in ("http", "https") and url.hostname and url.port != 0 and not re.search(r"\s", text)
    except ValueError:
        valid = False
    if not valid:
        raise BadInput("The base URL is not a web address. It looks like https://api.example.com/v1.")
    if url.username:
        raise BadInput("The base URL holds a user name or password. Take it out, and give the secret as the key.")
    path = url.path.rstrip("/")
    # An API at the very root keeps its endpoint, which is all that tells it from a bare host.
    base = (_ENDPOINT.sub("", path) or _AT_THE_ROOT) if path else _usual_path(url.hostname or "")
    return urlunsplit(url._replace(path=base, fragment=""))


def _usual_path(host: str) -> str:
    """Azure's portal shows an endpoint without its path."""
    return "/openai/v1" if host.endswith(_AZURE) else "/v1"


def endpoint(base_url: str, path: str) -> str:
    base, mark, query = base_url.partition("?")
    return f"{base.removesuffix(_AT_THE_ROOT)}{path}{mark}{query}"


def versioned(typed: str, version: str) -> str:
    """For the wires whose bases, such as `/anthropic`, are given without their version."""
    base, mark, query = normalise(typed).partition("?")
    base = re.sub(r"/v1$|/v1beta/openai$", "", base.removesuffix(_AT_THE_ROOT))
    return f"{base}{'' if re.search(r'/v[0-9][a-z0-9]*$', base) else version}{mark}{query}"


def with_query(url: str, query: str) -> str:
    return url if query in url else f"{url}{'&' if '?' in url else '?'}{query}"


@functools.lru_cache(256)
def shown(url: str) -> str:
    """The URL without what may be secret: a password, and the values in its query."""
    return re.sub(r"([?&](?!api-version=|alt=)[^=&]*=)[^&]*", r"\1…", re.sub(r"//[^/]*@", "//", url))


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
