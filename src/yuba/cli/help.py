"""Lays out `--help`. Rich's tables would take a tenth of the command's time."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cyclopts.help import HelpPanel
    from rich.console import Console, ConsoleOptions


class Columns:
    def render_usage(self, console: "Console", options: "ConsoleOptions", usage: object) -> None:
        print(f"Usage: {usage}")

    def __call__(self, console: "Console", options: "ConsoleOptions", panel: "HelpPanel") -> None:
        import textwrap

        if not panel.entries:
            return
        labels = [" ".join(entry.display_labels_with_metavar) for entry in panel.entries]
        column = min(max(map(len, labels), default=0) + 4, options.max_width // 3)
        lines = [f"{panel.title}:"]
        for label, entry in zip(labels, panel.entries, strict=True):
            text = str(entry.description.primary_renderable) if entry.description else ""
            text += f" [{', '.join(entry.choices)}]" if entry.choices else ""
            first, *rest = textwrap.wrap(text.strip(), max(10, options.max_width - column), break_on_hyphens=False) or [
                ""
            ]
            lines += [f"  {label}  ".ljust(column) + first, *(" " * column + line for line in rest)]
        print(*lines, "", sep="\n")
