"""Wallets, their history, and the prices that members pay."""

import asyncio

from litestar import get, post
from litestar.params import JSONBody
from msgspec import Struct

from yuba.accounts import statements, users, wallets
from yuba.accounts.statements import Audit, Movement
from yuba.core.errors import Conflict
from yuba.core.ids import new_id
from yuba.core.money import Rates, in_dollars
from yuba.llm.offers import PriceTier, usable_models
from yuba.server.account_shapes import Limit, Micro, TimeCursor, UserId, page_of, place_in
from yuba.server.routes.calls import Call, Id, runtime_of
from yuba.server.shapes import Name, Page
from yuba.store.database import Tx


class Wallet(Struct):
    balance_micro: int
    held_micro: int
    """The part of the balance that calls in flight have reserved."""


class Transfer(Struct, forbid_unknown_fields=True):
    user_id: UserId
    amount_micro: Micro
    note: Name = ""
    """The user sees it in their history."""


class MemberPrice(Struct):
    model: str
    window: int
    rates: Rates
    """Micro for each million tokens. Where several providers serve the model, the highest."""
    tiers: list[PriceTier]
    varies: bool
    """It depends on the time of day."""


@get("/billing/wallet", opt={"scope": "chat"})
async def get_wallet(request: Call) -> Wallet:
    return await runtime_of(request).database.read(request.user, wallet_of)


@get("/billing/history", opt={"scope": "chat"})
async def get_wallet_history(request: Call, cursor: TimeCursor = None, limit: Limit = 50) -> Page[Movement]:
    """Credits and charges, the newest first."""
    return await _history(request, request.user, cursor, limit)


@get("/billing/prices", opt={"scope": "chat"})
async def list_member_prices(request: Call) -> Page[MemberPrice]:
    """What a member pays, margin included. A model with no price is left out, since they cannot use it."""
    runtime = runtime_of(request)
    current = runtime.config.current()
    margin = current.pricing.default_margin or 0
    prices = [
        MemberPrice(
            each.reference,
            each.window,
            price.rates.plus(margin),
            [PriceTier(tier.above_tokens, tier.rates.plus(margin)) for tier in price.tiers],
            price.varies,
        )
        for each in await asyncio.to_thread(usable_models, current, runtime.services.router.catalogue)
        if (price := each.price)
    ]
    return Page(prices, None)


@get("/users/{user_id:str}/history")
async def get_user_history(request: Call, user_id: Id, cursor: TimeCursor = None, limit: Limit = 50) -> Page[Movement]:
    return await _history(request, user_id, cursor, limit)


@post("/billing/deposit", status_code=200)
async def deposit(request: Call, data: JSONBody[Transfer]) -> Wallet:
    def add(tx: Tx) -> Wallet:
        users.get(tx)
        wallets.check_room(tx, data.amount_micro)
        wallets.credit(tx, data.amount_micro, "deposit", new_id("deposit"), data.note)
        return wallet_of(tx)

    return await runtime_of(request).database.write(data.user_id, add)


@post("/billing/withdraw", status_code=200)
async def withdraw(request: Call, data: JSONBody[Transfer]) -> Wallet:
    """Take credit away. It fails if that much is not free."""

    def take(tx: Tx) -> Wallet:
        users.get(tx)
        tx.lock_owner()
        if data.amount_micro > (free := max(0, wallets.balance(tx) - wallets.held(tx))):
            raise Conflict(f"Only {in_dollars(free)} ({free} micro) is free in this wallet. Withdraw that, or less.")
        wallets.credit(tx, -data.amount_micro, "withdrawal", new_id("withdrawal"), data.note)
        return wallet_of(tx)

    return await runtime_of(request).database.write(data.user_id, take)


@get("/billing/audit")
async def audit_wallets(request: Call) -> Audit:
    """Check every balance against its credits and the ledger."""
    return await runtime_of(request).database.survey(statements.audit)


def wallet_of(tx: Tx) -> Wallet:
    return Wallet(wallets.balance(tx), wallets.held(tx))


async def _history(request: Call, user_id: str, cursor: str | None, limit: int) -> Page[Movement]:
    def read(tx: Tx) -> list[Movement]:
        users.get(tx)
        return statements.history(tx, place_in(cursor), limit + 1)

    return page_of(await runtime_of(request).database.read(user_id, read), limit, lambda last: f"{last.at}.{last.id}")


ROUTES = (get_wallet, get_wallet_history, list_member_prices, get_user_history, deposit, withdraw, audit_wallets)
