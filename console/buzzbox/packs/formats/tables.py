"""Reads questions from a table with headings: Kahoot's, Quizizz's, Blooket's, Gimkit's or any."""

import re
import zlib
from collections.abc import Iterable
from dataclasses import replace

from buzzbox.errors import InputError
from buzzbox.i18n.languages import Words
from buzzbox.packs.checking import MOST_POINTS, MOST_SECONDS, check_count, excerpt
from buzzbox.packs.formats.headings import Columns, columns_of, headings_in, plain
from buzzbox.packs.formats.keys import Draft, add_settled, true_or_false
from buzzbox.packs.formats.typed import round_named_in
from buzzbox.packs.reading import Findings
from buzzbox.sheets.rows import Row, Sheet
from buzzbox.sheets.writing import unguarded
from buzzbox_engines.questions import Question, number_in

SEARCHED_ROWS = 60  # for the headings
_NO_RIGHT_ANSWER = re.compile(r"poll|survey|draw|open.?ended|essay|slide|word cloud|umfrage")
_FILL_IN = re.compile(r"fill|blank|typ(e|ed|ing)\b|short answer|luckentext")
_HELP = re.compile(r"\((required|optional)\b|^text of the question", re.IGNORECASE)
_QUANTITY = re.compile(r"([\d.,]+) ?(|s|se[ckg]\w*\.?|秒|ثانیه|pts?\.?|p[ou]\w+|点|امتیاز)")
_SPREADSHEET_ERROR = re.compile(r"#(NAME\?|REF!|VALUE!|DIV/0!|NUM!)")


def headings_of(sheet: Sheet) -> Row | None:
    best = max(sheet.rows[:SEARCHED_ROWS], key=headings_in, default=None)
    return best if best and headings_in(best) else None


def read_table(sheet: Sheet, headings: Row, found: Findings, round_: str = "") -> None:
    """`round_` is for the rows above the first that names one."""
    _ = found.words
    body = [row for row in sheet.rows if row.number > headings.number]
    columns = columns_of(headings, body)
    if not columns.answers:
        problem = _("no heading says which answer is right. Add a column named “Correct”.")
        raise InputError(f"{found.place_of(sheet, headings)}: {problem}")
    found.understood.append(_account(headings, columns, _))
    if headings is not sheet.rows[0]:
        where = found.place_of(sheet, headings)
        found.understood.append(
            _("The headings are in {place}. Everything above them was skipped.", place=where)
        )
    if columns.is_exact and sheet.title is None:
        body = [Row(row.number, tuple(map(unguarded, row.cells))) for row in body]
    width = max(at for at, cell in enumerate(headings.cells) if cell) + 1
    whole = (row.at(columns.question) and row.at(columns.answers[0]) for row in body)
    check_count(sum(map(bool, whole)), _)  # before the slower work
    drafts = []
    for row in body:
        place = found.place_of(sheet, row)
        if not columns.is_exact and row.filled == headings.filled:
            continue
        named = row.at(columns.others.get("round"))
        round_ = named if columns.is_exact else named or round_
        if len(row.filled) == 1 and (title := round_named_in(row.filled[0])):
            round_ = title
            continue
        parts = (columns.question, *columns.answers, *columns.choices, *columns.wrong)
        if not any(_cells(row, parts)):
            continue  # a template numbers its empty rows
        if row is body[0] and not columns.is_exact and sum(map(_is_help, row.cells)) > 1:
            continue
        if sheet.title is None and len(row.cells) > len(headings.cells) and any(row.cells[width:]):
            why_not = _("it has more cells than headings. Put quotes round any cell with a comma.")
        else:
            why_not = _why_not(row, columns, _)
        question = Question(row.at(columns.question), (), round=round_)
        if why_not:
            drafts.append(Draft(place, question, why_not=why_not))
        else:
            drafts.append(
                _draft(place, _with_details(question, row, columns, place, found), row, columns)
            )
    add_settled(drafts, found, positions_usual=columns.is_a_template)


