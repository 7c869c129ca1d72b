"""What each user has chosen for themselves, and their saved prompts."""

from typing import Annotated

import msgspec
from litestar import delete, get, patch, post, put
from litestar.params import FromPath, JSONBody
from msgspec import UNSET, Meta, Struct, UnsetType

from yuba.core.ids import new_id
from yuba.core.prompts import SavedPrompt
from yuba.server.routes.calls import Call, runtime_of
from yuba.server.shapes import Page
from yuba.store import profiles
from yuba.store.profiles import Avatar, LanguageChoice, OwnName, Profile, SystemPrompt, Theme


class ProfileChange(Struct, forbid_unknown_fields=True):
    name: OwnName | UnsetType = UNSET
    avatar: Avatar | UnsetType = UNSET
    language: LanguageChoice | UnsetType = UNSET
    theme: Theme | UnsetType = UNSET
    confirmations: bool | UnsetType = UNSET
    system_prompt: SystemPrompt | UnsetType = UNSET


class NewPrompt(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=80, pattern=r"^(?=.*\S)[^\x00-\x1f]+\Z")]
    text: Annotated[str, Meta(max_length=20_000, pattern=r"\S")]


class PromptInfo(Struct):
    id: str
    name: str
    text: str
    variables: list[str]
    """The names that the text has in double braces, in order."""


class PromptValues(Struct, forbid_unknown_fields=True):
    values: dict[str, str] = {}


class FilledPrompt(Struct):
    text: str


@get("/profile")
async def get_profile(request: Call) -> Profile:
    return await runtime_of(request).database.read(request.user, profiles.get)


@patch("/profile")
async def change_profile(request: Call, data: JSONBody[ProfileChange]) -> Profile:
    """Agents learn of a new name, language or system prompt with the next message, in old conversations too."""
    changes = {
        name: value.strip() if type(value) is str else value for name, value in msgspec.to_builtins(data).items()
    }
    return await runtime_of(request).database.write(request.user, lambda tx: profiles.change(tx, changes))


@get("/prompts")
async def list_prompts(request: Call) -> Page[PromptInfo]:
    saved = await runtime_of(request).database.read(request.user, profiles.prompts)
    return Page([_described(each) for each in saved], None)


@post("/prompts")
async def add_prompt(request: Call, data: JSONBody[NewPrompt]) -> PromptInfo:
    return await _save(request, new_id("prompt"), data, is_new=True)


@put("/prompts/{prompt_id:str}")
async def change_prompt(request: Call, prompt_id: FromPath[str], data: JSONBody[NewPrompt]) -> PromptInfo:
    return await _save(request, prompt_id, data, is_new=False)


@delete("/prompts/{prompt_id:str}")
async def remove_prompt(request: Call, prompt_id: FromPath[str]) -> None:
    await runtime_of(request).database.write(request.user, lambda tx: profiles.remove_prompt(tx, prompt_id))


@post("/prompts/{prompt_id:str}/fill", status_code=200)
async def fill_prompt(request: Call, prompt_id: FromPath[str], data: JSONBody[PromptValues]) -> FilledPrompt:
    """Its text, with a value in place of each variable. Nothing is sent to a model."""
    saved = await runtime_of(request).database.read(request.user, lambda tx: profiles.prompt(tx, prompt_id))
    return FilledPrompt(saved.filled(data.values))


async def _save(request: Call, prompt_id: str, data: NewPrompt, is_new: bool) -> PromptInfo:
    saved = SavedPrompt(prompt_id, " ".join(data.name.split()), data.text)
    await runtime_of(request).database.write(request.user, lambda tx: profiles.save_prompt(tx, saved, is_new))
    return _described(saved)


def _described(saved: SavedPrompt) -> PromptInfo:
    return PromptInfo(saved.id, saved.name, saved.text, saved.variables)


ROUTES = (get_profile, change_profile, list_prompts, add_prompt, change_prompt, remove_prompt, fill_prompt)
