"""The events of a conversation's log, and the live frames that are broadcast but not logged."""

from typing import Any, Literal

from msgspec import Struct, structs

from yuba.core.errors import Failure
from yuba.core.messages import Ending, Media, Origin, ReplyPart, Text, Thinking, ToolCall, Usage

Mode = Literal["safe", "ask", "balanced", "full"]
RunStatus = Literal["queued", "running", "waiting", "interrupted", "done", "failed", "cancelled"]
Decision = Literal["once", "always", "deny"]
Switch = Literal["key", "provider", "model"]
Consent = Literal["edit", "command", "network", "unconfined", "project_settings"]
"""What a call needs: a `command` is sandboxed and offline, `network` is sandboxed, and `unconfined` is not."""
Outcome = Literal["ok", "error", "denied", "stopped", "unknown"]
FINISHED: frozenset[RunStatus] = frozenset({"done", "failed", "cancelled"})


class _Event(Struct, frozen=True, kw_only=True, tag_field="type"):
    """The store fills in these four fields when it appends the event."""

    seq: int = 0
    """Counts from 1 within the conversation, with no gaps."""
    parent: int = 0
    """The event that this one follows."""
    run_id: str | None = None
    at: int = 0


class Configured(_Event, frozen=True, tag="configured"):
    """The conversation's settings changed. These are the new values."""

    title: str
    model: str | None
    workspace: str
    mode: Mode
    thinking: Thinking | None = None
    """None means the setting of the same name."""
    search: bool = False
    """Whether the vendor's own search is offered."""
    roots: dict[str, str] = {}
    """Further folders, by name."""
    scratch: bool = False
    """The agent works on a copy of the workspace."""
    plan: bool = False
    """The agent only reads, and answers with a plan to approve."""
    tools: dict[str, bool] = {}
    """Those that the user switched off, or on and thereby loaded."""
    code_hints: bool = True
    """Whether the symbol index's best hits join each message."""
    translate: str | None = None
    """The user's language, such as `zh`, if the model is to be spoken to in English."""


class Briefed(_Event, frozen=True, tag="briefed"):
    """The system prompt and the tools, in order. They hold for the rest of the conversation."""

    system: str
    tools: tuple[str, ...]


class Noted(_Event, frozen=True, tag="noted"):
    """Yuba told the model something, such as the time or the mode. Screens do not show it."""

    text: str
    situation: str = ""
    """The workspace and mode, if the note stated them."""
    rules: dict[str, str] = {}
    """The digest of each file of rules that it gave or withdrew."""


class Attached(Struct, frozen=True):
    id: str
    """Of its upload."""
    media: Media


class InputQueued(_Event, frozen=True, tag="input_queued"):
    """The user wrote while a run was going. It becomes a user message when its run takes it."""

    text: str
    steer: bool
    """It joins the present run at its next step. Otherwise it waits, as a run of its own."""
    schema: dict[str, Any] | None = None
    attachments: tuple[Attached, ...] = ()


class UserMessage(_Event, frozen=True, tag="user_message"):
    text: str
    queued: int | None = None
    """The `input_queued` event that this came from."""
    schema: dict[str, Any] | None = None
    """The JSON Schema that the answer must fit."""
    attachments: tuple[Attached, ...] = ()


class Edited(_Event, frozen=True, tag="edited"):
    """A message now says this."""

    message: int
    text: str


class Translated(_Event, frozen=True, tag="translated"):
    """The English that the model is sent for a message of the user's, or an answer in the user's language."""

    message: int
    text: str
    by: str
    """The model or the service. It is empty, and so is the text, if the message was left as it was."""


CacheCause = Literal[
    "compaction",
    "summary",
    "pins",
    "rewind",
    "edit",
    "tools",
    "model",
    "provider",
    "key",
    "thinking",
    "search",
    "schema",
    "media",
    "expired",
]


class CacheBreak(Struct, frozen=True):
    """The request did not start like the one before, or the provider had let that go."""

    causes: tuple[CacheCause, ...]
    tokens: int
    """Input that the cache could otherwise have served."""
    cost_micro: int | None
    """What that cost beyond the cached rate. None if the price is unknown."""


class AssistantMessage(_Event, frozen=True, tag="assistant_message"):
    parts: tuple[ReplyPart, ...]
    origin: Origin
    ending: Ending
    usage: Usage
    cost_micro: int | None
    """None if the price is unknown."""
    duration_ms: int
    key_id: str = ""
    """Tells the provider's keys apart, without giving anything of them away."""
    thinking: Thinking | None = None
    cache_break: CacheBreak | None = None


class FileChange(Struct, frozen=True):
    """An edit that is about to be made. After a crash, the hashes tell whether it was."""

    path: str
    before: str | None
    after: str


class Todo(Struct, frozen=True):
    text: str
    status: Literal["todo", "doing", "done"] = "todo"


class Seen(Struct, frozen=True):
    """How much the model has seen of one state of a file."""

    path: str
    digest: str
    first: int = 1
    last: int | None = None
    """The lines that it was shown. None means to the end."""


class ToolStarted(_Event, frozen=True, tag="tool_started"):
    """Committed before a tool that changes anything runs. Read-only tools have no such event."""

    call_id: str
    changes: tuple[FileChange, ...] = ()
    result: "ToolFinished | None" = None
    """What to record once the changes are on disk."""


