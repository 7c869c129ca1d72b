"""The translation services: NiuTrans, and any that answers a small JSON request."""

from msgspec import Struct

from yuba.accounts import outside
from yuba.agent.services import Services
from yuba.core.errors import ModelError, NotConfigured

MOST_CHARACTERS = 5000
NIUTRANS_URL = "https://api.niutrans.com/NiuTransServer/translation"
_NIUTRANS_CODES = {"zh-TW": "cht", "zh-HK": "cht", "zh-Hant": "cht"}


class _NiuTransReply(Struct):
    """An error comes with the status 200."""

    tgt_text: str = ""
    error_code: str | int = ""
    error_msg: str = ""


class _CustomReply(Struct):
    text: str


async def translate(services: Services, text: str, source: str, target: str) -> str:
    current, connections = services.config.current(), services.router.connections
    if current.settings.translator == "custom":
        if not (url := current.settings.translator_url):
            raise NotConfigured("The custom translator has no address. Set translator_url.")
        key = await outside.secret(services.config, "translator_key")
        body, headers = {"text": text, "source": source, "target": target}, {"authorization": f"Bearer {key}"}
        return (
            await outside.ask(connections, current, url, _CustomReply, json=body, headers=(key and headers) or None)
        ).text
    if not (key := await outside.secret(services.config, "niutrans_key")):
        raise NotConfigured("NiuTrans needs a key. Add it in Settings.")
    source, target = (_NIUTRANS_CODES.get(each, each.partition("-")[0]) for each in (source, target))
    form = {"from": source, "to": target, "apikey": key, "src_text": text}
    url = current.variables.get("YUBA_NIUTRANS_URL", NIUTRANS_URL)
    reply = await outside.ask(connections, current, url, _NiuTransReply, form=form)
    if reply.error_code:
        said = reply.error_msg.replace(key, "…")[:300]
        raise ModelError(f"NiuTrans answered with error {reply.error_code}: {said}", "provider_rejected")
    return reply.tgt_text
