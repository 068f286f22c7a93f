"""Turns a class list into rows: a typed list, a table with any separator, or a workbook."""

import re
from itertools import islice

from buzzbox.classroom.rosters.vocabulary import NAMING, meaning
from buzzbox.sheets.rows import SAVE_AGAIN, Bounds, Row, Sheet, SheetError
from buzzbox.sheets.text import (
    SAMPLE,
    SAMPLE_ROWS,
    SEPARATORS,
    decoded,
    is_binary,
    likeliest_separator,
    table_rows,
    told_separator,
)
from buzzbox.sheets.workbooks import UNCALCULATED, read_workbook
from buzzbox.textfiles import quoted

LIMIT_MB = 5
MOST_PUPILS = 2000
MOST_ROWS = 10 * MOST_PUPILS  # some exports have a row for each contact, or each visit
_BOUNDS = Bounds(
    MOST_ROWS, 4 * LIMIT_MB, f"it lists over the limit of {MOST_PUPILS:,} pupils. Export one class."
)
_NOT_A_LIST = re.compile(
    r'\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table|\[?\s*\{\s*"|\[\s*")', re.IGNORECASE
)
_TWO_LINE_CELL = re.compile(r'^"([^"\n]*)\n([^"\n]*)"$', re.MULTILINE)
_GAP = re.compile(r"(?<=\S) {2,}")


def too_many() -> SheetError:
    return SheetError(_BOUNDS.too_many)


def headings_in(row: Row) -> int:
    """Counts the different headings that we know in it, if one of them is over names."""
    kinds = [meaning(cell) for cell in set(row.filled)]
    return sum(map(bool, kinds)) if any(kind in NAMING for kind in kinds) else 0


def read_text_sheet(data: bytes, encoding: str | None) -> tuple[Sheet, str]:
    """Returns the rows of a text file, and words that say how they were read."""
    text, guess = decoded(data, encoding)
    remark = f", in the encoding {guess} (if names look wrong, give --encoding)" if guess else ""
    if is_binary(text) or _NOT_A_LIST.match(text[:1000]):
        raise SheetError(f"this is not a list or a table of names. {SAVE_AGAIN}")
    text, separator = told_separator(text)
    separator = separator or _separator(text)
    first_line = Row(1, tuple(_GAP.split(text[:1000].strip().split("\n")[0])))
    if not separator and headings_in(first_line) > 1:
        text, separator = _GAP.sub("\t", text), "\t"  # columns lined up with spaces
    if not separator:
        return Sheet(_typed(text)), f"a list of names{remark}"
    between = SEPARATORS.get(separator, quoted(separator))
    return Sheet(table_rows(text, separator, _BOUNDS)), f"a table with {between}{remark}"


def _separator(text: str) -> str:
    """A list has none."""
    best, headings, regular = likeliest_separator(text, headings_in)
    lines = [line.strip() for line in text[:SAMPLE].split("\n") if line.strip()]
    if headings:
        return best
    if not regular or 2 * regular < min(len(lines), SAMPLE_ROWS):
        return ""
    return "" if best == "," and _by_hand(lines) else best


def _by_hand(lines: list[str]) -> bool:
    """Tells the commas of "Example, Ada" or "Ada, Ben, Cleo" from those of a table."""
    pieces = [line.rstrip(",").split(", ") for line in lines if "," in line.rstrip(",")]
    if len(lines) == 1 and lines[0].count(",") > 1:
        return True
    if any(re.search(r"[,@\d]", "".join(parts[1:])) or "," in parts[0] for parts in pieces):
        return False
    two_people = (all(" " in part.lstrip("0123456789.) ") for part in parts) for parts in pieces)
    return not pieces or not (all(two_people) or all(len(parts) > 2 for parts in pieces))


def _typed(text: str) -> list[Row]:
    text = _TWO_LINE_CELL.sub(r'"\1 \2"\n', text)
    numbered = ((n, line.strip(" \t,;")) for n, line in enumerate(text.split("\n"), 1) if line)
    lines = list(islice(((n, line) for n, line in numbered if line.strip()), MOST_ROWS + 1))
    if len(lines) == 1 and lines[0][1].count(",") > 1:
        lines = [(lines[0][0], name) for name in lines[0][1].split(",", MOST_ROWS) if name]
    if len(lines) > MOST_ROWS:
        raise too_many()
    return [Row(number, (_unquoted(line).strip(),)) for number, line in lines]


def _unquoted(line: str) -> str:
    whole = line[0] == line[-1] == '"' and '"' not in line[1:-1].replace('""', "")
    return line[1:-1].replace('""', '"') if whole else line


def read_workbook_sheets(data: bytes) -> list[Sheet]:
    """Returns those that are not empty."""
    sheets = (sheet for sheet in read_workbook(data, _BOUNDS) if sheet.rows)
    return [sheet._replace(rows=list(map(_with_formulas, sheet.rows))) for sheet in sheets]


def _with_formulas(row: Row) -> Row:
    """A program that writes the name =1+1 makes it a formula. One that reads cells is no name."""

    def text(cell: str) -> str:
        reads_cells = cell.startswith(UNCALCULATED) and re.search(r"[A-Z]\$?\d", cell)
        return UNCALCULATED if reads_cells else cell.removeprefix(UNCALCULATED)

    return Row(row.number, tuple(map(text, row.cells)))
