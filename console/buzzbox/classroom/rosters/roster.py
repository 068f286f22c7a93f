"""Reads the pupils from a class list, and accounts for each row that it leaves out."""

import re
import unicodedata
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from buzzbox.classroom.enrolment import Entry
from buzzbox.classroom.rosters.columns import (
    Columns,
    ColumnsError,
    Excerpt,
    Section,
    choose_columns,
    excerpt_of,
    is_data,
    is_position,
    people_section,
    under_its_first_row,
)
from buzzbox.classroom.rosters.leaving import has_passed
from buzzbox.classroom.rosters.sheets import (
    LIMIT_MB,
    MOST_PUPILS,
    SUFFIX,
    TextSheet,
    names_on,
    read_text_sheet,
    read_workbook_sheets,
    too_many,
)
from buzzbox.classroom.rosters.vocabulary import is_a, key, mentions
from buzzbox.errors import InputError
from buzzbox.i18n.phrases import Phrase as _
from buzzbox.i18n.phrases import joined, message_of
from buzzbox.i18n.text import tidy
from buzzbox.sheets.rows import Row, Sheet, SheetError
from buzzbox.sheets.workbooks import OLD_OFFICE, UNCALCULATED, ZIPPED
from buzzbox.textfiles import MB, quoted
from buzzbox_engines.words import listed

LONGEST_NAME = 500
_NO_ID = ("", "0", "na", "null", "none", "tbc", "unknown")
_BULLET = re.compile(r"(\d{1,4}([.)](?!\d)| (?=[^\W\d]))|[-*\u2013] |[•·◦▪]) ?(?=\S)")


@dataclass(frozen=True)
class Hints:
    """Holds what the teacher has said about a file, which overrules any guess."""

    columns: tuple[str, ...] = ()  # headings or numbers, given name first
    sheet: str | None = None
    encoding: str | None = None
    class_name: str = ""  # a sheet of this name is the one
    split: bool | None = None  # whether "Sam, Ali" is two children
    headed: bool = False  # the first row holds headings, whatever they say
    every_line: bool = False  # a typed list has no title, heading or note


class Commas(NamedTuple):
    """Shows the two ways to read the first of a list's lines that are like "Sam, Ali"."""

    line: str
    one: str
    several: tuple[str, ...]
    lines: int


@dataclass(frozen=True)
class Roster:
    """Holds the pupils that a file lists, and an account of how it was read."""

    entries: tuple[Entry, ...]
    understood: tuple[str, ...]  # sentences for the teacher
    unread: tuple[str, ...] = ()  # the names, or the typed lines, that were left out
    excerpt: Excerpt | None = None  # None for a typed list
    commas: Commas | None = None  # unless the hints have settled it
    lacks_roles: bool = False  # so adults may be among the entries


class People(NamedTuple):
    """Holds the pupils of one section, and the rows that were left out."""

    entries: tuple[Entry, ...]
    id_column: int | None
    left_out: dict[str, list[int]]  # the rows' numbers, by reason
    unread: tuple[str, ...]


def read_roster(data: bytes, file_name: str, hints: Hints | None = None) -> Roster:
    hints, places, unit = hints or Hints(), [file_name], "line"
    try:
        sheet, account, is_typed, doubtful = _sheet(data, hints)
        if sheet.title is not None:
            places.append(_("sheet {title}", title=quoted(sheet.title)))
            unit = sheet.unit
        section, columns, people = _read(
            sheet, replace(hints, every_line=hints.every_line and is_typed)
        )
    except SheetError as error:
        if error.row:
            places.append(_numbered(unit, [error.row]))
        problem = joined(": ", (joined(_(", "), places), message_of(error)))
        if isinstance(error, ColumnsError):
            raise ColumnsError(problem, None, error.excerpt) from None
        raise InputError(problem) from None
    understood = (account, *_account(sheet, section, columns, people))
    if not is_typed:
        excerpt = excerpt_of(section)
        return Roster(people.entries, understood, people.unread, excerpt, None, columns.lacks_roles)
    body = set(section.body)
    unread = (*(tidy(row.at(0)) for row in sheet.rows if row not in body), *people.unread)
    commas = _commas(doubtful) if doubtful and hints.split is None else None
    return Roster(people.entries, understood, unread, None, commas)


