"""YAML as text. A file of several documents is a list of them."""

import json
import re
import textwrap
from collections.abc import Iterator
from typing import Any

import yaml
from msgspec import Struct

from yuba.core.errors import BadInput
from yuba.workspace.structured import brackets
from yuba.workspace.structured.brackets import Brackets, Entry, line_end, line_start, matched, opens_line, without_lines
from yuba.workspace.structured.keys import Alias, Keys, Malformed, lineage

_COMMENT = r"#[^\n]*"
_PROPERTIES = rf"(?:\s|{_COMMENT}|[&!]\S*)*+"
_NUMBER = r"-?(?:0|[1-9][0-9]{0,99})(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?"
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_LOADER: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _Node(Struct):
    start: int
    end: int
    data: Any
    style: str
    """`block` or `flow` for a collection, `documents` for a whole file of them, and otherwise a scalar's mark."""
    anchor: str | None = None
    children: "dict[str | int, _Child]" = {}
    target: "_Node | None" = None


class _Child(Struct):
    start: int
    lead: int
    """Just after its colon or dash."""
    node: _Node


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        # What is a string to YAML 1.1, which PyYAML writes, may be a number to 1.2.
        quoted = re.fullmatch(rf"{_NUMBER}|0o[0-7]+|[0-9]+|\s+|(?s:.*)\n\n", data)
        style = '"' if quoted else "|" if "\n" in data else None
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)

    def check_simple_key(self) -> bool:
        """An empty or long key is written like any other, with no `?`."""
        return True

    def choose_scalar_style(self) -> str:
        style: str = super().choose_scalar_style()
        return '"' if style == "'" else style


