"""Anthropic Messages, as clients speak it."""

from yuba.config.templates import WireName
from yuba.relay.protocols import Fault, Writer, encode
from yuba.relay.protocols.messages.reply import ReplyWriter
from yuba.relay.protocols.messages.request import read_request

WIRE: WireName = "messages"
REQUIRED = "messages"
LIMIT_FIELDS: tuple[str, ...] = ("max_tokens",)
ENDS: tuple[bytes, ...] = (b"message_stop",)
ENVELOPE_BYTES = 110
_TYPES = {
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    503: "overloaded_error",
    504: "timeout_error",
}
read = read_request
writer = ReplyWriter


def error(fault: Fault) -> bytes:
    kind = _TYPES.get(fault.status, "api_error" if fault.status >= 500 else "invalid_request_error")
    # Anthropic's clients know by these words that they should compact.
    message = f"prompt is too long: {fault.message}" if fault.kind == "provider_overflow" else fault.message
    return encode({"type": "error", "error": {"type": kind, "message": message}})


def error_event(fault: Fault, writer: Writer | None) -> bytes:
    return b"event: error\ndata: %b\n\n" % error(fault)
