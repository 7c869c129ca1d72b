"""Getting, setting and removing values in JSON, YAML and TOML."""

import json
import tomllib

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from yuba.workspace import structured
from yuba.workspace.structured import keys

FILES = {
    "a.json": """\
{
\t// 编译器的各种选项都放在这里
\t"options": {
\t\t"target": "es5", // old
\t\t"lib": ["dom", "es5"],
\t\t"strict": true // keep
\t},
\t"editor.tabSize": 2,
\t"paths": {}
}
""",
    "a.yml": """\
# 持续集成的各种选项都放在这里
on: push
base: &base
    image: 'python'   # slim
env:
jobs:
    test:
        <<: *base
        os: [linux, mac]
        steps:
        - name: one  # first
          run: |
            make
        # the last
        - run: two

    # about lint
    lint: {fast: true}
""",
    "a.toml": """\
# 这个项目的各种选项都放在这里

[project]
name = 'shop'  # short
needs = [
  "a",  # why a
  "b",
]
urls.home = "x"

# about bins
[[bin]]
name = "one"

[tool.ruff]
rules = { a = 1 }

# the second
[[bin]]
name = "two"
""",
}
REMOVE = object()
CHANGES = [
    ("a.json", "options.target", '"es2022"', '"es5", //', '"es2022", //'),
    ("a.json", "options.out", "dist", "true // keep\n", 'true, // keep\n\t\t"out": "dist"\n'),
    ("a.json", "options.lib[]", '"x"', '"es5"]', '"es5", "x"]'),
    ("a.json", "options.lib", '["x", "dom", "es5"]', '["dom"', '["x", "dom"'),
    ("a.json", "editor.tabSize", 4, ": 2", ": 4"),
    ("a.json", "editor.wrap", "true", "{}\n", '{},\n\t"editor.wrap": true\n'),
    ("a.json", 'paths["a.b"][]', "1", "{}", '{\n\t\t"a.b": [\n\t\t\t1\n\t\t]\n\t}'),
    ("a.json", "options.strict", REMOVE, ',\n\t\t"strict": true // keep', ""),
    ("a.json", "options.lib[0]", REMOVE, '"dom", ', ""),
    ("a.json", "options.lib[-1]", REMOVE, ', "es5"]', "]"),
    ("a.yml", "base.image", '"node"', "'python'", "'node'"),
    ("a.yml", "on", '["push", "no"]', "on: push", 'on:\n- push\n- "no"'),
    ("a.yml", "env.A", '"1"', "env:\n", 'env:\n    A: "1"\n'),
    ("a.yml", "jobs.test.os[]", "win", "mac]", "mac, win]"),
    ("a.yml", "jobs.test.steps[0].run", "make all", "|\n            make", "make all"),
    ("a.yml", "jobs.test.steps[]", '{"a": 1, "b": 2}', "two\n", "two\n        - a: 1\n          b: 2\n"),
    ("a.yml", "jobs.test.note", '"a\\nb\\n"', "two\n", "two\n        note: |\n            a\n            b\n"),
    ("a.yml", "jobs.lint.fast", "false", "true}", "false}"),
    ("a.yml", "jobs.test.steps[0].name", REMOVE, "name: one  # first\n          ", ""),
    ("a.yml", "jobs.test.steps[1]", REMOVE, "        - run: two\n", ""),
    ("a.yml", "base.image", REMOVE, "\n    image: 'python'   # slim", " {}"),
    ("a.toml", "project.name", '"mall"', "'shop'", "'mall'"),
    ("a.toml", "project.version", '"1.0"', '"x"\n', '"x"\nversion = "1.0"\n'),
    ("a.toml", "project.urls.docs", "y", '"x"\n', '"x"\nurls.docs = "y"\n'),
    ("a.toml", "project.needs", '["a", "c", "b"]', '  "b",\n', '  "c",\n  "b",\n'),
    ("a.toml", "tool.ruff.rules.b", "2", "a = 1 }", "a = 1, b = 2 }"),
    ("a.toml", "tool.mypy.strict", "true", "1 }\n", "1 }\n\n[tool.mypy]\nstrict = true\n"),
    ("a.toml", "bin[]", '{"name": "3"}', '"two"\n', '"two"\n\n[[bin]]\nname = "3"\n'),
    ("a.toml", "top", "1", "\n[project]", "\ntop = 1\n\n[project]"),
    ("a.toml", "tool", REMOVE, "[tool.ruff]\nrules = { a = 1 }\n\n", ""),
    ("a.toml", "project.needs[0]", REMOVE, '  "a",  # why a\n', ""),
]


