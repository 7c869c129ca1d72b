"""What waits in a conversation: input that no run has taken, and requests that nobody has answered."""

from collections.abc import Iterable

from yuba.core.events import (
    FINISHED,
    Answered,
    ApprovalAsked,
    Event,
    InputQueued,
    QuestionAsked,
    Request,
    StatusChanged,
    ToolFinished,
    ToolStarted,
    UserMessage,
)
from yuba.store import log
from yuba.store.database import Tx
from yuba.store.runs import Run


class Pending:
    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.inputs: dict[int, InputQueued] = {}
        self.requests: dict[str, Request] = {}
        for event in events:
            self.apply(event)

    def apply(self, event: Event) -> None:
        match event:
            case InputQueued():
                self.inputs[event.seq] = event
            case UserMessage(queued=int(seq)):
                self.inputs.pop(seq, None)
            case ApprovalAsked() | QuestionAsked():
                self.requests[event.call_id] = event
            case Answered() | ToolStarted() | ToolFinished():
                self.requests.pop(event.call_id, None)
            case StatusChanged() if event.status in FINISHED:
                self.inputs = {seq: each for seq, each in self.inputs.items() if each.run_id != event.run_id}
                self.requests = {key: each for key, each in self.requests.items() if each.run_id != event.run_id}

    def messages_for(self, run: Run) -> list[UserMessage]:
        own = (each for each in self.inputs.values() if each.run_id == run.id)
        return [UserMessage(each.text, each.seq, each.schema, each.attachments) for each in own]


def read_pending(tx: Tx, run: Run) -> Pending:
    """For this run and those behind it, without reading the whole log."""
    opening = log.of_types(tx, run.conversation_id, run.first_seq, InputQueued, UserMessage, StatusChanged)
    asked = log.of_types(tx, run.conversation_id, run.first_seq, ApprovalAsked, QuestionAsked)
    # Requests are made one at a time, so only the last can be open.
    since = log.of_types(tx, run.conversation_id, asked[-1].seq, Answered, ToolStarted, ToolFinished) if asked else []
    return Pending(sorted([*opening, *asked[-1:], *since], key=lambda event: event.seq))
