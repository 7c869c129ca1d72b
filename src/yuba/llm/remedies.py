"""Works out from a provider's refusal how to ask again."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from yuba.core.errors import ModelError
from yuba.core.messages import Opaque, Reasoning, Text, ToolCall
from yuba.llm.faults import complaint
from yuba.llm.prompt import Prompt
from yuba.llm.wires import Options, Target, media, thinking
from yuba.llm.wires.encoding import enforces_schema, output_limit

LEAST_ROOM = 1024
"""With less than this left for the reply, the prompt is what has to shrink."""
_WINDOW = re.compile(
    r"(?:context (?:length|size|window)|maximum (?:prompt|model) length|token limit|tokens allowed)"
    r"(?: is only| is| of)?[ :(]+(\d{3,})|(\d{3,}) maximum|\d \+ \d+ > (\d{3,})|input length should be \[1, (\d{3,})"
)
_INPUT = re.compile(
    r"(\d+) (?:in the (?:messages|functions)|in your prompt|tokens from the input|of (?:text|tool|image) input)"
    r"|limit: (\d+) \+"
)
_WHOLE_INPUT = re.compile(r"(\d+) input tokens")
_LIMIT_FIELD = re.compile(r"max_?(completion_|output_?|new_)?tokens")
_UNSUPPORTED = re.compile(
    r"support|unknown|unrecogni[sz]ed|unexpected|not (permitted|allowed|enabled)|extra.forbidden|multi-?modal|不支持"
)
_SIGNATURE = re.compile(
    r"signature|encrypted.content.*(verif|decrypt|pars)|invalid_encrypted_content|thinking.{0,30} block"
    r"|redacted_thinking|of type 'reasoning'|item with id|server_tool_use|web_search_tool_result|reasoning_details"
)
_THINKING = re.compile(r"thinking|reasoning|effort|chat_template_kwargs|budget_tokens")
_MEDIA_WORDS = {
    "image": r"image|vision|图片",
    "pdf": r"pdf|document|input_file|file_data|[`'\"]file[`'\"]|file (content|input)",
    "audio": r"audio",
    "video": r"video",
}
_ANY_MEDIA = re.compile(r"multi-?modal|content.{0,40}(must be|valid|expected|type) ?a? string|content\.type|mime.?type")


class Remedy(Struct, frozen=True):
    dialect: dict[str, Any] = {}
    """Changes that are remembered for this address and model, once a call with them has worked."""
    max_output: int | None = None
    """A lower limit on output, for this call."""
    unsigned: bool = False
    """Send the messages so far without their signatures."""
    left_out: tuple[str, ...] = ()
    """The blobs of files that were refused for what they hold."""


class _Refusal(Struct, frozen=True):
    error: ModelError
    said: str
    target: Target
    prompt: Prompt
    options: Options


def remedy_for(error: ModelError, target: Target, prompt: Prompt, options: Options) -> Remedy | None:
    """Only what was sent is taken back, and never the limit on output."""
    # llama.cpp refuses with 500, and OpenRouter with 404.
    if error.kind not in ("provider_rejected", "provider_overflow") and error.status not in (404, 500):
        return None
    # A model's name may hold a word such as "thinking" or "vision".
    said = re.sub(rf"(?<![\w-]){re.escape(target.model.lower())}(?![\w-])", "", _said(error))
    refusal = _Refusal(error, said, target, prompt, options)
    if error.status == 500 and not (_UNSUPPORTED.search(refusal.said) or "must alternate" in refusal.said):
        return None  # an outage may name a feature too
    rules = (_less_output, _other_media) if error.kind == "provider_overflow" else _RULES
    return next((remedy for rule in rules if (remedy := rule(refusal))), None)


def window_in(error: ModelError) -> int | None:
    """The size of the model's window, if the complaint about an overflow states it."""
    found = _WINDOW.search(_said(error))
    return int(found[found.lastindex or 0]) if found else None


def _said(error: ModelError) -> str:
    return re.sub(r"(?<=\d),(?=\d{3}\b)", "", complaint(error.body).lower())


def _less_output(refusal: _Refusal) -> Remedy | None:
    """The prompt fits, and only the room that was asked for the reply does not."""
    limit, window = output_limit(refusal.target, refusal.options), window_in(refusal.error)
    whole = _WHOLE_INPUT.search(refusal.said)
    counted = int(whole[1]) if whole else sum(int("".join(groups)) for groups in _INPUT.findall(refusal.said))
    # "At least" is worked out from the limit, and says nothing of the prompt.
    if limit and window and counted and window - counted < limit:
        room = min(limit, window) // 2 if "at least" in refusal.said else window - counted
        return Remedy(max_output=room) if room >= LEAST_ROOM else None
    return None


def _other_limit(refusal: _Refusal) -> Remedy | None:
    target, said = refusal.target, refusal.said
    if not (limit := output_limit(target, refusal.options)) or not _LIMIT_FIELD.search(said) or "budget" in said:
        return None
    numbers = map(int, re.findall(r"(?<![\w.-])\d{3,9}(?![\w-])", said))
    if lower := [number for number in numbers if 512 <= number < limit]:
        return Remedy({"highest_limit": max(lower) - ("(exclusive)" in said)})
    if target.wire == "chat" and target.dialect.limit_field in said and _UNSUPPORTED.search(said):
        other = "max_completion_tokens" if target.dialect.limit_field == "max_tokens" else "max_tokens"
        return Remedy({"limit_field": other})
    return None


