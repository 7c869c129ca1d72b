import io
import zipfile

import pytest

from tests.support.documents import sample
from yuba.core.errors import BadInput
from yuba.workspace.documents import formats, parsing, reader
from yuba.workspace.processes import Launcher

SAYS = {
    "chinese.pdf": "[Page 1]\n第一句。比例1.5。最后一句。\n日本語の文です。\n\n[Page 2]\n"
    "[This page could not be read as text. It may be a scan or a drawing.]\n\n[Page 3]\nName:\nFilled in",
    "report.docx": "# 季度报告\n\nArea is 5 m^2[Comment 0]\n\n1. First\n2. Second\n- Point\n\n| Region | Q | Sum |\n"
    "| North | 1 | 10 |\n|  | 2 | 20 |\n\n[Comment 0, by Reviewer]: Check this\n\n[Header]: Confidential head",
    "sales.xlsx": '[Sheet 1: Sales]\nItem,Price,Day,Paid\n"豆腐, firm",0.3,2026-03-01,TRUE\n'
    "007,1234567890123,2026-03-01 09:30:00,#DIV/0!\n\n[Sheet 2: Notes (hidden), from cell B3]\naside\n\n"
    "[Sheet 3: Empty]",
    "old.xls": "[Sheet 1: Old]\n名前,3",
    "deck.pptx": "[Slide 1: Numbers]\n| a | b |\n| c | d |\n[Chart]\nSales: East = 1, West = 2\n\n"
    "[Slide 2: Plan]\nShip it\n计划\n[Notes]\nSay hello",
}


def parsed(name, data):
    return parsing.parse(parsing.Job(name, formats.identify(name, data)), data)


def zipped(parts):
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return written.getvalue()


@pytest.fixture
async def read():
    launcher = Launcher(tuple)

    async def apart(name, data):
        return await reader.read(launcher, reader.Job(name, formats.identify(name, data)), data)

    yield apart
    await launcher.close()


@pytest.mark.parametrize("name", SAYS)
def test_each_format_is_known_by_its_bytes_and_read_whole(name):
    assert parsed("no ending", sample(name)).text == SAYS[name]


def test_a_font_that_does_not_say_its_letters_gives_a_flag_and_no_nonsense():
    unmapped = b"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>> endobj
4 0 obj <</Length 49>> stream
BT /F 12 Tf 9 99 Td <0D2A11C41F3B0A7E2B01> Tj ET
endstream endobj
5 0 obj <</Type/Font/Subtype/Type0/BaseFont/X/Encoding/Identity-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType2
/BaseFont/X/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>>>]>> endobj
trailer <</Root 1 0 R>>"""
    assert [(each.text, each.unreadable) for each in parsed("a.pdf", unmapped).sections] == [("", True)]


def test_formulas_with_no_result_do_not_pass_for_empty_cells():
    assert "saved with no result" in parsed("a.xlsx", sample("formula.xlsx")).text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_text_is_the_same_however_it_was_saved(encoding):
    text = "名称,数量,备注\n豆腐,3,今天早上送到的新鲜豆腐\n"
    assert parsed("a.csv", text.replace("\n", "\r\n").encode(encoding)).text == text


BOMB = zipped({"word/document.xml": "x"}).replace(b"\1\0\0\0\1\0\0\0", b"\1\0\0\0\0\0\0\x7f")
ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(11))
BAD = {
    "locked.pdf": (sample("locked.pdf"), "file_encrypted"),
    "locked.xlsx": (sample("locked.xlsx"), "file_encrypted"),
    "cut.pdf": (sample("chinese.pdf")[:900], "file_corrupt"),
    "cut.docx": (sample("report.docx")[:9000], "file_corrupt"),
    "sign-in page.pdf": (b"<html>Sign in to download</html>", "file_corrupt"),
    "entities.pptx": (
        zipped({"ppt/presentation.xml": f'<!DOCTYPE a [<!ENTITY e0 "x">{ENTITIES}]><a>&e11;</a>'}),
        "file_corrupt",
    ),
    "bomb.docx": (BOMB, "file_too_complex"),
    "sparse.xlsx": (sample("sparse.xlsx"), "file_too_complex"),
    "old.doc": (b"\xd0\xcf\x11\xe0" + "WordDocument\0".encode("utf-16-le"), "file_outdated"),
    "files.zip": (zipped({"a.txt": "a"}), "file_unsupported"),
    "program": (b"\x7fELF" + bytes(range(256)), "file_unsupported"),
}


@pytest.mark.parametrize("name", BAD)
async def test_a_bad_file_is_refused_with_its_name_and_the_cause(read, name):
    with pytest.raises(BadInput, match=name) as refusal:
        await read(name, BAD[name][0])
    assert refusal.value.kind == BAD[name][1]


async def test_a_slow_file_is_given_up_and_can_be_tried_again(read, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(reader, "LONGEST_S", 0)
        with pytest.raises(BadInput, match="takes over 0 seconds"):
            await read("slow.xls", sample("old.xls"))
    assert (await read("slow.xls", sample("old.xls"))).text == SAYS["old.xls"]
