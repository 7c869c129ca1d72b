"""OpenID Connect's authorization code flow. Its state, nonce and PKCE verifier all come from one secret in a cookie."""

import base64
import hashlib
import hmac
from typing import Annotated, Any
from urllib.parse import quote_plus, urlencode, urlsplit

import msgspec
from msgspec import Meta, Struct

from yuba.accounts import outside
from yuba.config.layers import Config
from yuba.core.errors import NotConfigured, Refused
from yuba.llm.http import Connections
from yuba.llm.urls import is_loopback, with_query

LEEWAY_S = 120
_ALGORITHMS = [f"{family}{bits}" for family in ("RS", "PS", "ES") for bits in (256, 384, 512)] + ["EdDSA", "Ed25519"]


class Identity(Struct, frozen=True):
    issuer: str
    subject: str
    email: str | None
    email_verified: bool


class _Provider(Struct):
    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    userinfo_endpoint: str | None = None
    token_endpoint_auth_methods_supported: list[str] = msgspec.field(default_factory=lambda: ["client_secret_basic"])


class _Tokens(Struct):
    id_token: str
    access_token: str = ""


class _Person(Struct):
    sub: Annotated[str, Meta(pattern=r"^[^\x00\ud800-\udfff]{1,255}\Z")]
    email: str | None = None
    email_verified: bool | str | None = None
    """Amazon Cognito and Apple send it as text."""


def state_of(secret: str) -> str:
    return _derived(secret, "state")


class Client:
    """It asks for the provider's addresses and keys each time, so a change of keys needs no handling."""

    def __init__(self, config: Config, connections: Connections, return_to: str) -> None:
        self._config, self._current, self._connections = config, config.current(), connections
        settings, self._return_to = self._current.settings, return_to
        if not (settings.oidc_issuer and settings.oidc_client_id):
            raise NotConfigured("Single sign-on is not set up. It needs oidc_issuer and oidc_client_id.", "no_oidc")
        outside.need_extra("oidc", "joserfc", "Single sign-on")
        self._issuer, self._id = settings.oidc_issuer.rstrip("/"), settings.oidc_client_id

    async def address_to_visit(self, secret: str) -> str:
        query = {
            "response_type": "code",
            "client_id": self._id,
            "redirect_uri": self._return_to,
            "scope": "openid email",
            "state": state_of(secret),
            "nonce": _derived(secret, "nonce"),
            "code_challenge": _text(hashlib.sha256(_derived(secret, "verifier").encode()).digest()),
            "code_challenge_method": "S256",
        }
        return with_query(_secure((await self._discover()).authorization_endpoint), urlencode(query))

    async def identify(self, secret: str, code: str) -> Identity:
        provider = await self._discover()
        tokens = await self._exchange(provider, secret, code)
        keys = await outside.ask(self._connections, self._current, _secure(provider.jwks_uri), dict[str, Any])
        person = self._verified(tokens.id_token, keys, provider.issuer, _derived(secret, "nonce"))
        if person.email is None and provider.userinfo_endpoint:
            url, headers = _secure(provider.userinfo_endpoint), {"authorization": f"Bearer {tokens.access_token}"}
            fuller = await outside.ask(self._connections, self._current, url, _Person, headers=headers)
            person = fuller if fuller.sub == person.sub else person
        return Identity(provider.issuer, person.sub, person.email, person.email_verified in (True, "true"))

    async def _discover(self) -> _Provider:
        url = _secure(f"{self._issuer}/.well-known/openid-configuration")
        provider = await outside.ask(self._connections, self._current, url, _Provider)
        if provider.issuer.rstrip("/") != self._issuer:
            raise NotConfigured(f"The provider calls itself {provider.issuer[:200]!r}, which oidc_issuer must equal.")
        return provider

    async def _exchange(self, provider: _Provider, secret: str, code: str) -> _Tokens:
        form = {
            "grant_type": "authorization_code",
            "code": code,
            "redirect_uri": self._return_to,
            "code_verifier": _derived(secret, "verifier"),
        }
        password, headers = await outside.secret(self._config, "oidc_client_secret"), {}
        if password and "client_secret_basic" in provider.token_endpoint_auth_methods_supported:
            pair = f"{quote_plus(self._id)}:{quote_plus(password)}"
            headers["authorization"] = f"Basic {base64.b64encode(pair.encode()).decode()}"
        else:
            form |= {"client_id": self._id} | ({"client_secret": password} if password else {})
        url = _secure(provider.token_endpoint)
        return await outside.ask(self._connections, self._current, url, _Tokens, form=form, headers=headers)

    def _verified(self, id_token: str, keys: Any, issuer: str, nonce: str) -> _Person:
        from joserfc import errors, jwk, jws, jwt

        rules = jwt.JWTClaimsRegistry(
            leeway=LEEWAY_S,
            iss={"essential": True, "value": issuer},
            aud={"essential": True, "value": self._id},
            azp={"value": self._id},
            nonce={"essential": True, "value": nonce},
            exp={"essential": True},
            iat={"essential": True},
        )
        registry = jws.JWSRegistry(algorithms=_ALGORITHMS, strict_check_header=False)
        try:
            claims = jwt.decode(id_token, jwk.KeySet.import_key_set(keys), registry=registry).claims
            rules.validate(claims)
            if claims["aud"] not in (self._id, [self._id]) and "azp" not in claims:
                raise errors.MissingClaimError("azp")
            return msgspec.convert(claims, _Person)
        except (errors.JoseError, msgspec.ValidationError, ValueError, TypeError, KeyError) as error:
            raise Refused(f"The provider's ID token is not valid: {error}", "oidc_failed") from None


def _secure(url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme == "https" or (parts.scheme == "http" and is_loopback(parts.hostname or "")):
            return url
    except ValueError:
        pass
    raise NotConfigured(f"Single sign-on needs https, which {url[:200]!r} is not.")


def _derived(secret: str, purpose: str) -> str:
    return _text(hmac.digest(secret.encode(), purpose.encode(), "sha256"))


def _text(digest: bytes) -> str:
    return base64.urlsafe_b64encode(digest).rstrip(b"=").decode()
