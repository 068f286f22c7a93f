"""Reads a capture: recorded edges, as CSV from us or from a spreadsheet.

A capture may have six million rows, and a small Pi has no room for an object for each. So each
key's edges are *packed* in an array, eight bytes to an edge: twice the stamp, plus 1 for a closing.
"""

import csv
import heapq
import io
import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby
from pathlib import Path

from buzzbox.core.edges import Edge, Switch
from buzzbox.errors import InputError
from buzzbox.textfiles import TextFile, quoted
from buzzbox_engines.events import MOST_SEATS, Key, Seat
from buzzbox_engines.words import near_miss

LIMIT_MB = 50
COLUMNS = ("at_us", "seat", "key", "level")
HEADER_WITHIN_LINES = 100
SEPARATORS = ",;\t| "
LEVELS = {"1": True, "true": True, "0": False, "false": False}
MOST_DIGITS = 18  # so that a packed edge fits in 63 bits
SORTED_AT_ONCE = 250_000  # edges, which take 40 bytes each meanwhile

_WHOLE = re.compile(r"\+?([0-9]+)(?:[.,](?:0{1,2}|0{4,}))?")
_GROUPED = re.compile(
    r"[0-9]{1,3}(?:([.,'\u2019_\s])[0-9]{2,3})*?([.,'\u2019_\s])[0-9]{3}([.,]0{1,2})?"
)
_SCIENTIFIC = re.compile(r"([0-9])(?:[.,]([0-9]+))?e\+?([0-9]{1,2})", re.IGNORECASE)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # as a Japanese IME types


class _CellError(Exception):
    def __init__(self, column: str, cell: str, why: str) -> None:
        super().__init__(f"{column} is {quoted(cell) if cell else 'empty'}{why}")


def read_capture(path: Path) -> dict[Switch, Iterator[Edge]]:
    """Returns each key's edges in stamp order, whatever order the file's rows were in."""
    edges = {}
    for switch, packed in _read_rows(path).items():
        if kept := array("q", _in_effect(_in_order(packed))):
            edges[switch] = _unpacked(kept, switch)
    return edges


def _read_rows(path: Path) -> dict[Switch, "array[int]"]:
    file = TextFile(path, LIMIT_MB)
    lines = chain.from_iterable(map(io.StringIO, _in_half_width(file)))
    header_line, separator, header = _find_header(path, lines)
    places = [header.index(column) for column in COLUMNS]
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    grouping = _thousands_marks(file)
    packed: dict[Switch, array[int]] = defaultdict(lambda: array("q"))
    try:
        for row in rows:
            if _is_blank_or_comment(row) or _names(row) == header:
                continue
            if "".join(row[len(header) :]).strip():
                raise _CellError("the row", separator.join(row), ": more cells than the header.")
            cells = [row[place].strip() if place < len(row) else "" for place in places]
            at_us, switch = _stamp(cells[0], grouping), _switch(cells[1], cells[2])
            packed[switch].append(2 * at_us + _level(cells[3]))
    except (_CellError, csv.Error) as error:
        raise InputError(f"{path}, line {header_line + rows.line_num}: {error}") from None
    return packed


def _in_half_width(file: TextFile) -> Iterator[str]:
    return (text if text.isascii() else text.translate(_FULL_WIDTH) for text in file.pieces())


def _thousands_marks(file: TextFile) -> set[str]:
    """Finds the marks in stamps such as 1.250.000, which show that 250.000 is not 250."""
    return {
        mark
        for text in _in_half_width(file)
        for mark in ".,"
        if re.search(rf"\d\{mark}\d{{3}}\{mark}\d{{3}}", text)
    }


def _in_order(packed: "array[int]") -> Iterable[int]:
    """Sorts the array in place, a run at a time, and merges the runs."""
    whole = memoryview(packed)
    runs = [whole[at : at + SORTED_AT_ONCE] for at in range(0, len(whole), SORTED_AT_ONCE)]
    for run in runs:
        run[:] = array("q", sorted(run))
    return heapq.merge(*runs)


