"""What a user can ask of a conversation. Every way in submits these."""

from typing import Any

from msgspec import Struct

from yuba.core.events import Decision

MAX_MESSAGE_BYTES = 8 * 1024 * 1024
MAX_ATTACHMENTS = 20


class _Command(Struct, frozen=True, tag=True):
    pass


class Send(_Command, frozen=True):
    """Start a run, or queue one behind the run that is going."""

    conversation_id: str
    text: str
    steer: bool = False
    """Join the run that is going, if there is one."""
    schema: dict[str, Any] | None = None
    """A JSON Schema that the answer must fit."""
    attachments: tuple[str, ...] = ()
    """The ids of uploads."""


class Compact(_Command, frozen=True):
    """Summarise the conversation now, or at the next step of the run that is going."""

    conversation_id: str


class ApprovePlan(_Command, frozen=True):
    """Leave plan mode, and have the plan that the model gave carried out."""

    conversation_id: str
    changes: str = ""
    """What the user wants done differently."""


class Answer(_Command, frozen=True):
    """Settle an approval with a decision, or a question with text."""

    run_id: str
    call_id: str
    decision: Decision | None = None
    text: str = ""


class Cancel(_Command, frozen=True):
    run_id: str


class Continue(_Command, frozen=True):
    """Carry on a run that was interrupted or that failed."""

    run_id: str
    token_cap: int | None = None
    dollar_cap: float | None = None
    """New caps for the run. With neither, one that stopped at its cap is allowed as much again."""


Command = Send | Compact | ApprovePlan | Answer | Cancel | Continue
