"""Reads a PDF's pages, and draws those that have no text."""

import struct
import unicodedata
import zlib
from collections.abc import Iterator
from typing import Any

import pypdfium2 as pdfium  # type: ignore[import-untyped]

from yuba.core.errors import BadInput
from yuba.core.text import readable
from yuba.workspace.documents.shapes import Document, Section, encrypted

MOST_SCANS = 10
LONG_SIDE = 1568
"""Pixels. Providers scale a larger picture down."""
MOST_COLOUR_BYTES = 1_000_000
SAMPLE = 100
STAMP_CHARACTERS = 40
"""A scanner may add this much text of its own, such as a page number."""
_LOCKED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
# Fonts map these to glyphs, and no search or model expects them: ligatures, and radicals that look like Han letters.
_PLAIN = {code: unicodedata.normalize("NFKC", chr(code)) for code in (*range(0xFB00, 0xFB07), *range(0x2F00, 0x2FD6))}
_PLAIN |= {0xFFFE: "-", 2: "-", 0: "\ufffd", 13: ""}


def read(name: str, data: bytes, *, scans: bool = False, page: int | None = None) -> Document:
    """`scans` draws the first pages that have no text. With `page`, that one is drawn and nothing is read."""
    try:
        file = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise encrypted(name) from None
        raise
    file.init_forms()
    if page is not None:
        if page > len(file):
            raise BadInput(f"{name} ends at page {len(file):,}.")
        return Document("page", [], {page: _picture(file[page - 1])})
    sections = list(_sections(file))
    wanted = Document("page", sections).unreadable[:MOST_SCANS] if scans else ()
    return Document("page", sections, {number: _picture(file[number - 1]) for number in wanted})


def _sections(file: Any) -> Iterator[Section]:
    for index in range(len(file)):
        page = file[index]
        if pdfium.raw.FPDFPage_GetAnnotCount(page) and file.formenv:
            # What was typed into a form is not part of its page until then.
            pdfium.raw.FPDFPage_Flatten(page, pdfium.raw.FLAT_NORMALDISPLAY)
            page.close()
            page = file[index]
        text = readable((letters := page.get_textpage()).get_text_range()).translate(_PLAIN).strip()
        yield (
            Section("", unreadable=True)
            if _is_garbled(letters, text)
            else Section(text, unreadable=_is_picture(page, text))
        )
        page.close()


def _is_garbled(letters: Any, text: str) -> bool:
    """Its font does not say which letters it draws."""
    places = range(0, count := letters.count_chars(), 1 + count // SAMPLE)
    if sum(pdfium.raw.FPDFText_HasUnicodeMapError(letters, at) == 1 for at in places) > len(places) / 4:
        return True
    sample = "".join(text[:: 1 + len(text) // SAMPLE].split())
    odd = sum(each == "\ufffd" or unicodedata.category(each) in ("Cc", "Co", "Cn") for each in sample)
    return odd > len(sample) / 4


def _is_picture(page: Any, text: str) -> bool:
    if not text:
        return bool(pdfium.raw.FPDFPage_CountObjects(page))
    if len(text) > STAMP_CHARACTERS:
        return False
    width, height = page.get_size()
    boxes = (each.get_bounds() for each in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    return any((right - left) * (top - bottom) > width * height / 2 for left, bottom, right, top in boxes)


def _picture(page: Any) -> bytes:
    """In grey if it is large in colour, since ten may share a request."""
    scale = LONG_SIDE / max(page.get_size())
    colour = _png(page.render(scale=scale, rev_byteorder=True, force_bitmap_format=pdfium.raw.FPDFBitmap_BGR))
    return colour if len(colour) <= MOST_COLOUR_BYTES else _png(page.render(scale=scale, grayscale=True))


def _png(bitmap: Any) -> bytes:
    def chunk(body: bytes) -> bytes:
        return (len(body) - 4).to_bytes(4) + body + zlib.crc32(body).to_bytes(4)

    pixels, length = bytes(bitmap.buffer), bitmap.width * bitmap.n_channels
    rows = b"".join(b"\0" + pixels[start : start + length] for start in range(0, len(pixels), bitmap.stride))
    header = struct.pack(">IIBB3x", bitmap.width, bitmap.height, 8, 2 if bitmap.n_channels == 3 else 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, (b"IHDR" + header, b"IDAT" + zlib.compress(rows, 3), b"IEND")))
