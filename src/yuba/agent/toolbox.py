"""Every tool there is, and which of them a conversation's model is offered."""

import difflib
from collections.abc import Collection, Mapping, Sequence

import msgspec
from msgspec import Struct

from yuba.agent.tools import Feature, Level, Tool
from yuba.core.errors import BadInput
from yuba.core.messages import estimate_tokens


class ToolInfo(Struct, frozen=True):
    name: str
    description: str
    level: Level
    group: str | None
    """None for the basics, which are always loaded."""
    enabled: bool


class Toolbox:
    def __init__(self, features: Sequence[Feature]) -> None:
        self.groups = {group.name: group for feature in features for group in feature.groups}
        self._basics = {tool.name: tool for feature in features for tool in feature.tools}
        self.tools = self._basics | {tool.name: tool for group in self.groups.values() for tool in group.tools}
        self._instructions = [feature.instructions for feature in features]
        self._tokens: dict[tuple[str, ...], int] = {}

    @property
    def instructions(self) -> list[str]:
        listed = "".join(f"\n{group.name}: {group.summary}" for group in self.groups.values())
        return [*self._instructions, listed and f"Groups for load_tools:{listed}"]

    def offered(self, switched: Mapping[str, bool], loaded: Collection[str]) -> tuple[str, ...]:
        return tuple(name for name in self.tools if switched.get(name, name in self._basics or name in loaded))

    def tokens_of(self, names: tuple[str, ...]) -> int:
        if names not in self._tokens:
            specs = [self.tools[name].spec for name in names if name in self.tools]
            self._tokens[names] = estimate_tokens(len(msgspec.json.encode(specs)))
        return self._tokens[names]

    def find(self, name: str) -> Tool:
        if name not in self.tools:
            nearest = difflib.get_close_matches(name, self.tools, 1)
            hint = nearest[0] if nearest else f"one of {', '.join(self._basics)}"
            raise BadInput(f"There is no tool {name}. Use {hint}.")
        return self.tools[name]

    def listed(self, switched: Mapping[str, bool]) -> list[ToolInfo]:
        groups = {tool.name: group.name for group in self.groups.values() for tool in group.tools}
        return [
            ToolInfo(name, tool.spec.description, tool.level, groups.get(name), switched.get(name, True))
            for name, tool in self.tools.items()
        ]
