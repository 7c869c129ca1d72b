"""OpenAI Responses, as clients speak it."""

from yuba.config.templates import WireName
from yuba.relay.protocols import Fault, Writer, chat, named_event
from yuba.relay.protocols.responses.reply import ReplyWriter
from yuba.relay.protocols.responses.request import read_request

WIRE: WireName = "responses"
REQUIRED = "model"
LIMIT_FIELDS: tuple[str, ...] = ("max_output_tokens",)
ENDS: tuple[bytes, ...] = (b"response.completed", b"response.incomplete", b"response.failed")
ENVELOPE_BYTES = 240
read = read_request
writer = ReplyWriter
error = chat.error


def error_event(fault: Fault, writer: Writer | None) -> bytes:
    problem = {"code": chat.code_of(fault), "message": fault.message}
    if isinstance(writer, ReplyWriter):
        return writer.failed(problem)
    return named_event(
        "response.failed", response={"object": "response", "status": "failed", "error": problem, "output": []}
    )
