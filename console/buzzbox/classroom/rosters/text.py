"""A typed list, or a table with any separator, in any encoding."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from buzzbox.classroom.rosters.grid import (
    MOST_COLUMNS,
    MOST_ROWS,
    RosterError,
    Row,
    Sheet,
    too_many,
)
from buzzbox.textfiles import detect_encoding, plain_lines, quoted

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


def read_text_sheet(data: bytes, encoding: str | None) -> tuple[Sheet, str]:
    """The rows, and how they were read."""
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
        if not encoding.startswith("utf"):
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
    """The one that brings out most headings, or else the most regular. None for a typed list."""
    scores = {}
    for separator in _SEPARATORS:
        rows = [row for row in _rows(sample, separator, strict=False) if len(row.cells) > 1][:60]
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
    """Whether the commas are those of "Example, Ada" or "Ada, Ben, Cleo", and not of a table."""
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
        return _rows(text, separator, strict=True)
    except RosterError:
        # A nickname in quotes does no harm. A quote that swallows the next pupil's line does.
        if any(line.count('"') % 2 for line in text.split("\n")):
            raise
        return _rows(text, separator, strict=False)


def _rows(text: str, separator: str, *, strict: bool) -> list[Row]:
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