def _commas(lines: tuple[str, ...]) -> Commas:
    line = tidy(lines[0])
    several = tuple(_whole_name(tidy(name), False) for name in names_on(lines[0]))
    return Commas(line, _whole_name(line, False), several, len(lines))


def _read(sheet: Sheet, hints: Hints) -> tuple[Section, Columns, People]:
    headings = tuple(name for name in hints.columns if not is_position(name))
    section = people_section(sheet.rows, headings)
    if hints.every_line:
        section = Section(None, None, sheet.rows)
    elif hints.headed:
        section = under_its_first_row(section)
    if section.body:
        columns = choose_columns(section, hints.columns)
        if all(_has_left(row, columns) for row in section.body):  # last year's list, or an outing
            columns = replace(columns, leaving=None)
        if (people := _people_in(section, columns, hints.every_line)).entries:
            return section, columns, people
        reasons = joined(_(", "), people.left_out)
        raise SheetError(_("there are no pupils' names in it ({reasons}).", reasons=reasons))
    raise SheetError(_("there are no pupils' names in it."))


def _sheet(data: bytes, hints: Hints) -> TextSheet:
    if len(data) > LIMIT_MB * MB:
        raise SheetError(_("the file is over the limit of {size} MB.", size=LIMIT_MB))
    if not data.startswith((ZIPPED, OLD_OFFICE)):
        if hints.sheet is not None:
            raise SheetError(_("--sheet is for workbooks, and this is not one."))
        return read_text_sheet(data, hints.encoding, hints.split, is_table=bool(hints.columns))
    sheet = _choose(read_workbook_sheets(data), hints)
    return TextSheet(sheet, _("Read sheet {title} of a workbook.", title=quoted(sheet.title or "")))


def _choose(sheets: list[Sheet], hints: Hints) -> Sheet:
    titles = listed(quoted(sheet.title or "") for sheet in sheets)
    for sheet in sheets:
        if key(sheet.title or "") == key(hints.sheet or hints.class_name):
            return sheet
    if hints.sheet is not None:
        raise SheetError(
            _(
                "there is no sheet {title} with names. It has {titles}.",
                title=quoted(hints.sheet),
                titles=titles,
            )
        )
    if len(sheets) < 2:
        return sheets[0] if sheets else Sheet([])
    lists: dict[bool, dict[frozenset[str], Sheet]] = {True: {}, False: {}}
    for sheet in sheets:
        with suppress(SheetError):
            if not any(is_a(kind, sheet.title or "") for kind in ("staff", "private")):
                section, _columns, people = _read(sheet, hints)
                names = frozenset(entry.name for entry in people.entries)
                lists[section.headings is not None].setdefault(names, sheet)
    # A sheet of instructions reads like a list with no headings, so headings are preferred.
    if len(found := lists[True] or lists[False]) == 1:
        return next(iter(found.values()))
    raise SheetError(
        _("it is not clear which sheet lists the class. Give --sheet: {titles}.", titles=titles)
    )


def _account(sheet: Sheet, section: Section, columns: Columns, people: People) -> list[str]:
    said: list[str] = []
    headings = section.headings

    def column(at: int) -> str:
        heading = headings.at(at) if headings else ""
        return quoted(heading) if heading else _("column {number}", number=at + 1)

    if headings or any(len(row.filled) > 1 for row in section.body):
        names = joined(" + ", (joined(_(" or "), map(column, part)) for part in columns.parts))
        sources = [_("names from {columns}", columns=names)]
        if readings := joined(" + ", map(column, columns.readings)):
            sources.append(_("how to say them from {columns}", columns=readings))
        if people.id_column is not None:
            sources.append(_("and ids from {column}", column=column(people.id_column)))
        said.append(_("Took {sources}. Nothing else is kept.", sources=joined(_(", "), sources)))
    read = {row.number for row in section.body} | {headings.number if headings else 0}
    outside = [row.number for row in sheet.rows if row.number not in read]
    left_out = {_("titles or other sections"): outside, **people.left_out}
    for why, rows in sorted(left_out.items(), key=lambda item: item[1]):
        if rows:
            said.append(_("Left out {rows}: {why}.", rows=_numbered(sheet.unit, rows), why=why))
    for name, count in Counter(entry.name for entry in people.entries).most_common(5):
        if count > 1:
            said.append(
                _(
                    "{count} pupils are called {name}. They are kept apart.",
                    count=count,
                    name=quoted(name),
                )
            )
    return said


