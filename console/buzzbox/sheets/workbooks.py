"""Reads the visible sheets of an .xlsx, .xls or .ods workbook.

Calamine does the reading. It sets memory aside for the whole rectangle round a sheet's cells, and
ends the process if there is none, so a zipped workbook is measured before calamine is given it.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from buzzbox.i18n.phrases import Phrase as _
from buzzbox.sheets.rows import (
    MOST_COLUMNS,
    Bounds,
    Row,
    Sheet,
    SheetError,
    TooManyRowsError,
    wrong_format,
)
from buzzbox.textfiles import MB

UNCALCULATED = "\ufffc"  # stands before a formula that was saved without its result
MOST_SHEETS = 100
MOST_CELLS = 10_000_000  # in a sheet's rectangle, empty or not
ZIPPED, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_XLSX_MAIN, _ODS_MAIN = "xl/workbook.xml", "content.xml"
_TOO_SPREAD = _("its cells are spread too far, or repeat too much. Copy them into a new workbook.")
_FILLED_ROW = re.compile(rb"</(?:v|is)></c></row>")
_ROW = re.compile(rb"""<(?:\w+:)?row\b(?:[^<>]*?\sr=["'](\d+))?""")
_CELL = re.compile(
    rb"<(?P<tag>(?:\w+:)?c)(?P<attributes>\s[^<>]*+)?(?<!/)>"
    rb"(?P<content>(?:[^<]++|<(?!/?(?P=tag)[\s>/]))*+)</(?P=tag)>"
)
_PLACE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]+)(\d+)""")
_FORMULA = re.compile(rb">([^<]+)</(?:\w+:)?f>")
_VALUE = re.compile(rb"<(?:\w+:)?v>([^<]+)")
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s>/])([^<>]*)")
_ODS_REPEAT = re.compile(rb"""-repeated\s*=\s*["'](\d+)""")


def is_a_workbook(archive: zipfile.ZipFile) -> bool:
    names = set(archive.namelist())
    if {"mimetype", _ODS_MAIN} <= names:
        with archive.open("mimetype") as file:
            return b"spreadsheet" in file.read(100)
    return _XLSX_MAIN in names


