"""Reads each sheet of a workbook as CSV, with the values that its formulas had when it was saved."""

import csv
import datetime
import io
import re
import zipfile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from yuba.workspace.documents.formats import XLSX
from yuba.workspace.documents.shapes import Document, Section, encrypted, too_much

_NOT_CALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_STALE = "[Some formulas were saved with no result, so their cells look empty. Saving it in Excel would fill them.]\n"


def read(name: str, data: bytes, media_type: str) -> Document:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise encrypted(name) from None
    sections, warning = [], _STALE if media_type == XLSX and _lacks_results(data) else ""
    for about in (each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet):
        sheet, written = _sheet(name, book, about.name), io.StringIO(warning)
        written.seek(0, io.SEEK_END)
        title = about.name + ("" if about.visible == SheetVisibleEnum.Visible else " (hidden)")
        if sheet.start:
            rows = sheet.to_python(preserve_errors=True)
            csv.writer(written, lineterminator="\n").writerows(map(_shown, row) for row in rows)
            title += f", from cell {_column(sheet.start[1])}{sheet.start[0] + 1}" if sheet.start != (0, 0) else ""
        sections.append(Section(written.getvalue().rstrip("\n"), title))
        warning = ""
    return Document("sheet", sections)


def _sheet(name: str, book: CalamineWorkbook, title: str) -> CalamineSheet:
    try:
        return book.get_sheet_by_name(title, load_merged_cells=False)
    except CalamineError as error:
        if "limit exceeded" in str(error):
            raise too_much(
                name, f"spans too many cells in its sheet {title}, perhaps for one that is far away"
            ) from None
        raise


def _lacks_results(data: bytes) -> bool:
    """As in a workbook that a program wrote. Excel's own empty results are marked as text."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in (each for each in archive.namelist() if each.startswith("xl/worksheets/sheet")):
            xml = archive.read(name)
            for found in _NOT_CALCULATED.finditer(xml):
                if b't="str"' not in xml[xml.rfind(b"<c ", 0, found.start()) : found.start()]:
                    return True
    return False


def _shown(cell: object) -> object:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # all the digits that Excel keeps
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(abs(round(cell.total_seconds())), 60)
        return f"{'-' * (cell.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return cell.value if isinstance(cell, CellError) else cell


def _column(index: int) -> str:
    return (_column(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
