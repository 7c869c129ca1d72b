"""Replaces a passage of a file, and leaves every other byte as it was."""

import difflib
import re
from itertools import islice

from yuba.core.errors import BadInput
from yuba.core.text import BOM, Decoded, readable
from yuba.workspace import diffs

LINE_END = re.compile(r"\r\n?|\n")
_SPACE = r"[^\S\r\n]"
Span = tuple[int, int]


def replace(data: bytes, file: Decoded, old: str, new: str) -> tuple[bytes, Decoded]:
    """`old` must match once: exactly, or else apart from white space and line ends."""
    text = file.exact
    if not old:
        raise BadInput("`old` is empty. Give the text to replace, or use write_file for a whole file.")
    if old == new:
        raise BadInput("`old` and `new` are the same, so nothing would change.")
    (start, end), exactly = _only_match(text, old, "old")
    literal = exactly and "\r" in old + new
    if not literal and start and text[start - 1 : start + 1] == "\r\n":
        start -= 1
    replacement = new if literal else _in_style_of(text, (start, end), old, new)
    offset, removed = len(file.encode(text[:start])), file.encode(text[start:end])
    if data[offset : offset + len(removed)] != removed:
        raise BadInput(f"This passage cannot be changed without disturbing other {file.encoding} text. Edit less.")
    edited = data[:offset] + encode_for(file, replacement) + data[offset + len(removed) :]
    return edited, Decoded(text[:start] + replacement + text[end:], file.encoding)


def rewrite(file: Decoded, content: str) -> bytes:
    """New content for a whole file, in the encoding and with the line ends that it has."""
    endings = set(LINE_END.findall(file.exact))
    if len(endings) == 1 and "\r" not in content:
        content = content.replace("\n", endings.pop())
    return encode_for(file, BOM + content.removeprefix(BOM) if file.exact.startswith(BOM) else content)


def editable(file: Decoded) -> str:
    """The text for `revise`: with no byte order mark, and every line ending in LF."""
    return LINE_END.sub("\n", file.exact.removeprefix(BOM))


def revise(data: bytes, file: Decoded, text: str) -> tuple[bytes, Decoded]:
    """Give the file this text. Lines that stay keep their bytes, and new ones take the line end of those before."""
    mark = BOM * file.exact.startswith(BOM)
    old, new = diffs.lines_of(file.exact.removeprefix(BOM)), diffs.lines_of(LINE_END.sub("\n", text))
    # A few legacy characters have two spellings, so a line's own bytes are safer than encoding it again.
    wide = file.encoding.startswith(("utf-16", "utf-32"))
    raw = list(map(file.encode, old)) if wide else data.removeprefix(file.encode(mark)).splitlines(keepends=True)
    if file.encode(mark) + b"".join(raw) != data or len(raw) != len(old):
        raise BadInput(f"The file has bytes that are not {file.encoding}, and they would be lost. Use edit_file.")
    kept, written = [mark], [file.encode(mark)]
    for kind, start, end, new_start, new_end in diffs.compare(diffs.lines_of(editable(file)), new):
        if kind == "equal":
            kept += old[start:end]
            written += raw[start:end]
            continue
        for step, line in enumerate(new[new_start:new_end]):
            twin = max(0, min(start + step, end - 1))
            ending = LINE_END.search("".join(reversed(old[max(0, twin - 1) : twin + 1])))
            kept.append(line.replace("\n", ending[0]) if ending else line)
            written.append(encode_for(file, kept[-1]))
    return b"".join(written), Decoded("".join(kept), file.encoding)


def with_insertion(text: str, anchor: str, lines: str, *, after: bool) -> str:
    """Whole lines, put before the first or after the last line that the anchor touches."""
    if not anchor.strip():
        raise BadInput("`anchor` is empty. Give text from the line beside which to insert.")
    (start, end), _ = _only_match(text, anchor.strip("\r\n"), "anchor")
    position = text.find("\n", end) + 1 if after else text.rfind("\n", 0, start) + 1
    lines = LINE_END.sub("\n", lines).removesuffix("\n")
    return f"{text}\n{lines}" if after and not position else f"{text[:position]}{lines}\n{text[position:]}"


def encode_for(file: Decoded, text: str) -> bytes:
    try:
        return file.encode(text)
    except UnicodeEncodeError as error:
        raise BadInput(
            f"The file is in {file.encoding}, which cannot hold {text[error.start]!r}. "
            "Write it another way, or ask the user whether to convert the file to UTF-8."
        ) from None


def _only_match(text: str, wanted: str, name: str) -> tuple[Span, bool]:
    """Where it is, and whether it matched exactly."""
    exact = _exact_spans(text, wanted)
    spans = exact or _loose_spans(text, wanted)
    if not spans:
        raise BadInput(f"`{name}` was not found. {_nearest_miss(text, wanted)}")
    if len(spans) > 1:
        lines = ", ".join(str(_line_at(text, start)) for start, _ in spans[:8]) + (", …" if len(spans) > 8 else "")
        raise BadInput(f"`{name}` matches more than once, at lines {lines}. Add nearby lines to tell which is meant.")
    return spans[0], bool(exact)


