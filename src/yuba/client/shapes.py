"""What the server sends. Fields that a later server adds are ignored."""

from typing import Any, Literal

from msgspec import Struct

Mode = Literal["safe", "ask", "balanced", "full"]
Decision = Literal["once", "always", "deny"]


class YubaError(Exception):
    def __init__(self, kind: str, message: str, status: int | None = None, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.kind, self.status, self.retry_after = kind, status, retry_after


class Failure(Struct, frozen=True):
    kind: str
    message: str


class Conversation(Struct, frozen=True):
    id: str
    name: str | None
    title: str
    model: str | None
    workspace: str
    mode: str
    status: str | None
    updated_at: int


class File(Struct, frozen=True):
    name: str
    media_type: str
    size: int


class Attachment(Struct, frozen=True):
    id: str
    media: File


class Message(Struct, frozen=True):
    id: str
    role: str
    text: str
    run_id: str | None
    attachments: tuple[Attachment, ...] = ()


class Usage(Struct, frozen=True):
    fresh: int = 0
    cache_read: int = 0
    cache_write: int = 0
    output: int = 0
    estimated: bool = False


class Run(Struct, frozen=True):
    id: str
    conversation_id: str
    first_seq: int
    status: str
    error: Failure | None
    usage: Usage
    cost_micro: int | None
    updated_at: int
    """When its status last changed."""


class Restored(Struct, frozen=True):
    restored: list[str]
    conflicts: list[str]
    not_covered: list[str]
    uncertain: list[str]


class Event(Struct, frozen=True):
    type: str
    data: dict[str, Any]
    """As the server sent it."""
    text: str = ""
    """What it adds to the reply so far. A lost connection neither repeats nor drops any."""
    restarted: bool = False
    """The reply so far was dropped, as after a retry, and `text` starts it anew."""

    @property
    def is_request(self) -> bool:
        return self.type in ("approval_asked", "question_asked")


class Answer(Struct, frozen=True):
    text: str
    run: Run
