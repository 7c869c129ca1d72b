"""Reading and changing the settings."""

import asyncio
from typing import TypeAlias

import msgspec
from litestar import delete, get, patch, post, put
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from yuba.config import caches, editing, raw
from yuba.config.caches import CacheInfo, CacheName
from yuba.config.files import Invalid
from yuba.config.layers import Config, Snapshot
from yuba.config.raw import ConfigFile, Fault
from yuba.config.settings import NEED_RESTART, VARIABLES, Settings, Source
from yuba.core.errors import Conflict, Failure, YubaError
from yuba.server.routes.calls import Call, runtime_of
from yuba.server.shapes import Page
from yuba.workspace.paths import existing_folder

Value: TypeAlias = str | bool | int | float | list[str] | None
_OPEN_IS_LOCAL = "In open mode Yuba asks for no key, so it must listen on this machine alone. Change host, and restart."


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


class FileText(Struct, forbid_unknown_fields=True):
    text: str


class Verdict(Struct):
    fault: Fault | None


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
        raise Conflict(_OPEN_IS_LOCAL)

    def save() -> None:
        if isinstance(folder := data.get("workspace"), str) and folder.strip():
            data["workspace"] = str(existing_folder(folder))
        editing.change_settings(config, data)

    await asyncio.to_thread(save)
    return _described(config)


@get("/settings/file")
async def get_config_file(request: Call) -> ConfigFile:
    return await asyncio.to_thread(raw.read, runtime_of(request).config)


@post("/settings/file/check", status_code=200)
async def check_config_file(request: Call, data: JSONBody[FileText]) -> Verdict:
    """What saving this text would be refused for. Nothing is saved."""
    return Verdict(await asyncio.to_thread(raw.fault_in, runtime_of(request).config, data.text, _check_for(request)))


@put("/settings/file")
async def save_config_file(request: Call, data: JSONBody[ConfigFile]) -> ConfigFile:
    """Give the `version` that was read. If the file has changed since, it answers 409 `stale_file`."""
    return await asyncio.to_thread(raw.save, runtime_of(request).config, data, _check_for(request))


@get("/caches")
async def list_caches(request: Call) -> Page[CacheInfo]:
    return Page(await asyncio.to_thread(caches.listed, runtime_of(request).config.home), None)


@delete("/caches/{name:str}")
async def clear_cache(request: Call, name: FromPath[CacheName]) -> None:
    await asyncio.to_thread(caches.clear, runtime_of(request).config.home, name)


def _check_for(request: Call) -> raw.Check:
    before = runtime_of(request).config.current().settings

    def check(after: Snapshot) -> None:
        if after.settings.auth_mode == "open" != before.auth_mode and not request.app.state.is_local:
            raise Invalid(["auth_mode"], f"cannot be open. {_OPEN_IS_LOCAL}")
        try:
            if (folder := after.settings.workspace) and folder != before.workspace:
                existing_folder(folder)
        except YubaError as error:
            raise Invalid(["workspace"], f"cannot be used. {error}") from None

    return check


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


ROUTES = (get_settings, change_settings, get_config_file, check_config_file, save_config_file, list_caches, clear_cache)
