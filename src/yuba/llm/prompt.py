"""What a model is sent."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from yuba.core.messages import Media, Message, ToolSpec


class Prompt:
    def __init__(
        self,
        system: str,
        tools: Sequence[ToolSpec],
        messages: list[Message],
        load: Callable[[Media], bytes] = lambda media: b"",
    ) -> None:
        """`messages` is shared with its owner, who may only append to it."""
        self.system = system
        self.tools = tools
        self.messages = messages
        self.load = load
        self.verbatim = False
        """It is a client's own: no turn is added to it, and the reply is passed on even if it is empty."""
        self.unsigned_before = 0
        """A provider refused the signatures of this many messages, so they are sent as if they were another's."""
        self.refused_media: set[str] = set()
        """The blobs of files that a provider would not take. The model is told that they were left out."""
        self.encoding: tuple[Any, Any] | None = None
        """The latest target and its encoder."""

    def leave_out(self, blobs: Iterable[str]) -> None:
        self.refused_media.update(blobs)
        self.encoding = None
