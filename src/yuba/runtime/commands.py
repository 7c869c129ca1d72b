"""What each command does to the store. It is one transaction, committed before the command is acknowledged."""

from typing import Any

from msgspec import Struct

from yuba.accounts import users
from yuba.agent import consent
from yuba.agent.attachments import fitted_to
from yuba.agent.ending import end_early
from yuba.agent.pending import read_pending
from yuba.agent.titles import title_from
from yuba.config.layers import Snapshot
from yuba.core.commands import (
    MAX_ATTACHMENTS,
    MAX_MESSAGE_BYTES,
    Answer,
    ApprovePlan,
    Cancel,
    Command,
    Compact,
    Continue,
    Send,
)
from yuba.core.errors import BadInput, Conflict, Refused
from yuba.core.events import (
    FINISHED,
    Answered,
    ApprovalAsked,
    AssistantMessage,
    CancelAsked,
    CompactAsked,
    Configured,
    InputQueued,
    RunStatus,
    StatusChanged,
    UserMessage,
)
from yuba.core.ids import now
from yuba.core.messages import text_of
from yuba.core.money import to_micro
from yuba.runtime.line import Host, clear_the_way, resumable, take_over
from yuba.store import conversations, log, receipts, runs, uploads
from yuba.store.conversations import Conversation
from yuba.store.database import Tx
from yuba.store.runs import Run

MAX_QUEUED = 100


class Applied(Struct, frozen=True):
    conversation: Conversation
    """As it was before the command."""
    run: Run
    to_advance: list[Run] = []


def apply(tx: Tx, host: Host, config: Snapshot, command: Command, key: str | None) -> Applied:
    conversation_id = (
        command.conversation_id
        if isinstance(command, Send | Compact | ApprovePlan)
        else runs.get(tx, command.run_id).conversation_id
    )
    conversation = conversations.get(tx, conversation_id, lock=True)
    if key and (run_id := receipts.run_for(tx, key, command)):
        return Applied(conversation, runs.get(tx, run_id))
    match command:
        case Send():
            run, to_advance = _send(tx, host, config, conversation, command)
        case Compact():
            run, to_advance = _compact(tx, host, config, conversation)
        case ApprovePlan():
            run, to_advance = _approve_plan(tx, host, config, conversation, command)
        case Answer():
            run, to_advance = _answer(tx, host, runs.get(tx, command.run_id), command)
        case Cancel():
            run, to_advance = _cancel(tx, host, runs.get(tx, command.run_id)), []
        case Continue():
            config.usable_model(conversation.model)
            run, to_advance = _continue(tx, host, config, runs.get(tx, command.run_id), command)
    if key:
        receipts.record(tx, key, command, run.id)
    return Applied(conversation, run, to_advance)


def configure(tx: Tx, host: Host, conversation_id: str, changes: dict[str, Any], for_new_run: bool) -> Conversation:
    """A run never changes folder, since its next call may have been written for the old one."""
    conversation = conversations.get(tx, conversation_id, lock=True)
    changed = [name for name, value in changes.items() if getattr(conversation, name) != value]
    if changed and for_new_run and clear_the_way(tx, host, conversation_id):
        raise Conflict(
            f"A run is going in this conversation, in {conversation.workspace}, and this would change its "
            f"{' and '.join(changed)}. Wait for it to end, or send the message from there with no such flag."
        )
    if {"workspace", "scratch"}.intersection(changed) and runs.unfinished(tx, conversation_id):
        raise Conflict("The workspace cannot change during a run. Stop the run, or let it finish.", "run_going")
    return conversations.configure(tx, conversation_id, **changes)


def _send(tx: Tx, host: Host, config: Snapshot, conversation: Conversation, send: Send) -> tuple[Run, list[Run]]:
    if not send.text.strip() and not send.attachments:
        raise BadInput("The message is empty. Write what you want done.")
    if len(send.text.encode()) > MAX_MESSAGE_BYTES:
        raise BadInput("The message is over 8 MB. Put the text in a file in the workspace, and name the file.")
    if len(send.attachments) > MAX_ATTACHMENTS:
        raise BadInput(f"A message takes up to {MAX_ATTACHMENTS} files. Send the others in the next.")
    model = config.usable_model(conversation.model)
    line = clear_the_way(tx, host, conversation.id)
    files = uploads.attach(tx, send.attachments, conversation.id)
    attached = fitted_to(host.router, config, model, files) if files else ()
    _bring_forward(tx, conversation, send.text.strip() or attached[0].media.name)
    if line and send.steer:
        log.append(tx, conversation.id, line[0].id, InputQueued(send.text, True, send.schema, attached))
        return line[0], []
    if len(line) > MAX_QUEUED:
        raise Conflict(f"{MAX_QUEUED} messages are waiting already. Let some finish, or cancel them.")
    run = _new_run(tx, host, config, conversation, "queued" if line else "running")
    said = (
        InputQueued(send.text, False, send.schema, attached)
        if line
        else UserMessage(send.text, None, send.schema, attached)
    )
    log.append(tx, conversation.id, run.id, StatusChanged(run.status), said)
    return run, [run]


def _bring_forward(tx: Tx, conversation: Conversation, text: str) -> None:
    """A message names its conversation if nothing has, puts it back in the list, and makes its branch current."""
    title = conversation.title or title_from(text)
    is_away = conversation.archived or conversation.deleted_at or conversation.current != conversation.id
    if is_away or conversation.root_id or title != conversation.title:
        changes = {"archived": False, "deleted_at": None, "updated_at": now(), "title": title}
        conversations.organise(tx, conversation, current_id=conversation.root_id and conversation.id, **changes)


