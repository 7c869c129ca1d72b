"""Alipay's payment page, its notifications and its trade query, all signed with RSA2."""

import asyncio
import base64
import functools
import re
from collections.abc import Mapping
from datetime import datetime, timedelta, timezone
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import parse_qsl, urlencode

import msgspec
from msgspec import Meta, Struct

from yuba.accounts import outside
from yuba.accounts.payments.orders import Method, Notice, Payment, Reversal
from yuba.config.layers import Config
from yuba.core.errors import BadInput, ModelError, NotConfigured
from yuba.llm.http import Connections

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey, RSAPublicKey

OLDEST = timedelta(hours=48)
"""Alipay repeats a notification for about 25 hours."""
_BEIJING = timezone(timedelta(hours=8))
_TIME = "%Y-%m-%d %H:%M:%S"
_Id = Annotated[str, Meta(pattern=r"^[\w-]{1,64}\Z")]
_Yuan = Annotated[str, Meta(pattern=r"^[0-9]{1,10}(\.[0-9]{1,2})?\Z")]


class _Trade(Struct):
    out_trade_no: _Id
    trade_no: _Id
    trade_status: str
    total_amount: _Yuan
    refund_fee: _Yuan = "0"
    """The total so far."""


class _Answer(Struct):
    alipay_trade_query_response: msgspec.Raw
    sign: str = ""


def is_set_up(config: Config) -> bool:
    settings = config.current().settings
    has_keys = all(outside.source_of(config, name) for name in ("alipay_private_key", "alipay_public_key"))
    return bool(settings.alipay_app_id and settings.public_url and has_keys)


async def address_to_pay(config: Config, order: Payment, return_to: str, notify_at: str) -> str:
    sale = {
        "out_trade_no": order.id,
        "total_amount": f"{order.amount // 100}.{order.amount % 100:02}",
        "subject": "Yuba credit",
        "product_code": "FAST_INSTANT_TRADE_PAY",
        # The page can be opened at any time, which would keep an old exchange rate on offer.
        "time_expire": (datetime.now(_BEIJING) + timedelta(hours=2)).strftime(_TIME),
    }
    return await _signed_address(config, "alipay.trade.page.pay", sale, return_url=return_to, notify_url=notify_at)


async def read_notice(config: Config, body: bytes) -> Notice:
    # The signature covers the bytes, which are GBK for some accounts. Latin-1 keeps them, and what is read is ASCII.
    fields = dict(parse_qsl(body.decode("latin-1"), keep_blank_values=True, encoding="latin-1"))
    signature, signed_with = fields.pop("sign", ""), fields.pop("sign_type", "")
    if not await _is_genuine(config, _joined(fields).encode("latin-1"), signature) or signed_with != "RSA2":
        raise BadInput("The RSA2 signature does not match. Check alipay_public_key.", "bad_signature")
    settings = config.current().settings
    if fields.get("app_id", "") != settings.alipay_app_id:
        raise BadInput("The notification is for another app than alipay_app_id.")
    if settings.alipay_seller_id and fields.get("seller_id") != settings.alipay_seller_id:
        raise BadInput("The notification is for another seller than alipay_seller_id.")
    try:
        sent = datetime.strptime(fields.get("notify_time", ""), _TIME).replace(tzinfo=_BEIJING)
        trade = msgspec.convert({name: value for name, value in fields.items() if value}, _Trade)
    except (ValueError, msgspec.ValidationError) as error:
        raise BadInput(f"This is not a notification of a trade: {error}.") from None
    if abs(datetime.now(_BEIJING) - sent) > OLDEST:
        raise BadInput("The notification is over two days off. Check this server's clock.")
    return _notice_of(trade)