def mixed(text: str, choices: Iterable[str]) -> tuple[str, ...]:
    """Orders choices by a hash, for a layout that always has the right one first."""
    return tuple(sorted(choices, key=lambda c: zlib.crc32(f"{c}{text}".encode(errors="replace"))))


def _cells(row: Row, columns: Iterable[int]) -> tuple[str, ...]:
    return tuple(row.at(at) if at >= 0 else "" for at in columns)


def _is_help(cell: str) -> bool:
    return bool(_HELP.search(cell))


def _why_not(row: Row, columns: Columns, _: Words) -> str:
    if _NO_RIGHT_ANSWER.search(plain(kind := row.at(columns.others.get("type")))):
        return _("a question of the kind “{kind}” has no right answer.", kind=excerpt(kind))
    for cell in () if columns.is_exact else _cells(row, (columns.question, *columns.answers)):
        if _SPREADSHEET_ERROR.fullmatch(cell):
            return _("a cell holds the spreadsheet's error {error}", error=cell)
    return ""


def _draft(place: str, question: Question, row: Row, columns: Columns) -> Draft:
    keys = tuple(filter(None, _cells(row, columns.answers)))
    choices, wrong = _cells(row, columns.choices), _cells(row, columns.wrong)
    if columns.is_exact:
        return Draft(place, replace(question, answers=keys, choices=choices))
    if len(columns.wrong) == 1 and re.search(r"[|;\n]", wrong[0]):
        wrong = _split(wrong[0])
    if len(choices) == 1:
        choices = _split(choices[0])
    kind = plain(row.at(columns.others.get("type")))
    if "true" in kind and not any(choices):
        keys = tuple({"T": "True", "F": "False"}.get(key.upper(), key) for key in keys)
    if _FILL_IN.search(kind):
        accepted = tuple(filter(None, choices))  # a position beside them is no answer
        return Draft(place, replace(question, answers=accepted or keys))
    if any(wrong):
        choices = mixed(question.text, filter(None, (*keys, *wrong)))
        return Draft(place, replace(question, answers=keys, choices=choices))
    if any(choices):
        return Draft(place, replace(question, choices=choices), keys)
    return Draft(place, true_or_false(replace(question, answers=keys)))


def _split(cell: str) -> tuple[str, ...]:
    """Parts a cell that holds all the choices."""
    separator = next((each for each in ("\n", "|", ";", ", ", " / ", "、") if each in cell), ",")
    return tuple(part.strip() for part in cell.split(separator))


def _with_details(
    question: Question, row: Row, columns: Columns, place: str, found: Findings
) -> Question:
    """A figure that cannot be used is no reason to lose the question."""
    _ = found.words

    def figure(kind: str, usual: int, least: int, most: int) -> int:
        if not (cell := row.at(columns.others.get(kind))):
            return usual
        quantity = _QUANTITY.fullmatch(cell.casefold())
        number = number_in(quantity[1]) if quantity else None
        if number is not None and number.denominator == 1 and least <= number <= most:
            return int(number)
        remark = _(
            "took {usual} for “{cell}”, which is no whole number from {least} to {most}.",
            usual=usual,
            cell=excerpt(cell),
            least=least,
            most=most,
        )
        found.remarks.append((place, remark))
        return usual

    return replace(
        question,
        points=figure("points", question.points, 0, MOST_POINTS),
        seconds=figure("seconds", question.seconds, 1, MOST_SECONDS),
        media=row.at(columns.others.get("media")),
        margin=row.at(columns.others.get("margin")),
    )


def _account(headings: Row, columns: Columns, _: Words) -> str:
    def names(places: Iterable[int]) -> str:
        return _.listed(_("“{name}”", name=excerpt(headings.at(at))) for at in places)

    used = {columns.question, *columns.answers, *columns.choices, *columns.wrong}
    used |= {*columns.others.values()}
    said = _(
        "Took questions from {questions}, and right answers from {answers}.",
        questions=names([columns.question]),
        answers=names(columns.answers),
    )
    unused = [at for at, cell in enumerate(headings.cells) if cell and at not in used]
    return said + " " + _("Columns not used: {names}.", names=names(unused)) if unused else said
