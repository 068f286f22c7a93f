"""Writes tables as CSV or as a workbook, in such a way that no text is taken for a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date

Cell = str | int | float | date
Table = Sequence[Sequence[Cell]]  # its first row holds the headings

NARROWEST_COLUMN, WIDEST_COLUMN = 14, 50
# Where Excel splits at semicolons, it ignores our quotes and would begin a cell there.
_FORMULA = r"""(?=[' "\u3000]*[-=+@\uff0d\uff1d\uff0b\uff20\ufe62\ufe63\ufe66\ufe6b])"""
_UNGUARDED, _GUARDED = re.compile(f"(^|;){_FORMULA}"), re.compile(f"(^|;)'{_FORMULA}")


def as_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """Excel needs the byte order mark to know that it is UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _guarded(cell: Cell) -> Cell:
    return _UNGUARDED.sub(r"\1'", cell) if isinstance(cell, str) else cell


def unguarded(cell: str) -> str:
    """Takes off the apostrophe that stops a spreadsheet from running a cell of our CSV."""
    return _GUARDED.sub(r"\1", cell)


def as_workbook(sheets: Mapping[str, Table], *, right_to_left: bool = False) -> bytes:
    """Writes an .xlsx file, with a sheet for each title."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book, file = Workbook(write_only=True), io.BytesIO()
    wrapped, bold = Alignment(wrap_text=True, vertical="top"), Font(bold=True)

    def cell(value: Cell, *, is_a_heading: bool) -> object:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        # In a workbook, _x0041_ would stand for the letter A.
        made = WriteOnlyCell(sheet, re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", value))
        made.data_type = "s"  # or =1+1 would be a formula
        if _UNGUARDED.match(value):
            made.quotePrefix = True  # even once it is edited
        if is_a_heading or len(value) > WIDEST_COLUMN:  # a style on every cell would be slow
            made.alignment = wrapped
        if is_a_heading:
            made.font = bold
        return made

    for title, table in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes, sheet.sheet_view.rightToLeft = "B2", right_to_left
        for column, (_, *cells) in enumerate(zip(*table, strict=True), 1):
            width = max([NARROWEST_COLUMN, *(len(str(each)) + 2 for each in cells)])
            sheet.column_dimensions[get_column_letter(column)].width = min(width, WIDEST_COLUMN)
        for number, row in enumerate(table):
            sheet.append([cell(value, is_a_heading=number == 0) for value in row])
    book.save(file)
    return file.getvalue()
