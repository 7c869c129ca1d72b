"""Declares a tool that works on files, so that for a member it runs behind the workspace's fence."""

import functools
import inspect
from collections.abc import Awaitable, Callable
from typing import Any

from yuba.agent.policy import Effect
from yuba.agent.tools import Returned, Tool, ToolContext


def tool(effect: Effect) -> Callable[[Callable[..., Returned | Awaitable[Returned]]], Tool]:
    """An async one does its own work on files through `Workspace.in_thread`."""

    def declare(function: Callable[..., Returned | Awaitable[Returned]]) -> Tool:
        @functools.wraps(function)
        def fenced(context: ToolContext, /, **arguments: Any) -> Returned | Awaitable[Returned]:
            return context.workspace.fenced(function, context, **arguments)

        return Tool(function if inspect.iscoroutinefunction(function) else fenced, effect)

    return declare
