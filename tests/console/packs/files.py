"""Ways to make the files that quizmasters bring, and to read one."""

import io
import struct
import zipfile

from PIL import Image

from buzzbox.packs.importing import read_pack

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink">%b</svg>'
WAV = b"RIFF\x24\0\0\0WAVEfmt "


def read(content, name="pasted.txt", answers_are=None):
    return read_pack(content.encode() if isinstance(content, str) else content, name, answers_are)


def answers(content, **more):
    return [question.answers for question in read(content, **more).questions]


def png(colour="red"):
    Image.new("RGB", (2, 2), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def ods(rows, row_attributes=""):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    row = f"<table:table-row {row_attributes}>{{}}</table:table-row>"
    table = "".join(row.format("".join(map(cell.format, cells))) for cells in rows)
    content = f'<office:spreadsheet><table:table table:name="One">{table}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"{content}</office:spreadsheet>",
        }
    )


def xls(rows):
    """Writes the least that Excel 97's format allows: records, in a compound file's one stream."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def begin(kind):
        return record(0x809, struct.pack("<HH12x", 0x600, kind))

    def entry(name, kind, child, start, size):
        name = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBB3i36xiQ", name, len(name), kind, 1, -1, -1, child, start, size)

    book = begin(5) + record(0x85, struct.pack("<IHBB3s", 39, 0, 3, 0, b"One")) + record(0xA)
    book += begin(0x10)
    for row, cells in enumerate(rows):
        for column, text in enumerate(cells):
            place = struct.pack("<HHHHB", row, column, 0, len(text), 1)
            book += record(0x204, place + text.encode("utf-16-le"))
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H6x10i", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, -2, 0, -2, 0, 0
    )
    chain = struct.pack("<10i", -3, -2, *range(3, 10), -2)
    folder = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 4096)
    sectors = header.ljust(512, b"\xff") + chain.ljust(512, b"\xff") + folder.ljust(512, b"\0")
    return sectors + (book + record(0xA)).ljust(4096, b"\0")