def _other_history(refusal: _Refusal) -> Remedy | None:
    said, dialect, prompt, chat = refusal.said, refusal.target.dialect, refusal.prompt, refusal.target.wire == "chat"
    if chat and "reasoning_content" in said:
        wanted = "always" if re.search(r"missing|passed back|required", said) else "never"
        return Remedy({"replay_reasoning": wanted}) if wanted != dialect.replay_reasoning else None
    if chat and re.search(r"missing.{0,10}thought.signature", said) and not dialect.sign_calls:
        return Remedy({"sign_calls": True})
    if re.search(r"must alternate|role 'user' after role 'tool'|successive user", said) and not dialect.alternate_roles:
        return Remedy({"alternate_roles": True})
    own = (each for each in prompt.messages[prompt.unsigned_before :] if each.origin == refusal.target.origin)
    parts = (part for each in own for part in each.parts if isinstance(part, Text | Reasoning | ToolCall | Opaque))
    return Remedy(unsigned=True) if _SIGNATURE.search(said) and any(part.native for part in parts) else None


def _fewer_fields(refusal: _Refusal) -> Remedy | None:
    target, options, dialect = refusal.target, refusal.options, refusal.target.dialect
    responses = target.wire == "responses"
    optional = {
        "stream_options": (target.wire == "chat", r"stream_options|include_usage"),
        "temperature": (options.temperature is not None, r"temperature"),
        "top_p": (options.top_p is not None, r"top_?p\b"),
        "parallel_tool_calls": (options.one_call, r"parallel_tool_calls"),
        "prompt_cache_key": (dialect.cache_key, r"prompt_cache_key"),
        "cache_control": (dialect.cache_marks or target.wire == "messages", r"cache_control|prompt caching"),
        "summary": (responses and options.thinking is not None, r"summar(y|ies)"),
        "encrypted_content": (responses, r"encrypted.content"),
        "include": (responses, r"['\"`]include\b|\binclude(\[|$)|: include"),
    }
    named = [name for name, (sent, words) in optional.items() if sent and re.search(words, refusal.said)]
    new = [name for name in named if name not in dialect.omit]
    if "encrypted_content" in new and "include" in new:
        new.remove("include")  # it may still serve for a search's sources
    return Remedy({"omit": [*dialect.omit, *new]}) if new else None


def _other_format(refusal: _Refusal) -> Remedy | None:
    words = (
        r"response_?format|json.?(schema|object|mode)|text\.format|output_config|(output format|structured output)"
        r"|response.?mime.?type|grammar"
    )
    if refusal.options.schema is None or not re.search(words, refusal.said) or "effort" in refusal.said:
        return None
    if not enforces_schema(refusal.target, refusal.prompt):
        return None
    over_tools = refusal.prompt.tools and re.search(r"tool|function", refusal.said)
    return Remedy({"structured": "without_tools" if over_tools else "never"})


def _other_thinking(refusal: _Refusal) -> Remedy | None:
    target, said = refusal.target, refusal.said
    choice, _ = thinking.choose(target, refusal.options.thinking, output_limit(target, refusal.options))
    if not choice or not (_THINKING.search(said) or "output_config" in said):
        return None
    refused = {choice}
    words = set(re.findall(r"[a-z]+", said))
    if choice in thinking.EFFORTS and choice not in words:
        # It is the parameter that is refused, or else the complaint lists the values that are left.
        refused |= set(thinking.EFFORTS) - words
    return Remedy({"thinking_refused": sorted({*target.dialect.thinking_refused, *refused})})


def _plainer_schemas(refusal: _Refusal) -> Remedy | None:
    named = re.search(r"function_?declarations|\$ref|\$defs|array schema missing items", refusal.said)
    return Remedy({"plain_schemas": True}) if named and not refusal.target.dialect.plain_schemas else None


def _other_media(refusal: _Refusal) -> Remedy | None:
    """A kind that the model lacks is remembered. A file that is merely broken or too large says nothing of the next."""
    target, prompt, said = refusal.target, refusal.prompt, refusal.said
    too_large = refusal.error.status == 413
    if refusal.error.kind == "provider_overflow" and not too_large:
        return None
    kinds = [kind for kind, words in _MEDIA_WORDS.items() if re.search(words, said)]
    kinds = kinds or (list(_MEDIA_WORDS) if too_large or _ANY_MEDIA.search(said) else [])
    sent = [
        each
        for message in prompt.messages
        for each in media.media_in(message)
        if media.kind_of(each) in kinds and not media.obstacle(each, target, prompt)
    ]
    if not sent:
        return None
    of_the_file = re.search(
        r"format|large|size|exceed|corrupt|decod|dimension|pixel|pages|valid image|unsupported image", said
    )
    if not too_large and not of_the_file and (_UNSUPPORTED.search(said) or _ANY_MEDIA.search(said)):
        lacking = {media.kind_of(each) for each in sent}
        return Remedy({"media": [kind for kind in media.kinds_for(target) if kind not in lacking]})
    # The newest is the likeliest, since the others have been accepted before.
    suspects = sent if prompt.refused_media and sent[-1].blob not in _newest_blobs(prompt) else sent[-1:]
    return Remedy(left_out=tuple(each.blob for each in suspects))


def _newest_blobs(prompt: Prompt) -> list[str]:
    newest = (blobs for message in reversed(prompt.messages) if (blobs := [e.blob for e in media.media_in(message)]))
    return next(newest, [])


_RULES: tuple[Callable[[_Refusal], Remedy | None], ...] = (
    _other_limit,
    _other_history,
    _fewer_fields,
    _other_format,
    _other_media,
    _other_thinking,
    _plainer_schemas,
)
