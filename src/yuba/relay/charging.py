"""What a request to the relay may cost, which is held first if a cap applies."""

import msgspec

from yuba.agent.errands import Errand, Payer
from yuba.agent.services import Services
from yuba.core.draft import Draft
from yuba.core.errors import Refused
from yuba.core.messages import Usage
from yuba.llm.catalogue import Facts
from yuba.llm.routes import Route
from yuba.relay.asked import Asked
from yuba.relay.client import Client

USUAL_OUTPUT = 16_000
"""Under a cap, a request that names no limit on output is given this one, or less."""
_OPERATORS_OWN = frozenset(
    ("previous_response_id", "conversation", "prompt", "container", "background", "vector_store_ids")
)
_BILLED_APART = frozenset(
    (
        "web_search_options",
        "search_parameters",
        "enable_search",
        "mcp_servers",
        "plugins",
        "models",
        "audio",
        "best_of",
        "prediction",
    )
)
_USUAL_TIERS = (b"null", b'"auto"', b'"default"', b'"standard_only"', b'"standard"', b'"flex"')


class _Tool(msgspec.Struct):
    type: str | None = None


class Charging(Errand):
    def __init__(self, services: Services, client: Client, asked: Asked, wire: str, *, has_output: bool = True) -> None:
        caller = client.caller
        super().__init__(services, Payer(caller.user_id, caller.key_id, caller.is_member), "relay")
        self._client, self._asked, self._wire, self._has_output = client, asked, wire, has_output

    @property
    def input_tokens(self) -> int:
        return self._asked.input_tokens

    @property
    def has_delivered(self) -> bool:
        return self._client.started

    async def begin(self, route: Route, facts: Facts) -> tuple[Draft, int | None]:
        caller, asked = self._client.caller, self._asked
        if not self._services.meter.is_capped(caller):
            await self._begin(route, facts, None, None)
            return self.draft, None
        is_passed_on, replies = route.provider.wire == self._wire, asked.outline.n or 1
        if caller.is_member and is_passed_on:
            self._refuse_the_operators_own()
        most = (asked.limit or min(USUAL_OUTPUT, facts.window // 2)) * replies * self._has_output
        price = None if is_passed_on and self._is_billed_apart(route.model) else facts.price
        worst = Usage(asked.most_input(facts.window), output=most)
        granted = await self._begin(route, facts, worst, price, asked.limit is not None)
        return self.draft, max(1, (granted or 0) // replies)

    def _refuse_the_operators_own(self) -> None:
        fields = self._asked.fields
        used = [name for name in _OPERATORS_OWN.intersection(fields) if bytes(fields[name]) not in (b"null", b"false")]
        used += ["A file or item named by its id" for each in self._asked.attachments if each.is_stored]
        if used:
            raise Refused(
                f"{used[0]} reaches what the provider keeps for this whole server, so only admins may use it."
            )

    def _is_billed_apart(self, model: str) -> bool:
        """Whether the provider may charge for something besides tokens at their usual price."""
        fields = self._asked.fields
        if model.endswith(":online") or any(
            bytes(fields[name]) not in (b"null", b"false") for name in _BILLED_APART.intersection(fields)
        ):
            return True
        if bytes(fields.get("modalities", b"null")).translate(None, b" \t\r\n") not in (b"null", b'["text"]'):
            return True
        if any(bytes(fields.get(name, b"null")) not in _USUAL_TIERS for name in ("service_tier", "speed")):
            return True
        try:
            tools = msgspec.json.decode(fields.get("tools", b"null"), type=list[_Tool] | None)
        except msgspec.ValidationError:
            return True
        return any(tool.type not in (None, "function", "custom", "namespace") for tool in tools or ())