def _in_effect(packed: Iterable[int]) -> Iterator[int]:
    """Drops repeats, and the edges of a key that closes and opens in one microsecond."""
    for _, together in groupby(packed, lambda edge: edge // 2):
        if len(edges := set(together)) == 1:
            yield edges.pop()


def _unpacked(packed: Sequence[int], switch: Switch) -> Iterator[Edge]:
    return (Edge(edge // 2, switch, edge % 2 == 1) for edge in packed)


def _is_blank_or_comment(row: list[str]) -> bool:
    """Spots a row to pass over. A spreadsheet's error, such as #REF!, is not a comment."""
    words = "".join(row).strip()
    return not words or words == "#" or row[0].startswith("# ")


def _names(row: list[str]) -> list[str]:
    if row[0][:1].isdigit():
        return row
    return [re.sub(r"[\s-]+", "_", cell.strip().lower()).replace("µ", "u") for cell in row]


def _find_header(path: Path, lines: Iterator[str]) -> tuple[int, str, list[str]]:
    best: tuple[int, int, list[str]] = (0, 0, [])
    for number, line in zip(range(1, HEADER_WITHIN_LINES + 1), lines, strict=False):
        for separator in SEPARATORS:
            cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True))
            names = _names(cells or [""])
            found = sum(column in names for column in COLUMNS)
            if found == len(COLUMNS):
                if twice := [column for column in COLUMNS if names.count(column) > 1]:
                    raise InputError(f"{path}, line {number}: there are two {twice[0]} columns.")
                return number, separator, names
            best = max(best, (found, -number, names))
    found, number, names = best
    if found < 2:
        raise InputError(f"{path}: found no header. A capture starts with {','.join(COLUMNS)}.")
    missing = [column for column in COLUMNS if column not in names]
    strange = [name for name in names if name and name not in COLUMNS]
    hint = f" It has {quoted(strange[0])}. {near_miss(strange[0], missing)}" if strange else ""
    raise InputError(f"{path}, line {-number}: the header has no {missing[0]} column.{hint}")


def _stamp(cell: str, grouping: set[str]) -> int:
    if len(cell) <= MOST_DIGITS and cell.isascii() and cell.isdigit():
        return int(cell)
    if len(cell) <= 2 * MOST_DIGITS:
        if (whole := _WHOLE.fullmatch(cell)) and len(whole[1]) <= MOST_DIGITS:
            return int(whole[1])
        if grouped := _GROUPED.fullmatch(cell):
            inner, mark, decimals = grouped.groups()
            if inner == mark or (not inner and (decimals or mark in grouping or mark not in ".,")):
                return int(re.sub(r"\D", "", cell.removesuffix(decimals or "")))
            raise _CellError("at_us", cell, ", which can be read two ways. Write digits only.")
    if scientific := _SCIENTIFIC.fullmatch(cell):
        digits, places = scientific[1] + (scientific[2] or ""), int(scientific[3]) + 1
        if len(digits.rstrip("0")) <= places <= min(len(digits), MOST_DIGITS):
            return int(digits[:places])
        raise _CellError("at_us", cell, ", which has lost digits. Format the column as a number.")
    raise _CellError("at_us", cell, ", not a whole number of microseconds from 0 up.")


@lru_cache(1024)
def _switch(seat: str, key: str) -> Switch:
    number = _WHOLE.fullmatch(seat[:MOST_DIGITS])
    if not number or not 1 <= int(number[1]) <= MOST_SEATS:
        raise _CellError("seat", seat, f", not a number from 1 to {MOST_SEATS}.")
    if key.upper() not in tuple(Key):
        raise _CellError("key", key, ", not A, B or C.")
    return Switch(Seat(int(number[1])), Key(key.upper()))


@lru_cache(1024)
def _level(cell: str) -> bool:
    number = _WHOLE.fullmatch(cell)
    if (word := number[1] if number else cell.lower()) not in LEVELS:
        raise _CellError("level", cell, ", not 1 (closed) or 0 (open).")
    return LEVELS[word]
