"""Lays Markdown out as lines. Links show their address, and HTML is shown as it was written."""

from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from yuba.terminal.code import Highlighter
from yuba.terminal.layout import cells, columns, hung, wrapped
from yuba.terminal.text import Lines, inert, paint

# A definition may come long after the link that uses it has been drawn, so both are left as they are.
_PARSER = MarkdownIt("commonmark", {"html": False, "maxNesting": 100}).enable(["strikethrough", "table"])
_PARSER.disable("reference")
_STYLES = {"strong": "1", "em": "3", "s": "9", "link": "4"}
Node = SyntaxTreeNode
LISTS = ("bullet_list", "ordered_list")
LEAST_COLUMN = 10


def parse(text: str) -> list[Node]:
    return Node(_PARSER.parse(text)).children


def span(node: Node) -> tuple[int, int]:
    """The lines of the source that it takes."""
    return node.map or (0, 0)


def blocks(nodes: Sequence[Node], source: list[str], width: int) -> Lines:
    """They are parted by an empty line where the source has one."""
    return _joined(nodes, [_block(node, source, width) for node in nodes], source)


def items(nodes: Sequence[Node], first_number: int | None, source: list[str], width: int) -> Lines:
    marks = ["• " if first_number is None else f"{first_number + place}. " for place in range(len(nodes))]
    drawn = [
        hung(blocks(node.children, source, width - len(mark)) or [""], paint(mark, "dim"))
        for node, mark in zip(nodes, marks, strict=True)
    ]
    return _joined(nodes, drawn, source)


def first_number(node: Node) -> int | None:
    return int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None


def follows_gap(node: Node, source: list[str]) -> bool:
    return span(node)[0] > 0 and not source[span(node)[0] - 1].strip("> \t")


def language(fence: Node) -> str:
    return next(iter(fence.info.split()), "")


def _joined(nodes: Sequence[Node], drawn: list[Lines], source: list[str]) -> Lines:
    lines: Lines = []
    for node, own in zip(nodes, drawn, strict=True):
        lines += ["", *own] if lines and follows_gap(node, source) else own
    return lines


def _block(node: Node, source: list[str], width: int) -> Lines:
    match node.type:
        case "heading":
            return _text(node, width, ("1", "36") if node.tag in ("h1", "h2") else ("1",))
        case "fence":
            code = Highlighter(language(node)).add(node.content.removesuffix("\n").split("\n") if node.content else [])
            return [paint(node.markup + language(node), "dim"), *code, paint(node.markup, "dim")]
        case "code_block":
            return hung(Highlighter("").add(node.content.removesuffix("\n").split("\n")), "    ")
        case "bullet_list" | "ordered_list":
            return items(node.children, first_number(node), source, width)
        case "blockquote":
            return hung(blocks(node.children, source, width - 2), paint("│ ", "dim"), paint("│ ", "dim"))
        case "hr":
            return [paint("─" * min(width, 40), "dim")]
        case "table":
            return _table([row.children for part in node.children for row in part.children], width)
    return _text(node, width)


def _table(rows: list[list[Node]], width: int) -> Lines:
    head, *body = [[_inline(cell, () if number else ("1",)) for cell in row] for number, row in enumerate(rows)]
    needed = sum(min(LEAST_COLUMN, max(map(cells, column))) + 2 for column in zip(head, *body, strict=False)) - 2
    if needed <= width or not body:
        right = ["right" in str(cell.attrs.get("style")) for cell in rows[0]]
        return columns([head, *body], width, headed=True, right=right)
    return [line for row in body for line in ("", *columns(list(zip(head, row, strict=False)), width))][1:]


def _text(node: Node, width: int, styles: tuple[str, ...] = ()) -> Lines:
    return [row for line in _inline(node, styles).split("\n") for row in wrapped(line, width)]


def _inline(node: Node, styles: tuple[str, ...]) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return "\n"
    if node.type in ("text", "text_special", "code_inline"):
        codes = ";".join((*styles, "36") if node.type == "code_inline" else styles)
        return f"\x1b[{codes}m{inert(node.content)}\x1b[0m" if codes and node.content else inert(node.content)
    styles = (*styles, _STYLES[node.type]) if node.type in _STYLES else styles
    text = "".join(_inline(child, styles) for child in node.children)
    if node.type in ("link", "image") and node.markup != "autolink":
        return text + paint(f" ({node.attrs.get('href') or node.attrs.get('src', '')})", "dim")
    return text
