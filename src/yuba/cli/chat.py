"""`yuba`, and `yuba run` with no message. It imports little, so that the composer is there before the rest."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from yuba.terminal.interactive import LogAbove, composer_first

if TYPE_CHECKING:
    from yuba.config.layers import Config


async def chat(
    load: Callable[[], "Config"], name: str | None, flags: dict[str, Any], files: Sequence[Path] = ()
) -> int:
    async with composer_first(flags.get("workspace", "."), ("yuba.app", "yuba.terminal.session")) as face:
        from yuba.accounts.users import OWNER
        from yuba.app import open_yuba
        from yuba.terminal.session import Session

        logging.basicConfig(handlers=[LogAbove(face)], format="%(message)s")
        config = load()
        async with open_yuba(config, "terminal") as runtime:
            face.history.open(config.home)
            await Session(runtime, OWNER, face).run(name, flags, files)
    return 0
