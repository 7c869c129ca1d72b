"""Requests whose body is a file."""

import io
from dataclasses import dataclass
from typing import Any

from litestar import Request
from litestar.openapi.spec import OpenAPIMediaType, Operation, RequestBody

from yuba.core.errors import TooLarge

OWN_LIMITS = frozenset({"/api/v1/uploads", "/api/v1/imports"})
"""These take more than other routes, and keep to a limit of their own."""


@dataclass
class TakesFile(Operation):
    """Describes a route that reads its own body."""

    def __post_init__(self) -> None:
        self.request_body = RequestBody({"application/octet-stream": OpenAPIMediaType()}, required=True)


async def read_up_to(request: Request[Any, Any, Any], most: int, refusal: TooLarge) -> bytes:
    if (length := request.headers.get("content-length", "")).isdecimal() and int(length) > most:
        raise refusal
    body = io.BytesIO()  # it gives up its bytes with no copy
    async for piece in request.stream():
        body.write(piece)
        if body.tell() > most:
            raise refusal
    return body.getvalue()
