"""Defines the rows that every kind of table is read into, and the limits of a reading."""

from typing import NamedTuple

from buzzbox.errors import InputError
from buzzbox.i18n.phrases import Phrase as _
from buzzbox.i18n.phrases import joined

MOST_COLUMNS = 100  # those further to the right are not read


class Row(NamedTuple):
    """Holds one row's cells, with the number that its owner would see beside it."""

    number: int
    cells: tuple[str, ...]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Sheet(NamedTuple):
    """Holds the rows of a text file, or of one sheet of a workbook."""

    rows: list[Row]  # without the empty ones
    title: str | None = None  # None in a text file
    is_cut: bool = False  # it has cells below the last row that was read

    @property
    def unit(self) -> str:
        return "line" if self.title is None else "row"


class Bounds(NamedTuple):
    """Says how large a table may be, and how its rows are numbered."""

    rows: int
    unpacked_mb: int
    too_many: str  # what to say of one with more rows
    counts_lines: bool = True  # or rows, which differs where a text file's cell has line breaks


class SheetError(InputError):
    """Says what is wrong with a table, and in which row. The caller adds the file's name."""

    def __init__(self, problem: str, row: int | None = None) -> None:
        super().__init__(problem)
        self.row = row


def wrong_format(problem: str) -> SheetError:
    return SheetError(joined(" ", (problem, _("Save it as CSV or as an .xlsx workbook."))))


class TooManyRowsError(SheetError):
    """A table is over its bounds, however else it might be read."""
