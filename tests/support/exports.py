"""Conversations in the shapes that other apps export."""

import io
import json
import zipfile

MAY = 1_714_564_800
"""Noon on 1 May 2024."""


def gpt(key, parent, role, *parts, at=0, recipient="all", content=None, **metadata):
    message = {
        "id": key,
        "author": {"role": role, "name": None},
        "create_time": MAY + at + 0.25,
        "content": content or {"content_type": "text", "parts": list(parts)},
        "recipient": recipient,
        "metadata": metadata,
    }
    return {"id": key, "parent": parent or "root", "message": message}


def chatgpt(nodes, key="c1", **more):
    mapping = {"root": {"id": "root", "parent": None, "message": None}} | {node["id"]: node for node in nodes}
    times = {"create_time": MAY, "update_time": MAY + 600}
    return {"title": "Tofu", "conversation_id": key, "current_node": nodes[-1]["id"], "mapping": mapping} | times | more


def zipped(files):
    """Anything but bytes is written as JSON."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, bytes) else json.dumps(content))
    return buffer.getvalue()
