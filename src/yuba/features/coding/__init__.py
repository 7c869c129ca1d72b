"""Reading, searching and editing a workspace's files, and running commands in it."""

from pathlib import Path

from yuba.agent.tools import Feature, Group
from yuba.features.coding.arranging import copy_path, move_path, remove_path
from yuba.features.coding.comparing import diff_files
from yuba.features.coding.data import get_value, remove_value, set_value
from yuba.features.coding.editing import edit_file, edit_files, insert_text, write_file
from yuba.features.coding.outlines import find_symbol, outline
from yuba.features.coding.reading import list_dir, read_file, read_files
from yuba.features.coding.replacing import replace_regex
from yuba.features.coding.saving import save_attachment, save_result
from yuba.features.coding.searching import find_files, grep
from yuba.features.coding.shell import check_job, run_command

FEATURE = Feature(
    (read_file, list_dir, find_files, grep, write_file, edit_file, run_command, check_job),
    Path(__file__).with_name("instructions.md").read_text("utf-8"),
    (
        Group(
            "edits",
            "read or edit many files, insert, regex replace",
            (read_files, edit_files, insert_text, replace_regex),
        ),
        Group(
            "files",
            "move, copy, remove, diff, save a tool result or attachment",
            (move_path, copy_path, remove_path, diff_files, save_result, save_attachment),
        ),
        Group("data", "get, set, remove in JSON, YAML, TOML", (get_value, set_value, remove_value)),
        Group("symbols", "outline code, find definitions", (outline, find_symbol)),
    ),
)
