"""The secrets for outside services other than models, and requests to those services."""

import asyncio
import importlib.util
from collections.abc import Mapping
from typing import Literal, TypeVar, get_args

import msgspec

from yuba.config.layers import Config, Snapshot
from yuba.config.providers import host_of
from yuba.core.errors import BadInput, ModelError, NotConfigured
from yuba.llm.http import Connections, network_errors, proxy_for

T = TypeVar("T")
SecretName = Literal[
    "oidc_client_secret",
    "stripe_secret_key",
    "stripe_webhook_secret",
    "alipay_private_key",
    "alipay_public_key",
    "niutrans_key",
    "translator_key",
]
SECRET_NAMES: tuple[SecretName, ...] = get_args(SecretName)
TIMEOUT_S = 20
MOST_BYTES = 2**20


def stripe_url(current: Snapshot) -> str:
    return current.variables.get("YUBA_STRIPE_URL", "https://api.stripe.com").rstrip("/")


def alipay_gateway(current: Snapshot) -> str:
    return current.variables.get("YUBA_ALIPAY_GATEWAY", "https://openapi.alipay.com/gateway.do")


def source_of(config: Config, name: SecretName) -> Literal["settings", "variable"] | None:
    current = config.current()
    if config.secrets.place_of(_filed_as(current, name)):
        return "settings"
    return "variable" if _from_variable(current, name) else None


async def secret(config: Config, name: SecretName) -> str:
    """Empty if it is not set."""
    current = config.current()
    return "".join(await asyncio.to_thread(config.secrets.get, _filed_as(current, name))) or _from_variable(
        current, name
    )


def save_secrets(config: Config, given: Mapping[SecretName, str]) -> None:
    """An empty one is removed."""
    with config.editing() as current:
        if given.get("oidc_client_secret") and not current.settings.oidc_issuer:
            raise BadInput("Set oidc_issuer first. A secret is kept for one address, and never sent to another.")
        for name, value in given.items():
            config.secrets.replace(f"accounts:{name} ", _filed_as(current, name), (value,) if value else ())


def need_extra(extra: str, module: str, called: str) -> None:
    if importlib.util.find_spec(module) is None:
        raise NotConfigured(f'{called} needs an extra. In the Yuba folder, run: pip install ".[{extra}]"', "no_extra")


async def ask(
    connections: Connections,
    current: Snapshot,
    url: str,
    reply: type[T],
    *,
    form: Mapping[str, str] | None = None,
    json: object = None,
    headers: Mapping[str, str] | None = None,
) -> T:
    """A redirect is not followed, since it would take the secrets along."""
    proxy, body = proxy_for(url, current.variables), bytearray()
    sending = connections.through(proxy).request(
        "POST" if form or json else "GET", url, data=form, json=json, headers=headers, allow_redirects=False
    )
    failures: tuple[type[Exception], ...] = (*network_errors(proxy), ValueError)
    try:
        async with asyncio.timeout(TIMEOUT_S), sending as response:
            async for chunk in response.content.iter_any():
                if len(body := body + chunk) > MOST_BYTES:
                    raise ModelError(f"{host_of(url)} sent a reply of over 1 MB.", "provider_bad_reply")
    except failures as error:
        raise ModelError(
            f"{host_of(url)} could not be reached ({type(error).__name__}).", "provider_unreachable"
        ) from None
    if response.status != 200:
        said = " ".join(body[:500].decode(errors="replace").split())
        raise ModelError(f"{host_of(url)} answered HTTP {response.status}: {said}", "provider_rejected")
    try:
        return msgspec.json.decode(body, type=reply)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise ModelError(f"The reply of {host_of(url)} is not usable: {error}.", "provider_bad_reply") from None


def _filed_as(current: Snapshot, name: SecretName) -> str:
    addresses = {
        "oidc_client_secret": current.settings.oidc_issuer,
        "translator_key": current.settings.translator_url,
        "stripe_secret_key": stripe_url(current),
    }
    return f"accounts:{name} {addresses.get(name) or ''}"


def _from_variable(current: Snapshot, name: SecretName) -> str:
    is_redirected = name == "oidc_client_secret" and current.sources["oidc_issuer"] == "settings"
    return "" if is_redirected else current.variables.get(f"YUBA_{name.upper()}", "").strip()