def _numbered(unit: str, rows: list[int]) -> str:
    """Names some lines of a text file, or some rows of a workbook."""
    if len(rows) == 1:
        number = rows[0]
        return (
            _("row {number}", number=number) if unit == "row" else _("line {number}", number=number)
        )
    some = joined(_(", "), rows[:8])
    if len(rows) > 8:
        some = _("{names} and {count} more", names=some, count=len(rows) - 8)
    return (
        _("rows {numbers}", numbers=some) if unit == "row" else _("lines {numbers}", numbers=some)
    )


def _people_in(section: Section, columns: Columns, every_line: bool) -> People:
    unread: dict[str, None] = {}
    left_out: dict[str, list[int]] = {}
    named: list[tuple[Row, str]] = []
    for row in section.body:
        name = _name(row, columns)
        why = _why_not(row, name, section, columns, leading=not named)
        if why and not (every_line and key(name)):
            left_out.setdefault(why, []).append(row.number)
            unread[name] = None
        else:
            _check(row, name, section)
            named.append((row, name))
    id_column = next((at for at in columns.ids if _identifies(at, named)), None)
    entries, seen = [], set()
    for row, name in named:
        school_id = _id(row, id_column)
        # Without something to show that two rows are one child, they are namesakes.
        mark = school_id or row.at(columns.email).casefold() or columns.has_visits
        if mark and (mark, name) in seen:
            left_out.setdefault(_("the same pupil again"), []).append(row.number)
            continue
        seen.add((mark, name))
        entries.append(Entry(name, school_id, _reading(row, columns)))
        if len(entries) > MOST_PUPILS:
            raise too_many()
    return People(tuple(entries), id_column, left_out, tuple(filter(key, unread)))


def _parts(row: Row, columns: Columns) -> list[str]:
    return [next(filter(None, (_cell_text(row.at(at)) for at in p)), "") for p in columns.parts]


def _name(row: Row, columns: Columns) -> str:
    first, *rest = _parts(row, columns)
    if UNCALCULATED in (first, *rest):
        problem = _(
            "a name is a formula with no result. Open the file in a spreadsheet, and save it."
        )
        raise SheetError(problem, row.number)
    if max(map(len, (first, *rest))) > LONGEST_NAME:
        raise SheetError(_("a name is over {most} letters long.", most=LONGEST_NAME), row.number)
    if not rest:
        return _whole_name(first, columns.family_first)
    family = " ".join(part for part in rest if key(part))
    return first if first.endswith(f" {family}") else f"{first} {family}".strip()


def _reading(row: Row, columns: Columns) -> str | None:
    """Returns how a name is said, with half-width kana made whole. It may be empty."""
    if not columns.readings:
        return None
    cells = (row.at(at) for at in columns.readings)
    said = " ".join(_cell_text(cell) for cell in cells if cell != UNCALCULATED and key(cell))
    return tidy(unicodedata.normalize("NFKC", said)) if len(said) <= LONGEST_NAME else ""


def _why_not(row: Row, name: str, section: Section, columns: Columns, leading: bool) -> str | None:
    if not key(name):
        return _("no name")
    roles = [role for role in re.split("[,;]", row.at(columns.role)) if role]
    if roles and all(map(_is_an_adults, roles)):
        return _("staff or parents")
    if columns.grade is not None and not row.at(columns.grade):
        return _("no grade, so staff or parents")
    if is_a("gone", row.at(columns.status)) or _has_left(row, columns):
        return _("no longer enrolled")
    headings = section.headings.filled if section.headings else []
    # A teacher may type "Test Student" to try things out, but no export means one.
    is_dummy = len(headings) > 2 and bool(columns.ids) and is_a("dummy", name)
    if is_dummy or row.filled == headings or _is_note(row, name, section, columns, leading):
        return _("not a pupil")
    return None


