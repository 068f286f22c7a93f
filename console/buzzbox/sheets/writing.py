"""Writes tables as CSV or as a workbook, in such a way that no text is taken for a formula."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

Cell = str | int | float
Table = Sequence[Sequence[Cell]]  # its first row holds the headings

_FORMULA_SIGNS = ("=", "+", "-", "@")
WIDEST_COLUMN = 45


def as_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """Excel needs the byte order mark to know that it is UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _guarded(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    # Where Excel splits at semicolons, it ignores our quotes and would begin a cell there.
    pieces = []
    for piece in cell.split(";"):
        start = unicodedata.normalize("NFKC", piece).lstrip(' "')
        pieces.append(f"'{piece}" if start.startswith(_FORMULA_SIGNS) else piece)
    return ";".join(pieces)


def as_workbook(sheets: Mapping[str, Table], *, right_to_left: bool = False) -> bytes:
    """Writes an .xlsx file, with a sheet for each title."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book, file = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    wrapped, bold = Alignment(wrap_text=True, vertical="top"), Font(bold=True)
    for title, table in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes, sheet.sheet_view.rightToLeft = "B2", right_to_left
        for row, values in enumerate(table, 1):
            for column, value in enumerate(values, 1):
                cell = sheet.cell(row, column, value if value != "" else None)
                if isinstance(value, str) and value:
                    cell.data_type, cell.alignment = "s", wrapped  # or =1+1 would be a formula
                    cell.quotePrefix = value.startswith(_FORMULA_SIGNS)  # even once it is edited
        for column, (_, *cells) in enumerate(zip(*table, strict=True), 1):
            width = max([14, *(len(str(each)) + 2 for each in cells)])
            sheet.column_dimensions[get_column_letter(column)].width = min(width, WIDEST_COLUMN)
            sheet.cell(1, column).font = bold
    book.save(file)
    return file.getvalue()
