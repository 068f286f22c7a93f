"""Turns a file into rows of text: a typed list, a table with any separator, or a workbook."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any, NamedTuple

from buzzbox.classroom.rosters.vocabulary import NAMING, meaning
from buzzbox.errors import InputError
from buzzbox.textfiles import MB, detect_encoding, plain_lines, quoted

LIMIT_MB = 5
MOST_PUPILS = 2000
MOST_ROWS = 10 * MOST_PUPILS  # some exports have a row for each contact, or each visit
MOST_COLUMNS = 100  # names are never further to the right than this
UNCALCULATED = "\ufffc"  # stands for a formula that was saved without its result
_CODE_PAGES = (
    *("cp1252", "cp1250", "cp1254", "cp1257", "mac_roman", "cp850"),  # Latin
    *("cp1251", "cp866", "cp1253", "cp1255", "cp1256", "cp874"),  # other alphabets
    *("cp932", "gb18030", "cp950", "cp949"),  # Japanese, Chinese and Korean
)
_SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
_NOT_A_LIST = re.compile(
    r'\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table|\[?\s*\{\s*"|\[\s*")', re.IGNORECASE
)
_TWO_LINE_CELL = re.compile(r'^"([^"\n]*)\n([^"\n]*)"$', re.MULTILINE)
_GAP = re.compile(r"(?<=\S) {2,}")
_SAMPLE = 20_000
SAVE_AGAIN = "Save it as CSV or as an .xlsx workbook."
UNPACKED_LIMIT_MB = 4 * LIMIT_MB
MOST_SHEETS = 100
_FORMULA_WITHOUT_RESULT = re.compile(rb"</f>(<v ?/>|<v></v>)?</c>")
_FILLED_ROW = re.compile(rb"</(v|is)></c></row>")


class Row(NamedTuple):
    """Holds one row's cells, with the number that the teacher would see beside it."""

    number: int
    cells: tuple[str, ...]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def headings(self) -> int:
        """Counts the different headings that we know in it, if one of them is over names."""
        kinds = [meaning(cell) for cell in set(self.filled)]
        return sum(map(bool, kinds)) if any(kind in NAMING for kind in kinds) else 0


class Sheet(NamedTuple):
    """Holds the rows of a text file, or of one sheet of a workbook."""

    rows: list[Row]  # without the empty ones
    title: str | None = None  # None in a text file

    @property
    def unit(self) -> str:
        return "line" if self.title is None else "row"


class RosterError(InputError):
    """Says what is wrong with a class list. `read_roster` adds the file's name."""

    def __init__(self, problem: str, row: int | None = None) -> None:
        super().__init__(problem)
        self.row = row


def too_many() -> RosterError:
    return RosterError(f"it lists over the limit of {MOST_PUPILS:,} pupils. Export one class.")


def read_text_sheet(data: bytes, encoding: str | None) -> tuple[Sheet, str]:
    """Returns the rows of a text file, and words that say how they were read."""
    text, remark = _decode(data, encoding)
    text = re.sub(r'(?<!\x00)\x00+(?=[,;\t\n"]|$)', "", text)  # fixed-width exports pad with these
    if re.search(r"[\x00-\x06\x0e-\x1a]", text) or _NOT_A_LIST.match(text[:1000]):
        raise RosterError(f"this is not a list or a table of names. {SAVE_AGAIN}")
    if told := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):  # Excel's own hint
        text, separator = text[told.end() - 1 :], told[1]
    else:
        separator = _separator(text[:_SAMPLE])
    if not separator and Row(1, tuple(_GAP.split(text[:1000].strip().split("\n")[0]))).headings > 1:
        text, separator = _GAP.sub("\t", text), "\t"  # columns lined up with spaces
    if not separator:
        return Sheet(_typed(text)), f"a list of names{remark}"
    between = _SEPARATORS.get(separator, quoted(separator))
    return Sheet(_table(text, separator)), f"a table with {between}{remark}"


def _decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """Returns the text, and a remark if the encoding was a guess, which may be wrong."""
    remark = ""
    if encoding is None:
        encoding = detect_encoding(data, _CODE_PAGES)
        if not encoding.startswith(("utf-16", "utf-32")):
            _refuse_broken_utf8(data)
        if not encoding.startswith(("utf", "ascii")):
            remark = f", in the encoding {encoding} (if names look wrong, give --encoding)"
    try:
        return plain_lines(data.decode(encoding)), remark
    except LookupError:
        raise RosterError(f"there is no encoding {quoted(encoding)}. Try cp1252.") from None
    except ValueError:
        raise RosterError(f"it is cut short, or is not in the encoding {encoding}.") from None


def _refuse_broken_utf8(data: bytes) -> None:
    """Refuses a file that mixes UTF-8 with a code page, which no encoding reads rightly."""
    text = data.decode(errors="surrogateescape")
    stray_bytes = re.findall("[\udc80-\udcff]", text)
    if 0 < len(stray_bytes) <= len(re.findall("[À-ž]", text)):
        line = text.count("\n", 0, text.index(stray_bytes[0])) + 1
        raise RosterError("this is not UTF-8, as other lines are. Type its accents again.", line)


def _separator(sample: str) -> str:
    """Picks the one that gives most headings, or else the most even rows. A list has none."""
    scores = {}
    for separator in _SEPARATORS:
        rows = [row for row in _csv_rows(sample, separator, strict=False) if len(row.cells) > 1][
            :60
        ]
        widths = Counter(len(row.cells) for row in rows)
        scores[separator] = (max((r.headings for r in rows), default=0), max([0, *widths.values()]))
    best = max(scores, key=scores.__getitem__)
    headings, regular = scores[best]
    lines = [line.strip() for line in sample.split("\n") if line.strip()]
    if headings:
        return best
    if 2 * regular < min(len(lines), 60) or not regular or (best == "," and _by_hand(lines)):
        return ""
    return best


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


def _table(text: str, separator: str) -> list[Row]:
    try:
        return _csv_rows(text, separator, strict=True)
    except RosterError:
        # A nickname in quotes does no harm. A quote that swallows the next pupil's line does.
        if any(line.count('"') % 2 for line in text.split("\n")):
            raise
        return _csv_rows(text, separator, strict=False)


def _csv_rows(text: str, separator: str, *, strict: bool) -> list[Row]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    rows, line = [], 1
    try:
        for cells in reader:
            if cells and (row := Row(line, tuple(c.strip() for c in cells[:MOST_COLUMNS]))).filled:
                rows.append(row)
            line = reader.line_num + 1
            if len(rows) > MOST_ROWS:
                raise too_many()
    except csv.Error:
        raise RosterError(
            "a quotation mark is never closed, or a cell is too long.", line
        ) from None
    return rows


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
        return [Sheet(list(_worksheet_rows(sheet)), sheet.title) for sheet in visible]


def _worksheet_rows(sheet: Any) -> Iterator[Row]:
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
