"""Checks that no money is made or lost under load.

Twenty members make 10,000 streamed requests, all at once. One client in ten leaves halfway, the poorer members run out,
each pays through a mock Stripe whose notice is sent ten times, and the server is killed with SIGKILL in the middle and
started again. Then each balance must equal its credits less its charges, none may be negative, and no hold may be left.
"""

import asyncio
import contextlib
import hmac
import json
import random
import sqlite3
import time
from collections import Counter
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

import aiohttp
from aiohttp import web

import load
import rig
import shop

MEMBERS, REQUESTS, REPEATS = 20, 10_000, 10
PRESET = load.Preset(1, 1, 10, gap_ms=100)
SECRET, DOLLAR = "whsec_0123456789", 10**9
dice = random.Random(1)


@contextlib.asynccontextmanager
async def mock_stripe() -> AsyncIterator[str]:
    async def open_session(request: web.Request) -> web.Response:
        return web.json_response({"url": "http://127.0.0.1/pay"})

    app = web.Application()
    app.router.add_post("/v1/checkout/sessions", open_session)
    await (runner := web.AppRunner(app, access_log=None)).setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


async def one_request(key: str, endings: Counter[str]) -> None:
    """One that the kill cut off is made again, as a client would."""
    leaves, request = dice.random() < 0.1, load.request_for(PRESET, "/v1/chat/completions", [f"x-api-key: {key}"])
    while True:
        try:
            reader, writer = await asyncio.open_connection("127.0.0.1", shop.PORT)
            with contextlib.closing(writer):
                writer.write(request)
                head = await reader.readuntil(b"\r\n\r\n") if leaves else (await load.read_reply(reader))[0]
        except (OSError, ValueError, asyncio.IncompleteReadError):
            await asyncio.sleep(0.5 + dice.random())
        else:
            endings["left halfway" if leaves and b" 200 " in head[:15] else head.split()[1].decode()] += 1
            return


async def notify(http: aiohttp.ClientSession, order_id: str) -> None:
    paid = {"id": "cs_1", "payment_intent": f"pi_{order_id}", "payment_status": "paid", "amount_total": 100}
    session = paid | {"currency": "usd", "metadata": {"yuba_order": order_id}}
    body = json.dumps({"type": "checkout.session.completed", "data": {"object": session}}).encode()
    await asyncio.sleep(dice.random() * 6)
    while True:
        at = int(time.time())
        headers = {
            "stripe-signature": f"t={at},v1={hmac.new(SECRET.encode(), b'%d.%b' % (at, body), 'sha256').hexdigest()}"
        }
        with contextlib.suppress(aiohttp.ClientError):
            async with http.post(
                f"http://127.0.0.1:{shop.PORT}/api/v1/billing/stripe/webhook", data=body, headers=headers
            ) as reply:
                if reply.status == 200:
                    return
        await asyncio.sleep(0.2)


def set_up() -> tuple[list[str], list[str]]:
    shop.call(
        "PATCH", "/integrations", secrets={"stripe_secret_key": "sk_test_0123456789", "stripe_webhook_secret": SECRET}
    )
    keys = [shop.new_member(number, (number + 1) * DOLLAR) for number in range(MEMBERS)]
    return keys, [
        shop.call("POST", "/billing/checkout", key, method="stripe", amount_micro=DOLLAR)["id"] for key in keys
    ]


def query(home: Path, statement: str) -> list[Any]:
    with contextlib.closing(sqlite3.connect(home / "yuba/yuba.db")) as connection:
        return connection.execute(statement).fetchall()


async def storm(yuba: str, home: Path, base_url: str) -> list[str]:
    endings: Counter[str] = Counter()
    async with mock_stripe() as stripe, aiohttp.ClientSession() as http:
        with shop.serving(yuba, home, base_url, YUBA_STRIPE_URL=stripe):
            keys, orders = await asyncio.to_thread(set_up)
            requests = (one_request(keys[number % MEMBERS], endings) for number in range(REQUESTS))
            everything = asyncio.gather(*requests, *(notify(http, order) for order in orders * REPEATS))
            while endings["200"] < REQUESTS // 10:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        [(held,)] = query(home, "SELECT count(*) FROM holds")
        with shop.serving(yuba, home, base_url, YUBA_STRIPE_URL=stripe):
            await everything
            await asyncio.sleep(2)
            shop.call("GET", "/capabilities")
    print(f"Replies: {dict(endings)}. The kill left {held:,} holds.")
    print("Ledger:", dict(query(home, "SELECT ending, count(*) FROM ledger GROUP BY ending")))
    credited = "(SELECT sum(amount_micro) FROM credits WHERE owner_id = wallets.owner_id)"
    charged = "(SELECT coalesce(sum(charge_micro), 0) FROM ledger WHERE owner_id = wallets.owner_id)"
    faults = {
        "balances are not their ledger's sum": f"SELECT 1 FROM wallets WHERE balance_micro != {credited} - {charged}",
        "balances are negative": "SELECT 1 FROM wallets WHERE balance_micro < 0",
        "holds are stuck": "SELECT 1 FROM holds",
        "members were not credited exactly once": "SELECT 1 FROM wallets WHERE 1 != "
        "(SELECT count(*) FROM credits WHERE kind = 'payment' AND owner_id = wallets.owner_id)",
    }
    found = [f"{len(rows)} {what}" for what, statement in faults.items() if (rows := query(home, statement))]
    return found + (
        [] if held and endings["402"] else ["The run was too tame: nothing was in flight, or nobody ran short."]
    )


def main() -> None:
    options = rig.parser(__doc__).parse_args()
    load.allow_many_connections()
    with rig.scratch() as home, rig.upstream() as base_url:
        rig.conclude(asyncio.run(storm(options.yuba, home, base_url)))


if __name__ == "__main__":
    main()
