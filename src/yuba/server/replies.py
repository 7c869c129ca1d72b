"""Turns errors into replies."""

import logging
import math
from typing import Any

import msgspec
from litestar import Request, Response
from litestar.exceptions import HTTPException
from litestar.types import Send

from yuba.core import errors
from yuba.core.errors import Failure, YubaError
from yuba.server.shapes import ErrorReply

_STATUSES = errors.HTTP_STATUSES | {errors.NotConfigured: 409, errors.ModelError: 502}
_KINDS = {404: "not_found", 405: "wrong_method", 413: "too_large"}
logger = logging.getLogger(__name__)


def explain(error: Exception) -> tuple[int, ErrorReply]:
    if isinstance(error, YubaError):
        return _STATUSES.get(type(error), 500), ErrorReply(error.failure)
    if isinstance(error, UnicodeError):
        return 400, ErrorReply(Failure("bad_input", "The request is not valid UTF-8."))
    if isinstance(error, RecursionError):
        return 400, ErrorReply(Failure("bad_input", "The request's JSON is nested too deeply."))
    if isinstance(error, HTTPException) and error.status_code < 500:
        problems = error.extra if isinstance(error.extra, list) else []
        message = "; ".join(f"{each.get('key', 'body')}: {each.get('message')}" for each in problems) or error.detail
        if error.status_code == 413:
            message = "The request is over the limit of 32 MB."
        return error.status_code, ErrorReply(Failure(_KINDS.get(error.status_code, "bad_input"), message))
    logger.error("A request failed", exc_info=error)
    return 500, ErrorReply(Failure("internal", "A fault in Yuba stopped this request. The server's log has details."))


def error_response(request: Request[Any, Any, Any], error: Exception) -> Response[ErrorReply]:
    status, body = explain(error)
    return Response(body, status_code=status, media_type="application/json", headers=_headers_for(error))


def _headers_for(error: Exception) -> dict[str, str]:
    if isinstance(error, errors.RateLimited):
        return {"retry-after": str(math.ceil(error.retry_after))}
    return {"www-authenticate": "Bearer"} if isinstance(error, errors.NotSignedIn) else {}


async def send_error(send: Send, error: YubaError) -> None:
    status, body = explain(error)
    await send_bytes(
        send, status, msgspec.json.encode(body), {"content-type": "application/json"} | _headers_for(error)
    )


async def send_bytes(send: Send, status: int, body: bytes, headers: dict[str, str]) -> None:
    encoded = [
        (name.encode(), value.encode()) for name, value in (headers | {"content-length": str(len(body))}).items()
    ]
    await send({"type": "http.response.start", "status": status, "headers": encoded})
    await send({"type": "http.response.body", "body": body, "more_body": False})
