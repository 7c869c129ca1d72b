"""The usable models, and the catalogue of their windows and prices."""

import asyncio
from datetime import date

from litestar import get, patch, post
from litestar.params import FromQuery, JSONBody
from msgspec import UNSET, Struct, UnsetType

from yuba.config import editing
from yuba.config.pricing import Override
from yuba.llm.offers import ModelInfo
from yuba.runtime.member_view import models_for
from yuba.runtime.runtime import Runtime
from yuba.server.routes.calls import Call, runtime_of
from yuba.server.shapes import Name, Page


class CatalogueInfo(Struct):
    date: date
    """When the list was built or fetched."""
    credit: str
    overrides: dict[str, Override]
    """From `pricing.json`, by a model's name, the start of names, or `name@provider`."""
    default_margin: float
    """What members pay over the price: 0.2 is a fifth more."""


class CatalogueChange(Struct, forbid_unknown_fields=True):
    overrides: dict[Name, Override | None] = {}
    """Each replaces the one of its name, and null removes it. The others stay."""
    default_margin: float | UnsetType | None = UNSET


@get("/models", opt={"scope": "conversations"})
async def list_models(request: Call, hidden: FromQuery[bool] = False) -> Page[ModelInfo]:
    """It contacts nobody. `POST /providers/{id}/test` asks a provider what else it has. `hidden` adds those
    that the setting `hidden_models` keeps out of menus.

    A member gets only the models that have a price, at what they pay, and with no providers.
    """
    runtime = runtime_of(request)
    config, catalogue = runtime.config.current(), runtime.services.router.catalogue
    found = await asyncio.to_thread(models_for, config, catalogue, request.auth.is_member)
    return Page([each for each in found if hidden or not each.hidden], None)


@get("/catalogue")
async def get_catalogue(request: Call) -> CatalogueInfo:
    return _described(runtime_of(request))


@patch("/catalogue")
async def change_overrides(request: Call, data: JSONBody[CatalogueChange]) -> CatalogueInfo:
    runtime = runtime_of(request)
    await asyncio.to_thread(editing.change_overrides, runtime.config, data.overrides, data.default_margin)
    return _described(runtime)


@post("/catalogue/refresh", status_code=200)
async def refresh_catalogue(request: Call) -> CatalogueInfo:
    """Download today's prices. Yuba never does so unasked."""
    runtime = runtime_of(request)
    await runtime.services.router.catalogue.refresh(runtime.services.router.connections)
    return _described(runtime)


def _described(runtime: Runtime) -> CatalogueInfo:
    prices = runtime.services.router.catalogue.price_list
    pricing = runtime.config.current().pricing
    return CatalogueInfo(prices.date, prices.credit, pricing.models, pricing.default_margin or 0)


ROUTES = (list_models, get_catalogue, change_overrides, refresh_catalogue)
