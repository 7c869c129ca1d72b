import ast
import string
import tomllib
from pathlib import Path

import pytest

import yuba
from yuba.config.language import terminal_language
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


SLASH = {*(command.summary for command in COMMANDS), *replay.REASONS}


@pytest.mark.parametrize(
    ("package", "language", "function", "others"),
    [("slash", "zh", "say", SLASH), ("slash", "ja", "say", SLASH), ("terminal", "zh", "words", set())],
)
def test_every_sentence_is_translated_with_the_same_fields(package, language, function, others):
    translated = tomllib.loads((SOURCE / package / f"{language}.toml").read_text())
    used = literals_given_to(function, SOURCE / package) | others
    assert len(used) > 20
    assert used - translated.keys() == set()
    assert [english for english, text in translated.items() if fields(english) != fields(text)] == []


def test_the_japanese_is_neither_english_nor_chinese():
    japanese = tomllib.loads((SOURCE / "slash/ja.toml").read_text())
    assert [text for text in japanese.values() if text.isascii()] == ["rules.ja.md"]
    assert [text for text in japanese.values() if text.encode("cp932", "ignore").decode("cp932") != text] == []


def test_a_japanese_terminal_is_all_in_english():
    assert terminal_language({"LANG": "ja_JP.UTF-8"}) == "en"
