"""The fields and the paging that the routes for accounts and money share."""

from collections.abc import Callable
from typing import Annotated, TypeAlias, TypeVar

from litestar.params import QueryParameter
from msgspec import Meta

from yuba.server.shapes import Page

T = TypeVar("T")
Typed = Annotated[str, Meta(max_length=320, pattern=r"^[^\x00]*\Z")]
"""An address or a code, with whatever was pasted around it."""
Password = Annotated[str, Meta(max_length=1024, pattern=r"^[^\x00]*\Z")]
UserId = Annotated[str, Meta(pattern=r"^[\w-]{1,200}\Z")]
Micro = Annotated[int, Meta(gt=0, le=10**15)]
Limit: TypeAlias = Annotated[int, QueryParameter(ge=1, le=1000)]
IdQuery: TypeAlias = Annotated[str | None, QueryParameter(pattern=r"^[\w-]{1,200}$")]
TimeCursor: TypeAlias = Annotated[str | None, QueryParameter(pattern=r"^[0-9]{1,15}\.[\w:.-]{1,200}$")]


def page_of(found: list[T], limit: int, cursor_of: Callable[[T], str]) -> Page[T]:
    """`found` has one item over the limit if there are more."""
    return Page(found[:limit], cursor_of(found[limit - 1]) if len(found) > limit else None)


def place_in(cursor: str | None) -> tuple[int, str] | None:
    at, _, last_id = (cursor or "").partition(".")
    return (int(at), last_id) if cursor else None
