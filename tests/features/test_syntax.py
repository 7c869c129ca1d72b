"""An edit that breaks a file's syntax says so, and one that does not stays quiet."""

import pytest

BREAKS = [
    ("a.py", "def f():\n    x = 1\n    return x\n", "x = 1", "x = (1", 2),
    ("a.py", "def f():\n    x = 1\n    return x\n", "    return", "      return", 3),
    ("a.py", "type A = int\n\ndef f():\n    return 1\n", "f():", "f(:", 3),
    ("package.json", '{\n  "a": 1,\n  "b": 2\n}\n', '"a": 1,', '"a": 1', 3),
    ("package.json", '{\n  "a": [1]\n}\n', "[1]", "[1,]", 2),
    ("tsconfig.json", '{\n  // why\n  "a": 1,\n}\n', "1", "one", 3),
    ("a.yml", "a: 1\nb: 2\nc: 3\n", "b: 2", "b: 2: 2", 2),
    ("a.toml", "a = 1\nb = 2\n", "b = 2", "a = 2", 2),
    ("a.ts", "const a = 1;\nconst b: number = 2;\n", "= 2", "= = 2", 2),
    ("a.js", "let a = 1;\nf(a, 2);\n", "2)", "2", 2),
    ("a.go", "package a\n\nfunc f() {\n\tg(1)\n}\n", "(1)", "(1", 4),
    ("a.rs", "fn f() {\n    let a = 1;\n    g(a);\n}\n", "1;", "1", 2),
    ("A.java", "class A {\n  int a = 1;\n  int b;\n}\n", "1;", "1", 2),
    ("a.c", "int f(void) {\n  int a = 1;\n  return a;\n}\n", "return a;", "return a", 3),
    ("a.cpp", "int f() {\n  g(1);\n}\n", "(1)", "(1", 2),
    ("a.rb", "a = 1\nb = [2]\n", "[2]", "[2", 2),
    ("a.sh", "echo a\nif true; then\n  echo b\nfi\n", "fi\n", "", 3),
]
MODERN = {
    "a.py": "type P[T = int] = list[T]\nclass A[T: int, *Ts, **P]: ...\nx = f'{d['a']!r:>{w}}' + t'{x}'\n"
    "try: ...\nexcept A, B: ...\nmatch x:\n    case [1, *rest]: '\\d'\n",
    "a.ts": "export type * from './a';\ninterface A<in out T> { a: import('b').B[] }\nawait using r = open();\n"
    "const c = { a: 1 } as const satisfies C;\nclass D { accessor a = 1; static { f?.(a ?? 1); } }\n"
    "import j from './j.json' with { type: 'json' };\nfunction f<const T>(a: T) {}\n",
    "a.tsx": "export const A = <T,>(p: P<T>) => <a href='?a=1&b=2'>Q & A {p.a}</a>;\n",
    "a.jsx": "class A { static #a = 1_000n; accessor b; }\nb ??= /[\\p{L}--a]/v;\nconst c = <>Q & A</>;\n",
    "a.go": "package a\n\ntype S[T any] = []T\n\nfunc f[T ~int | ~string]() {\n\tfor range 10 {\n\t}\n}\n",
    "a.rs": "fn f() -> impl Sized + use<> {\n    let Some(a) = b else { return };\n    if let A(x) = a && x > 1 {}\n"
    '    let c = (c"a", async || 1, &raw const a);\n}\nunsafe extern "C" { pub safe fn g(); }\n',
    "A.java": "sealed interface S permits R {}\nrecord R(int a) implements S {\n"
    "  int f(S s) { return switch (s) { case R(int a) when a > 0 -> 1; default -> 0; }; }\n}\n",
    "a.c": '#ifdef __cplusplus\nextern "C" {\n#endif\nAPI int CALL f(void);\nDEFINE_LIST(int)\n'
    "void g(void) { list_for_each(a, b) { h('{'); } }\n#ifdef __cplusplus\n}\n#endif\n",
    "a.cpp": "import std;\ntemplate <class T> concept C = requires(T a) { a <=> a; };\n"
    "struct A { void f(this A& self); };\n",
    "a.rb": "def f(...) = g(...)\ncase a\nin {b: Integer => c} then h(c:)\nend\n",
    "a.sh": 'for f in *.{a,b}; do\n  [[ $f == @(a|b)* ]] && echo "${f,,}" ${a[@]@Q}\ndone\n',
    "a.yml": "on: push\na: !Ref b\nc: ${{ d }}\n---\nx: &x {a: 1}\ny:\n  <<: *x\n",
    "chart.yaml": "{{- if .Values.a }}\na: 1\n{{- end }}\n",
    "tsconfig.base.json": '{\n  /* why */ "a": "http://b", // c\n}\n',
}


@pytest.mark.parametrize(("name", "text", "old", "new", "line"), BREAKS)
async def test_a_break_is_reported_with_its_line_but_only_once(chat, workspace, name, text, old, new, line):
    (workspace / name).write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    result = await chat.use("edit_file", path=name, edits=[{"old": old, "new": new}])
    assert result.outcome == "ok"
    assert f"Warning: {name} now has a syntax error at line {line}: " in result.text
    first = text.split("\n")[0]
    again = await chat.use("edit_file", path=name, edits=[{"old": f"{first}\r\n", "new": f"{first}\r\n\r\n"}])
    assert (again.outcome, "Warning" in again.text) == ("ok", False)


@pytest.mark.parametrize(("name", "text"), [("a.py", "x = 1\ndef f(:\n"), ("a.ts", "f();\ng(;\n"), ("a.json", "{\n1}")])
async def test_a_new_file_is_checked_too(chat, name, text):
    assert "syntax error at line 2" in (await chat.use("write_file", path=name, content=text)).text


@pytest.mark.parametrize("name", MODERN)
async def test_modern_code_raises_no_alarm(chat, workspace, name, recwarn):
    assert "Warning" not in (await chat.use("write_file", path=f"new/{name}", content=MODERN[name])).text
    sound = {"json": "{}", "go": "package b"}.get(name.rpartition(".")[2], "a: 1" if "ml" in name else "int a;")
    sound = sound if name.endswith(("json", "go", "ml", ".c", "cpp", "java")) else "a;"
    (workspace / name).write_text(sound)
    result = await chat.use("edit_file", path=name, edits=[{"old": sound, "new": MODERN[name]}])
    assert (result.outcome, "Warning" in result.text) == ("ok", False), result.text
    assert not [each for each in recwarn if "escape" in str(each.message)]
