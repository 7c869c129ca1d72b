"""Making, revoking and redeeming codes."""

import asyncio
from typing import Annotated

from litestar import delete, get, post
from litestar.params import JSONBody
from msgspec import Meta, Struct

from yuba.accounts import codes, throttle, tokens, wallets
from yuba.accounts.codes import Batch, Code
from yuba.core.errors import BadInput, Conflict
from yuba.core.ids import now
from yuba.server.account_shapes import IdQuery, Limit, Micro, Typed, page_of
from yuba.server.routes.calls import Call, Id, runtime_of
from yuba.server.shapes import Name, Page
from yuba.server.visitors import address_of, count_try


class NewBatch(Struct, forbid_unknown_fields=True):
    amount_micro: Micro
    """Of each code."""
    count: Annotated[int, Meta(ge=1, le=10_000)] = 1
    name: Name = ""
    expires_at: Annotated[int, Meta(gt=0, le=10**14)] | None = None


class MadeBatch(Struct):
    id: str
    codes: list[str]
    """They are shown this once. Each can go into a CSV file as it is."""


class Redemption(Struct, forbid_unknown_fields=True):
    code: Typed


class Redeemed(Struct):
    amount_micro: int
    balance_micro: int


@post("/billing/batches")
async def create_batch(request: Call, data: JSONBody[NewBatch]) -> MadeBatch:
    if data.expires_at and data.expires_at <= now():
        raise BadInput("expires_at is in the past. It is in milliseconds since 1970.")
    made = await asyncio.to_thread(lambda: [tokens.new() for _ in range(data.count)])
    batch = await runtime_of(request).database.write(
        request.user, lambda tx: codes.create(tx, data.name, data.amount_micro, data.expires_at, made)
    )
    return MadeBatch(batch.id, made)


@get("/billing/batches")
async def list_batches(request: Call, cursor: IdQuery = None, limit: Limit = 50) -> Page[Batch]:
    found = await runtime_of(request).database.survey(lambda each: codes.batches(each, cursor, limit + 1))
    return page_of(found, limit, lambda last: last.id)


@get("/billing/batches/{batch_id:str}/codes")
async def list_codes(request: Call, batch_id: Id, cursor: IdQuery = None, limit: Limit = 50) -> Page[Code]:
    found = await runtime_of(request).database.survey(lambda each: codes.of_batch(each, batch_id, cursor, limit + 1))
    return page_of(found, limit, lambda last: last.id)


@delete("/billing/batches/{batch_id:str}")
async def revoke_batch(request: Call, batch_id: Id) -> None:
    """Credit that has been redeemed stays."""
    await runtime_of(request).database.write(request.user, lambda tx: codes.revoke_batch(tx, batch_id))


@delete("/billing/codes/{code_id:str}")
async def revoke_code(request: Call, code_id: Id) -> None:
    await runtime_of(request).database.write(request.user, lambda tx: codes.revoke(tx, code_id))


@post("/billing/redeem", status_code=200, opt={"scope": "account"})
async def redeem_code(request: Call, data: JSONBody[Redemption]) -> Redeemed:
    counts = (throttle.CODES_BY_USER, request.user), (throttle.CODES_BY_ADDRESS, address_of(request))
    give_back = count_try(request, *counts)
    try:
        redeemed = await runtime_of(request).database.write(
            request.user, lambda tx: Redeemed(codes.redeem(tx, data.code), wallets.balance(tx))
        )
    except Conflict:  # a real code, so no guess
        give_back()
        raise
    give_back()
    return redeemed


ROUTES = (create_batch, list_batches, list_codes, revoke_batch, revoke_code, redeem_code)
