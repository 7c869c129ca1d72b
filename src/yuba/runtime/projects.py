"""What a project brings with it: rules for the agent, and settings that do nothing until the user trusts them."""

from pathlib import Path

from msgspec import Struct

from yuba.agent.consent import project_in
from yuba.agent.inspection import load_context
from yuba.config.project import FILE, ProjectFile
from yuba.core.errors import BadInput, Conflict
from yuba.runtime.runtime import Runtime
from yuba.store import trust
from yuba.store.conversations import Conversation
from yuba.workspace.rules import RuleFile, find_rules


class ProjectSettingsInfo(Struct, frozen=True):
    path: str
    text: str
    digest: str
    """Trust is given to this content, and ends when it changes."""
    trusted: bool
    problem: str


def _project(runtime: Runtime, owner_id: str, folder: str) -> ProjectFile | None:
    return project_in(runtime.services.workspace(owner_id, Path(folder), {}), folder)


async def project_settings(runtime: Runtime, owner_id: str, workspace: str) -> ProjectSettingsInfo | None:
    if (project := _project(runtime, owner_id, workspace)) is None:
        return None
    trusted = await runtime.database.read(owner_id, lambda tx: trust.digest_of(tx, workspace))
    return ProjectSettingsInfo(FILE, project.text, project.digest, trusted == project.digest, project.problem)


async def set_trust(runtime: Runtime, owner_id: str, workspace: str, digest: str | None) -> None:
    """`digest` is that of the content that the user was shown. None withdraws trust."""
    if digest is not None:
        project = _project(runtime, owner_id, workspace)
        if project and project.problem:
            raise BadInput(project.problem)
        if project is None or project.digest != digest:
            raise Conflict(f"{FILE} has changed since you looked. Read it again.")
    await runtime.database.write(owner_id, lambda tx: trust.set_digest(tx, workspace, digest))


async def rules_in_force(runtime: Runtime, conversation: Conversation) -> list[RuleFile]:
    context = await runtime.database.read(conversation.owner_id, lambda tx: load_context(tx, conversation.id))
    workspace = runtime.services.workspace_of(conversation.owner_id, conversation.id, conversation)
    return await workspace.in_thread(find_rules, workspace, context.folders)
