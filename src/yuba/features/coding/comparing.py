"""The tool that compares two files."""

from yuba.agent.tools import Output, ToolContext
from yuba.core.errors import BadInput
from yuba.features.coding.changes import MAX_REVISED_BYTES
from yuba.features.coding.fenced import tool
from yuba.features.coding.reading import missing
from yuba.workspace import diffs, files


@tool("read")
def diff_files(context: ToolContext, old: str, new: str) -> Output:
    """Show a unified diff between two files."""
    paths, contents = [context.workspace.resolve(each) for each in (old, new)], []
    for path in paths:
        if (data := files.read(path)) is None:
            raise missing(context.workspace, path)
        contents.append(data)
    if contents[0] == contents[1]:
        return Output("The files are the same.")
    if max(map(len, contents)) > MAX_REVISED_BYTES:
        raise BadInput("The files differ, but one is over this tool's limit of 8 MB. Use diff with run_command.")
    try:
        before, after = map(files.as_text, paths, contents)
    except BadInput as error:
        return Output(f"The files differ. {error}")
    if before.plain == after.plain:
        return Output("The text is the same. The files differ only in encoding, byte order mark or line ends.")
    old_name, new_name = map(context.workspace.name_of, paths)
    return Output(diffs.unified(new_name, before.plain, after.plain, old_name))
