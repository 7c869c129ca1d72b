"""Every command. Their work is imported only when one is used, so that listing them costs nothing."""

import re
from pathlib import Path

from msgspec import Struct

from yuba.config.language import Language, Words

_LINE = re.compile(r"/([A-Za-z][A-Za-z-]*)(?:\s+(.*))?", re.DOTALL)


class SlashCommand(Struct, frozen=True):
    name: str
    arguments: str
    summary: str
    handler: str
    """`module.function` in this package."""
    aliases: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    """Words that can follow it, for completion."""


COMMANDS = (
    SlashCommand("help", "", "List the commands", "general.show_help", ("h",)),
    SlashCommand("new", "[NAME]", "Start a conversation with the same settings", "sessions.new"),
    SlashCommand("sessions", "", "List the latest conversations", "sessions.listed"),
    SlashCommand("switch", "[NAME]", "Go to another conversation", "sessions.switch"),
    SlashCommand(
        "resume",
        "[NAME] [summary]",
        "Go back to a conversation, whole or from a summary",
        "sessions.resume",
        options=("summary",),
    ),
    SlashCommand(
        "fork",
        "[NAME] [summary]",
        "Carry on in a copy of a conversation, whole or from a summary",
        "sessions.fork",
        options=("summary",),
    ),
    SlashCommand("search", "WORDS", "Find a conversation by what was said in it", "library.search"),
    SlashCommand("rename", "TITLE", "Give this conversation a title", "library.rename"),
    SlashCommand(
        "translate",
        "[LANGUAGE|off]",
        "Have this conversation translated for the model",
        "library.translate",
        options=("zh", "ja", "off"),
    ),
    SlashCommand("continue", "", "Carry on a run that was interrupted or failed", "sessions.carry_on"),
    SlashCommand("prompt", "[NAME] [VARIABLE=VALUE]", "Put a saved prompt in the composer", "prompts.prompt"),
    SlashCommand("model", "[NAME]", "Show or choose the model", "settings.model"),
    SlashCommand(
        "thinking",
        "[LEVEL]",
        "Show or choose how hard the model thinks",
        "settings.thinking",
        options=("default", "off", "low", "medium", "high", "max"),
    ),
    SlashCommand(
        "mode",
        "[MODE]",
        "Show or choose what may run unasked",
        "settings.mode",
        ("security",),
        ("safe", "ask", "balanced", "full"),
    ),
    SlashCommand("tools", "", "List the tools and their levels", "settings.tools"),
    SlashCommand(
        "tool",
        "enable|disable NAME",
        "Switch a tool or a group on or off",
        "settings.tool",
        options=("enable", "disable"),
    ),
    SlashCommand(
        "plan",
        "[TASK|on|off|approve]",
        "Have a plan made before anything is changed",
        "settings.plan",
        options=("on", "off", "approve"),
    ),
    SlashCommand("workspace", "[FOLDER]", "Show or change the folder to work in", "folders.workspace"),
    SlashCommand(
        "roots",
        "[add NAME FOLDER|remove NAME]",
        "Show or change the further folders",
        "folders.roots",
        options=("add", "remove"),
    ),
    SlashCommand(
        "workspace-mode",
        "[project|scratch]",
        "Work on the project itself, or on a copy",
        "folders.workspace_mode",
        options=("project", "scratch"),
    ),
    SlashCommand("apply", "[PATH]", "Apply the scratch copy's changes to the project", "folders.apply"),
    SlashCommand("discard", "[yes]", "Throw the scratch copy's changes away", "folders.discard"),
    SlashCommand("diff", "[all|PATH]", "Show what the last run changed", "changes.diff", options=("all",)),
    SlashCommand("undo", "[all|PATH]", "Undo the last run's changes to files", "changes.undo", options=("all",)),
    SlashCommand("redo", "", "Take back the last undo or rewind", "changes.redo"),
    SlashCommand("rewind", "[MESSAGE] [chat]", "Take the chat and the files back to a message", "changes.rewind"),
    SlashCommand(
        "context",
        "[on|off|MESSAGE]",
        "Show what a message would carry, or switch the index's hints",
        "context.context",
        options=("on", "off", "all"),
    ),
    SlashCommand("compact", "", "Summarise the conversation to make room", "context.compact"),
    SlashCommand("index", "[QUERY]", "Update the index of symbols, or search it", "context.index"),
    SlashCommand("rules", "", "Show the project's rules that are in force", "project.rules"),
    SlashCommand("init", "", "Write a template for the project's rules", "project.init"),
    SlashCommand("trust", "[off]", "Review the project's own settings", "project.trust", options=("off",)),
    SlashCommand("jobs", "[stop ID]", "List the background jobs, or stop one", "general.jobs", options=("stop",)),
    SlashCommand("cost", "", "Show what this conversation has used", "general.cost"),
    SlashCommand("clear", "", "Clear the screen, and keep the conversation", "general.clear", ("cls",)),
    SlashCommand("quit", "", "Leave", "general.leave", ("q", "exit")),
)
BY_NAME = {name: command for command in COMMANDS for name in (command.name, *command.aliases)}


def parse(line: str) -> tuple[str, str] | None:
    """The command's name and what follows it. None for a message, also one that starts with a path like /etc/hosts."""
    match = _LINE.fullmatch(line.strip())
    return (match[1].lower(), match[2] or "") if match else None


def words_in(language: Language) -> Words:
    return Words(Path(__file__).parent, language)
