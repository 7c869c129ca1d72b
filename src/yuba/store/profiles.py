"""What each user has chosen for themselves, and their saved prompts. Both are kept in one row."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from sqlalchemy import select

from yuba.core.errors import Conflict, NotFound
from yuba.core.prompts import SavedPrompt, name_key
from yuba.store.database import Tx
from yuba.store.tables import profiles

MAX_PROMPTS = 500
OwnName = Annotated[str, Meta(max_length=80, pattern=r"^[^\x00-\x1f]*\Z")]
Avatar = Annotated[str, Meta(max_length=60_000, pattern=r"^(data:image/(png|jpeg|webp);base64,[A-Za-z0-9+/]+=*)?\Z")]
SystemPrompt = Annotated[str, Meta(max_length=20_000)]
LanguageChoice = Literal["system", "en", "zh", "ja"]
Theme = Literal["system", "light", "dark", "warm"]


class Profile(Struct, frozen=True):
    name: OwnName = ""
    avatar: Avatar = ""
    """A `data:` URL."""
    language: LanguageChoice | None = None
    """Null until the user has chosen, like the theme. With `system`, agents are told no language."""
    theme: Theme | None = None
    confirmations: bool = True
    """Whether the web app asks before small things. It always asks about money, users and keys."""
    system_prompt: SystemPrompt = ""


class _Prompts(Struct):
    prompts: list[SavedPrompt] = []


def get(tx: Tx) -> Profile:
    return msgspec.json.decode(_body(tx), type=Profile)


def change(tx: Tx, changes: dict[str, Any]) -> Profile:
    tx.lock_owner()
    _merge(tx, changes)
    return get(tx)


def prompts(tx: Tx) -> list[SavedPrompt]:
    return msgspec.json.decode(_body(tx), type=_Prompts).prompts


def prompt(tx: Tx, prompt_id: str) -> SavedPrompt:
    if found := next((each for each in prompts(tx) if each.id == prompt_id), None):
        return found
    raise NotFound("There is no such saved prompt. It may have been deleted.")


def save_prompt(tx: Tx, saved: SavedPrompt, is_new: bool) -> None:
    tx.lock_owner()
    if not is_new:
        prompt(tx, saved.id)
    others = [each for each in prompts(tx) if each.id != saved.id]
    if name_key(saved.name) in {name_key(each.name) for each in others}:
        raise Conflict(f"There is a saved prompt named {saved.name} already. Choose another name.", "prompt_taken")
    if len(others) >= MAX_PROMPTS:
        raise Conflict(f"You can save {MAX_PROMPTS} prompts at most. Delete one first.", "too_many_prompts")
    _merge(tx, {"prompts": sorted([*others, saved], key=lambda each: name_key(each.name))})


def remove_prompt(tx: Tx, prompt_id: str) -> None:
    tx.lock_owner()
    unwanted = prompt(tx, prompt_id)
    _merge(tx, {"prompts": [each for each in prompts(tx) if each != unwanted]})


def _body(tx: Tx) -> str:
    return tx.connection.scalar(select(profiles.c.body).where(tx.owns(profiles))) or "{}"


def _merge(tx: Tx, changes: dict[str, Any]) -> None:
    body = msgspec.json.encode(msgspec.json.decode(_body(tx)) | changes).decode()
    tx.connection.execute(profiles.delete().where(tx.owns(profiles)))
    tx.insert(profiles, body=body)
