"""A reply while it streams."""

from collections.abc import Awaitable, Callable

from yuba.core.events import Partial
from yuba.core.messages import Usage


class Draft:
    """Pieces are only ever appended, so a watcher needs nothing but its own place in each list."""

    def __init__(self, changed: Callable[[], None] = lambda: None) -> None:
        self.text: list[str] = []
        self.reasoning: list[str] = []
        self.calling = ""
        self.size = 0
        """Bytes of output so far, tool arguments included."""
        self.usage: Usage | None = None
        """The provider's latest count."""
        self.first_output_at: float | None = None
        self.changed = changed
        self.pass_on: Callable[[], Awaitable[None]] | None = None
        """Awaited after each chunk, so that a slow reader of the reply slows the provider and fills no memory."""

    def partial(self) -> Partial:
        return Partial("".join(self.text), "".join(self.reasoning), self.calling)