def waiting_plan(tx: Tx, conversation: Conversation) -> AssistantMessage | None:
    """The answer that ended a run in plan mode, if nothing has been said since."""
    if not conversation.plan or runs.unfinished(tx, conversation.id):
        return None
    last = log.last_of_type(tx, conversation.id, UserMessage, AssistantMessage)
    if not isinstance(last, AssistantMessage) or not last.run_id or runs.get(tx, last.run_id).status != "done":
        return None
    then = [each for each in log.of_types(tx, conversation.id, 1, Configured) if each.seq < last.seq][-1]
    return last if isinstance(then, Configured) and then.plan and text_of(last.parts) else None


def _approve_plan(
    tx: Tx, host: Host, config: Snapshot, conversation: Conversation, approval: ApprovePlan
) -> tuple[Run, list[Run]]:
    if waiting_plan(tx, conversation) is None:
        raise Conflict("No plan is waiting for approval. Send a message in plan mode to get one.")
    changes = f", with these changes:\n\n{approval.changes}" if approval.changes.strip() else "."
    conversation = conversations.configure(tx, conversation.id, plan=False)
    return _send(tx, host, config, conversation, Send(conversation.id, f"Carry out the plan{changes}"))


def _compact(tx: Tx, host: Host, config: Snapshot, conversation: Conversation) -> tuple[Run, list[Run]]:
    config.usable_model(conversation.model)
    if line := runs.unfinished(tx, conversation.id):
        if host.finds_abandoned(line[0]):
            raise Conflict("This conversation has an interrupted run. Continue or cancel it, then compact.")
        log.append(tx, conversation.id, line[0].id, CompactAsked())
        return line[0], []
    run = _new_run(tx, host, config, conversation, "running")
    log.append(tx, conversation.id, run.id, StatusChanged("running"), CompactAsked())
    return run, [run]


def _new_run(tx: Tx, host: Host, config: Snapshot, conversation: Conversation, status: RunStatus) -> Run:
    if (user := users.get(tx)).disabled:
        raise Refused("This account has been disabled. Ask an admin.")
    token_cap, micro_cap = config.settings.run_token_cap, to_micro(config.settings.run_dollar_cap)
    return runs.create(
        tx,
        conversation,
        status,
        origin=host.origin,
        holder=host.presence.id,
        token_cap=token_cap,
        micro_cap=micro_cap,
        key_id=host.key_id,
        paid=user.role == "member",
    )


def _answer(tx: Tx, host: Host, run: Run, answer: Answer) -> tuple[Run, list[Run]]:
    request = read_pending(tx, run).requests.get(answer.call_id)
    if request is None or request.run_id != run.id:
        raise Conflict("Nothing is waiting for this answer. It was answered elsewhere, or its run has ended.")
    is_approval = isinstance(request, ApprovalAsked)
    if is_approval and answer.decision is None:
        raise BadInput("An approval needs a decision: once, always or deny.")
    if not is_approval and not answer.text.strip():
        raise BadInput("A question needs an answer in `text`.")
    log.append(
        tx, run.conversation_id, run.id, Answered(answer.call_id, answer.decision if is_approval else None, answer.text)
    )
    consent.resume(tx, run)
    to_advance = _take_over_line(tx, host, run)
    return runs.get(tx, run.id), to_advance


def _cancel(tx: Tx, host: Host, run: Run) -> Run:
    if run.status in FINISHED:
        return run
    behind_another = runs.unfinished(tx, run.conversation_id)[0].id != run.id
    if behind_another or host.finds_abandoned(run):
        return end_early(tx, run, "cancelled", withdraw=behind_another)
    log.append(tx, run.conversation_id, run.id, CancelAsked())
    return run


def _continue(tx: Tx, host: Host, config: Snapshot, run: Run, command: Continue) -> tuple[Run, list[Run]]:
    if run.status in FINISHED:
        latest = resumable(tx, run.conversation_id)
        if latest is None or latest.id != run.id:
            reason = "it is not the run of the last message" if run.status == "failed" else f"it is {run.status}"
            raise Conflict(f"This run cannot be continued: {reason}. Send a new message instead.")
        run = take_over(
            tx, host, runs.change(tx, run, crashes=0, key_id=host.key_id, **_new_caps(config, run, command))
        )
        return run, [run]
    to_advance = _take_over_line(tx, host, run)
    return runs.get(tx, run.id), to_advance


def _new_caps(config: Snapshot, run: Run, command: Continue) -> dict[str, int | None]:
    if command.token_cap or command.dollar_cap:
        return {
            "token_cap": command.token_cap or run.token_cap,
            "micro_cap": to_micro(command.dollar_cap) or run.micro_cap,
        }
    if run.error_kind not in ("budget", "unpriced"):
        return {}
    again = to_micro(config.settings.run_dollar_cap)
    if run.error_kind == "unpriced":
        return {"micro_cap": again and run.micro_cap}  # the user may have switched to a cap in tokens
    more = again or run.micro_cap or 0
    return {
        "token_cap": run.token_cap + config.settings.run_token_cap,
        "micro_cap": run.micro_cap and run.micro_cap + more,
    }


def _take_over_line(tx: Tx, host: Host, run: Run) -> list[Run]:
    """A terminal leaves when its one run ends, so it does not take on those behind it."""
    line = runs.unfinished(tx, run.conversation_id) if host.origin == "server" else [runs.get(tx, run.id)]
    return [take_over(tx, host, each) for each in line if host.finds_abandoned(each)]
