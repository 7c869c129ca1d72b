"""Asks the user, through the log, so that a request outlives the process and any screen can answer it."""

import asyncio
import contextlib
from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec import Struct

from yuba.agent import policy
from yuba.agent.journal import Journal
from yuba.agent.tools import Output, Question
from yuba.config.project import FILE, ProjectFile, ProjectSettings, read_project
from yuba.core.errors import BadInput, Refused
from yuba.core.events import Answered, ApprovalAsked, Consent, Mode, QuestionAsked, Request
from yuba.core.messages import ToolCall
from yuba.store import conversations, runs, trust
from yuba.store.database import Tx
from yuba.workspace.paths import PROJECT_FOLDER, Workspace


class Need(Struct, frozen=True):
    consent: Consent
    allowed_by_rule: bool = False


def check_may_write(journal: Journal) -> None:
    if policy.judge(settings := journal.context.settings, "edit", (), False) == "refuse":
        raise Refused(policy.refusal(settings))


def for_edit(workspace: Workspace, paths: Iterable[Path]) -> Need:
    folders = (part.lower() for path in paths for part in path.relative_to(workspace.root_of(path)).parts)
    return Need("project_settings" if PROJECT_FOLDER in folders else "edit")


async def for_command(journal: Journal, command: str, network: bool) -> Need:
    """Raise if a rule forbids it."""
    from yuba.workspace.command_rules import rule_on

    settings, project = journal.services.config.latest.settings, await _trusted_settings(journal)
    allow, deny = settings.allow_commands + project.allow_commands, settings.deny_commands + project.deny_commands
    ruling = await asyncio.to_thread(rule_on, command, journal.workspace.root, allow, deny)
    if ruling.verdict == "deny":
        raise Refused(ruling.reason)
    status = await journal.services.sandbox.status(for_member=journal.workspace.member is not None)
    if not (confined := status.kind is not None) and journal.workspace.member:
        raise Refused(status.detail)
    return Need("unconfined" if not confined else "network" if network else "command", ruling.verdict == "allow")


def project_in(workspace: Workspace, folder: str) -> ProjectFile | None:
    if member := workspace.member:
        with contextlib.suppress(OSError):
            if member.holds(member.real(Path(folder, FILE))):
                return workspace.fenced(read_project, Path(folder))
        return None
    return read_project(Path(folder))


async def _trusted_settings(journal: Journal) -> ProjectSettings:
    folder = journal.context.settings.workspace
    project = project_in(journal.workspace, folder)
    if project and project.settings and project.digest == await journal.read(lambda tx: trust.digest_of(tx, folder)):
        return project.settings
    return ProjectSettings()


async def approve(journal: Journal, call: ToolCall, need: Need, diff: str | None) -> None:
    """Return once the call may run, and raise if it may not. A change of mode while it waits counts too."""
    context = journal.context

    def verdict() -> policy.Verdict:
        return policy.judge(context.settings, need.consent, context.always_allowed, need.allowed_by_rule)

    if call.id not in context.answers and verdict() == "ask":
        if not journal.services.attended:
            raise Refused(_unattended(context.settings.mode, need.consent))
        request = ApprovalAsked(call.id, call.name, need.consent, call.arguments, diff)
        await _await_answer(journal, request, lambda: verdict() != "ask")
    if (answer := context.answers.get(call.id)) and answer.decision == "deny":
        raise Refused(f"Denied by the user. Their reason: {answer.text}" if answer.text else "Denied by the user.")
    if await journal.learn_role():
        raise Refused("Not done: the user was made a member while this call waited. Make the call again.")
    check_may_write(journal)
    shown = context.approvals.get(call.id)
    if need.consent == "unconfined" and shown and shown.effect != "unconfined" and verdict() == "ask":
        raise Refused("Not run: it was approved to run in the sandbox, which has since gone. Call again to ask anew.")


def _unattended(mode: Mode, consent: Consent) -> str:
    if consent == "project_settings":
        return f"Denied: a change under {PROJECT_FOLDER} needs approval in every mode, and nobody is there to give it."
    return (
        f"Denied: in {mode} mode this call needs approval, and nobody is there to give it. "
        f"The user can allow it with --mode {'balanced' if consent in ('edit', 'command') else 'full'}."
    )


def check_unchanged(journal: Journal, call: ToolCall, diff: str) -> None:
    """An edit that the user approved is made only as they saw it, though it may have moved up or down."""
    if (shown := journal.context.approvals.get(call.id)) and _hunks(shown.diff or "") != _hunks(diff):
        raise BadInput("Nothing was changed: the file was saved again after this edit was shown. Read it again.")


def _hunks(diff: str) -> list[str]:
    return [line for line in diff.split("\n") if not line.startswith("@@")]


async def ask(journal: Journal, call: ToolCall, question: Question) -> Output:
    if not journal.services.attended and call.id not in journal.context.answers:
        return Output("Nobody is there to answer. Use your best judgement, and say what you assumed.", failed=True)
    answer = await _await_answer(journal, QuestionAsked(call.id, question.text, question.options), lambda: False)
    assert answer
    return Output(answer.text)


async def _await_answer(journal: Journal, request: Request, overtaken: Callable[[], bool]) -> Answered | None:
    context, run = journal.context, journal.run

    def begin_waiting(tx: Tx) -> bool:
        # After a crash the request is there already, and an event not yet seen may be its answer.
        if conversations.get(tx, run.conversation_id, lock=True).last_seq != context.seq:
            return False
        if request.call_id not in context.pending.requests:
            journal.append(tx, request)
        if (stored := runs.get(tx, run.id)).status != "waiting":
            runs.set_status(tx, stored, "waiting")
        return True

    waiting = False
    while request.call_id not in context.answers and not overtaken():
        if waiting:
            await journal.await_news()
        else:
            waiting = await journal.write(begin_waiting)
            await journal.catch_up(from_store=not waiting)
    await journal.write(lambda tx: resume(tx, run))
    return context.answers.get(request.call_id)


def resume(tx: Tx, run: runs.Run) -> None:
    if (stored := runs.get(tx, run.id)).status == "waiting":
        runs.set_status(tx, stored, "running")
