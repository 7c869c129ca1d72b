"""Reads a Word document as plain text that keeps its headings, lists, tables, links, notes and comments."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

from mammoth import documents, docx  # type: ignore[import-untyped]

from yuba.workspace.documents.shapes import Document, Section, table_row


def read(data: bytes) -> Document:
    result = docx.read(io.BytesIO(data))
    text = "\n\n".join([_Writer(result.value).whole(), *dict.fromkeys(_margins(data))])
    if any("oMath" in message.message for message in result.messages):
        text += "\n\n[The document's equations were left out. A PDF of it would show them.]"
    return Document(None, [Section(text)])


def _margins(data: bytes) -> Iterator[str]:
    """Headers and footers, which mammoth passes over. A letter or a résumé may have its address only there."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for part in filter(None, map(re.compile(r"word/(header|footer)\d*\.xml").fullmatch, archive.namelist())):
            paragraphs = ElementTree.fromstring(archive.read(part[0])).iterfind(".//{*}p")
            lines = ("".join(each.text or "" for each in paragraph.iterfind(".//{*}t")) for paragraph in paragraphs)
            if (text := " ".join(dict.fromkeys(lines)).strip()) and not text.isdecimal():
                yield f"[{part[1].capitalize()}]: {text}"


class _Writer:
    def __init__(self, document: Any) -> None:
        self._document = document
        self._notes: list[Any] = []
        self._counts: Counter[int] = Counter()

    def whole(self) -> str:
        blocks = [self._inside(self._document)]
        blocks += [f"[^{number}]: {self._all(note.body).strip()}" for number, note in enumerate([*self._notes], 1)]
        for comment in self._document.comments:
            blocks.append(
                f"[Comment {comment.comment_id}, by {comment.author_name}]: {self._all(comment.body).strip()}"
            )
        return re.sub(r"\n{3,}", "\n\n", "\n\n".join(blocks)).strip()

    def _all(self, elements: list[Any]) -> str:
        return "".join(map(self._text, elements))

    def _inside(self, element: Any) -> str:
        return self._all(getattr(element, "children", []))

    def _text(self, element: Any) -> str:
        match element:
            case documents.Text():
                return str(element.value)
            case documents.Run():
                if not (text := self._inside(element)).strip() or text.startswith("[^"):
                    return text
                text = {"superscript": "^{}", "subscript": "_{}"}.get(element.vertical_alignment, "{}").format(text)
                return f"~~{text}~~" if element.is_strikethrough else text
            case documents.Paragraph():
                return self._paragraph(element)
            case documents.Table():
                return self._table(element)
            case documents.Hyperlink() if element.href:
                return f"[{self._inside(element)}]({element.href})"
            case documents.NoteReference():
                self._notes.append(self._document.notes.resolve(element))
                return f"[^{len(self._notes)}]"
            case documents.CommentReference():
                return f"[Comment {element.comment_id}]"
            case documents.Image():
                return f"[Picture: {element.alt_text}]" if element.alt_text else "[Picture]"
            case documents.Checkbox():
                return "[x]" if element.checked else "[ ]"
            case documents.Tab():
                return "\t"
            case documents.Break():
                return "\n"
        return self._inside(element)

    def _paragraph(self, paragraph: Any) -> str:
        if not (text := self._inside(paragraph)).strip():
            return ""
        if heading := re.fullmatch(r"heading (\d)|title", paragraph.style_name or "", re.IGNORECASE):
            self._counts.clear()
            return f"\n{'#' * int(heading[1] or 1)} {text}\n\n"
        if not (numbering := paragraph.numbering):
            self._counts.clear()
            return f"\n{text}\n\n"
        level = min(8, int(numbering.level_index))
        self._counts = Counter({at: count for at, count in self._counts.items() if at <= level})
        self._counts[level] = self._counts[level] + 1 if numbering.is_ordered else 0
        return f"{'  ' * level}{f'{self._counts[level]}.' if numbering.is_ordered else '-'} {text}\n"

    def _table(self, table: Any) -> str:
        """A merged cell leaves empty ones behind, so that the others stay in their columns."""
        lines: list[str] = []
        covered_until: Counter[int] = Counter()
        for number, row in enumerate(each for each in table.children if isinstance(each, documents.TableRow)):
            cells: list[str] = []
            for cell in (each for each in row.children if isinstance(each, documents.TableCell)):
                while covered_until[len(cells)] > number:
                    cells.append("")
                for text in (" ".join(self._inside(cell).split()), *[""] * (min(64, cell.colspan) - 1)):
                    covered_until[len(cells)] = number + cell.rowspan
                    cells.append(text)
            lines.append(table_row(cells))
        return "\n" + "\n".join(lines) + "\n\n"
