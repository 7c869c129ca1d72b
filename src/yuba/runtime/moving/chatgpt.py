"""Reads a conversation from ChatGPT's export, where `mapping` holds every node, shown or not."""

import re
from collections.abc import Callable

import msgspec

from yuba.core.events import ToolFinished
from yuba.core.ids import new_id
from yuba.core.messages import ToolCall, is_json_object
from yuba.runtime.moving.fences import document, fenced
from yuba.runtime.moving.tree import File, Json, Node, Tree, asked, moment, replied, sources_in

Assets = Callable[[str], Callable[[], bytes] | None]
_ENTITY = re.compile('\ue200entity\ue202\\["[^"]*",\\s*"([^"]*)"[^\ue201]*\ue201')
_ANY_MARK = re.compile("[\ue200-\ue206†]")
_MARKS = re.compile(" ?\ue200[^\ue201]*\ue201|[\ue200-\ue206]|【[\\d:]+†[^】]*】")


def read(raw: Json, assets: Assets) -> Tree:
    model = raw.get("default_model_slug") or "ChatGPT"
    nodes = [Node(key, each.get("parent"), None) for key, each in raw["mapping"].items()]
    for node, each in zip(nodes, raw["mapping"].values(), strict=True):
        if message := each.get("message"):
            _fill(node, message, model, assets)
    return Tree(
        f"chatgpt:{raw.get('conversation_id') or raw.get('id') or nodes[-1].id}",
        raw.get("title") or "",
        moment(raw.get("create_time")),
        moment(raw.get("update_time")),
        nodes,
        raw.get("current_node"),
        bool(raw.get("is_starred") or raw.get("pinned_time")),
        bool(raw.get("is_archived")),
    )


def _fill(node: Node, message: Json, model: str, assets: Assets) -> None:
    role, content, about = message["author"]["role"], message.get("content") or {}, message.get("metadata") or {}
    kind, parts, at = content.get("content_type"), content.get("parts") or (), moment(message.get("create_time"))
    if about.get("is_visually_hidden_from_conversation") or kind == "user_editable_context":
        return
    model, recipient = about.get("model_slug") or model, message.get("recipient") or "all"
    texts = (part if isinstance(part, str) else part.get("text") for part in parts if part)
    text = "\n".join(filter(None, texts)) or content.get("text") or ""
    pointers = (part for part in parts if isinstance(part, dict) and part.get("content_type") == "image_asset_pointer")
    images = {each["asset_pointer"].rpartition("/")[2]: "image" for each in pointers}
    if role == "user":
        named = images | {each.get("id") or "": each.get("name") or "file" for each in about.get("attachments") or ()}
        node.message, node.files = asked(text, at), [File(name, assets(key)) for key, name in named.items()]
    elif role == "tool" and kind == "execution_output":
        node.message = replied(model, at, "", fenced(text, "text") if text.strip() else "")
    elif role == "tool" and images and not str(message["author"].get("name")).startswith(("file_search", "myfiles")):
        call = ToolCall(new_id("call"), "generate_image", "{}")
        node.message = msgspec.structs.replace(replied(model, at, "", ""), parts=(call,))
        node.after = [(ToolFinished(call.id, "ok", "The image was made."), [File("image", assets(k)) for k in images])]
    elif role != "assistant":
        return
    elif kind == "thoughts":
        thoughts = (each.get(name) for each in content.get("thoughts") or () for name in ("summary", "content"))
        node.message = replied(model, at, "\n\n".join(filter(None, thoughts)), "")
    elif recipient.startswith("python") and text.strip():
        node.message = replied(model, at, "", fenced(text, "python"))
    elif recipient.startswith("canmore.") and is_json_object(text):
        node.message = replied(model, at, "", _canvas(msgspec.json.decode(text)))
    elif recipient == "all":
        references = about.get("content_references") or ()
        cited = [each for one in references for each in (one, *(one.get("items") or ()), *(one.get("sources") or ()))]
        cited += [each.get("metadata") for each in about.get("citations") or ()]
        node.message = replied(model, at, "", _unmarked(text, references), sources_in(cited))


def _canvas(call: Json) -> str:
    kind = str(call.get("type") or "")
    if isinstance(content := call.get("content"), str):
        return document(str(call.get("name") or ""), content, kind.partition("/")[2] if "/" in kind else "markdown")
    updates = call.get("updates")
    changed = (each.get("replacement") for each in updates if isinstance(each, dict)) if type(updates) is list else ()
    return "\n\n".join(fenced(str(each), "") for each in changed if each)


def _unmarked(text: str, references: list[Json] | tuple[()]) -> str:
    """Citations and widgets are marked with private characters, and most come with Markdown to put there."""
    for each in references:
        if "\ue200" in (marked := each.get("matched_text") or "") and isinstance(each.get("alt"), str):
            text = text.replace(marked, each["alt"])
    return _MARKS.sub("", _ENTITY.sub(r"\1", text)) if _ANY_MARK.search(text) else text
