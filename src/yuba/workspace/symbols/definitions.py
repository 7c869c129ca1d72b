"""Finds what one file defines.

Each pattern in `queries/` captures a definition under the name of its kind, and the first that fits a node counts.
"""

import functools
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from tree_sitter import Node, Query, QueryCursor

from yuba.workspace.languages import grammar, parse

LONGEST_SIGNATURE = 160
LONGEST_DOC = 200
_QUERIES = {"typescript": ("javascript", "typescript"), "tsx": ("javascript", "typescript"), "cpp": ("c", "cpp")}
_HAVE_METHODS = ("class", "struct", "interface", "impl", "enum")
_DECORATION = re.compile(r"attribute_item|decorator|attribute_list")
_ANNOTATIONS = re.compile(r"^(?:(?:@(?!interface)[\w.]+(?:\([^()]*\))?|#?\[[^][]*\])\s+)+")
_COMMENT_MARKS = re.compile(
    r"""^\s*(?:[rRuU]?["']+|/[/*]+!?|\*+/?|#+|--+)|(?:\*/|["']+)\s*$|</?summary>""", re.MULTILINE
)
_MARKDOWN = re.compile(
    r"\A---\n(?s:.*?)\n---$|^[ \t]*(?P<fence>`{3,}(?!.*`)|~{3,})(?s:.*?)(?:\n[ \t]*(?P=fence)|\Z)"
    r"|^(?P<level>#{1,6})[ \t]+(?P<title>\S.*)|^(?P<underlined>\w.*)\n(?P<rule>===+|---+)$",
    re.MULTILINE,
)


class Definition(Struct):
    line: int
    last_line: int
    depth: int
    kind: str
    name: str
    """With what encloses it."""
    signature: str
    doc: str = ""


def definitions(language: str, text: str) -> list[Definition]:
    """In the file's order. Lines of `text` end in LF."""
    if language == "markdown":
        return _headings(text)
    source = text.encode()
    found: list[Definition] = []
    enclosing: list[tuple[int, Definition]] = []
    for node, kind, named, name in _matches(language, source):
        while enclosing and enclosing[-1][0] <= node.start_byte:
            enclosing.pop()
        outer = enclosing[-1][1] if enclosing else None
        if outer and kind == "prototype" and outer.kind in ("function", "method"):
            continue  # in C++, a local variable with arguments looks the same
        if outer and kind == "function" and outer.kind in _HAVE_METHODS:
            kind = "method"
        last_line = node.end_point[0] + bool(node.end_point[1])
        name = f"{outer.name}.{name}" if outer else name
        signature, doc = _signature(node, source), _doc(node, source, language)
        found.append(Definition(named.start_point[0] + 1, last_line, len(enclosing), kind, name, signature, doc))
        enclosing.append((node.end_byte, found[-1]))
    return found


@functools.cache
def _query(language: str) -> Query:
    folder = Path(__file__).with_name("queries")
    parts = ((folder / f"{name}.scm").read_text("utf-8") for name in _QUERIES.get(language, (language,)))
    return Query(grammar(language), "".join(parts))


def _matches(language: str, source: bytes) -> Iterator[tuple[Node, str, Node, str]]:
    """Each definition's node and kind, and its name's node and text."""
    found = {}
    matches = QueryCursor(_query(language)).matches(parse(language, source).root_node)
    for _, captures in sorted(matches, key=lambda match: -match[0]):
        named = captures.pop("name")[0] if "name" in captures else _declared(captures.pop("declarator")[0])
        parts = (_text(part, source) for part in (*captures.pop("owner", ()), named))
        name = ".".join(re.sub(r"(?<=\w)(?<!operator)[<\[].*[>\]]|^[*&]+", "", part) for part in parts)
        for kind, (node, *_) in captures.items():
            found[node.start_byte, -node.end_byte] = node, kind, named, re.sub(":+", ".", name)[:LONGEST_SIGNATURE]
    return (found[place] for place in sorted(found) if found[place][3])


def _declared(declarator: Node) -> Node:
    """The name at the heart of a C declarator, such as `*(*name)(int)`."""
    while declarator.type.endswith("declarator") and declarator.named_children:
        declarator = declarator.child_by_field_name("declarator") or declarator.named_children[-1]
    return declarator


def _text(node: Node, source: bytes) -> str:
    return " ".join(source[node.start_byte : node.end_byte].decode().split())


def _signature(node: Node, source: bytes) -> str:
    """Up to the body, or else the first line."""
    holder = node.child_by_field_name("value") or node.child_by_field_name("right") or node
    body = node.child_by_field_name("body") or holder.child_by_field_name("body")
    before = body.prev_sibling if body else None
    while before and before.is_extra:
        before = before.prev_sibling
    end = min(before.end_byte if before else node.end_byte, node.start_byte + 2000)
    head = _ANNOTATIONS.sub("", source[node.start_byte : end].decode(errors="ignore"))
    head = " ".join((head if before else head.partition("\n")[0]).split()).rstrip("{:; ")
    return head if len(head) <= LONGEST_SIGNATURE else f"{head[:LONGEST_SIGNATURE]}…"


def _doc(node: Node, source: bytes, language: str) -> str:
    """Its docstring, or else the comment just above it."""
    if language == "python" and (body := node.child_by_field_name("body")) and body.child_count:
        first = body.child(0)
        if first and first.type == "expression_statement" and first.children[0].type == "string":
            return _prose([first], source)
    # The comment lies beside whatever wraps the definition: an export, a template, or a block that it opens.
    while (
        (parent := node.parent)
        and parent.parent
        and not (node.prev_sibling and node.prev_sibling.is_extra)
        and (parent.start_point[0] == node.start_point[0] or parent.type.startswith(("decorated", "template_decl")))
    ):
        node = parent
    comments: list[Node] = []
    while (above := node.prev_named_sibling) and above.end_point[0] >= node.start_point[0] - 1 and len(comments) < 50:
        if "comment" in above.type and not source[above.start_byte - above.start_point[1] : above.start_byte].strip():
            comments.insert(0, above)
        elif not _DECORATION.fullmatch(above.type):
            break
        node = above
    return _prose(comments, source)


def _prose(nodes: list[Node], source: bytes) -> str:
    text = b"\n".join(source[node.start_byte : node.end_byte] for node in nodes)[: LONGEST_DOC * 4]
    return " ".join(_COMMENT_MARKS.sub("", text.decode(errors="ignore")).split())[:LONGEST_DOC]


def _headings(text: str) -> list[Definition]:
    found: list[Definition] = []
    enclosing: list[tuple[int, Definition]] = []
    line, position, total = 1, 0, text.count("\n", 0, len(text) - 1) + 1
    for match in _MARKDOWN.finditer(text):
        if title := match["title"] or match["underlined"]:
            level = len(match["level"]) if match["title"] else 1 + match["rule"].startswith("-")
            line, position = line + text.count("\n", position, match.start()), match.start()
            while enclosing and enclosing[-1][0] >= level:
                enclosing.pop()[1].last_line = line - 1
            signature = match[0].partition("\n")[0].strip()[:LONGEST_SIGNATURE]
            found.append(Definition(line, total, len(enclosing), "heading", title.strip()[:LONGEST_DOC], signature))
            enclosing.append((level, found[-1]))
    return found
