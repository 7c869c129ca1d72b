"""The log as the loop and the model see it."""

from collections.abc import Iterable
from typing import Any

import msgspec

from yuba.agent.pending import Pending
from yuba.agent.repeats import Repeats
from yuba.agent.transcript import Transcript
from yuba.agent.window import Gauge
from yuba.core import events
from yuba.core.events import AssistantMessage, Briefed, CacheCause, Configured, Event, Noted, Pinned, SummaryChanged
from yuba.core.messages import Ending, Message, Part, Text, ToolCall, ToolResult
from yuba.llm.prompt import Prompt

OUTCOME_UNKNOWN = (
    "Interrupted, outcome unknown: this call was started, and may or may not have taken effect. "
    "It was not run again. Check the present state before repeating it."
)
NOT_RUN = "Interrupted: the run ended before this call gave a result. It changed nothing."
REVISIONS = (Pinned, SummaryChanged, events.Rewound, events.Edited)
"""The events that change what earlier ones mean."""


def _parts_of(event: events.UserMessage | Noted) -> tuple[Part, ...]:
    """Files come first, since models answer better when the question follows what it is about."""
    if isinstance(event, Noted) or not event.attachments:
        return (Text(event.text),)
    files = (part for each in event.attachments for part in (Text(f"[Attached: {each.media.name}]"), each.media))
    return (*files, Text(event.text)) if event.text.strip() else tuple(files)


