"""Takes each request under /v1 to its provider, by the shortest way that the two protocols allow."""

import hashlib
import math
from collections import OrderedDict
from typing import Any

import msgspec

from yuba.core.errors import BadInput, NotFound, YubaError
from yuba.llm import urls
from yuba.llm.attempts import Attempt, Request, Setting
from yuba.llm.prompt import Prompt
from yuba.llm.wires import Options, Target
from yuba.relay import listing
from yuba.relay.agents import PREFIX, Agents
from yuba.relay.asked import Asked
from yuba.relay.charging import Charging
from yuba.relay.client import Client, Gone
from yuba.relay.faults import fault_of
from yuba.relay.history import History
from yuba.relay.passing import Passing
from yuba.relay.protocols import Protocol, Writer, chat, messages, responses
from yuba.relay.signatures import Signatures
from yuba.relay.translating import Translating
from yuba.runtime.runtime import Runtime
from yuba.store import agents

PROTOCOLS: dict[str, Protocol] = {"/v1/chat/completions": chat, "/v1/responses": responses, "/v1/messages": messages}
COUNT_TOKENS, EMBEDDINGS, MODELS = "/v1/messages/count_tokens", "/v1/embeddings", "/v1/models"
PATHS = (*PROTOCOLS, COUNT_TOKENS, EMBEDDINGS, MODELS)
OPENING_BYTES = 4096
REMEMBERED_ROUTES = 10_000
_NO_PROMPT = Prompt("", (), [])
_NO_PROMPT.verbatim = True


class _Embedding(Passing):
    def url(self, target: Target) -> str:
        return urls.endpoint(urls.normalise(target.base_url), "/embeddings")

    def changes(self, target: Target, options: Options) -> dict[str, Any]:
        return {}


class _Call:
    """What an error needs to know of how far its request got."""

    def __init__(self, client: Client, protocol: Protocol) -> None:
        self.client, self.protocol = client, protocol
        self.writer: Writer | None = None
        self.same_wire = False
        self._history: History | None = None

    def translated(self, asked: Asked, model: str) -> Writer:
        if self._history is None:
            self._history = self.protocol.read(asked)
            self._history.check()
        self.writer = self.protocol.writer(asked, self._history, model)
        return self.writer