class _IndentingDumper(_Dumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


_Dumper.add_representer(str, _Dumper.represent_str)


def check(text: str) -> None:
    """Quicker than `load`."""
    anchors = set()
    for event in _events(text):
        if isinstance(event, yaml.AliasEvent) and event.anchor not in anchors:
            raise Malformed(event.start_mark.line + 1, f"there is no anchor for *{event.anchor}")  # type: ignore[union-attr]
        anchors.add(getattr(event, "anchor", None))


def load(text: str) -> Any:
    return _root(text).data


def show(text: str, path: Keys) -> str:
    node = _root(text)
    nodes = {id(each.data): each for each in _descendants(node) if each.children}
    for key in path:
        holders = (nodes[id(each)].children for each in lineage(node.data) if each)
        node = next(children for children in holders if key in children)[key].node
    node = node.target or node
    margin = re.sub(r"\S", " ", text[line_start(text, node.start) : node.start])
    if node.style == "block":
        return textwrap.dedent(margin + text[node.start : line_end(text, node.end)])
    return text[node.start : node.end] or "null"


def put(text: str, path: Keys, value: Any, adding: bool) -> str:
    root = _root(text)
    if not path:
        if root.start == root.end:
            return f"{text.rstrip()}\n{_block(value, text)}\n".lstrip("\n")
        return text[: root.start] + _block(value, text) + text[root.end :]
    holder = _at(root, path[:-1])
    if adding and not holder.children and holder.style == "flow" and not _in_flow(root, path[:-2]):
        return put(text, path[:-1], [value] if isinstance(path[-1], int) else {path[-1]: value}, False)
    if adding:
        return _add(text, holder, path[-1], value)
    child = holder.children[path[-1]]
    old, anchor = child.node, f"&{child.node.anchor} " if child.node.anchor else ""
    if holder.style == "documents":
        return text[: old.start] + _block(value, text) + text[old.end :]
    stays_flow = old.style == "flow" and old.children and isinstance(value, list | dict)
    if holder.style == "flow" or stays_flow:
        return text[: old.start] + anchor + _flow(value, old.style) + text[old.end :]
    return _replace(text, child, path[-1], value, anchor)


def drop(text: str, path: Keys) -> str:
    holder = _at(_root(text), path[:-1])
    child = holder.children[path[-1]]
    if holder.style == "flow":
        return brackets.remove(text, _brackets(text, holder), path[-1])
    if holder.style == "documents":
        raise BadInput("That is a whole document of the file. Remove it with edit_file.")
    if len(holder.children) == 1:
        return put(text, path[:-1], type(holder.data)(), False)
    if opens_line(text, child.start):
        return without_lines(text, child.start, child.node.end)
    return text[: child.start] + text[line_end(text, child.node.end) :].lstrip()


def _add(text: str, holder: _Node, key: str | int, value: Any) -> str:
    if holder.style == "documents":
        return f"{text.rstrip()}\n---\n{_block(value, text)}\n"
    last = max(holder.children.values(), key=lambda child: child.start, default=None)
    like = last.node.style if last and isinstance(key, int) else ""
    if holder.style == "flow" or not last:
        entry = _flow(value, like) if isinstance(key, int) else _flow({key: value})[1:-1]
        return brackets.add(text, _brackets(text, holder), key, lambda _: entry)
    margin = " " * (last.start - line_start(text, last.start))
    quoted = isinstance(key, int) and _quoted(value, like)
    lines = f"- {quoted}" if quoted else _block([value] if isinstance(key, int) else {key: value}, text)
    lines = textwrap.indent(lines, margin)
    if later := holder.children.get(key):
        return f"{text[: later.start]}{lines.lstrip(' ')}\n{margin}{text[later.start :]}"
    return _with_lines(text[: line_end(text, last.node.end)], f"\n{lines}", text[line_end(text, last.node.end) :])


def _replace(text: str, child: _Child, key: str | int, value: Any, anchor: str) -> str:
    """The comment on the line of the key stays there."""
    old, margin = child.node, " " * (child.start - line_start(text, child.start))
    as_item = isinstance(key, int) and not anchor
    written = _quoted(value, old.style) or _block([value] if as_item else {"k": value}, text)[1 if as_item else 2 :]
    head, _, body = written.lstrip(" ").partition("\n")
    end = line_end(text, old.end)
    if old.style in ("block", "|", ">") or old.start > line_end(text, child.lead):
        remark = matched(rf"(?:(?:[ \t]+[&!|>]\S*)*([ \t]+{_COMMENT}))?", text, child.lead)[1] or ""
    else:
        remark = text[old.end : end]
    space = matched(r"(?:[ \t]+(?=[^\s#]))?", text, child.lead)[0] if not body else ""
    opening = f"{space or ' '}{anchor}{head}".rstrip()
    lines = f"\n{textwrap.indent(body, margin)}" if body else ""
    return _with_lines(text[: child.lead] + opening + remark, lines, text[end:])


def _with_lines(before: str, lines: str, after: str) -> str:
    """A block of text needs its last line end, even where the file had none."""
    return before + lines + (after or "\n" * ("|" in lines or "|" in before[-3:]))


def _block(value: Any, text: str) -> str:
    """With the indent that the file uses, and its habit of indenting lists or not."""
    nested = re.search(r"^( *)[^\s#-][^\n]*:\n\1( +)[^\s#-]", text, re.MULTILINE)
    flush = re.search(r"^( *)[^\s#-][^\n]*:\n\1- ", text, re.MULTILINE)

    def dump(inner: Any) -> str:
        dumper = _Dumper if flush else _IndentingDumper
        unit = len(nested[2]) if nested else 2
        dumped = yaml.dump(inner, Dumper=dumper, indent=unit, allow_unicode=True, sort_keys=False, width=2**30)
        return dumped.removesuffix("...\n").removesuffix("\n") if dumped.endswith("\n...\n") else dumped[:-1]

    if isinstance(value, list) and value and all(isinstance(each, dict | list) and each for each in value):
        return "\n".join(f"- {textwrap.indent(_block(each, text), '  ')[2:]}" for each in value)
    return dump(value)


def _flow(value: Any, like: str = "") -> str:
    dumped = yaml.dump(
        [value], Dumper=_Dumper, default_flow_style=True, allow_unicode=True, sort_keys=False, width=2**30
    )
    return _quoted(value, like) or dumped.strip()[1:-1]


def _quoted(value: Any, like: str) -> str | None:
    if not isinstance(value, str) or not value.isprintable():
        return None
    return {'"': json.dumps(value, ensure_ascii=False), "'": "'{}'".format(value.replace("'", "''"))}.get(like)


def _at(node: _Node, path: Keys) -> _Node:
    for key in path:
        node = node.children[key].node
    return node


def _in_flow(root: _Node, path: Keys) -> bool:
    return _at(root, path).style == "flow" and bool(root.children)


def _descendants(node: _Node) -> Iterator[_Node]:
    yield node
    for child in node.children.values():
        yield from _descendants(child.node)


def _brackets(text: str, node: _Node) -> Brackets:
    entries = [Entry(key, each.start, each.node.start, each.node.end) for key, each in node.children.items()]
    return Brackets(matched(_PROPERTIES, text, node.start).end(), node.end, entries, _COMMENT)


def _events(text: str) -> Iterator[Any]:
    try:
        yield from yaml.parse(text, _LOADER)
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if "simple key" in (error.context or "") else error.problem_mark
        raise Malformed(mark.line + 1 if mark else 1, error.problem or "not YAML") from None
    except yaml.reader.ReaderError as error:
        raise Malformed(text.encode().count(b"\n", 0, error.position) + 1, error.reason) from None


def _root(text: str) -> _Node:
    events = _events(text)
    anchors: dict[str | None, _Node] = {}
    documents = [
        _node(text, next(events), events, anchors) for each in events if isinstance(each, yaml.DocumentStartEvent)
    ]
    documents = [each for each in documents if each.start < each.end]
    if len(documents) < 2:
        return documents[0] if documents else _Node(0, 0, None, "")
    children: dict[str | int, _Child] = {at: _Child(each.start, each.start, each) for at, each in enumerate(documents)}
    return _Node(documents[0].start, documents[-1].end, [each.data for each in documents], "documents", None, children)


def _node(text: str, event: Any, events: Iterator[Any], anchors: dict[str | None, _Node]) -> _Node:
    start, end = event.start_mark.index, event.end_mark.index
    if isinstance(event, yaml.AliasEvent):
        if event.anchor not in anchors:
            raise Malformed(text.count("\n", 0, start) + 1, f"there is no anchor for *{event.anchor}")
        alias = Alias(f"*{event.anchor}")
        alias.target = anchors[event.anchor].data
        return _Node(start, end, alias, "", target=anchors[event.anchor])
    if isinstance(event, yaml.ScalarEvent):
        data: Any = event.value
        if not event.style and not event.tag:
            data = json.loads(data) if re.fullmatch(_NUMBER, data) else _WORDS.get(data, data)
        node = _Node(start, start + len(text[start:end].rstrip()), data, event.style or "", event.anchor)
    else:
        node = _collection(text, event, events, anchors)
    anchors[event.anchor] = node
    return node


def _collection(text: str, opening: Any, events: Iterator[Any], anchors: dict[str | None, _Node]) -> _Node:
    is_list, style = isinstance(opening, yaml.SequenceStartEvent), "flow" if opening.flow_style else "block"
    node = _Node(opening.start_mark.index, opening.start_mark.index, None, style, opening.anchor)
    for event in events:
        if type(event) in (yaml.SequenceEndEvent, yaml.MappingEndEvent):
            break
        first = _node(text, event, events, anchors)
        if is_list:
            start = first.start if opening.flow_style else matched(_PROPERTIES, text, node.end).end()
            child = node.children[len(node.children)] = _Child(start, start + 1, first)
        else:
            name = event.value if isinstance(event, yaml.ScalarEvent) else text[first.start : first.end]
            lead = matched(r"(?:\s*:)?", text, first.end).end()
            child = node.children[name] = _Child(first.start, lead, _node(text, next(events), events, anchors))
        node.end = child.node.end
    if opening.flow_style:
        node.end = event.end_mark.index
    data = {key: each.node.data for key, each in node.children.items()}
    node.data = list(data.values()) if is_list else data
    return node
