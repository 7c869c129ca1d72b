"""Reads a presentation's slides in their order, with their tables, charts, diagrams and notes."""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from yuba.workspace.documents.shapes import Document, Section, table_row

_FURNITURE = ("sldNum", "dt", "ftr", "hdr", "sldImg")


class _Part:
    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        self._archive, self.root = archive, ElementTree.fromstring(archive.read(name))
        folder, base = posixpath.split(name)
        listing = f"{folder}/_rels/{base}.rels"
        links = ElementTree.fromstring(archive.read(listing)) if listing in archive.NameToInfo else ()
        self.links = {
            link.attrib["Id"]: (
                link.attrib["Type"].rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"])).lstrip("/"),
            )
            for link in links
        }

    def linked(self, kind: str) -> Iterator["_Part"]:
        return (_Part(self._archive, name) for each, name in self.links.values() if each == kind)


def read(data: bytes) -> Document:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        deck = _Part(archive, "ppt/presentation.xml")
        listed = deck.root.iterfind("{*}sldIdLst/{*}sldId")
        ids = (value for slide in listed for name, value in slide.attrib.items() if name.endswith("}id"))
        return Document("slide", [_slide(_Part(archive, deck.links[each][1])) for each in ids])


def _slide(slide: _Part) -> Section:
    shapes = slide.root.iterfind(".//{*}sp")
    heading = next((each for each in shapes if _role(each) in ("title", "ctrTitle")), None)
    title = "" if heading is None else " ".join(" ".join(_lines(heading)).split())
    lines = list(_lines(slide.root, heading))
    lines += (line for diagram in slide.linked("diagramData") for line in _lines(diagram.root))
    lines += (line for chart in slide.linked("chart") for line in _chart(chart.root))
    if notes := [line for page in slide.linked("notesSlide") for line in _lines(page.root)]:
        lines += ["[Notes]", *notes]
    return Section("\n".join(lines), f"{title} (hidden)".strip() if slide.root.get("show") == "0" else title)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _role(shape: Element) -> str | None:
    placeholder = shape.find("{*}nvSpPr/{*}nvPr/{*}ph")
    return None if placeholder is None else placeholder.get("type")


def _lines(element: Element, without: Element | None = None) -> Iterator[str]:
    match _tag(element):
        case "p":
            pieces = ("\n" if _tag(each) == "br" else each.text for each in element.iter() if _tag(each) in ("t", "br"))
            style = element.find("{*}pPr")
            if text := "".join(filter(None, pieces)).strip():
                yield "  " * (0 if style is None else min(8, int(style.get("lvl", 0)))) + text
        case "tr":
            yield table_row(" ".join(" ".join(_lines(cell)).split()) for cell in element.iterfind("{*}tc"))
        case "pic":
            about = element.find(".//{*}cNvPr")
            yield f"[Picture: {about.get('descr')}]" if about is not None and about.get("descr") else "[Picture]"
        case tag if tag != "Fallback" and element is not without and _role(element) not in _FURNITURE:
            for child in element:
                yield from _lines(child, without)


def _chart(chart: Element) -> Iterator[str]:
    """From the values that it keeps for drawing itself."""

    def points(series: Element, *parts: str) -> dict[str | None, str]:
        found = (point for part in parts for point in series.iterfind(f"{{*}}{part}//{{*}}pt"))
        return {point.get("idx"): point.findtext("{*}v", "") for point in found}

    yield " ".join(["[Chart]", *_lines(chart)])
    for series in chart.iterfind(".//{*}ser"):
        labels, values = points(series, "cat", "xVal"), points(series, "val", "yVal")
        listed = (f"{labels.get(at, at)} = {value}" for at, value in values.items())
        yield f"{series.findtext('{*}tx//{*}v', 'Series')}: {', '.join(listed)}"
