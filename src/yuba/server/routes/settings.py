"""Reading and changing the settings."""

import asyncio
from typing import TypeAlias

import msgspec
from litestar import get, patch
from litestar.params import JSONBody
from msgspec import Struct

from yuba.config import editing
from yuba.config.layers import Config
from yuba.config.settings import NEED_RESTART, VARIABLES, Settings, Source
from yuba.core.errors import Conflict, Failure
from yuba.server.routes.calls import Call, runtime_of
from yuba.workspace.paths import existing_folder

Value: TypeAlias = str | bool | int | float | list[str] | None


class SettingInfo(Struct):
    name: str
    value: Value
    default: Value
    source: Source
    """A value from a `flag` wins over what is saved here."""
    variable: str
    needs_restart: bool
    locked: bool
    """Its variable is set, and wins: saving it answers 409 `env_locked`."""


class SettingsInfo(Struct):
    items: list[SettingInfo]
    next: None
    config_file: str
    problem: Failure | None
    """What is wrong with a file. Until that is mended, its last good settings are in force."""
    proxy_has_password: bool
    """It is never returned. Saving `proxy` as it is shown keeps it."""


@get("/settings")
async def get_settings(request: Call) -> SettingsInfo:
    return _described(runtime_of(request).config)


@patch("/settings")
async def change_settings(request: Call, data: JSONBody[dict[str, Value]]) -> SettingsInfo:
    """Give only the settings that changed. Null resets one. Either all are saved, or none."""
    config = runtime_of(request).config

    if (
        str(data.get("auth_mode")).strip().lower() == "open"
        and not request.app.state.is_local
        and not config.latest.is_locked("auth_mode")
    ):
        raise Conflict(
            "In open mode Yuba asks for no key, so it must listen on this machine alone. Change host, and restart."
        )

    def save() -> None:
        if isinstance(folder := data.get("workspace"), str) and folder.strip():
            data["workspace"] = str(existing_folder(folder))
        editing.change_settings(config, data)

    await asyncio.to_thread(save)
    return _described(config)


def _described(config: Config) -> SettingsInfo:
    current = config.current()
    values, defaults = msgspec.to_builtins(current.settings), msgspec.to_builtins(Settings())
    items = [
        SettingInfo(
            name,
            values[name],
            defaults[name],
            current.sources[name],
            variable,
            name in NEED_RESTART,
            current.is_locked(name),
        )
        for name, variable in VARIABLES.items()
    ]
    has_password = bool(current.settings.proxy) and current.variables["all_proxy"] != current.settings.proxy
    problem = config.problem.failure if config.problem else None
    return SettingsInfo(items, None, str(config.config_file), problem, has_password)


ROUTES = (get_settings, change_settings)
