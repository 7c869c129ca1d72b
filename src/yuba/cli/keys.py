"""`yuba keys`."""

from datetime import datetime

import msgspec
from sqlalchemy import Connection, select

from yuba.accounts import keys
from yuba.accounts.keys import Day, Key, Scope
from yuba.accounts.users import OWNER
from yuba.app import open_yuba
from yuba.cli.tables import shortened, table
from yuba.config.layers import Config
from yuba.core.errors import BadInput, Conflict, NotFound
from yuba.core.ids import now
from yuba.runtime.runtime import Runtime
from yuba.store.tables import users
from yuba.terminal.text import say

_BARS = "▁▂▃▄▅▆▇█"
DAY_MS = 24 * 3600 * 1000


async def list_keys(config: Config, user: str | None, as_json: bool) -> int:
    async with open_yuba(config, "terminal") as runtime:
        found, usage = await runtime.database.read(
            await _user_id(runtime, user), lambda tx: (keys.every(tx), keys.usage(tx))
        )
    if as_json:
        print(
            msgspec.json.encode(
                [msgspec.structs.asdict(key) | {"days": usage.get(key.id, [])} for key in found]
            ).decode()
        )
    elif found:
        heading = ["ID", "NAME", "KEY", "SCOPES", "LIMITS", "STATE", "TOKENS IN 30 DAYS"]
        print(table([heading, *(_row(key, usage.get(key.id, [])) for key in found)]))
    else:
        say("There are no keys. Make one with: yuba keys create NAME")
    return 0


async def create_key(
    config: Config,
    user: str | None,
    name: str,
    scopes: list[Scope],
    limits: tuple[int | None, int | None, int | None],
    as_json: bool,
) -> int:
    days, per_minute, per_day = limits
    for flag, value, most in (
        ("days", days, 36_500),
        ("requests-per-minute", per_minute, 10**6),
        ("tokens-per-day", per_day, 10**15),
    ):
        if value is not None and not 1 <= value <= most:
            raise BadInput(f"--{flag} is from 1 to {most:,}. Leave it out for no limit.")
    expires_at = now() + days * DAY_MS if days else None
    async with open_yuba(config, "terminal") as runtime:
        key, secret = await runtime.database.write(
            await _user_id(runtime, user),
            lambda tx: keys.create(
                tx, name, scopes, expires_at=expires_at, requests_per_minute=per_minute, tokens_per_day=per_day
            ),
        )
    print(
        msgspec.json.encode(msgspec.structs.asdict(key) | {"key": secret}).decode() if as_json else secret, flush=True
    )
    say(f"That is {key.id}, with the scopes {', '.join(scopes)}. It is shown only this once.", "dim")
    return 0


async def revoke_key(config: Config, user: str | None, name_or_id: str) -> int:
    async with open_yuba(config, "terminal") as runtime:
        owner_id = await _user_id(runtime, user)
        every = await runtime.database.read(owner_id, keys.every)
        meant = [key for key in every if key.id == name_or_id or (key.name == name_or_id and not key.revoked_at)]
        if not meant:
            raise NotFound(f"There is no key {name_or_id}. `yuba keys` lists them.")
        if len(meant) > 1:
            raise Conflict(f"Several keys have that name. Give one's id: {', '.join(key.id for key in meant)}.")
        await runtime.database.write(owner_id, lambda tx: keys.revoke(tx, meant[0].id))
        runtime.services.access.changed()
    say(f"Revoked {meant[0].id}.")
    return 0


async def _user_id(runtime: Runtime, user: str | None) -> str:
    def find(connection: Connection) -> str | None:
        wanted = (user or OWNER).strip()
        return connection.scalars(
            select(users.c.id).where((users.c.id == wanted) | (users.c.email == wanted.lower()))
        ).first()

    if (found := await runtime.database.survey(find)) is None:
        raise NotFound(f"There is no user {user}. `yuba users` lists them.")
    return found


def _row(key: Key, days: list[Day]) -> list[str]:
    limits = [
        f"{count:,} {unit}"
        for count, unit in ((key.requests_per_minute, "a minute"), (key.tokens_per_day, "tokens a day"))
        if count
    ]
    ending = datetime.fromtimestamp(key.expires_at / 1000).strftime("until %Y-%m-%d") if key.expires_at else "active"
    state = "revoked" if key.revoked_at else "expired" if key.expires_at and key.expires_at <= now() else ending
    most = max((day.tokens for day in days), default=0)
    chart = "".join(_BARS[-(-day.tokens * 7 // most)] for day in days) if most else ""
    return [
        key.id,
        shortened(key.name),
        f"…{key.hint}",
        ",".join(key.scopes),
        ", ".join(limits),
        state,
        f"{chart} {sum(day.tokens for day in days):,}",
    ]
