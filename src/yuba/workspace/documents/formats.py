"""Tells what a file is from its bytes. Its name only says what a damaged one was meant to be."""

import io
import re
import zipfile

from yuba.core.errors import BadInput
from yuba.workspace.documents.shapes import corrupt, encrypted, too_much

PDF, TEXT = "application/pdf", "text/plain"
WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
SLIDES = "application/vnd.openxmlformats-officedocument.presentationml.presentation"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
XLSB, XLS = "application/vnd.ms-excel.sheet.binary.macroenabled.12", "application/vnd.ms-excel"
ODS = "application/vnd.oasis.opendocument.spreadsheet"
MAX_UNPACKED_BYTES = 512 * 1024 * 1024
MAX_WORD_XML_BYTES = 64 * 1024 * 1024
"""Thousands of pages. Its parser takes many times this in memory."""
MAX_PARTS = 50_000
HEAD = 8192
_MAIN_PARTS = {r"word/document\d*\.xml": WORD, r"ppt/presentation\.xml": SLIDES, r"xl/workbook\.xml": XLSX}
_MAIN_PARTS[r"xl/workbook\.bin"] = XLSB
_NEVER_TEXT = re.compile(
    r".*\.(pdf|docx|xlsx|pptx|ods|png|jpe?g|gif|webp|mp3|mp4|m4a|wav|mov|webm)", re.IGNORECASE | re.DOTALL
)


def is_media(media_type: str) -> bool:
    return media_type.startswith(("image/", "audio/", "video/"))


def is_named_as_binary(name: str) -> bool:
    return bool(_NEVER_TEXT.fullmatch(name))


def identify(name: str, data: bytes) -> str:
    """Its media type. Whatever is nothing else may be text, which only decoding it can tell."""
    if data.startswith(b"%PDF-") or (name.lower().endswith(".pdf") and b"%PDF-" in data[:1024]):
        return PDF
    if b"\0" not in data[:HEAD]:
        return TEXT  # it may start like one of the other formats
    if data.startswith(b"PK\3\4"):
        return _zipped(name, data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return _compound(name, data)
    import filetype  # type: ignore[import-untyped]

    found: str = filetype.guess_mime(data[:HEAD]) or TEXT
    if found == "video/webm" and b"A_OPUS" in data[:HEAD] and not re.search(rb"V_(VP|AV1|MPEG)", data[:HEAD]):
        return "audio/webm"
    return {"image/apng": "image/png"}.get(found, found) if is_media(found) else TEXT


def is_cut_short(media_type: str, data: bytes) -> bool:
    end = {"image/png": b"IEND", "image/jpeg": b"\xff\xd9"}.get(media_type)
    return end is not None and data.rfind(end) < 0


def unsupported(name: str, data: bytes) -> BadInput:
    if is_named_as_binary(name):
        return corrupt(name)
    cause = f": it has a NUL at byte {data.index(0):,}" if 0 in data else ""
    return BadInput(
        f"{name} is a binary file of {len(data):,} bytes, not text{cause}. Yuba reads images, audio, video, PDF, Word, "
        "Excel, PowerPoint and text. Convert it to one of those.",
        "file_unsupported",
    )


def _zipped(name: str, data: bytes) -> str:
    if data.count(b"PK\1\2") > MAX_PARTS:  # merely listing them would take long
        raise too_much(name, f"has over {MAX_PARTS:,} parts")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise unsupported(name, data) from None
    names = "\n".join(part.filename for part in parts)
    found = next(
        (kind for main, kind in _MAIN_PARTS.items() if re.search(f"^{main}$", names, re.IGNORECASE | re.MULTILINE)),
        None,
    )
    if not (found := found or (ODS if ODS.encode() in data[:200] else None)):
        raise unsupported(name, data)
    if any(part.flag_bits & 1 for part in parts):
        raise encrypted(name)
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise too_much(name, f"unpacks to over {MAX_UNPACKED_BYTES >> 20} MB")
    if found == WORD and sum(part.file_size for part in parts if part.filename.endswith(".xml")) > MAX_WORD_XML_BYTES:
        raise too_much(name, f"unpacks to over {MAX_WORD_XML_BYTES >> 20} MB, apart from its pictures")
    return found


def _compound(name: str, data: bytes) -> str:
    """Office's older container, in which it also wraps a newer file that has a password."""

    def holds(stream: str) -> bool:
        return f"{stream}\0".encode("utf-16-le") in data

    if holds("EncryptedPackage"):
        raise encrypted(name)
    is_old = holds("WordDocument") or holds("PowerPoint Document")
    if name.lower().endswith(".xls") or (not is_old and (holds("Workbook") or holds("Book"))):
        return XLS
    if is_old:
        raise BadInput(f"{name} is in the format of Office 97-2003. Save it as .docx, .pptx or PDF.", "file_outdated")
    raise unsupported(name, data)
