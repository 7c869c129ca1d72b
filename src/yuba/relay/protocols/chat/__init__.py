"""OpenAI Chat Completions, as clients speak it."""

from yuba.config.templates import WireName
from yuba.relay.protocols import Fault, Writer, encode
from yuba.relay.protocols.chat.reply import ReplyWriter
from yuba.relay.protocols.chat.request import read_request

WIRE: WireName = "chat"
REQUIRED = "messages"
LIMIT_FIELDS: tuple[str, ...] = ("max_tokens", "max_completion_tokens")
ENDS: tuple[bytes, ...] = (b"[DONE]", b'"finish_reason":"', b'"finish_reason": "')
ENVELOPE_BYTES = 220
_TYPES = {401: "authentication_error", 402: "insufficient_quota", 403: "permission_error", 429: "rate_limit_error"}
_CODES = {
    "not_signed_in": "invalid_api_key",
    "no_credit": "insufficient_quota",
    "provider_overflow": "context_length_exceeded",
    "rate_limited": "rate_limit_exceeded",
    "provider_rate_limit": "rate_limit_exceeded",
    "provider_not_found": "model_not_found",
    "no_provider": "model_not_found",
}
read = read_request
writer = ReplyWriter


def code_of(fault: Fault) -> str:
    return _CODES.get(fault.kind, fault.kind)


def error(fault: Fault) -> bytes:
    kind = _TYPES.get(fault.status, "server_error" if fault.status >= 500 else "invalid_request_error")
    return encode({"error": {"message": fault.message, "type": kind, "param": None, "code": code_of(fault)}})


def error_event(fault: Fault, writer: Writer | None) -> bytes:
    return b"data: %b\n\n" % error(fault)