async def look_up(config: Config, connections: Connections, order: Payment) -> Notice | None:
    """What a notification would say now. None if the buyer never began to pay."""
    url = await _signed_address(config, "alipay.trade.query", {"out_trade_no": order.id})
    answer = await outside.ask(connections, config.current(), url, _Answer)
    signed = bytes(answer.alipay_trade_query_response)
    try:
        fields = msgspec.json.decode(signed.decode(errors="replace"), type=dict[str, Any])
        if fields.get("sub_code") == "ACQ.TRADE_NOT_EXIST":
            return None
        if fields.get("code") != "10000":
            raise ModelError(f"Alipay refused: {fields.get('sub_msg') or fields.get('msg')}", "provider_rejected")
        trade = msgspec.convert(fields | {"total_amount": str(fields.get("total_amount"))}, _Trade)
    except msgspec.DecodeError as error:
        raise ModelError(f"Alipay's reply is not usable: {error}.", "provider_bad_reply") from None
    if not await _is_genuine(config, signed, answer.sign) or trade.out_trade_no != order.id:
        raise ModelError("Alipay's signature does not match. Check alipay_public_key.", "provider_bad_reply")
    return _notice_of(trade)


@functools.lru_cache(2)
def private_key(typed: str) -> "RSAPrivateKey":
    outside.need_extra("alipay", "cryptography", "Alipay")
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives import asymmetric, serialization

    try:
        key = serialization.load_der_private_key(_der(typed), None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, asymmetric.rsa.RSAPrivateKey):
        raise NotConfigured("alipay_private_key is not an RSA private key. Paste your app's, as PEM or bare Base64.")
    return key


@functools.lru_cache(2)
def public_key(typed: str) -> "RSAPublicKey":
    outside.need_extra("alipay", "cryptography", "Alipay")
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives import asymmetric, serialization

    try:
        key = serialization.load_der_public_key(_der(typed))
    except (ValueError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, asymmetric.rsa.RSAPublicKey):
        raise NotConfigured("alipay_public_key is not an RSA public key. Paste Alipay's, as PEM or bare Base64.")
    return key


def _notice_of(trade: _Trade) -> Notice:
    amount, refunded = (int(Decimal(yuan) * 100) for yuan in (trade.total_amount, trade.refund_fee))
    about: tuple[Method, str, str] = ("alipay", trade.trade_no, trade.out_trade_no)
    if trade.trade_status in ("TRADE_SUCCESS", "TRADE_FINISHED") or refunded:
        return Notice(*about, "paid", amount, "cny", Reversal("refunds", "refunds", refunded, 0) if refunded else None)
    return Notice(*about, "closed" if trade.trade_status == "TRADE_CLOSED" else None)


async def _signed_address(config: Config, method: str, content: Mapping[str, str], **more: str) -> str:
    key = await asyncio.to_thread(private_key, await outside.secret(config, "alipay_private_key"))
    current = config.current()
    fields = more | {
        "app_id": current.settings.alipay_app_id or "",
        "method": method,
        "format": "JSON",
        "charset": "utf-8",
        "sign_type": "RSA2",
        "timestamp": datetime.now(_BEIJING).strftime(_TIME),
        "version": "1.0",
        "biz_content": msgspec.json.encode(content).decode(),
    }
    signature = base64.b64encode(key.sign(_joined(fields).encode(), *_rsa2())).decode()
    return f"{outside.alipay_gateway(current)}?{urlencode(fields | {'sign': signature})}"


async def _is_genuine(config: Config, signed: bytes, signature: str) -> bool:
    if not (typed := await outside.secret(config, "alipay_public_key")):
        raise NotConfigured("Alipay is not set up. It needs alipay_public_key.", "no_payments")
    key = await asyncio.to_thread(public_key, typed)
    from cryptography.exceptions import InvalidSignature

    try:
        key.verify(base64.b64decode(signature), signed, *_rsa2())
    except (InvalidSignature, ValueError):
        return False
    return True


def _rsa2() -> tuple[Any, Any]:
    from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
    from cryptography.hazmat.primitives.hashes import SHA256

    return PKCS1v15(), SHA256()


def _joined(fields: Mapping[str, str]) -> str:
    return "&".join(f"{name}={value}" for name, value in sorted(fields.items()))


def _der(typed: str) -> bytes:
    """Alipay's own tool shows keys without their PEM lines, and a variable may spell line ends as `\\n`."""
    return base64.b64decode(re.sub(r"-----[A-Z ]+-----|\\[rn]|[\s\ufeff]", "", typed))
