"""Requests whose body is a file."""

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
    pieces, size = [], 0
    async for piece in request.stream():
        pieces.append(piece)
        if (size := size + len(piece)) > most:
            raise refusal
    return b"".join(pieces)