class ToolFinished(_Event, frozen=True, tag="tool_finished"):
    call_id: str
    outcome: Outcome
    text: str
    """What the model is told."""
    diff: str | None = None
    """For display: the unified diff of an edit."""
    output_id: str | None = None
    """The blob that holds the output, if `text` is only a part of it."""
    seen: tuple[Seen, ...] = ()
    media: tuple[Media, ...] = ()
    loaded: tuple[str, ...] = ()
    """Tools that the model is offered from here on."""
    todos: tuple[Todo, ...] | None = None
    """The whole to-do list, if the call changed it."""


class FilesChanged(_Event, frozen=True, tag="files_changed"):
    """A step changed files, or scratch changes were applied. The paths are kept apart, since there may be many."""

    count: int


class FilesRestored(_Event, frozen=True, tag="files_restored"):
    """The user undid changes to files, or redid them."""

    redo: bool
    count: int
    names: tuple[str, ...]
    """The first few."""


class Rewound(_Event, frozen=True, tag="rewound"):
    """The conversation goes on from `parent`. What came after that stays in the log, but out of its pages."""

    redo: bool = False
    """It takes back the last rewind."""


class UserRan(_Event, frozen=True, tag="user_ran"):
    """The user ran a command of their own. The model is told with their next message."""

    command: str
    output: str
    status: int


class ApprovalAsked(_Event, frozen=True, tag="approval_asked"):
    call_id: str
    tool: str
    effect: Consent
    """Answering `always` allows this for the whole conversation, unless it is `project_settings`."""
    arguments: str
    diff: str | None = None


class QuestionAsked(_Event, frozen=True, tag="question_asked"):
    call_id: str
    question: str
    options: tuple[str, ...] = ()


class Answered(_Event, frozen=True, tag="answered"):
    call_id: str
    decision: Decision | None
    """For an approval."""
    text: str
    """The answer to a question, or the reason for a denial."""


class Retrying(_Event, frozen=True, tag="retrying"):
    """A model call failed and will be made again. Whatever it had written is dropped."""

    error: Failure
    wait_ms: int
    switch: Switch | None
    """What is different about the next try."""
    provider: str
    model: str
    """Of the next try, like `provider`."""


class Warned(_Event, frozen=True, tag="warned"):
    """Something that the user should know, though the run goes on.

    The kind is `prompt_dropped`, `summary_failed`, `nothing_to_compact` or `not_translated`.
    """

    warning: Failure


class CompactAsked(_Event, frozen=True, tag="compact_asked"):
    pass


Layer = Literal["stubs", "trim", "summary"]


class Compacted(_Event, frozen=True, tag="compacted"):
    """From here on the model is sent less of what came before. The log itself loses nothing.

    `stubs` replaces tool results, `trim` drops reasoning, long arguments and media, and `summary` replaces all.
    """

    layer: Layer
    through: int
    """The last event that it covers."""
    tokens_before: int
    tokens_after: int
    summary: str = ""


class SummaryChanged(_Event, frozen=True, tag="summary_changed"):
    summary: int
    """The `compacted` event."""
    text: str | None
    """None reverts it."""


class Pinned(_Event, frozen=True, tag="pinned"):
    """A pinned message is sent word for word, whatever is compacted."""

    message: int
    pinned: bool


class CancelAsked(_Event, frozen=True, tag="cancel_asked"):
    pass


class StatusChanged(_Event, frozen=True, tag="run_status"):
    status: RunStatus
    error: Failure | None = None


Request = ApprovalAsked | QuestionAsked
Event = (
    Configured
    | Briefed
    | Noted
    | InputQueued
    | UserMessage
    | Edited
    | Translated
    | AssistantMessage
    | ToolStarted
    | ToolFinished
    | FilesChanged
    | FilesRestored
    | Rewound
    | UserRan
    | ApprovalAsked
    | QuestionAsked
    | Answered
    | Retrying
    | Warned
    | CompactAsked
    | Compacted
    | SummaryChanged
    | Pinned
    | CancelAsked
    | StatusChanged
)


class _Live(Struct, frozen=True, tag_field="type"):
    text: str = ""
    reasoning: str = ""
    calling: str = ""
    """The tool whose arguments the model is writing."""


class Partial(_Live, frozen=True, tag="partial"):
    """The reply so far. It replaces any earlier one, and an `assistant_message` replaces it."""


class Delta(_Live, frozen=True, tag="delta"):
    """More of the reply: `text` and `reasoning` are added to the partial, and `calling` replaces its own."""


class Printed(Struct, frozen=True, tag_field="type", tag="printed"):
    """The end of what a running command has printed. It replaces any earlier one, and so does the call's result."""

    call_id: str
    text: str


Live = Partial | Delta | Printed
Frame = Event | Live


def type_of(frame: Frame | type[Frame]) -> str:
    return str(frame.__struct_config__.tag)


def as_edited(message: Event, text: str) -> Event:
    """A reply keeps its reasoning and its calls."""
    if not isinstance(message, AssistantMessage):
        return structs.replace(message, text=text)
    others = [part for part in message.parts if not isinstance(part, Text)]
    place = next((at for at, part in enumerate(message.parts) if isinstance(part, Text | ToolCall)), len(others))
    return structs.replace(message, parts=(*others[:place], Text(text), *others[place:]))
