"""Tools that every agent needs: asking the user, reading a result that was cut, a to-do list, and more tools."""

from typing import Annotated

from msgspec import Meta

from yuba.agent.tools import Feature, Output, Question, ToolContext, tool
from yuba.core.errors import BadInput
from yuba.core.events import Todo

MAX_TODOS = 100
LONGEST_TODO = 500


@tool("read")
async def ask_user(context: ToolContext, question: str, options: tuple[str, ...] = ()) -> Question:
    """Ask the user, when you cannot go on without the answer. Options are suggestions."""
    if not question.strip():
        raise BadInput("The question is empty.")
    return Question(question, options)


@tool("read")
async def read_output(context: ToolContext, id: str, offset: Annotated[int, Meta(ge=0)] = 0) -> Output:
    """Read a result that was cut or put aside, from a character offset."""
    text = await context.reopen(id)
    if offset >= len(text):
        raise BadInput(f"The output has only {len(text):,} characters.")
    end = offset + context.result_limit - 200
    more = f"\n[Characters {offset:,}-{end:,} of {len(text):,}. Go on with offset={end}.]" if end < len(text) else ""
    return Output(text[offset:end] + more)


@tool("read")
async def load_tools(context: ToolContext, group: str) -> Output:
    """Load a group of tools."""
    wanted = group.lower().replace(",", " ").split()
    owners = {each.name: known for known in context.groups.values() for each in known.tools} | dict(context.groups)
    if not wanted or not all(name in owners for name in wanted):
        raise BadInput(f"There is no group {group}. The groups are: {', '.join(context.groups)}.")
    names = tuple(dict.fromkeys(each.name for name in wanted for each in owners[name].tools))
    return Output(f"Loaded {', '.join(names)}.", loaded=names)


@tool("read")
async def update_todos(context: ToolContext, todos: list[Todo]) -> Output:
    """Show the user your to-do list for a long task. Send all of it each time."""
    if len(todos) > MAX_TODOS or not all(0 < len(each.text.strip()) <= LONGEST_TODO for each in todos):
        raise BadInput(f"A list has up to {MAX_TODOS} items, each of 1 to {LONGEST_TODO} characters.")
    done = sum(each.status == "done" for each in todos)
    doing = "".join(f" Now: {each.text}" for each in todos if each.status == "doing")
    return Output(f"{done} of {len(todos)} done.{doing}" if todos else "The list is empty.", todos=tuple(todos))


FEATURE = Feature((ask_user, read_output, load_tools, update_todos))
