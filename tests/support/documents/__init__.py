"""Small files of each format. Those beside this were written by ReportLab, python-docx, openpyxl, xlwt and python-pptx.

`chinese.pdf` has a page in CID fonts that are not embedded, a page that is only a picture, and a filled-in form.
"""

import base64
import io
import wave
from pathlib import Path

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=="
)


def sample(name):
    return Path(__file__).with_name(name).read_bytes()


def silence(seconds=0.1):
    written = io.BytesIO()
    with wave.open(written, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(2 * int(8000 * seconds)))
    return written.getvalue()
