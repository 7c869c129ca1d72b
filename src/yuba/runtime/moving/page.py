"""A conversation as one HTML file, which holds its images and runs and fetches nothing."""

import base64
import functools
import re
from collections.abc import Callable, Iterable
from html import escape
from pathlib import Path
from typing import Any

import pygments
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from yuba.core.messages import Media
from yuba.runtime.moving.export import Aside, Block, Heading, Typed

LONGEST_COLOURED = 50_000
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
_IMAGES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_TEX = re.compile(
    r"\$\$[^`]{1,4000}?\$\$|\\\([^`]{1,4000}?\\\)|\\\[[^`]{1,4000}?\\\]|\$(?!\s)[^$`\n]+(?<!\s)\$(?![\w{])"
)


def as_page(title: str, blocks: Iterable[Block], language: str, read: Callable[[Media], bytes | None]) -> str:
    def written(block: Block) -> str:
        match block:
            case Heading():
                heading = f"<h2>{escape(block.speaker)} <small>{escape(block.detail)}</small></h2>"
                return f'</section><section class="{"user" if block.is_user else "reply"}">{heading}'
            case Typed():
                return f'<p class="typed" dir="auto">{escape(block.text)}</p>' if block.text else ""
            case Aside():
                return f"<details><summary>{escape(block.label)}</summary>{_parser().render(block.markdown)}</details>"
            case Media():
                return _file(block, read(block))
        return str(_parser().render(block))

    style = Path(__file__).with_name("page.css").read_text("utf-8")
    return (
        f'<!doctype html>\n<html lang="{language}"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        '<meta name="referrer" content="no-referrer"><meta http-equiv="x-dns-prefetch-control" content="off">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title><style>\n{style}</style></head>\n"
        f"<body><main><section><h1>{escape(title)}</h1>\n"
        f"{''.join(map(written, blocks))}</section></main></body></html>\n"
    )


def _file(media: Media, data: bytes | None) -> str:
    name, encoded = escape(media.name), base64.b64encode(data or b"").decode()
    if data is None:
        return f'<p class="file">{name}</p>'
    if media.media_type in _IMAGES:
        return f'<p><img alt="{name}" src="data:{media.media_type};base64,{encoded}"></p>'
    return f'<p class="file"><a download="{name}" href="data:application/octet-stream;base64,{encoded}">{name}</a></p>'


@functools.cache
def _parser() -> MarkdownIt:
    """HTML stays text, and an image from elsewhere becomes a link to it."""
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": 100, "highlight": _coloured})
    parser.enable(["strikethrough", "table"]).disable("image")
    parser.validateLink = lambda url: url.lower().startswith(("https://", "http://", "mailto:"))  # type: ignore[method-assign]
    parser.inline.ruler.before("escape", "tex", _tex)
    return parser


def _tex(state: StateInline, silent: bool) -> bool:
    """A formula is kept as it was written, where Markdown would eat its backslashes and stars."""
    if not (found := _TEX.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("code_inline", "code", 0).content = found[0]
    state.pos = found.end()
    return True


def _coloured(text: str, language: str, _: Any) -> str:
    if not language or len(text) > LONGEST_COLOURED:
        return ""
    try:
        return pygments.highlight(text, get_lexer_by_name(language), HtmlFormatter(nowrap=True))
    except ClassNotFound:
        return ""