class Context:
    """Built by applying each event once, in order. Nothing here is stored, and the same log gives the same context."""

    settings: Configured

    def __init__(self, revisions: Iterable[Event] = ()) -> None:
        """`revisions` are those anywhere in the log. One that comes later makes the context `stale`."""
        self.seq = 0
        self.stale = False
        self.brief: Briefed | None = None
        self.transcript = Transcript(set())
        self.gauge = Gauge()
        self.prompt: Prompt | None = None
        """Kept here so that its encoding lasts as long as the messages do."""
        self.pending = Pending()
        self.cancel_asked: set[str | None] = set()
        self.compact_asked: str | None = None
        """The run that is to summarise."""

        self.open_calls: dict[str, ToolCall] = {}
        self.started: dict[str, events.ToolStarted] = {}
        self.answers: dict[str, events.Answered] = {}
        self.approvals: dict[str, events.ApprovalAsked] = {}
        """What the user was shown, for each approval that they answered."""
        self.last_reply: AssistantMessage | None = None
        self.ending: Ending | None = None
        """How the last reply ended, if it called no tools and nothing has been said since."""
        self.cut_short = False
        """The run has already failed over that ending, so going on means asking for the rest."""
        self.corrections = 0
        """How often the model has been told to answer again since it last did anything else."""

        self.asked_in: str | None = None
        """The run of the user's last message."""
        self.request = ""
        self.schema: dict[str, Any] | None = None
        self.user_spoke = False
        """The last message is the user's, and the model has not been sent it."""
        self.untranslated: list[events.UserMessage | AssistantMessage] = []
        """What has been said since the last reply, or that reply if it is an answer, while translation is on."""
        self.situation: Noted | None = None
        self.always_allowed: set[events.Consent] = set()
        self.seen: dict[str, events.Seen] = {}
        self.loaded: set[str] = set()
        self.todos: tuple[events.Todo, ...] = ()
        self.folders: set[str] = set()
        """Where the model has read or edited a file."""
        self.new_folders: set[str] = set()
        """Those of them that it has come to since its last reply."""
        self.rules: dict[str, str] = {}
        """The digest of each file of rules that the model has before it."""
        self.untold: list[events.FilesRestored | events.UserRan] = []
        self.repeats = Repeats()
        self.changes: set[CacheCause] = set()
        """What has changed the start of the prompt since the last reply."""

        self._seen_at: dict[str, int] = {}
        self._summaries: dict[int, str | None] = {}
        self._edits: dict[int, str] = {}
        self._revised_through = 0
        for event in revisions:
            self._revise(event)

    def apply(self, event: Event) -> None:
        self.seq = event.seq
        if event.seq in self._edits:
            event = events.as_edited(event, self._edits[event.seq])
        match event:
            case AssistantMessage():
                self._replied(event)
            case events.ToolFinished() if call := self.open_calls.pop(event.call_id, None):
                result = ToolResult(call, event.text, event.outcome != "ok", event.media)
                self.transcript.add(event.seq, event.run_id, Message("tool", (result,)))
                self.repeats.record(call, event.text, self.was_turned_down(event))
                self.loaded.update(event.loaded)
                self.todos = self.todos if event.todos is None else event.todos
                for part in event.seen:
                    self._saw(part, event.seq)
            case events.ToolStarted():
                self.started[event.call_id] = event
            case events.UserMessage():
                if self.transcript.has_recordings and event.run_id != self.asked_in:
                    self._expire_recordings()
                self._say(event)
                self.request = event.text
                self.untranslated += [event] if self.settings.translate else []
                self._expect(event.schema or (self.schema if event.run_id == self.asked_in else None))
                self.repeats, self.user_spoke, self.asked_in, self.corrections = Repeats(), True, event.run_id, 0
            case Noted():
                self.corrections += self.ending is not None
                self._say(event)
                self.situation, self.user_spoke = event if event.situation else self.situation, False
                self.rules |= event.rules
                self.untold = [] if event.situation else self.untold
            case events.FilesRestored(names=[_, *_]) | events.UserRan():
                self.untold.append(event)
            case events.Translated():
                self._translated(event)
            case events.Rewound() | events.Edited():
                self.changes.add("rewind" if isinstance(event, events.Rewound) else "edit")
                self.stale = self.stale or event.seq > self._revised_through
            case events.Answered():
                self.answers[event.call_id] = event
                if isinstance(asked := self.pending.requests[event.call_id], events.ApprovalAsked):
                    self.approvals[event.call_id] = asked
                    self.always_allowed |= {asked.effect} if event.decision == "always" else set()
            case Configured():
                self._configured(event)
            case Briefed():
                self.changes |= {"tools"} if self.brief else set()
                self.brief, self.prompt = event, None
            case events.CancelAsked():
                self.cancel_asked.add(event.run_id)
            case events.CompactAsked():
                self.compact_asked = event.run_id
            case events.Compacted():
                self._compacted(event)
            case Pinned() | SummaryChanged():
                if isinstance(event, SummaryChanged) or event.message <= self.transcript.compacted_through:
                    self.changes.add("pins" if isinstance(event, Pinned) else "summary")
                    self.gauge.forget()
                    self.stale = self.stale or event.seq > self._revised_through
                if event.seq > self._revised_through:
                    self._revise(event)
            case events.Warned() if event.warning.kind == "nothing_to_compact":
                self.compact_asked = None
            case events.StatusChanged():
                self._status_changed(event)
        self.pending.apply(event)

    def was_turned_down(self, result: events.ToolFinished) -> bool:
        return result.outcome != "ok" and result.call_id not in self.started

    def _saw(self, part: events.Seen, seq: int) -> None:
        """Pages add up, as long as they leave no gap."""
        if (folder := part.path.rpartition("/")[0]) not in self.folders:
            self.folders.add(folder)
            self.new_folders.add(folder)
        earlier = self.seen.get(part.path)
        known = earlier.last if earlier and earlier.digest == part.digest else 0
        if known is not None and part.first <= known + 1 and (part.last is None or part.last > known):
            self.seen[part.path], self._seen_at[part.path] = msgspec.structs.replace(part, first=1), seq

    def _replied(self, reply: AssistantMessage) -> None:
        self._close_calls()
        self.new_folders = set()
        calls = [part for part in reply.parts if isinstance(part, ToolCall)]
        self.gauge.anchor(self.transcript.tokens, reply)
        self.transcript.add(reply.seq, reply.run_id, Message("assistant", reply.parts, reply.origin))
        self.open_calls = {call.id: call for call in calls}
        self.last_reply, self.ending, self.user_spoke = reply, None if calls else reply.ending, False
        self.corrections, self.changes, self.cut_short = 0 if calls else self.corrections, set(), False
        self.repeats.record_reply(calls)
        self.untranslated = [reply] if self.settings.translate and not calls else []

    def _translated(self, event: events.Translated) -> None:
        said = next((each for each in self.untranslated if each.seq == event.message), None)
        self.untranslated = [each for each in self.untranslated if each is not said]
        if isinstance(said, events.UserMessage) and event.text and said.seq not in self._edits:
            self.transcript.reword_last(said.text, event.text)

    def _say(self, event: events.UserMessage | Noted) -> None:
        """What goes out together is one message, since some chat templates refuse two from the user in a row."""
        self._close_calls()
        parts = _parts_of(event)
        if self.user_spoke:
            self.transcript.join_last(event.seq, parts, first=isinstance(event, Noted))
        else:
            self.transcript.add(event.seq, event.run_id, Message("user", parts), not isinstance(event, Noted))
        self.ending, self.cut_short = None, False

    def _expire_recordings(self) -> None:
        before, self.transcript = self.transcript, self.transcript.without_recordings()
        if before.entries != self.transcript.entries:  # a compaction may have dropped them already
            self.gauge.compacted()
            self.changes.add("media")
        self.prompt = None

    def _expect(self, schema: dict[str, Any] | None) -> None:
        self.changes |= {"schema"} if schema != self.schema else set()
        self.schema = schema

    def _close_calls(self) -> None:
        """A call with no result would make providers refuse every later request."""
        for call in self.open_calls.values():
            assert self.last_reply
            result = ToolResult(call, OUTCOME_UNKNOWN if call.id in self.started else NOT_RUN, failed=True)
            self.transcript.add(self.last_reply.seq, self.last_reply.run_id, Message("tool", (result,)))
        self.open_calls, self.started, self.answers, self.approvals = {}, {}, {}, {}

    def _configured(self, new: Configured) -> None:
        old = self.settings if new.seq > 1 else new
        # Consent was for the folder and the mode in which it was given.
        if (new.mode, new.workspace, new.roots, new.scratch) != (old.mode, old.workspace, old.roots, old.scratch):
            self.always_allowed.clear()
        self.changes ^= {"search"} if new.search != old.search else set()
        self.settings = new

    def _compacted(self, event: events.Compacted) -> None:
        if event.layer == "summary":
            self.compact_asked = None
            if (text := self._summaries.get(event.seq, event.summary)) is None:
                return
            event, self.situation = msgspec.structs.replace(event, summary=text), None
            self.rules, self.folders, self.new_folders = {}, set(), set()
        self.transcript, self.prompt = self.transcript.compacted(event), None
        self.user_spoke = self.user_spoke and bool(self.transcript.entries)
        self.gauge.compacted()
        self.changes.add("compaction")
        # The model no longer has these files before it, so it must read one again before replacing it.
        for path in [path for path, seq in self._seen_at.items() if seq <= event.through]:
            del self.seen[path], self._seen_at[path]

    def _status_changed(self, event: events.StatusChanged) -> None:
        if event.run_id == self.asked_in:
            self.user_spoke = False
        if event.status in events.FINISHED:
            self.cancel_asked.discard(event.run_id)
            self.compact_asked = None if self.compact_asked == event.run_id else self.compact_asked
        if event.status == "failed" and event.run_id == self.asked_in:
            self.cut_short, self.repeats, self.corrections = self.ending not in (None, "complete"), Repeats(), 0

    def _revise(self, event: Event) -> None:
        self._revised_through = event.seq
        if isinstance(event, SummaryChanged):
            self._summaries[event.summary] = event.text
        elif isinstance(event, events.Edited):
            self._edits[event.message] = event.text
        elif isinstance(event, Pinned):
            (self.transcript.pins.add if event.pinned else self.transcript.pins.discard)(event.message)
