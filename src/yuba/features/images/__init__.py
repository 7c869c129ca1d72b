"""Tools that make and edit pictures, and save them as they are or traced to SVG."""

import asyncio
import functools
import hashlib
import sys
import tempfile
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from yuba.agent.copies import copied, new_file
from yuba.agent.tools import Attachment, Change, Feature, Group, Output, ToolContext, tool
from yuba.core.errors import BadInput, ModelError, NotConfigured
from yuba.core.messages import Usage, estimate_tokens
from yuba.llm.attempts import Request
from yuba.llm.posting import Upload
from yuba.llm.prompt import Prompt
from yuba.llm.wires import Options
from yuba.workspace import files
from yuba.workspace.documents import formats

SOURCE_TOKENS = 3000
MOST_SOURCE_BYTES = 14_000_000
"""Together. In base64, that is within the 20 MB that Gemini takes."""
LONGEST_TRACE_S = 60
_EXTENSIONS = {"image/png": ("png",), "image/jpeg": ("jpg", "jpeg"), "image/webp": ("webp",)}


@tool("read")
async def generate_image(
    context: ToolContext,
    prompt: Annotated[str, Meta(min_length=1, max_length=32_000)],
    images: Annotated[tuple[str, ...], Meta(max_length=16, description="Names from this chat, or paths")] = (),
    shape: Literal["auto", "square", "landscape", "portrait"] = "auto",
) -> Output:
    """Make a picture, or edit and combine `images`. It is shown to the user. To keep it as a file, use save_image."""
    from yuba.llm.images import MOST_TOKENS, Drawing, Wish

    if not (models := context.settings.image_models):
        raise NotConfigured("No image model is set. Tell the user to name one in Settings, as image_models.")
    wish = Wish(prompt, tuple([await _picture(context, name) for name in images]), shape)
    if sum(len(each.data) for each in wish.sources) > MOST_SOURCE_BYTES:
        raise BadInput("Those images are over 14 MB together. Give fewer, or smaller ones.")
    most = Usage(estimate_tokens(len(prompt.encode())) + SOURCE_TOKENS * len(images), output=MOST_TOKENS)
    failures = []
    for model in models:
        request = Request(model, Prompt("", (), []), Options(), may_fall_back=False)
        try:
            drawn = await context.spend(
                "image", request, most, functools.partial(Drawing, wish=wish), may_wait=model == models[-1]
            )
        except (ModelError, NotConfigured) as error:
            failures.append(f"{model}: {error}")
            if error.kind == "provider_rejected":  # a refusal of the content is not tried elsewhere
                break
        else:
            if isinstance(drawn, str):
                return Output(f"{model} made no picture. {drawn}", failed=True)
            made = _as_picture(f"What {model} sent", drawn)
            name = f"image-{hashlib.sha256(drawn).hexdigest()[:6]}.{made.extension}"
            return Output(f"{model} made {name}.", attachment=Attachment(name, made.media_type, drawn))
    return Output("\n".join(["No picture was made.", *failures]), failed=True)


@tool("edit")
async def save_image(context: ToolContext, image: str, path: str) -> Change:
    """Save a picture from this chat, or a file, under a new name. If that ends in .svg, it is traced to vectors."""
    target, picture = await new_file(context, path), await _picture(context, image)
    if (extension := target.suffix[1:].lower()) not in ("svg", *_EXTENSIONS[picture.media_type]):
        raise BadInput(f"{image} is {picture.media_type}. End the name in .{picture.extension}, or in .svg.")
    return copied(context, image, target, await _traced(context, picture) if extension == "svg" else picture.data)


async def _picture(context: ToolContext, name: str) -> Upload:
    data = await context.workspace.in_thread(lambda: files.read(context.workspace.resolve(name)))
    return _as_picture(name, data or await context.attached(name))


def _as_picture(name: str, data: bytes) -> Upload:
    if (media_type := formats.identify(name, data)) not in _EXTENSIONS:
        raise BadInput(f"{name} is not a PNG, JPEG or WebP picture.")
    return Upload(data, media_type, _EXTENSIONS[media_type][0])


async def _traced(context: ToolContext, picture: Upload) -> bytes:
    with tempfile.TemporaryDirectory(prefix="yuba-trace-") as folder:
        await asyncio.to_thread(Path(folder, "picture").write_bytes, picture.data)
        program = Path(__file__).with_name("tracing.py")
        child = context.launcher.start([sys.executable, "-P", str(program)], Path(folder))
        try:
            is_traced = await child.wait(LONGEST_TRACE_S) and not child.finished.result()
        finally:
            await child.stop()
        if not is_traced:
            raise BadInput("It could not be traced: it is damaged, or too large to trace in a minute and 2 GB.")
        return await asyncio.to_thread(Path(folder, "picture.svg").read_bytes)


FEATURE = Feature((), groups=(Group("images", "generate, edit, trace", (generate_image, save_image)),))
