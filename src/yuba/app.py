"""The one place where Yuba's parts are wired together."""

import contextlib
from collections.abc import AsyncIterator

from yuba.accounts import budgets
from yuba.accounts.users import OWNER, ensure_user
from yuba.agent.services import Services
from yuba.config.layers import Config
from yuba.core.errors import NotConfigured
from yuba.features import basics, coding, history, images
from yuba.runtime.runtime import Runtime
from yuba.store.database import Database
from yuba.store.engines import choose_backend
from yuba.store.runs import Origin

FEATURES = (coding.FEATURE, basics.FEATURE, history.FEATURE, images.FEATURE)


@contextlib.asynccontextmanager
async def open_yuba(config: Config, origin: Origin, *, attended: bool = True) -> AsyncIterator[Runtime]:
    """`attended` says whether someone can answer approvals and questions."""
    try:
        config.home.mkdir(0o700, parents=True, exist_ok=True)
        database = Database(choose_backend(config.home, config.current().variables.get("YUBA_DATABASE_URL")))
    except OSError as error:
        raise NotConfigured(
            f"Cannot keep Yuba's data in {config.home}: {error.strerror}. Set YUBA_HOME to a folder that you can write."
        ) from None
    with contextlib.closing(database):
        await ensure_user(database, OWNER)
        runtime = Runtime(Services(config, database, FEATURES, attended=attended), origin)
        try:
            presence = runtime.host.presence
            if await database.read(OWNER, lambda tx: budgets.abandoned(tx, presence)):
                await database.write(OWNER, lambda tx: budgets.charge_abandoned(tx, presence))
            yield runtime
        finally:
            await runtime.close()
