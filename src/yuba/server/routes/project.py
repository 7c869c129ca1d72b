"""What a conversation works with: tools, jobs, the project's rules and settings, and its symbols."""

from typing import Annotated

from litestar import delete, get, post, put
from litestar.params import JSONBody, QueryParameter
from msgspec import Struct

from yuba.agent.toolbox import ToolInfo
from yuba.runtime import projects
from yuba.runtime.projects import ProjectSettingsInfo
from yuba.server.routes.calls import Call, Id, conversation_of, runtime_of, workspace_of
from yuba.server.shapes import Name, Page
from yuba.workspace.jobs import JobInfo
from yuba.workspace.rules import RuleFile
from yuba.workspace.symbols import IndexReport, Symbol

_CONVERSATION = "/conversations/{conversation_id:str}"


class ProjectInfo(Struct):
    rules: list[RuleFile]
    settings: ProjectSettingsInfo | None


class NewTrust(Struct, forbid_unknown_fields=True):
    digest: Name
    """Of the content that the user was shown."""


@get(f"{_CONVERSATION}/tools")
async def list_tools(request: Call, conversation_id: Id) -> Page[ToolInfo]:
    """Switch them with the conversation's `tools`."""
    return Page(
        runtime_of(request).services.toolbox.listed((await conversation_of(request, conversation_id)).tools), None
    )


@get(f"{_CONVERSATION}/jobs")
async def list_jobs(request: Call, conversation_id: Id) -> Page[JobInfo]:
    """Those that this server started."""
    return Page(runtime_of(request).services.jobs.listed((await conversation_of(request, conversation_id)).id), None)


@post(f"{_CONVERSATION}/jobs/{{job_id:str}}/stop", status_code=204)
async def stop_job(request: Call, conversation_id: Id, job_id: Id) -> None:
    await runtime_of(request).services.jobs.stop((await conversation_of(request, conversation_id)).id, job_id)


@get(f"{_CONVERSATION}/project")
async def get_project(request: Call, conversation_id: Id) -> ProjectInfo:
    runtime, conversation = runtime_of(request), await conversation_of(request, conversation_id)
    settings = await projects.project_settings(runtime, request.user, conversation.workspace)
    return ProjectInfo(await projects.rules_in_force(runtime, conversation), settings)


@put(f"{_CONVERSATION}/project/trust", status_code=204)
async def trust_project(request: Call, conversation_id: Id, data: JSONBody[NewTrust]) -> None:
    """It holds for every conversation in this folder, until the file changes."""
    folder = (await conversation_of(request, conversation_id)).workspace
    await projects.set_trust(runtime_of(request), request.user, folder, data.digest)


@delete(f"{_CONVERSATION}/project/trust")
async def distrust_project(request: Call, conversation_id: Id) -> None:
    folder = (await conversation_of(request, conversation_id)).workspace
    await projects.set_trust(runtime_of(request), request.user, folder, None)


@post(f"{_CONVERSATION}/index", status_code=200)
async def update_index(request: Call, conversation_id: Id) -> IndexReport:
    return await runtime_of(request).services.symbols.update(await workspace_of(request, conversation_id))


@get(f"{_CONVERSATION}/symbols")
async def search_symbols(
    request: Call, conversation_id: Id, q: Annotated[str, QueryParameter(min_length=1, max_length=500)]
) -> Page[Symbol]:
    return Page(
        await runtime_of(request).services.symbols.search(await workspace_of(request, conversation_id), q), None
    )


ROUTES = (list_tools, list_jobs, stop_job, get_project, trust_project, distrust_project, update_index, search_symbols)
