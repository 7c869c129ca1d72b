"""The list of keys, as `?` and /help show it."""

from yuba.terminal.layout import columns
from yuba.terminal.text import Lines, paint, words


def keys(width: int) -> Lines:
    rows = {
        "/": words("Commands; /help lists them"),
        "@": words("Name a file or folder"),
        "/attach": words("Attach files to the next message"),
        "/detach": words("Remove the files that wait to be sent"),
        "!": words("Run a command of your own"),
        "Enter": words("Send; during a run, steer it"),
        "Tab": words("Complete; during a run, queue a follow-up"),
        "Alt+Enter": words("Add a line; so do Ctrl+J and \\ Enter"),
        "Esc": words("Stop the run"),
        "Shift+Tab": words("Cycle through ask, balanced and plan"),
        "↑ ↓ Ctrl+R": words("Recall or search what you typed before"),
        "Ctrl+O": words("Show the last result or reasoning in full"),
        "Ctrl+G": words("Write the draft in your editor"),
        "Ctrl+L": words("Clear the screen"),
        "Ctrl+C": words("Stop the run, or clear the draft and then leave"),
        "Ctrl+D": words("Leave"),
    }
    return columns([[paint(key, "accent"), does] for key, does in rows.items()], width)
