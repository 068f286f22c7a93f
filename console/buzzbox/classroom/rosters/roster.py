"""Reads a class list from the bytes of a file, and says what it understood."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from buzzbox.classroom.enrolment import Entry
from buzzbox.classroom.rosters.columns import Columns, choose_columns, is_position
from buzzbox.classroom.rosters.grid import LIMIT_MB, RosterError, Sheet
from buzzbox.classroom.rosters.people import People, people_in
from buzzbox.classroom.rosters.sections import Section, people_section
from buzzbox.classroom.rosters.text import SAVE_AGAIN, read_text_sheet
from buzzbox.classroom.rosters.vocabulary import is_a, key
from buzzbox.classroom.rosters.workbook import read_workbook
from buzzbox.errors import InputError
from buzzbox.textfiles import MB, quoted
from buzzbox_engines.words import listed


@dataclass(frozen=True)
class Hints:
    """What a teacher may say about a file."""

    columns: tuple[str, ...] = ()  # headings or numbers, given name first
    sheet: str | None = None
    encoding: str | None = None
    class_name: str = ""  # a sheet of this name is the one


@dataclass(frozen=True)
class Roster:
    entries: tuple[Entry, ...]
    understood: tuple[str, ...]  # sentences for the teacher


def read_roster(data: bytes, file_name: str, hints: Hints | None = None) -> Roster:
    hints, place, unit = hints or Hints(), file_name, "line"
    try:
        sheet, kind = _sheet(data, hints)
        if sheet.title is not None:
            place, unit = f"{file_name}, sheet {quoted(sheet.title)}", sheet.unit
        section, columns, people = _read(sheet, hints)
    except RosterError as error:
        where = f"{place}, {unit} {error.row}" if error.row else place
        raise InputError(f"{where}: {error}") from None
    return Roster(people.entries, (f"Read {kind}.", *_account(sheet, section, columns, people)))


def _read(sheet: Sheet, hints: Hints) -> tuple[Section, Columns, People]:
    headings = tuple(name for name in hints.columns if not is_position(name))
    section = people_section(sheet.rows, headings)
    if section.body:
        columns = choose_columns(section, hints.columns)
        if (people := people_in(section, columns)).entries:
            return section, columns, people
        raise RosterError(f"there are no pupils' names in it ({listed(people.left_out)}).")
    raise RosterError("there are no pupils' names in it.")


def _sheet(data: bytes, hints: Hints) -> tuple[Sheet, str]:
    if len(data) > LIMIT_MB * MB:
        raise RosterError(f"the file is over the limit of {LIMIT_MB} MB.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise RosterError(f"this is an old Office file, or has a password. {SAVE_AGAIN}")
    if not data.startswith(b"PK\x03\x04"):
        if hints.sheet is not None:
            raise RosterError("--sheet is for workbooks, and this is not one.")
        return read_text_sheet(data, hints.encoding)
    sheet = _choose([sheet for sheet in read_workbook(data) if sheet.rows], hints)
    return sheet, f"sheet {quoted(sheet.title or '')} of a workbook"


def _choose(sheets: list[Sheet], hints: Hints) -> Sheet:
    titles = listed(quoted(sheet.title or "") for sheet in sheets)
    for sheet in sheets:
        if key(sheet.title or "") == key(hints.sheet or hints.class_name):
            return sheet
    if hints.sheet is not None:
        raise RosterError(f"there is no sheet {quoted(hints.sheet)} with names. It has {titles}.")
    if len(sheets) < 2:
        return sheets[0] if sheets else Sheet([])
    lists: dict[bool, dict[frozenset[str], Sheet]] = {True: {}, False: {}}
    for sheet in sheets:
        with suppress(RosterError):
            if not any(is_a(kind, sheet.title or "") for kind in ("staff", "private")):
                section, _, people = _read(sheet, hints)
                names = frozenset(entry.name for entry in people.entries)
                lists[section.headings is not None].setdefault(names, sheet)
    # A sheet of instructions reads like a list with no headings, so headings are preferred.
    if len(found := lists[True] or lists[False]) == 1:
        return next(iter(found.values()))
    raise RosterError(f"it is not clear which sheet lists the class. Give --sheet: {titles}.")


def _account(sheet: Sheet, section: Section, columns: Columns, people: People) -> list[str]:
    said, headings = [], section.headings

    def column(at: int) -> str:
        return quoted(headings.at(at)) if headings and headings.at(at) else f"column {at + 1}"

    if headings or any(len(row.filled) > 1 for row in section.body):
        names = " + ".join(" or ".join(map(column, part)) for part in columns.parts)
        ids = "" if people.id_column is None else f", and ids from {column(people.id_column)}"
        said.append(f"Took names from {names}{ids}. Nothing else is kept.")
    read = {row.number for row in section.body} | {headings.number if headings else 0}
    outside = [row.number for row in sheet.rows if row.number not in read]
    left_out = {"titles or other sections": outside, **people.left_out}
    for why, rows in sorted(left_out.items(), key=lambda item: item[1]):
        if rows:
            more = f" and {len(rows) - 8} more" if len(rows) > 8 else ""
            said.append(
                f"Left out {sheet.unit}{'s' * (len(rows) > 1)} {listed(rows[:8])}{more}: {why}."
            )
    for name, count in Counter(entry.name for entry in people.entries).most_common(5):
        if count > 1:
            said.append(f"{count} pupils are called {quoted(name)}. They are kept apart.")
    return said
