"""Tries the translation service."""

from litestar import post
from msgspec import Struct

from yuba.core.errors import BadInput
from yuba.server.routes.calls import Call, runtime_of


class TranslationTrial(Struct):
    text: str
    by: str


@post("/translation/test", status_code=200)
async def try_translator(request: Call) -> TranslationTrial:
    """Have the service put one English sentence into Chinese, with nothing to fall back to."""
    from yuba.agent.translation import machines

    services = runtime_of(request).services
    if (translator := services.config.current().settings.translator) == "model":
        raise BadInput("No service is chosen, so the cheap model translates. Test its provider instead.")
    return TranslationTrial(await machines.translate(services, "The weather is fine today.", "en", "zh"), translator)


ROUTES = (try_translator,)