@pytest.fixture(autouse=True)
def samples(workspace):
    for name, text in FILES.items():
        (workspace / name).write_text(text)


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("gbk", "\r\n"), ("utf-16", "\n")]
)
async def test_only_the_text_concerned_changes(chat, workspace, encoding, line_end):
    def saved(text):
        return text.replace("\n", line_end).encode(encoding)

    for name, key, value, old, new in CHANGES:
        assert FILES[name].count(old) == 1
        (workspace / name).write_bytes(saved(FILES[name]))
        if value is REMOVE:
            result = await chat.use("remove_value", path=name, key=key)
        else:
            result = await chat.use("set_value", path=name, key=key, value=value)
        assert result.outcome == "ok", (key, result.text)
        assert (workspace / name).read_bytes() == saved(FILES[name].replace(old, new)), result.diff


async def test_mixed_line_ends_stay_as_they_are(chat, workspace):
    (workspace / "b.toml").write_bytes(b"a = 1\r\nb = 2\nc = 3")
    await chat.use("set_value", path="b.toml", key="a", value="5")
    await chat.use("set_value", path="b.toml", key="d", value="6")
    assert (workspace / "b.toml").read_bytes() == b"a = 5\r\nb = 2\nc = 3\nd = 6"


async def test_a_value_is_given_as_the_file_spells_it(chat, workspace):
    (workspace / "many.yaml").write_text("a: 1\n---\na: 2\n")
    for name, key, expected in [
        ("a.json", "options.lib", '["dom", "es5"]'),
        ("a.yml", "on", "push"),
        ("a.yml", "jobs.test.image", "'python'"),
        ("a.yml", "jobs.test.steps.0", "name: one  # first\nrun: |\n  make"),
        ("a.toml", "bin[1].name", '"two"'),
        ("a.toml", "tool", "[tool.ruff]\nrules = { a = 1 }"),
        ("many.yaml", "[1].a", "2"),
    ]:
        assert (await chat.use("get_value", path=name, key=key)).text == expected


async def test_a_file_is_created_and_a_change_of_type_is_pointed_out(chat, workspace):
    for name, expected in [
        ("n.json", '{\n  "a": {\n    "b": 1\n  }\n}\n'),
        ("n.yml", "a:\n  b: 1\n"),
        ("n.toml", "[a]\nb = 1\n"),
    ]:
        await chat.use("set_value", path=name, key="a.b", value="1")
        assert (workspace / name).read_text() == expected
        assert "already has" in (await chat.use("set_value", path=name, key="a.b", value="1")).text
        assert (
            "was a number and is now a string" in (await chat.use("set_value", path=name, key="a.b", value='"1"')).text
        )


async def test_what_cannot_be_done_is_explained_and_changes_nothing(chat, workspace):
    (workspace / "bad.json").write_text('{\n"a" 1}')
    (workspace / "deep.json").write_text("[" * 100_000)
    for tool, name, key, value, cause in [
        ("get_value", "a.json", "options.targt", None, "options has: target, lib, strict"),
        ("get_value", "bad.json", "a", None, "syntax error at line 2"),
        ("get_value", "deep.json", "a", None, "nested too deeply"),
        ("get_value", "a.json", "a..[", None, "Cannot read the key"),
        ("set_value", "a.ini", "a", "1", "not named .json"),
        ("set_value", "a.json", "options.lib[5]", "1", "a list of 2"),
        ("set_value", "a.json", "options.target.x", "1", "options.target is a string"),
        ("set_value", "a.json", "a", "{'a': 1}", "not valid JSON"),
        ("set_value", "a.yml", "python", "3.10", "double quotes"),
        ("set_value", "a.yml", "jobs.test.<<.image", "1", "alias"),
        ("set_value", "a.toml", "project.name", "null", "no null"),
        ("remove_value", "a.yml", "base", None, "disturbing"),
        ("remove_value", "a.toml", "", None, "remove_path"),
    ]:
        result = await chat.use(tool, path=name, key=key, value=value)
        assert (result.outcome, cause in result.text) == ("error", True), result.text
    assert {name: (workspace / name).read_text() for name in FILES} == FILES


TEXT = st.text("ab1 .:#-'\"\n[]{},\\中", max_size=6)
VALUES = st.recursive(
    st.booleans() | st.integers(-9, 9) | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT.filter(str.isprintable), inner, max_size=3),
    max_leaves=6,
)


@pytest.mark.parametrize(
    ("name", "load"), [("a.json", json.loads), ("a.yml", yaml.safe_load), ("a.toml", tomllib.loads)]
)
@given(first=VALUES, second=VALUES)
def test_any_value_can_replace_any_other(name, load, first, second):
    form, text = structured.format_of(name), ""
    for key, value in [("top", 0), ("a.b", first), ("a.c", 1), ("a.b", second)]:
        text, _ = structured.put(form, text, key, value)
    assert load(text) == {"top": 0, "a": {"b": second, "c": 1}}
    assert load(structured.drop(form, text, keys.spelled(("a", "b")))) == {"top": 0, "a": {"c": 1}}