def _exact_spans(text: str, old: str) -> list[Span]:
    spans: list[Span] = []
    start = -1
    while len(spans) < 9 and (start := text.find(old, start + 1)) >= 0:
        spans.append((start, start + len(old)))
    return spans


def _loose_spans(text: str, old: str) -> list[Span]:
    lines = LINE_END.split(old)
    if not old.strip():
        return []
    line_end = r"(?>\r\n?|\n)"
    but_for_ends = line_end.join(map(re.escape, lines))
    # Here the match is of whole lines, so that white space is never forgiven halfway through one.
    words = [f"{_SPACE}++".join(map(re.escape, line.split())) for line in lines]
    padded = [f"{_SPACE}*+{line}{_SPACE}*+" for line in words]
    opening = rf"(?<![^\r\n{BOM}])" if lines[0] else rf"(?<!{_SPACE})(?<!\r)"
    closing = rf"{padded[-1]}(?![^\r\n])" if lines[-1] else ""
    but_for_space = opening + line_end.join([*padded[:-1], closing])
    for pattern in (but_for_ends, but_for_space):
        found = (match.span(1) for match in re.finditer(f"(?=({pattern}))", text))
        whole = (span for span in found if not (span[0] and text[span[0] - 1 : span[0] + 1] == "\r\n"))
        if spans := list(islice((span for span in whole if _indents(old, text[span[0] : span[1]]) is not None), 9)):
            return spans
    return []


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _indents(old: str, matched: str) -> dict[str, str] | None:
    """The file's indent for each of the model's, or None if the two nest their lines differently."""
    indents: dict[str, str] = {}
    for given, actual in zip(LINE_END.split(old), LINE_END.split(matched), strict=True):
        if given.strip() and indents.setdefault(_indent(given), _indent(actual)) != _indent(actual):
            return None
    return indents


def _in_style_of(text: str, span: Span, old: str, new: str) -> str:
    """Lines that the edit keeps stay as the file has them. The others take its indents and line ends."""
    matched = text[span[0] : span[1]]
    actual, endings = LINE_END.split(matched), LINE_END.findall(matched)
    nearby = LINE_END.search(text, span[1]) or LINE_END.search(text)
    usual = endings[-1] if endings else nearby[0] if nearby else "\n"
    indents = _indents(old, matched) or {}
    old_lines, new_lines = LINE_END.split(old), LINE_END.split(new)
    pieces: list[str] = []
    for kind, old_start, old_end, new_start, new_end in difflib.SequenceMatcher(
        None, old_lines, new_lines
    ).get_opcodes():
        for step, line in enumerate(new_lines[new_start:new_end]):
            twin = min(old_start + step, max(old_end - 1, 0))
            pieces.append(actual[twin] if kind == "equal" else _reindent(line, indents))
            pieces.append(endings[twin] if twin < len(endings) else usual)
    return "".join(pieces[:-1])


def _reindent(line: str, indents: dict[str, str]) -> str:
    if not line.strip() or all(given == actual for given, actual in indents.items()):
        return line
    indent = _indent(line)
    if indent not in indents:
        # Carry on the scale between the two styles, such as four spaces to a tab, from the nearest known indent.
        levels = sorted(indents, key=len)
        low, high = ("" if len(levels) == 1 else levels[0]), levels[-1]
        character = (indents[high] or indent or " ")[-1]
        if len(high) > len(low) and (len(levels) > 1 or character != high[-1]):
            scale = (len(indents[high]) - len(indents.get(low, ""))) / (len(high) - len(low))
        else:
            scale = 0.25 if character == "\t" and "\t" not in indent else 1
        nearest = min(levels, key=lambda level: abs(len(level) - len(indent)))
        return character * (len(indents[nearest]) + round((len(indent) - len(nearest)) * scale)) + line.lstrip()
    return indents[indent] + line.lstrip()


def _line_at(text: str, position: int) -> int:
    return len(LINE_END.findall(text, 0, position)) + 1


def _nearest_miss(text: str, old: str) -> str:
    from rapidfuzz import fuzz, process

    def resemblance(part: str, line: str, **_: object) -> float:
        return fuzz.partial_ratio(part, line) if len(line) > len(part) else fuzz.ratio(part, line)

    lines, wanted = LINE_END.split(readable(text)), LINE_END.split(old.strip("\r\n"))
    bare, target = [line.strip() for line in lines], "\n".join(line.strip() for line in wanted)
    scorer = fuzz.ratio if len(wanted) > 1 else resemblance
    starts = {
        max(0, number - place)
        for place in sorted(range(len(wanted)), key=lambda place: -len(wanted[place].strip()))[:3]
        for _, _, number in process.extract(wanted[place].strip(), bare, scorer=scorer, limit=10)
    }
    scores = {start: scorer(target, "\n".join(bare[start : start + len(wanted)])) for start in sorted(starts)}
    best = max(scores, key=scores.__getitem__)
    if scores[best] < 50:
        return "Nothing in the file is close to it. Read the file again."
    shown = [f"{number}\t{line[:400]}" for number, line in enumerate(lines[best : best + len(wanted)], best + 1)]
    return "The nearest passage is this; copy it exactly, without the line numbers:\n" + "\n".join(shown[:60])
