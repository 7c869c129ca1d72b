"""Puts any text into Markdown so that it stays what it is."""

import re


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def code(text: str) -> str:
    ticks, gap = _ticks(text, 1), " " if "`" in text else ""
    return f"{ticks}{gap}{' '.join(text.split())}{gap}{ticks}" if text.strip() else ""


def fenced(text: str, language: str) -> str:
    ticks = _ticks(text, 3)
    return f"{ticks}{re.sub(r'[^A-Za-z0-9+#.-]', '', language)}\n{text.rstrip()}\n{ticks}"


def escaped(text: str) -> str:
    return re.sub(r"([\\`*_<>\[\]#&])", r"\\\1", " ".join(text.split()))


def closed(text: str) -> str:
    """A message that ends inside a code block would take all that follows into it."""
    opened = ""
    for mark, rest in re.findall(r"^(`{3,}|~{3,})([^`\n]*)$", text, re.MULTILINE):
        opened = mark if not opened else "" if mark.startswith(opened) and not rest.strip() else opened
    return f"{text.strip()}\n{opened}".rstrip()


def document(title: str, text: str, language: str) -> str:
    """What another app showed beside its reply."""
    heading = f"**{escaped(title)}**\n\n" if title.strip() else ""
    return heading + (closed(text) if language in ("markdown", "md") else fenced(text, language))
