"""The secrets for single sign-on, payments and translation, which can be written but never read back."""

import asyncio
from typing import Annotated, Literal

from litestar import get, patch
from litestar.params import JSONBody
from msgspec import Meta, Struct

from yuba.accounts import outside
from yuba.accounts.outside import SECRET_NAMES, SecretName
from yuba.accounts.payments import alipay
from yuba.accounts.payments.orders import Method
from yuba.core.errors import BadInput, NotConfigured
from yuba.server.routes.calls import Call, runtime_of
from yuba.server.routes.payments import ALIPAY_NOTIFY, STRIPE_WEBHOOK, methods_of
from yuba.server.routes.single_sign_on import CALLBACK
from yuba.server.visitors import site_of

_STRIPE_PREFIXES = {"stripe_secret_key": ("sk_", "rk_"), "stripe_webhook_secret": ("whsec_",)}


class Integrations(Struct):
    secrets: dict[SecretName, Literal["settings", "variable"] | None]
    """Where each is set, if it is."""
    methods: list[Method]
    """The ways to pay that are ready."""
    oidc_redirect_url: str
    """To be registered with the provider, like the next."""
    stripe_webhook_url: str
    alipay_notify_url: str


class SecretsChange(Struct, forbid_unknown_fields=True):
    secrets: dict[SecretName, Annotated[str, Meta(max_length=16_384, pattern=r"^[^\x00]*\Z")] | None]
    """Null removes one. Those left out stay."""


@get("/integrations")
async def get_integrations(request: Call) -> Integrations:
    return _described(request)


@patch("/integrations")
async def change_integrations(request: Call, data: JSONBody[SecretsChange]) -> Integrations:
    def save() -> None:
        given = {name: (value or "").strip().strip("\"'") for name, value in data.secrets.items()}
        if given.get("translator_key") and not runtime_of(request).config.current().settings.translator_url:
            raise BadInput("Set translator_url first. A key is kept for one address, and never sent to another.")
        for name, value in given.items():
            if value:
                _check(name, value)
        outside.save_secrets(runtime_of(request).config, given)

    await asyncio.to_thread(save)
    return _described(request)


def _check(name: SecretName, value: str) -> None:
    if (prefixes := _STRIPE_PREFIXES.get(name)) and not (
        value.startswith(prefixes) and value.isascii() and value.isprintable()
    ):
        raise BadInput(f"{name} starts with {' or '.join(prefixes)}. Copy it again from Stripe's dashboard.")
    if name in ("niutrans_key", "translator_key") and not (value.isascii() and value.isprintable()):
        raise BadInput(f"{name} holds a character that no key has. Copy it again, with nothing around it.")
    try:
        if name == "alipay_private_key":
            alipay.private_key(value)
        elif name == "alipay_public_key":
            alipay.public_key(value)
    except NotConfigured as error:
        raise error if error.kind == "no_extra" else BadInput(str(error)) from None


def _described(request: Call) -> Integrations:
    config, site = runtime_of(request).config, site_of(request)
    sources = {name: outside.source_of(config, name) for name in SECRET_NAMES}
    return Integrations(sources, methods_of(config), site + CALLBACK, site + STRIPE_WEBHOOK, site + ALIPAY_NOTIFY)


ROUTES = (get_integrations, change_integrations)
