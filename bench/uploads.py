"""Times attaching a file of each format over HTTP, at a usual size and at ten times that.

It gives the median of three different files, and the longest that /healthz, asked again and again, waited meanwhile.
"""

import asyncio
import io
import os
import statistics
import time
import zipfile
from collections.abc import Callable

import aiohttp

import rig
from server import serving

OFFICE = "http://schemas.openxmlformats.org"
LINE = "The quick brown fox jumps over the lazy dog, and then does it again."


def pdf(pages: int, mark: int) -> bytes:
    text = f"BT /F 11 Tf 14 TL 50 780 Td ({mark}) Tj {f'({LINE}) Tj T* ' * 45}ET"
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {pages}/Kids[{' '.join(f'{4 + n} 0 R' for n in range(pages))}]>>",
        f"<</Length {len(text)}>> stream\n{text}\nendstream",
        *[f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 3 0 R/Resources{font}>>"] * pages,
    ]
    body = "".join(f"{number} 0 obj {each} endobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer <</Root 1 0 R>>".encode()


def zipped(parts: dict[str, str]) -> bytes:
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return written.getvalue()


def word(paragraphs: int, mark: int) -> bytes:
    body = "".join(f"<p><r><t>{mark} {number} {LINE * 3}</t></r></p>" for number in range(paragraphs))
    document = f'<document xmlns="{OFFICE}/wordprocessingml/2006/main"><body>{body}</body></document>'
    return zipped({"word/document.xml": document})


def excel(rows: int, mark: int) -> bytes:
    def links(kind: str, target: str) -> str:
        link = f'<Relationship Id="r" Type="{OFFICE}/officeDocument/2006/relationships/{kind}" Target="{target}"/>'
        return f"<Relationships>{link}</Relationships>"

    body = "".join(f"<row>{f'<c><v>{number}.{mark}</v></c>' * 8}</row>" for number in range(rows))
    return zipped(
        {
            "_rels/.rels": links("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": '<workbook><sheets><sheet name="A" r:id="r"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": links("worksheet", "worksheets/sheet1.xml"),
            "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{body}</sheetData></worksheet>",
        }
    )


def table(rows: int, mark: int) -> bytes:
    return "".join(f"{number},{mark},北京市朝阳区,新鲜豆腐,12.5\r\n" for number in range(rows)).encode()


def sound(megabytes: int, mark: int) -> bytes:
    return b"RIFF\0\0\0\0WAVE" + os.urandom(megabytes * 2**20)


CASES: tuple[tuple[str, str, int, Callable[[int, int], bytes]], ...] = (
    ("a.pdf", "pages", 30, pdf),
    ("a.docx", "paragraphs", 500, word),
    ("a.xlsx", "rows", 5000, excel),
    ("a.csv", "rows", 5000, table),
    ("a.wav", "MB", 6, sound),
)


async def timed(http: aiohttp.ClientSession, name: str, data: bytes) -> tuple[float, float]:
    async def upload() -> float:
        began = time.perf_counter()
        async with http.post("/api/v1/uploads", params={"name": name}, data=io.BytesIO(data)):
            return time.perf_counter() - began

    uploading, longest = asyncio.create_task(upload()), 0.0
    while not uploading.done():
        began = time.perf_counter()
        async with http.get("/healthz"):
            longest = max(longest, time.perf_counter() - began)
        await asyncio.sleep(0.005)
    return await uploading, longest


async def main(yuba: str) -> None:
    with rig.scratch() as home, rig.upstream() as base_url:
        async with serving(yuba, home, base_url) as server:
            for name, unit, usual, make in CASES:
                for size in (usual, 10 * usual):
                    times, waits = zip(*[await timed(server.http, name, make(size, n)) for n in range(3)], strict=True)
                    took = f"{1000 * statistics.median(times):6.0f} ms; others waited {1000 * max(waits):4.0f} ms"
                    print(f"{name[2:]:5}{size:7,} {unit:11}{took}; peak {rig.memory_mb(server.pid, 'VmHWM'):.0f} MB")


if __name__ == "__main__":
    rig.compile_source()
    asyncio.run(main(rig.parser(__doc__).parse_args().yuba))
