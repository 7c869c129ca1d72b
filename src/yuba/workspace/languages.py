"""The languages that Yuba can parse, and how to tell a file's from its name."""

import functools
import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Language, Tree

MAX_SOURCE_BYTES = 1_000_000
_SUFFIXES = {
    "python": "py pyi pyw",
    "javascript": "js jsx mjs cjs",
    "typescript": "ts mts cts",
    "tsx": "tsx",
    "go": "go",
    "rust": "rs",
    "java": "java",
    "c": "c",
    "cpp": "h cc cpp cxx hh hpp hxx",
    "ruby": "rb rake",
    "php": "php",
    "lua": "lua",
    "bash": "sh bash",
    "markdown": "md markdown mdx",
}
_BY_SUFFIX = {suffix: language for language, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
SPOKEN = "Python, JavaScript, TypeScript, Go, Rust, Java, C, C++, Ruby, PHP, Lua, shell and Markdown"


def language_of(name: str) -> str | None:
    _, dot, suffix = name.rpartition(".")
    return _BY_SUFFIX.get(suffix.lower()) if dot else None


@functools.cache
def grammar(language: str) -> "Language":
    from tree_sitter import Language

    module = importlib.import_module(f"tree_sitter_{'typescript' if language == 'tsx' else language}")
    return Language((getattr(module, f"language_{language}", None) or module.language)())


def parse(language: str, source: bytes) -> "Tree":
    from tree_sitter import Parser

    return Parser(grammar(language)).parse(source)