class Relay:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._services = runtime, runtime.services
        self._signatures, self._agents = Signatures(), Agents(runtime)
        self._routes: OrderedDict[bytes, tuple[str, str, str]] = OrderedDict()
        """By the opening of a request. A conversation stays on its route, where the provider has it cached."""

    async def serve(self, method: str, path: str, client: Client) -> bool:
        """Return whether it went well."""
        call = _Call(client, _protocol_for(path, client))
        try:
            client.caller.require("chat")
            if method == "GET" and (path == MODELS or path.startswith(f"{MODELS}/")):
                await client.answer(
                    await listing.models(self._runtime, client, path[len(MODELS) + 1 :], call.protocol.WIRE)
                )
            elif path not in PROTOCOLS and path not in (COUNT_TOKENS, EMBEDDINGS):
                raise NotFound(f"There is no such endpoint. There are {', '.join(PATHS)}.")
            elif method != "POST":
                raise BadInput(f"{path} takes POST.", "wrong_method")
            elif path == COUNT_TOKENS:
                await client.answer(listing.count_tokens(Asked(await client.body())))
            else:
                asked = Asked(await client.body())
                await client.attended(self._embed(call, asked) if path == EMBEDDINGS else self._complete(call, asked))
        except Gone:
            return False
        except Exception as error:  # noqa: BLE001 - it is reported to the client, and logged if it is Yuba's own
            await _report(call, error, client.caller.is_member)
            return False
        return not client.failed

    async def refuse(self, path: str, client: Client, error: YubaError) -> None:
        await _report(_Call(client, _protocol_for(path, client)), error, False)

    async def _complete(self, call: _Call, asked: Asked) -> None:
        client, protocol, model = call.client, call.protocol, asked.outline.model
        if protocol.REQUIRED not in asked.fields:
            raise BadInput(f"The request is not valid: it has no `{protocol.REQUIRED}`.")
        if agent := await self._agent_named(client, model):
            client.caller.require("conversations")
            await self._agents.answer(client, agent, call.translated(asked, model))
            return
        opening = hashlib.blake2b(
            asked.body[:OPENING_BYTES], digest_size=12, person=client.caller.user_id[-16:].encode()
        ).digest()
        # A prompt too short to be cached is sent wherever there is room.
        is_long = len(asked.body) > OPENING_BYTES
        options = Options(max_output=asked.limit, cache_key=opening.hex() if is_long else "")
        request = Request(model, _NO_PROMPT, options, self._routes.get(opening))
        charging = Charging(self._services, client, asked, protocol.WIRE)

        def attempt(setting: Setting) -> Attempt[None]:
            call.same_wire = setting.route.provider.wire == protocol.WIRE
            if is_long:
                self._routes[opening] = setting.route.id
                if len(self._routes) > REMEMBERED_ROUTES:
                    self._routes.popitem(last=False)
            if call.same_wire:
                return Passing(setting, request, charging, client, asked, protocol)
            writer = call.translated(asked, setting.route.model)
            return Translating(setting, request, charging, client, writer, self._signatures)

        with charging.settling():
            await self._services.router.call(request, charging, attempt)

    async def _embed(self, call: _Call, asked: Asked) -> None:
        if "input" not in asked.fields:
            raise BadInput("The request is not valid: it has no `input`.")
        request = Request(asked.outline.model, _NO_PROMPT, Options(), may_fall_back=False)
        charging = Charging(self._services, call.client, asked, "chat", has_output=False)

        def attempt(setting: Setting) -> Attempt[None]:
            provider, call.same_wire = setting.route.provider, True
            if provider.wire == "messages":
                raise BadInput(f"{asked.outline.model} is served over Anthropic's protocol, which has no embeddings.")
            base_url = provider.base_url
            if provider.wire == "gemini":  # Google serves OpenAI's form beside its own
                base_url = urls.endpoint(urls.versioned(base_url, "/v1beta"), "/openai")
            route = msgspec.structs.replace(
                setting.route, provider=msgspec.structs.replace(provider, wire="chat", base_url=base_url)
            )
            return _Embedding(
                msgspec.structs.replace(setting, route=route), request, charging, call.client, asked, chat
            )

        with charging.settling():
            await self._services.router.call(request, charging, attempt)

    async def _agent_named(self, client: Client, model: str) -> agents.Agent | None:
        """A bare name means an agent only if no provider lists a model of that name."""
        providers = self._services.config.latest.providers.values()
        if not model.startswith(PREFIX) and any(
            model == each.variable_model or model in each.models for each in providers
        ):
            return None
        try:
            return await self._runtime.database.read(
                client.caller.user_id, lambda tx: agents.get(tx, model.removeprefix(PREFIX))
            )
        except NotFound:
            if model.startswith(PREFIX):
                raise NotFound(f"There is no agent {model.removeprefix(PREFIX)}. /v1/models lists them.") from None
            return None


def _protocol_for(path: str, client: Client) -> Protocol:
    is_anthropic = path.startswith("/v1/messages") or "anthropic-version" in client.headers
    return PROTOCOLS.get(path) or (messages if is_anthropic else chat)


async def _report(call: _Call, error: Exception, for_member: bool) -> None:
    client, fault = call.client, fault_of(error, for_member=for_member, same_wire=call.same_wire)
    if client.started:
        await client.end(call.protocol.error_event(fault, None if call.same_wire else call.writer))
        return
    if fault.retry_after is not None:
        client.reply_headers.append((b"retry-after", b"%d" % math.ceil(fault.retry_after)))
    if fault.kind.endswith("budget") or b"x-yuba-run" in dict(client.reply_headers):
        client.reply_headers.append((b"x-should-retry", b"false"))  # the SDKs would ask again at once
    await client.answer(fault.body or call.protocol.error(fault), fault.status)