def read_workbook(data: bytes, bounds: Bounds) -> list[Sheet]:
    try:
        return list(_sheets(_made_safe(data, bounds) if data.startswith(ZIPPED) else data, bounds))
    except (SheetError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # whatever zipfile and zlib raise, or a panic, which is no Exception
        if data.startswith(OLD_OFFICE):
            problem = _("this old Office file is no workbook, is damaged, or has a password.")
            raise wrong_format(problem) from None
        raise wrong_format(_("the workbook is damaged.")) from None


def _sheets(data: bytes, bounds: Bounds) -> Iterator[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book, count = CalamineWorkbook.from_filelike(io.BytesIO(data)), 0
    if len(book.sheet_names) > MOST_SHEETS:
        raise SheetError(
            _("it has over {most} sheets. Save those you need by themselves.", most=MOST_SHEETS)
        )
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name)
            rows = list(_rows(sheet.to_python(skip_empty_area=False, nrows=bounds.rows)))
            if (count := count + len(rows)) > 2 * bounds.rows:
                raise TooManyRowsError(bounds.too_many)
            yield Sheet(rows, about.name, is_cut=(sheet.end or (0, 0))[0] >= bounds.rows)


def _rows(table: list[list[Any]]) -> Iterator[Row]:
    for number, values in enumerate(table, 1):
        if values.count("") < len(values):
            row = Row(number, tuple(map(_text, values[:MOST_COLUMNS])))
            if row.filled:
                yield row


def _text(value: object) -> str:
    if isinstance(value, float):  # a spreadsheet shows 15 digits, which hides 0.30000000000000004
        return str(int(value)) if value.is_integer() else f"{value:.15g}"
    return str(value).strip()


def _made_safe(data: bytes, bounds: Bounds) -> bytes:
    """Refuses what would be slow or large to open, and packs the rest again as it was measured."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > bounds.unpacked_mb * MB:
            raise SheetError(
                _("it unpacks to over the limit of {size} MB.", size=bounds.unpacked_mb)
            )
        if not is_a_workbook(archive):
            raise wrong_format(_("this is not an .xlsx, .xls or .ods workbook."))
        parts = {}
        for part in archive.infolist():
            if part.filename.endswith((".xml", ".rels", "mimetype")):
                with archive.open(part) as file:
                    parts[part.filename] = file.read(part.file_size + 1)  # in case the size lies
    texts = b"".join(xml for name, xml in parts.items() if name.lower().endswith("strings.xml"))
    lengths = [len(text) for text in re.split(rb"</(?:\w+:)?si>", texts)]
    repacked = io.BytesIO()
    with zipfile.ZipFile(repacked, "w") as archive:
        for name, xml in parts.items():
            if b"<!ENTITY" in xml[:10_000].replace(b"\0", b""):
                raise wrong_format(_("it holds XML entities, as no workbook does."))
            if name == _ODS_MAIN:
                _measure_ods(xml, bounds)
            archive.writestr(name, _trimmed(xml, lengths, bounds) if b"sheetData" in xml else xml)
    return repacked.getvalue()


def _trimmed(xml: bytes, shared_lengths: list[int], bounds: Bounds) -> bytes:
    """Drops an .xlsx sheet's far-off cells, and makes text of those that calamine would lose."""
    if len(_FILLED_ROW.findall(xml)) > bounds.rows:
        raise TooManyRowsError(bounds.too_many)
    size, unplaced = 0, False

    def mended(cell: re.Match[bytes]) -> bytes:
        nonlocal size, unplaced
        tag, attributes, content = cell["tag"], cell["attributes"] or b"", cell["content"]
        if (place := _PLACE.search(attributes)) is None:
            unplaced = True
        elif (len(place[1]), place[1].upper()) > (2, b"CV"):  # which is column 100
            return b""
        elif int(place[2]) > bounds.rows:  # one row further down tells that the sheet is cut
            return b'<%b r="A%d"><v>0</v></%b>' % (tag, bounds.rows + 1, tag)
        value = _VALUE.search(content)
        if value and b't="s"' in attributes:
            size += shared_lengths[int(value[1])]
        elif value and b't="e"' in attributes:  # an error, such as #N/A
            return cell[0].replace(b't="e"', b't="str"', 1)
        elif not value and b't="str"' not in attributes and (formula := _FORMULA.search(content)):
            text = UNCALCULATED.encode() + b"=" + formula[1]
            at = b' r="%b%b"' % place.groups() if place else b""
            return b'<%b%b t="str"><v>%b</v></%b>' % (tag, at, text, tag)
        return cell[0]

    xml = _CELL.sub(mended, xml)
    if size > bounds.unpacked_mb * MB or (unplaced and _most_cells(xml) > MOST_CELLS):
        raise SheetError(_TOO_SPREAD)
    return xml


def _most_cells(xml: bytes) -> int:
    """Bounds the rectangle of an .xlsx sheet whose cells do not say where they are."""
    pieces, height = _ROW.split(xml), 0
    for number in pieces[1::2]:
        height = max(height, int(number)) if number else height + 1
    return height * max(row.count(b"<") for row in pieces[::2])


def _measure_ods(xml: bytes, bounds: Bounds) -> None:
    """In an .ods file, a few bytes can repeat a row or a cell a million times."""
    rows = row_repeat = columns = height = width = cells = size = 0
    pieces = _ODS_TAG.split(xml)
    for tag, attributes, content in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        repeat = int(found[1]) if (found := _ODS_REPEAT.search(attributes)) else 1
        if tag == b"table":
            cells, rows, height, width = cells + height * width, 0, 0, 0
        elif tag == b"table-row":
            rows, row_repeat, columns = rows + repeat, repeat, 0
        else:
            columns += repeat
            if b"value" in attributes or b"formula" in attributes:
                height, width = rows, max(width, columns)
                size += len(attributes + content) * repeat * row_repeat
        if cells + height * width > MOST_CELLS or size > bounds.unpacked_mb * MB:
            raise SheetError(_TOO_SPREAD)
