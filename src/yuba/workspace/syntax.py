"""Tells whether an edit has broken a file's syntax. It would sooner miss a break than claim one falsely."""

import contextlib
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from yuba.core.text import Decoded
from yuba.workspace import structured
from yuba.workspace.languages import MAX_SOURCE_BYTES, language_of, parse
from yuba.workspace.structured.keys import Malformed

if TYPE_CHECKING:
    from tree_sitter import Node

Check = Callable[[str], object]
"""Raises `Malformed`."""
_RELAXED_JSON = re.compile(
    r"\.(jsonc|code-workspace|babelrc|swcrc)$|(^|[/:])(\.vscode/|\.devcontainer|\.zed/|([tj]sconfig|\.eslintrc|deno|"
    r"biome|turbo|appsettings|pyrightconfig)[^/]*$)"
)
_NEWER_PYTHON = re.compile(
    r"""\btype\s+\w+\s*[=\[]|\b(def|class)\s+\w+\s*\[|\b[rR]?[ftFT][rR]?["']|^\s*(except\b.*,|lazy\s)|f-string"""
    r"|unpacking cannot be used in",
    re.MULTILINE,
)
_SCRIPT_GAPS = (
    (r"\bimport defer \*", "import *"),
    (r"""^(export .*["']) with \{.*\}""", r"\1"),
    (r"\baccessor (?=[\w#])", ""),
    ("&", "|"),  # in JSX, the grammar takes every ampersand for the start of an entity
)
_GAPS: dict[str, tuple[tuple[str, str], ...]] = {
    "python": (
        (r"^([ \t]*(?:async )?(?:def|class|type) \w+)\[(?:[^][\n]|\[[^][\n]*\])*\]", r"\1"),
        (r"^([ \t]*)lazy (?=import|from)", r"\1"),
    ),
    "javascript": _SCRIPT_GAPS,
    "typescript": (
        *_SCRIPT_GAPS,
        (r"""\bimport\((["'])[^"'\n]*\1\)(?=\.[A-Z])""", "A"),
        (r"^([ \t]+)global \{", r"\1declare global {"),
        (r"\bexport type \*", "export *"),
        (r"([<,] ?)(?:in out|in|out) (?=[A-Z])", r"\1"),
    ),
    "rust": ((r"\b(?:safe|unsafe) (?=fn |static |extern )", ""),),
}
"""Valid code that a grammar does not know yet, and what it knows that stands in the same places."""
_FILE_NAME = "<edited file>"
warnings.filterwarnings("ignore", module=_FILE_NAME)


def break_in(name: str, before: Decoded | None, after: Decoded) -> Malformed | None:
    """The first fault, if the file is new or had none before."""
    if len(after.exact) > MAX_SOURCE_BYTES:
        return None
    text = after.plain
    for check in _checks(name, text, new=before is None or not before.exact.strip()):
        if not (fault := _fault(check, text)):
            return None
        if before is None or (len(before.exact) <= MAX_SOURCE_BYTES and not _fault(check, before.plain)):
            return fault
    return None


def _fault(check: Check, text: str) -> Malformed | None:
    try:
        with contextlib.suppress(RecursionError, MemoryError, ValueError):  # too deep, or a number too long, to judge
            check(text)
    except Malformed as fault:
        return fault
    return None


def _checks(name: str, text: str, *, new: bool) -> list[Check]:
    """The strictest first. The first that the file passed before is the one that it is held to."""
    if (language := language_of(name)) == "python":
        return [_python]
    if language and language != "markdown":
        # A new file has not shown that the grammar knows its dialect, so only its brackets are judged.
        return [lambda text: _parsed(language, text, strictly=not new)]
    if not (form := structured.format_of(name.rpartition("/")[2].rpartition(":")[2])):
        return []
    if name.lower().endswith((".yaml", ".yml")):
        from yuba.workspace.structured import yaml_text

        is_template = re.search(r"(?<!\$)\{\{|\{%|<%", text)
        return [] if is_template else [yaml_text.check]
    from yuba.workspace.structured import json_text

    if form is not json_text or _RELAXED_JSON.search(name) or (new and json_text.has_comments(text)):
        return [form.load]
    return [json_text.load_strictly, json_text.load]


def _python(text: str) -> None:
    import symtable

    try:
        symtable.symtable(text, _FILE_NAME, "exec")
    except SyntaxError as error:
        line = error.lineno or 1
        lines = text.split("\n")[line - 1 : line]
        # The file may be meant for a later Python than the one that runs Yuba.
        if isinstance(error, IndentationError) or not _NEWER_PYTHON.search("\n".join([error.msg, *lines])):
            raise Malformed(line, error.msg) from None
        _parsed("python", text)


def _parsed(language: str, text: str, *, strictly: bool = True) -> None:
    """Unless it is judged strictly, only a bracket or block that is left open, or closed twice, counts."""
    for unknown, known in _GAPS.get("typescript" if language == "tsx" else language, ()):
        text = re.sub(unknown, known, text, flags=re.MULTILINE)
    root = node = parse(language, text.encode()).root_node
    if not root.has_error:
        return
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    if language in ("c", "cpp"):
        # Macros and conditions can make anything valid.
        line = text.split("\n")[node.start_point[0]]
        forgotten = node.is_missing and node.type == ";" and not re.search(r"[A-Z]{2}|__", line)
        certain = (strictly and forgotten) or not (re.search(r"#\s*el", text) or _is_balanced(_c_tokens(text)))
    else:
        certain = (strictly and language != "bash") or not _is_balanced(_tokens(root), language)
    if certain:
        why = f"missing {node.type}" if node.is_missing else "the code from there on cannot be parsed"
        raise Malformed(min(node.start_point[0], text.count("\n", 0, -1)) + 1, why)


def _is_balanced(tokens: Iterable[str], language: str = "") -> bool:
    if language == "bash":
        marks = Counter(tokens)
        return all(marks[one] == marks[other] for one, other in (("if", "fi"), ("do", "done"), ("case", "esac")))
    marks = Counter(mark for token in tokens for mark in (token if token in ("${", "#{", "#[") else [token]))
    return all(marks[opening] == marks[closing] for opening, closing in ("()", "[]", "{}"))


def _c_tokens(text: str) -> list[str]:
    comments = r"^[ \t]*#(?:\\\n|/\*(?s:.*?)\*/|.)*|//.*|/\*(?s:.*?)\*/"
    strings = r"""R"(\w*)\((?s:.*?)\)\1"|"(?:\\(?s:.)|[^"\n])*"|'(?:\\.|[^'\n]){1,4}'"""
    return [match[0] for match in re.finditer(rf"{comments}|{strings}|[][(){{}}]", text, re.MULTILINE)]


def _tokens(root: "Node") -> Iterator[str]:
    """Those in and beside the parts that did not parse. All the rest is balanced."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if node.has_error and node.child_count:
            waiting += node.children
        elif not node.is_missing and node.end_byte - node.start_byte <= len("case"):
            yield (node.text or b"").decode(errors="ignore")
