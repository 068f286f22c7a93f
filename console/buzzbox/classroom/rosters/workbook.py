"""The visible sheets of an .xlsx workbook, as text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from buzzbox.classroom.rosters.grid import (
    LIMIT_MB,
    MOST_COLUMNS,
    MOST_ROWS,
    UNCALCULATED,
    RosterError,
    Row,
    Sheet,
    too_many,
)
from buzzbox.classroom.rosters.text import SAVE_AGAIN
from buzzbox.textfiles import MB

UNPACKED_LIMIT_MB = 4 * LIMIT_MB
MOST_SHEETS = 100
_FORMULA_WITHOUT_RESULT = re.compile(rb"</f>(<v ?/>|<v></v>)?</c>")
_FILLED_ROW = re.compile(rb"</(v|is)></c></row>")


def read_workbook(data: bytes) -> list[Sheet]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
            uncalculated = _inspect(data)
            sheets = _sheets(data, results=True)
            if uncalculated:
                sheets = list(map(_with_formulas, sheets, _sheets(data, results=False)))
            return sheets
    except RosterError:
        raise
    except Exception:  # openpyxl lets out whatever zipfile, zlib and its XML parser raise
        raise RosterError(f"the workbook is damaged. {SAVE_AGAIN}") from None


def _inspect(data: bytes) -> bool:
    """Refuses what would be slow to open, and tells whether a formula was saved with no result."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > UNPACKED_LIMIT_MB * MB:
            raise RosterError(f"it unpacks to over the limit of {UNPACKED_LIMIT_MB} MB.")
        if not any(part.filename.startswith("xl/workbook") for part in parts):
            raise RosterError(f"this is not an .xlsx workbook. {SAVE_AGAIN}")
        uncalculated = False
        for part in parts:
            with archive.open(part) as file:
                xml = file.read(part.file_size + 1)  # in steps, in case the size is a lie
            if b"<!ENTITY" in xml[:10_000].replace(b"\0", b""):
                raise RosterError(f"it holds XML entities, as no workbook does. {SAVE_AGAIN}")
            if len(_FILLED_ROW.findall(xml)) > MOST_ROWS:
                raise too_many()
            uncalculated |= bool(_FORMULA_WITHOUT_RESULT.search(xml))
    return uncalculated


def _sheets(data: bytes, *, results: bool) -> list[Sheet]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)
    with closing(book):
        if len(book.worksheets) > MOST_SHEETS:
            raise RosterError(f"it has over {MOST_SHEETS} sheets. Export one class.")
        visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
        return [Sheet(list(_rows(sheet)), sheet.title) for sheet in visible]


def _rows(sheet: Any) -> Iterator[Row]:
    # Both bounds are given, because the size that a sheet claims is often wrong.
    rows = sheet.iter_rows(max_row=MOST_ROWS, max_col=MOST_COLUMNS, values_only=True)
    for number, values in enumerate(rows, 1):
        if (row := Row(number, tuple(map(_text, values)))).filled:
            yield row


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).replace("_x000D_", "").strip()


def _with_formulas(results: Sheet, formulas: Sheet) -> Sheet:
    """A program that writes the name =1+1 makes it a formula. One that reads cells is no name."""
    known = {row.number: row for row in results.rows}
    rows = []
    for number, cells in formulas.rows:
        row = known.get(number, Row(number, ()))
        texts = (UNCALCULATED if re.match(r"=.*[A-Z]\$?\d", cell) else cell for cell in cells)
        rows.append(Row(number, tuple(row.at(at) or text for at, text in enumerate(texts))))
    return results._replace(rows=[row for row in rows if row.filled])
