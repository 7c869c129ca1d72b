"""Markdown, diffs and words, apart from any terminal."""

import ast
import string
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import yuba
from yuba.terminal import markdown
from yuba.terminal.diffs import diff_lines
from yuba.terminal.face import Dialog, Option
from yuba.terminal.layout import cells
from yuba.terminal.picker import Picker
from yuba.terminal.stream import MarkdownStream
from yuba.terminal.text import unpainted
from yuba.workspace.diffs import unified

BLOCKS = [
    "# Title",
    "Some **bold** and `code`, 还有很长的中文句子，需要换行才能放得下。👨‍👩‍👧",
    "1. one\n1. two\n   - inner\n1. three",
    "- a\n\n- b\n\n  ```sh\n  ls\n  ```",
    '```python\nx = """a\n\nb"""\ny = 1\n```',
    "````\n```\n````",
    "> quoted\n> more",
    "| a | 名称 |\n|---|--:|\n| long cell with several words in it | 2 |",
    "---",
]


def streamed(text, size, width=30):
    stream, lines = MarkdownStream(), []
    for start in range(0, len(text), size):
        stream.add(text[start : start + size])
        lines += stream.finished(width)
        stream.tail(width)
    return lines + stream.end(width)


@given(st.lists(st.sampled_from(BLOCKS), min_size=1, max_size=5), st.integers(1, 60))
def test_streamed_markdown_looks_as_it_would_whole_and_fits(blocks, size):
    text = "\n\n".join(blocks)
    lines = streamed(text, size)
    assert lines == markdown.blocks(markdown.parse(text), text.split("\n"), 30)
    assert max(map(cells, lines)) <= 30


@pytest.mark.parametrize(
    ("opening", "piece"),
    [
        ("", "Words and words.\n\n"),
        ("```python\n", "x = 1\n"),
        ("", "- item\n"),
        ("", "word "),
        ("a|b\n-|-\n", "a cell of some length|2\n"),
        ("> ", "line\n> "),
    ],
)
def test_the_text_that_is_parsed_grows_only_as_the_answer_does(monkeypatch, opening, piece):
    sizes, parse = [], markdown.parse
    monkeypatch.setattr(markdown, "parse", lambda text: sizes.append(len(text)) or parse(text))
    totals = []
    for length in (3000, 12_000):
        streamed(opening + piece * (length // len(piece)), 400)
        totals.append(sum(sizes))
        sizes.clear()
    assert totals[1] <= 6 * totals[0]


def test_a_table_too_wide_for_the_window_becomes_records():
    text = "| First name | Second name | Third name |\n|-|-|-|\n| a | b | c |"
    assert [*map(unpainted, streamed(text, 99, 20))] == ["First name   a", "Second name  b", "Third name   c"]


def test_a_diff_of_several_files_hides_no_line_that_looks_like_a_header():
    diff = f"{unified('a', '-- x' + chr(10), '++ b/y' + chr(10))}\n{unified('名', None, 'z' + chr(10))}"
    assert [*map(unpainted, diff_lines(diff, 40))] == ["a", "1 --- x", "1 +++ b/y", "", "名", "1 +z"]


def test_all_of_the_terminals_words_are_in_chinese_too():
    package = Path(yuba.__file__).parent
    chinese = tomllib.loads((package / "terminal/zh.toml").read_text("utf-8"))
    used = {
        node.args[0].value
        for path in (*package.glob("terminal/**/*.py"), *package.glob("cli/*.py"))
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "words"
    }
    assert used == chinese.keys()
    for pair in chinese.items():
        english, translated = ({field for _, field, _, _ in string.Formatter().parse(text) if field} for text in pair)
        assert english == translated, pair


async def test_a_single_choice_is_not_offered_as_a_range():
    picker = Picker(Dialog("", [Option("Only")], "dismisses"))
    assert unpainted(picker.draw(80, 20, True)[-1]) == "┃ 1 or ↑↓ Enter · Esc dismisses"
