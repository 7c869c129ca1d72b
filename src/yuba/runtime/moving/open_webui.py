"""Reads a chat from Open WebUI's export, where `history` holds the tree and `messages` only the open branch."""

import base64
import functools
import hashlib
import html
import re

from yuba.core.events import AssistantMessage
from yuba.runtime.moving.tree import File, Json, Node, Tree, asked, moment, replied, role_of, sources_in

_DETAILS = re.compile(r'<details\s+type="(reasoning|tool_calls)"[^>]*>(.*?)(?:</details>\s*|\Z)', re.DOTALL)
_THINK = re.compile(r"\s*<think>(.*?)</think>\s*", re.DOTALL)


def read(raw: Json) -> Tree:
    chat = raw.get("chat") or raw
    history = chat.get("history") or {}
    nodes = [_node(key, each.get("parentId"), each) for key, each in (history.get("messages") or {}).items()]
    for each in () if nodes else chat.get("messages") or ():
        nodes.append(_node(str(len(nodes)), nodes[-1].id if nodes else None, each))
    key = raw.get("id") or chat.get("id") or hashlib.sha256(repr(nodes and nodes[0].message).encode()).hexdigest()
    return Tree(
        f"open-webui:{key}",
        raw.get("title") or chat.get("title") or "",
        moment(raw.get("created_at") or chat.get("timestamp")),
        moment(raw.get("updated_at")),
        nodes,
        history.get("currentId"),
        bool(raw.get("pinned")),
        bool(raw.get("archived")),
    )


def _node(key: str, parent: str | None, message: Json) -> Node:
    text, at = _text_in(message.get("content")), moment(message.get("timestamp"))
    if (role := role_of(message.get("role") or "system")) == "user":
        return Node(key, parent, asked(text, at), [_file(each) for each in message.get("files") or ()])
    return Node(key, parent, _reply(message, text, at) if role == "assistant" else None)


def _text_in(content: str | list[Json] | None) -> str:
    return "\n\n".join(part.get("text") or "" for part in content) if isinstance(content, list) else content or ""


def _reply(message: Json, text: str, at: int) -> AssistantMessage:
    thoughts = [_unquoted(body) for kind, body in _DETAILS.findall(text) if kind == "reasoning"]
    text = _DETAILS.sub("", text)
    if think := _THINK.match(text):
        thoughts, text = [think[1].strip()], text[think.end() :]
    if not text.strip() and (output := message.get("output")):  # newer versions keep a reply only there
        text = "\n\n".join(_text_in(each.get("content")) for each in output if each.get("type") == "message")
        reasons = (each for each in output if each.get("type") == "reasoning")
        thoughts = [_text_in(each.get("content") or each.get("summary")) for each in reasons]
    about = (each for source in message.get("sources") or () for each in source.get("metadata") or () if each)
    sources = sources_in({"url": each.get("source"), "title": each.get("title")} for each in about)
    return replied(message.get("model") or "Open WebUI", at, "\n\n".join(thoughts), text, sources)


def _unquoted(body: str) -> str:
    return re.sub(r"(?m)^> ?", "", html.unescape(body.rpartition("</summary>")[2])).strip()


def _file(each: Json) -> File:
    name, (start, _, data) = each.get("name") or each.get("type") or "file", (each.get("url") or "").partition(",")
    if start.startswith("data:") and start.endswith(";base64"):
        return File(name, functools.partial(base64.b64decode, data))
    text = ((each.get("file") or {}).get("data") or {}).get("content")
    return File(name if name.lower().endswith((".txt", ".md")) else f"{name}.txt", text.encode) if text else File(name)
