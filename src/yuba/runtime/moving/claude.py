"""Reads a conversation from Claude's export. Older exports name no parents, and are one line of messages."""

import re

from yuba.runtime.moving.fences import document, fenced
from yuba.runtime.moving.tree import File, Json, Node, Tree, asked, moment, replied, role_of, sources_in

_LANGUAGES = {
    "text/markdown": "markdown",
    "text/html": "html",
    "image/svg+xml": "svg",
    "application/vnd.ant.mermaid": "mermaid",
    "application/vnd.ant.react": "jsx",
}
_OLD_ARTIFACT = re.compile(r"<antArtifact\b([^<>]*)>(.*?)(?:</antArtifact>|\Z)", re.DOTALL)
_OLD_THOUGHT = re.compile(r"<antThinking>[^<]*</antThinking>\s*")


def read(raw: Json) -> Tree:
    nodes: list[Node] = []
    for each in raw["chat_messages"] or ():
        parent = each.get("parent_message_uuid") or (nodes[-1].id if nodes else None)
        nodes.append(node := Node(each.get("uuid") or str(len(nodes)), parent, None))
        blocks = each.get("content") or [{"type": "text", "text": each.get("text")}]
        text, at = "\n\n".join(filter(None, map(_shown, blocks))), moment(each.get("created_at"))
        if (role := role_of(each["sender"])) == "assistant":
            reasoning = "\n\n".join(block.get("thinking") or "" for block in blocks if block.get("type") == "thinking")
            cited = (one.get("details") or one for block in blocks for one in block.get("citations") or ())
            text = _OLD_ARTIFACT.sub(_old_artifact, _OLD_THOUGHT.sub("", text))
            node.message = replied(raw.get("model") or "Claude", at, reasoning, text, sources_in(cited))
        elif role == "user":
            node.message, node.files = asked(text, at), _files(each)
    return Tree(
        f"claude:{raw['uuid']}",
        raw.get("name") or "",
        moment(raw.get("created_at")),
        moment(raw.get("updated_at")),
        nodes,
        raw.get("current_leaf_message_uuid"),
        bool(raw.get("is_starred")),
    )


def _shown(block: Json) -> str:
    if block.get("type") != "tool_use":
        return (block.get("text") or "") if block.get("type") in ("text", "voice_note") else ""
    given = block.get("input") or {}
    if block.get("name") == "create_file" and given.get("file_text"):
        name = str(given.get("path") or "").rpartition("/")[2]
        return document(name, given["file_text"], name.rpartition(".")[2])
    if block.get("name") not in ("artifacts", "str_replace"):
        return ""
    if given.get("content"):
        return _artifact(given, given["content"])
    changes = (("-", given.get("old_str") or ""), ("+", given.get("new_str") or ""))
    lines = [sign + line for sign, text in changes for line in text.splitlines()]
    return fenced("\n".join(lines), "diff") if lines else ""


def _artifact(about: Json, text: str) -> str:
    return document(about.get("title") or "", text, about.get("language") or _LANGUAGES.get(about.get("type", ""), ""))


def _old_artifact(match: re.Match[str]) -> str:
    about = dict(re.findall(r'(\w{1,20})="([^"]*)"', match[1]))
    return "\n\n" + _artifact(about, match[2].strip("\n")) + "\n\n"


def _files(message: Json) -> list[File]:
    """The export holds the text that was taken from a document, and no file itself."""
    found, names = [], set()
    for each in message.get("attachments") or ():
        names.add(name := each.get("file_name") or "paste.txt")
        text = each.get("extracted_content")
        is_document = name.lower().endswith((".pdf", ".doc", ".docx", ".xls", ".xlsx", ".pptx", ".odt", ".rtf"))
        found.append(File(name + ".txt" * is_document, text.encode) if text else File(name))
    others = (each.get("file_name") for each in message.get("files") or ())
    return found + [File(name) for name in others if name and name not in names]
