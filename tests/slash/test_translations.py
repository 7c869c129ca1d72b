import ast
import string
import tomllib
from pathlib import Path

import pytest

import yuba
from yuba.slash.registry import COMMANDS
from yuba.workspace.snapshots import replay

SOURCE = Path(yuba.__file__).parent


def literals_given_to(function, folder):
    trees = (ast.parse(path.read_text()) for path in folder.rglob("*.py"))
    return {
        node.args[0].value
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.Call)
        and ast.unparse(node.func).rpartition(".")[2].lstrip("_") == function
        and node.args
        and isinstance(node.args[0], ast.Constant)
    }


def fields(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


@pytest.mark.parametrize(
    ("package", "function", "others"),
    [("slash", "say", {*(command.summary for command in COMMANDS), *replay.REASONS}), ("terminal", "words", set())],
)
def test_every_sentence_has_a_chinese_one_with_the_same_fields(package, function, others):
    chinese = tomllib.loads((SOURCE / package / "zh.toml").read_text())
    used = literals_given_to(function, SOURCE / package) | others
    assert len(used) > 20
    assert used - chinese.keys() == set()
    assert [english for english, text in chinese.items() if fields(english) != fields(text)] == []
