"""The bodies of API requests and replies. Times are milliseconds since 1970."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType

from yuba.config.settings import Dollars, Tokens
from yuba.core.errors import Failure
from yuba.core.events import Attached, Decision, InputQueued, Mode, Request, RunStatus
from yuba.core.messages import Role, Thinking, Usage

T = TypeVar("T")
Name = Annotated[str, Meta(max_length=200, pattern=r"^[^\x00-\x1f]*\Z")]
Language = Annotated[str, Meta(pattern=r"^[a-z]{2,3}(-[A-Za-z]{2,4})?\Z")]
UploadIds = Annotated[tuple[Name, ...], Meta(max_length=20)]
Location = Annotated[str, Meta(max_length=4096, pattern=r"^[^\x00]*\Z")]


class Page(Struct, Generic[T]):
    items: list[T]
    next: str | None
    """Pass this as `cursor` to get the page of older items."""


class ErrorReply(Struct):
    error: Failure


class NewConversation(Struct, forbid_unknown_fields=True):
    name: Name | None = None
    """As with `yuba run -s`. If a conversation has it already, that one is returned as it is."""
    title: Name | None = None
    model: Name | None = None
    workspace: Location | None = None
    mode: Mode | None = None
    thinking: Thinking | None = None
    search: bool = False
    agent: Name | None = None
    """An agent's name or id."""
    roots: dict[Name, Location] = {}
    scratch: bool = False
    plan: bool = False
    tools: dict[Name, bool] = {}
    code_hints: bool = True
    translate: Language | None = None
    auto_title: bool = False
    """Have the cheap model name it after its first answer."""


class ConversationChange(Struct, forbid_unknown_fields=True):
    title: Name | UnsetType = UNSET
    model: Name | UnsetType | None = UNSET
    workspace: Location | UnsetType = UNSET
    mode: Mode | UnsetType = UNSET
    thinking: Thinking | UnsetType | None = UNSET
    search: bool | UnsetType = UNSET
    roots: dict[Name, Location] | UnsetType = UNSET
    scratch: bool | UnsetType = UNSET
    plan: bool | UnsetType = UNSET
    tools: dict[Name, bool] | UnsetType = UNSET
    code_hints: bool | UnsetType = UNSET
    translate: Language | UnsetType | None = UNSET
    pinned: bool | UnsetType = UNSET
    archived: bool | UnsetType = UNSET
    deleted: bool | UnsetType = UNSET
    """Put it in the bin, where it stays for 30 days, or take it out."""
    folder_id: Name | UnsetType | None = UNSET
    current: Literal[True] | UnsetType = UNSET
    """Make this branch the one that its conversation opens at."""


class NewFork(Struct, forbid_unknown_fields=True):
    message: Annotated[int, Meta(ge=1, le=10**9)] | None = None
    """Copy only up to this message, as a rewind to it would leave things."""
    summary: bool = False
    """Start from a summary, which a run then makes."""


class PlanApproval(Struct, forbid_unknown_fields=True):
    changes: str = ""
    """What to do differently."""


class NewPreview(Struct, forbid_unknown_fields=True):
    content: str = ""


class ConversationInfo(Struct):
    id: str
    name: str | None
    """The name given with `yuba run -s`."""
    title: str
    """The start of the first message, unless one was given. Empty until then."""
    model: str | None
    """None means the default model."""
    workspace: str
    mode: Mode
    thinking: Thinking | None
    """None means the setting of the same name."""
    search: bool
    """Whether the vendor's own search is offered."""
    roots: dict[str, str]
    """Further folders, by name. Tools reach one as `name:path`."""
    scratch: bool
    """The agent works on a copy of the workspace."""
    plan: bool
    """The agent only reads, and answers with a plan to approve."""
    tools: dict[str, bool]
    """Those that the user switched off, or on and thereby loaded."""
    code_hints: bool
    """Whether the symbol index's best hits join each message."""
    translate: str | None
    """The user's language, if the model is spoken to in English."""
    root: str
    """Its own id or, for a branch, that of the conversation that it is listed as."""
    current: str
    """The id of the branch that was last used."""
    pinned: bool
    archived: bool
    deleted_at: int | None
    folder_id: str | None
    status: RunStatus | None
    """Of its first unfinished run."""
    created_at: int
    updated_at: int


class RunInfo(Struct):
    id: str
    conversation_id: str
    parent_id: str | None
    status: RunStatus
    error: Failure | None
    usage: Usage
    cost_micro: int | None
    """A billion to the dollar. None if a price is unknown."""
    token_cap: int
    tokens_spent: int
    """Effective tokens, by its whole tree of runs."""
    micro_cap: int | None
    created_at: int
    updated_at: int
    """When its status last changed."""
    first_seq: int
    """Its events start here."""


class NewCaps(Struct, forbid_unknown_fields=True):
    token_cap: Tokens | None = None
    dollar_cap: Dollars | None = None


class NewSummary(Struct, forbid_unknown_fields=True):
    text: str


class ConversationDetail(ConversationInfo):
    last_seq: int
    run_id: str | None
    """Its first unfinished run: the one that `status` describes, and that Stop cancels."""
    requests: list[Request]
    """The approvals and questions that wait for an answer."""
    queued: list[InputQueued]
    """Input that no run has taken yet. Cancel a follow-up's run to withdraw it."""
    waiting_plan: int | None
    """The message that holds a plan, if one waits for approval."""


class NewMessage(Struct, forbid_unknown_fields=True):
    content: str
    steer: bool = False
    """If a run is going, join it at its next step instead of waiting for it to end."""
    schema: dict[str, Any] | None = None
    """A JSON Schema that the answer must fit."""
    attachments: UploadIds = ()


class Accepted(Struct):
    run_id: str


class MessageInfo(Struct):
    id: str
    role: Role
    text: str
    run_id: str | None
    created_at: int
    model: str | None = None
    attachments: tuple[Attached, ...] = ()
    translation: str | None = None
    """The English that the model was sent, or its answer in the user's language."""


class NewAnswer(Struct, forbid_unknown_fields=True):
    call_id: Name
    decision: Decision | None = None
    """For an approval."""
    text: str = ""
    """The answer to a question, or the reason for a denial."""
