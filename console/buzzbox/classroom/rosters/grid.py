"""Rows of text, whatever kind of file they came from."""

from typing import NamedTuple

from buzzbox.classroom.rosters.vocabulary import NAMING, meaning
from buzzbox.errors import InputError

LIMIT_MB = 5
MOST_PUPILS = 2000
MOST_ROWS = 10 * MOST_PUPILS  # some exports have a row for each contact, or each visit
MOST_COLUMNS = 100  # names are never further to the right than this
UNCALCULATED = "\ufffc"  # stands for a formula that was saved without its result


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def headings(self) -> int:
        """How many different headings we know in it, if one of them is over names."""
        kinds = [meaning(cell) for cell in set(self.filled)]
        return sum(map(bool, kinds)) if any(kind in NAMING for kind in kinds) else 0


class Sheet(NamedTuple):
    rows: list[Row]  # without the empty ones
    title: str | None = None  # None in a text file

    @property
    def unit(self) -> str:
        return "line" if self.title is None else "row"


class RosterError(InputError):
    """Its message lacks the file's name, which `read_roster` adds."""

    def __init__(self, problem: str, row: int | None = None) -> None:
        super().__init__(problem)
        self.row = row


def too_many() -> RosterError:
    return RosterError(f"it lists over the limit of {MOST_PUPILS:,} pupils. Export one class.")