def _has_left(row: Row, columns: Columns) -> bool:
    return bool(cell := row.at(columns.leaving)) and has_passed(cell, date.today())


@lru_cache(maxsize=64)
def _is_an_adults(role: str) -> bool:
    return mentions("staff", role) or mentions("private", role)


def _is_note(row: Row, name: str, section: Section, columns: Columns, leading: bool) -> bool:
    """Spots a gradebook's dates and points, a total, a footer, or a bare number."""
    if re.fullmatch(r"[\d\s.,:/%-]+|\S+@\S+\.\w+|# .*", name):
        return True
    marks = [at for at in (*columns.ids, columns.email) if at is not None]
    if any(row.at(at) for at in marks):
        return False
    text = " ".join(_parts(row, columns)).strip()  # as written: "Total: 2" must not be turned round
    label = re.split(r"[\d:(]", text, maxsplit=1)[0]
    if label != text and (is_a("note", label) or is_a("note", text.split()[0])):
        return True
    if ": " in text and len(row.filled) == 1:
        return True
    is_half = len(columns.parts) > 1 and sum(map(bool, _parts(row, columns))) == 1
    if is_half and leading and marks and any(map(is_data, row.filled[1:])):
        # Such a label may be in any language. A pupil with one name would have an address.
        return all(any(other.at(at) for at in marks) for other in section.body[-1:])
    # Page, Sum and Dato are also first names.
    may_be_label = is_half or len(columns.parts) == 1
    return may_be_label and is_a("note", name) and key(name) not in ("page", "sum", "dato")


def _check(row: Row, name: str, section: Section) -> None:
    if section.headings and any(row.cells[len(section.headings.cells) :]):
        problem = _("there are more cells than headings. Put quotes round any cell with a comma.")
        raise SheetError(problem, row.number)
    if "\ufffd" in name:
        problem = _(
            "{name} has lost a letter. Export the file again, or mend the name.", name=quoted(name)
        )
        raise SheetError(problem, row.number)


def _id(row: Row, column: int | None) -> str | None:
    text = _cell_text(row.at(column))
    # An address is more than we need. Excel turns a long number into 1.23E+11, which is no id.
    if key(text) in _NO_ID or len(text) > 80 or re.search(r"@|\dE\+\d", text):
        return None
    return text


def _identifies(column: int, named: list[tuple[Row, str]]) -> bool:
    """Tells whether most pupils have an id here, and no two share one."""
    pairs = [(school_id, name) for row, name in named if (school_id := _id(row, column))]
    return 2 * len(pairs) >= len(named) and 0 < len(dict(pairs)) == len(set(pairs))


def _cell_text(cell: str) -> str:
    """Strips the guards that exports put round text to stop Excel calculating it."""
    if guarded := re.fullmatch(r'="([^"]*)"|\'([=+@-].*)', text := tidy(cell)):
        return guarded[1] or guarded[2] or ""
    return text


def _whole_name(text: str, family_first: bool) -> str:
    """Reads a name from one cell, given name first if a comma or the heading tells which."""
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    text = re.sub(r" <[^<>@ ]+@[^<>]+>$", "", text)  # pasted from an email's address line
    if (tag := re.search(r" ?\(([^()]+)\)$", text)) and is_a("guest", tag[1]):
        text = text[: tag.start()]
    pieces = [piece.strip() for piece in re.split("[,،]", text) if piece.strip()]
    suffixes = [piece for piece in pieces[1:] if SUFFIX.fullmatch(piece)]
    halves = [piece for piece in pieces if piece not in suffixes]
    if len(halves) == 2 and not re.search(r"[=()<>\d]", text):
        return " ".join([halves[1], halves[0], *suffixes])
    return _given_first(text) if family_first and len(pieces) == 1 else text


def _given_first(text: str) -> str:
    words = text.split()
    capitals = next((at for at, word in enumerate(words) if not word.isupper()), 0)
    cut = capitals or (1 if len(words) == 2 else 0)  # "DE LA TOUR Ada"; "Van Dam Ada" is unclear
    return " ".join(words[cut:] + words[:cut])
