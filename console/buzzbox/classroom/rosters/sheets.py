"""Turns a class list into rows: a typed list, a table with any separator, or a workbook."""

import re
from itertools import islice
from typing import NamedTuple

from buzzbox.classroom.rosters.vocabulary import NAMING, meaning
from buzzbox.i18n.phrases import Phrase as _
from buzzbox.sheets.rows import Bounds, Row, Sheet, SheetError, wrong_format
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
    MOST_ROWS,
    4 * LIMIT_MB,
    _("it lists over the limit of {most} pupils. Export one class.", most=format(MOST_PUPILS, ",")),
)
_NOT_A_LIST = re.compile(
    r'\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table|\[?\s*\{\s*"|\[\s*")', re.IGNORECASE
)
_TWO_LINE_CELL = re.compile(r'^"([^"\n]*)\n([^"\n]*)"$', re.MULTILINE)
SUFFIX = re.compile(r"(jr|sr|jnr|snr|ii|iii|iv)\.?", re.IGNORECASE)
_BETWEEN_NAMES = re.compile("[,;\t\u060c\u061b\u3001\uff0c]")
_GAP = re.compile(r"(?<=\S) {2,}")


def too_many() -> SheetError:
    return SheetError(_BOUNDS.too_many)


def headings_in(row: Row) -> int:
    """Counts the different headings that we know in it, if one of them is over names."""
    kinds = [meaning(cell) for cell in set(row.filled)]
    return sum(map(bool, kinds)) if any(kind in NAMING for kind in kinds) else 0


class TextSheet(NamedTuple):
    """Holds the rows of a text file, and how they were read."""

    sheet: Sheet
    account: str  # a sentence that says what kind of file it was
    is_typed: bool = False  # a list of names, and no table
    commas: tuple[str, ...] = ()  # the lines that may be one child or several


def read_text_sheet(
    data: bytes, encoding: str | None, split: bool | None = None, is_table: bool = False
) -> TextSheet:
    """With `split`, commas and the like stand between children. None leaves that to be guessed."""
    text, guess = decoded(data, encoding)
    # Where the only accents are in "Prénom élève", the headings tell more than the letters do.
    if guess and _known_words(data[:SAMPLE].decode("cp1252", "replace")) > _known_words(text):
        text, guess = decoded(data, "cp1252")[0], "cp1252"
    guessed = _(", in the encoding {name} (if names look wrong, give --encoding)", name=guess or "")
    remark = guessed if guess else ""
    if is_binary(text) or _NOT_A_LIST.match(text[:1000]):
        raise wrong_format(_("this is not a list or a table of names."))
    text, separator = told_separator(text)
    separator = separator or _separator(text)
    first_line = Row(1, tuple(_GAP.split(text[:1000].strip().split("\n")[0])))
    if not separator and headings_in(first_line) > 1:
        text, separator = _GAP.sub("\t", text), "\t"  # columns lined up with spaces
    is_one_line = "\n" not in text.strip() and not is_table
    if separator == "," and is_one_line and re.fullmatch(r"[^,\d@]+, [^,\d@]+", text):
        rows, commas = _typed(text, split is not False)  # two whole names, most likely
        return TextSheet(
            Sheet(rows), _("Read a list of names{remark}.", remark=remark), True, commas
        )
    if not separator or (split and not is_table and not _has_headings(text, separator)):
        rows, commas = _typed(text, bool(split))
        return TextSheet(
            Sheet(rows), _("Read a list of names{remark}.", remark=remark), True, commas
        )
    between = SEPARATORS.get(separator, quoted(separator))
    account = _("Read a table with {separators}{remark}.", separators=between, remark=remark)
    return TextSheet(Sheet(table_rows(text, separator, _BOUNDS)), account)


def _known_words(text: str) -> int:
    return sum(
        bool(meaning(cell)) for cell in re.split("[,;\t\n]", text[:300]) if not cell.isascii()
    )


def _has_headings(text: str, separator: str) -> bool:
    lines = text[:SAMPLE].split("\n")[:SAMPLE_ROWS]
    return any(headings_in(Row(1, tuple(line.split(separator)))) for line in lines)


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


def _typed(text: str, split: bool) -> tuple[list[Row], tuple[str, ...]]:
    """Returns a row for each name, and the lines that may be one child or several."""
    text = _TWO_LINE_CELL.sub(r'"\1 \2"\n', text)
    numbered = ((n, line.strip(" \t,;")) for n, line in enumerate(text.split("\n"), 1) if line)
    lines = list(islice(((n, line) for n, line in numbered if line.strip()), MOST_ROWS + 1))
    # Under a heading, "Example, Ada" is a spreadsheet's way to write one name.
    is_headed = any(headings_in(Row(number, (line,))) for number, line in lines[:3])
    rows, commas = [], []
    for number, line in lines:
        names = names_on(line)
        is_surely_several = (len(lines) == 1 and len(names) > 2) or "\u3001" in line
        may_be_several = not is_headed and not re.search(r'^"|[=:]|\D\d', line.lstrip("0123456789"))
        if len(names) > 1 and may_be_several and not is_surely_several:
            commas.append(line)
        if not (is_surely_several or (split and may_be_several)):
            names = [line]
        rows += [Row(number, (_unquoted(name).strip(),)) for name in names]
        if len(rows) > MOST_ROWS:
            raise too_many()
    return rows, tuple(commas)


def names_on(line: str) -> list[str]:
    names: list[str] = []
    for piece in filter(None, map(str.strip, _BETWEEN_NAMES.split(line, MOST_ROWS))):
        if names and SUFFIX.fullmatch(piece):
            names[-1] += f", {piece}"
        else:
            names.append(piece)
    return names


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
