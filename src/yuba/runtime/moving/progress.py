"""How far an import has got."""

from typing import Literal

from msgspec import Struct

from yuba.core.errors import Failure

App = Literal["ChatGPT", "Claude", "Open WebUI", "Yuba"]


class ImportProgress(Struct):
    status: Literal["running", "done", "stopped", "failed"] = "running"
    stopping: bool = False
    """It has been asked to stop, and will after the batch in hand."""
    app: App | None = None
    share: float = 0
    """How much of the export has been read, from 0 to 1."""
    added: int = 0
    updated: int = 0
    """Conversations that were there already, and have gained messages."""
    unchanged: int = 0
    empty: int = 0
    unreadable: int = 0
    messages: int = 0
    missing_files: int = 0
    """Attachments that the export only names, or that cannot be read. Their messages name them."""
    problems: list[str] = []
    """The first few unreadable conversations, each with the cause."""
    error: Failure | None = None
