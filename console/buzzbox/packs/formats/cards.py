"""Reads flash cards, as Quizlet and Anki export them: a term and a definition, with no headings."""

import html
import re
from collections import Counter
from collections.abc import Sequence

from buzzbox.packs.reading import Findings
from buzzbox.sheets.rows import Bounds, Row, Sheet, SheetError, TooManyRowsError
from buzzbox.sheets.text import table_rows
from buzzbox_engines.questions import Question

HEADER_LINES = 20
ANKI_HEADER = re.compile(
    r"^#(separator|html|tags|columns|notetype|deck|if matches|\w+ column):(.*)",
    re.MULTILINE | re.IGNORECASE,
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_TAG = re.compile(r"</?([a-z][a-z0-9]*)\b[^<>]*>", re.IGNORECASE)
_BREAKS = ("br", "div", "p", "li", "tr", "td", "hr")
_MEDIA = re.compile(
    r"""<img\b[^<>]*?\bsrc=(?:"([^"<>]*)"|'([^'<>]*)'|([^\s<>]+))|\[sound:([^][]+)]"""
)
_SOUND = re.compile(r"\[sound:[^][]+]")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]{0,300}?)(?:::[^{}]{0,300})?}}")
_SURELY_HTML = re.compile(r"<br ?/?>|</(b|i|u|div|span|p)>|<img src|&(nbsp|amp);")


def without_html(field: str) -> str:
    return html.unescape(_TAG.sub(lambda tag: " " if tag[1].lower() in _BREAKS else "", field))


def media_in(field: str) -> str:
    found = _MEDIA.search(field)
    return html.unescape("".join(found.groups(""))) if found else ""


def card_rows(text: str, separator: str, bounds: Bounds) -> list[Row]:
    try:
        return table_rows(text, separator, bounds)
    except SheetError as error:
        if separator != "\t" or isinstance(error, TooManyRowsError):
            raise
        # Quizlet quotes nothing, so a quotation mark is a letter like any other.
        return table_rows(re.sub(r"[^\t\n]+", _quoted_cell, text), separator, bounds)


def _quoted_cell(cell: re.Match[str]) -> str:
    return '"' + cell[0].replace('"', '""') + '"'


def card_columns(rows: Sequence[Row]) -> tuple[int, int] | None:
    """Finds the two columns of a table that has just two, beside any that numbers its rows."""
    filled = Counter(at for row in rows for at, cell in enumerate(row.cells) if cell)
    columns = sorted(at for at, count in filled.items() if 3 * count > len(rows))
    if len(columns) == 3 and all(row.at(columns[0]).rstrip(".").isdecimal() for row in rows[1:]):
        del columns[0]
    return (columns[0], columns[1]) if len(columns) == 2 else None


def read_cards(sheet: Sheet, columns: tuple[int, int], found: Findings, round_: str = "") -> None:
    _ = found.words
    is_html = any(_SURELY_HTML.search(cell) for row in sheet.rows for cell in row.cells)
    for row in sheet.rows:
        place, (front, back) = found.place_of(sheet, row), map(row.at, columns)
        if any(row.cells[columns[1] + 1 :]):
            found.leave_out(place, _("it has more than a question and an answer."))
        else:
            found.add(place, _card(front, back, round_, is_html=is_html))


def read_anki(text: str, likeliest_separator: str, bounds: Bounds, found: Findings) -> None:
    header, lines = {}, text.split("\n")
    for at, line in enumerate(lines[:HEADER_LINES]):
        if told := ANKI_HEADER.match(line):
            header[told[1].lower()], lines[at] = told[2].strip(" \t,;"), ""
    named = header.get("separator", "") or likeliest_separator
    separator = _SEPARATORS.get(named.lower(), named[:1])
    if separator not in (text := "\n".join(lines)):  # a spreadsheet has saved it since
        separator = likeliest_separator
    special = {
        name: int(value) - 1
        for name, value in header.items()
        if name.endswith(" column") and re.fullmatch(r"[1-9]\d?", value)
    }
    is_html = header.get("html", "true").lower() != "false"
    for row in card_rows(text, separator, bounds):
        front, back, *_ = [
            c for at, c in enumerate(row.cells) if at not in special.values()
        ] + 2 * [""]
        deck = row.at(special.get("deck column")).rpartition("::")[2]
        found.add(found.place_of(Sheet([]), row), _card(front, back, deck, is_html=is_html))


def _card(front: str, back: str, round_: str, *, is_html: bool) -> Question:
    """Only the front's picture is taken, since the back's would give the answer away."""
    if gap := _CLOZE.search(front):  # the first gap is asked, and any others are filled in
        front, back = _CLOZE.sub(r"\1", _CLOZE.sub("_____", front, 1)), gap[1]
    media = media_in(front) if is_html or "[sound:" in front else ""
    front, back = _SOUND.sub("", front), _SOUND.sub("", back)
    if is_html:
        front, back = without_html(front), without_html(back)
    return Question(front, (back,), round=round_, media=media)
