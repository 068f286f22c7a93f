"""Reads a table that was saved as text, in any encoding and with any separator."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable

from buzzbox.i18n.phrases import Phrase as _
from buzzbox.sheets.rows import MOST_COLUMNS, Bounds, Row, SheetError, TooManyRowsError
from buzzbox.textfiles import detect_encoding, plain_lines, quoted

SEPARATORS = {"\t": _("tabs"), ";": _("semicolons"), ",": _("commas"), "|": _("bars")}
SAMPLE = 20_000  # letters, from which the separator is told
SAMPLE_ROWS = 60
_CODE_PAGES = (
    *("cp1252", "cp1250", "cp1254", "cp1257", "mac_roman", "cp850"),  # Latin
    *("cp1251", "cp866", "cp1253", "cp1255", "cp1256", "cp874"),  # other alphabets
    *("cp932", "gb18030", "cp950", "cp949"),  # Japanese, Chinese and Korean
)


def decoded(data: bytes, encoding: str | None = None) -> tuple[str, str | None]:
    """Returns the text, and the encoding if that was a guess, which may be wrong."""
    guess = None
    if encoding is None:
        encoding = detect_encoding(data, _CODE_PAGES)
        if not encoding.startswith(("utf-16", "utf-32")):
            _refuse_broken_utf8(data)
        if not encoding.startswith(("utf", "ascii")):
            guess = encoding
    try:
        text = plain_lines(data.decode(encoding))
    except LookupError:
        raise SheetError(
            _("there is no encoding {name}. Try cp1252.", name=quoted(encoding))
        ) from None
    except ValueError:
        raise SheetError(
            _("it is cut short, or is not in the encoding {name}.", name=encoding)
        ) from None
    if "\0" in text:
        text = re.sub(r'(?<!\x00)\x00+(?=[,;\t\n"]|$)', "", text)  # fixed-width exports pad so
    return text, guess


def _refuse_broken_utf8(data: bytes) -> None:
    """Refuses a file that mixes UTF-8 with a code page, which no encoding reads rightly."""
    text = data.decode(errors="surrogateescape")
    stray_bytes = re.findall("[\udc80-\udcff]", text)
    if 0 < len(stray_bytes) <= len(re.findall("[À-ž]", text)):
        line = text.count("\n", 0, text.index(stray_bytes[0])) + 1
        raise SheetError(_("this is not UTF-8, as other lines are. Type its accents again."), line)


def is_binary(text: str) -> bool:
    return bool(re.search(r"[\x00-\x06\x0e-\x1a]", text))


def told_separator(text: str) -> tuple[str, str]:
    """Takes Excel's own hint off the first line. Returns the text, and the separator if any."""
    told = re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE)
    return (text[told.end() - 1 :], told[1]) if told else (text, "")


def likeliest_separator(text: str, headings_in: Callable[[Row], int]) -> tuple[str, int, int]:
    """Picks the one that gives most headings, or else the most even rows, with those counts."""
    scores = {}
    for separator in SEPARATORS:
        rows = _csv_rows(text[:SAMPLE], separator, Bounds(SAMPLE, 0, ""), strict=False)
        rows = [row for row in rows if len(row.cells) > 1][:SAMPLE_ROWS]
        widths = Counter(len(row.cells) for row in rows)
        scores[separator] = (max(map(headings_in, rows), default=0), max([0, *widths.values()]))
    best = max(scores, key=scores.__getitem__)
    return best, *scores[best]


def table_rows(text: str, separator: str, bounds: Bounds) -> list[Row]:
    try:
        return _csv_rows(text, separator, bounds, strict=True)
    except SheetError:
        # A nickname in quotes does no harm. A quote that swallows the next line does.
        if any(line.count('"') % 2 for line in text.split("\n")):
            raise
        return _csv_rows(text, separator, bounds, strict=False)


def _csv_rows(text: str, separator: str, bounds: Bounds, *, strict: bool) -> list[Row]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    rows, line = [], 1
    try:
        for count, cells in enumerate(reader, 1):
            if any(texts := tuple(map(str.strip, cells[:MOST_COLUMNS]))):
                rows.append(Row(line if bounds.counts_lines else count, texts))
            line = reader.line_num + 1
            if len(rows) > bounds.rows:
                raise TooManyRowsError(bounds.too_many)
    except csv.Error:
        raise SheetError(
            _("a quotation mark is never closed, or a cell is too long."), line
        ) from None
    return rows
