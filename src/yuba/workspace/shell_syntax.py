"""Reads a shell command into the simple commands that it would run, without running anything."""

import codecs
import functools
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from tree_sitter import Language, Node

UNKNOWN = "\0"
"""Stands in a word for a part whose value only the shell would know."""
MAX_ALTERNATIVES = 64
_QUOTED = str.maketrans("*?[{},~", "\ue000\ue001\ue002\ue003\ue004\ue005\ue006")
_UNQUOTED = {after: before for before, after in _QUOTED.items()}
_PLAIN_NODES = frozenset(
    [
        "program",
        "list",
        "pipeline",
        "command",
        "command_name",
        "word",
        "number",
        "string",
        "string_content",
        "raw_string",
        "concatenation",
        "comment",
        "redirected_statement",
        "file_redirect",
        "file_descriptor",
    ]
)
_HARMLESS_REDIRECTION = re.compile(rb"\d?>&\s*[12]|(\d?>>?|&>>?|<)\s*/dev/null")
_SCOPES = ("subshell", "command_substitution", "process_substitution")


class Simple(Struct, frozen=True):
    words: tuple[str, ...]
    """Unquoted, with variables left as `${NAME}`. Quoted pattern characters are masked; `literal` unmasks them."""
    writes: tuple[str, ...] = ()
    """Where its output is redirected."""
    input: str | None = None
    """The text of its here-document or here-string."""
    piped: bool = False
    """Whether it reads what the command before it prints."""
    scope: tuple[int, ...] = ()
    """The subshells that it is inside, whose changes of folder end with them."""
    assigns: tuple[str, str] | None = None


class Script(Struct, frozen=True):
    commands: tuple[Simple, ...]
    plain: bool
    """Whether it is nothing but simple commands of literal words, so that what is read here is all that would run."""


def literal(word: str) -> str:
    return word.translate(_UNQUOTED)


@functools.cache
def _language() -> "Language":
    import tree_sitter_bash
    from tree_sitter import Language

    return Language(tree_sitter_bash.language())


def parse(text: str) -> Script:
    from tree_sitter import Parser

    # The grammar takes a continued line for the end of a word, and these characters for spaces. Bash does neither.
    joined = text.replace("\\\n", "")
    root = Parser(_language()).parse(joined.encode(errors="replace")).root_node
    plain = (
        not root.has_error and joined == text and not re.search(r"[^\S \t\n]|[\0-\x08\ue000-\ue006]|(^|\s)\\\s", text)
    )
    commands: list[Simple] = []
    if joined != text and "#" in text:  # a comment is not continued
        root_as_typed = Parser(_language()).parse(text.encode(errors="replace")).root_node
        commands += [each for node, scope, outer in _walk(root_as_typed) for each in _simple(node, scope, outer)]
    for node, scope, outer in _walk(root):
        plain = plain and _is_plain(node)
        commands += _simple(node, scope, outer)
    return Script(tuple(commands), plain)


def _walk(root: "Node") -> "Iterator[tuple[Node, tuple[int, ...], Node | None]]":
    """Each node in order, with its subshells and its parent."""
    waiting: list[tuple[Node, tuple[int, ...], Node | None]] = [(root, (), None)]
    while waiting:
        node, scope, _ = found = waiting.pop()
        yield found
        inner = (*scope[-32:], node.id) if node.type in _SCOPES else scope
        waiting += [(child, inner, node) for child in reversed(node.named_children)]


def _is_plain(node: "Node") -> bool:
    if node.type == "file_redirect":
        return bool(_HARMLESS_REDIRECTION.fullmatch(node.text or b""))
    if node.type == "word":
        return not re.search(r"[$`*?\[{\n]|^~|[=:]~", re.sub(r"\\.", "", _text(node)))
    if node.type in ("string", "command", "concatenation") and any(child.type == "$" for child in node.children):
        return False
    return node.type in _PLAIN_NODES


def _simple(node: "Node", scope: tuple[int, ...], outer: "Node | None") -> Iterator[Simple]:
    if node.type == "variable_assignment" and (name := node.child_by_field_name("name")):
        value = node.child_by_field_name("value")
        yield Simple((), scope=scope, assigns=(_text(name), _word(value) if value else ""))
    elif node.type == "file_redirect" and any(">" in child.type for child in node.children if not child.is_named):
        yield Simple((), tuple(map(_word, node.children_by_field_name("destination")[:1])), scope=scope)
    elif node.type == "command":
        redirects = node.children_by_field_name("redirect")
        last = node
        while outer and outer.type in ("list", "pipeline") and outer.end_byte == node.end_byte and last == node:
            last = outer
        above = outer if last == node else last.parent
        if above and above.type == "redirected_statement":
            redirects += [each for each in above.named_children if each.type.endswith("_redirect")]
        parts = [*node.children_by_field_name("name"), *node.children_by_field_name("argument")]
        # The grammar hangs the words that follow a redirection on it.
        parts += [word for each in redirects for word in each.children_by_field_name("destination")[1:]]
        words = tuple(each for part in parts for each in _alternatives(_word(part)))
        piped = bool(outer and outer.type == "pipeline" and outer.start_byte < node.start_byte)
        yield Simple(words, (), next(filter(None, map(_input, redirects)), None), piped, scope)


def _input(redirect: "Node") -> str | None:
    if redirect.type == "herestring_redirect" and redirect.named_children:
        return literal(_word(redirect.named_children[-1]))
    return next((_text(each) for each in redirect.named_children if each.type == "heredoc_body"), None)


def _text(node: "Node") -> str:
    return (node.text or b"").decode(errors="replace")


def _word(node: "Node") -> str:
    text = _text(node)
    match node.type:
        case "word" | "number" | "brace_expression":
            return re.sub(r"\\(.)", lambda escape: escape[1].translate(_QUOTED), text)
        case "raw_string":
            return text[1:-1].translate(_QUOTED)
        case "ansi_c_string":
            return codecs.decode(text[2:-1].encode(), "unicode_escape", "replace").translate(_QUOTED)
        case "string":
            inside = (node.text or b"")[1:-1]
            for child in reversed(node.named_children):
                if child.type != "string_content":
                    start, end = child.start_byte - node.start_byte - 1, child.end_byte - node.start_byte - 1
                    space = _text(child).removesuffix(_text(child).lstrip())
                    inside = inside[:start] + (space + _word(child)).encode() + inside[end:]
            unescaped = re.sub(r"\\([$`\"\\])", r"\1", inside.decode(errors="replace"))
            return re.sub(r"(\$\{\w+\})|.", lambda each: each[1] or each[0].translate(_QUOTED), unescaped)
        case "command_name" | "concatenation" | "translated_string":
            return "".join(map(_word, node.named_children))
        case "simple_expansion" | "expansion" if found := re.fullmatch(r"\$\{?(\w+)(:?[-?=].*)?\}?", text.strip()):
            return f"${{{found[1]}}}"
        case "command_substitution" if re.fullmatch(r"(\$\(|`)\s*pwd\s*[)`]", text.strip()):
            return "${PWD}"
    return UNKNOWN


def _alternatives(word: str) -> list[str]:
    """`a{b,c}` is two words."""
    words = [word]
    for _ in range(MAX_ALTERNATIVES):
        splits = (re.search(r"(?<!\$)\{([^{}]*)\}", each) for each in words)
        at, found = next(((at, each) for at, each in enumerate(splits) if each and "," in each[1]), (0, None))
        if found is None or len(words) > MAX_ALTERNATIVES:
            break
        words[at : at + 1] = [
            found.string[: found.start()] + each + found.string[found.end() :] for each in found[1].split(",")
        ]
    return words
