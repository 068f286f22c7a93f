"""Turns rows into pupils, and accounts for each row that it leaves out."""

import re
from functools import lru_cache
from typing import NamedTuple

from buzzbox.classroom.enrolment import Entry
from buzzbox.classroom.rosters.columns import Columns
from buzzbox.classroom.rosters.grid import MOST_PUPILS, UNCALCULATED, RosterError, Row, too_many
from buzzbox.classroom.rosters.names import cell_text, whole_name
from buzzbox.classroom.rosters.sections import Section, is_data
from buzzbox.classroom.rosters.vocabulary import is_a, key, mentions
from buzzbox.textfiles import quoted

LONGEST_NAME = 500
_NO_ID = ("", "0", "na", "null", "none", "tbc", "unknown")


class People(NamedTuple):
    entries: tuple[Entry, ...]
    id_column: int | None
    left_out: dict[str, list[int]]  # the rows' numbers, by reason


def people_in(section: Section, columns: Columns) -> People:
    left_out: dict[str, list[int]] = {}
    named: list[tuple[Row, str]] = []
    for row in section.body:
        name = _name(row, columns)
        if why := _why_not(row, name, section, columns, leading=not named):
            left_out.setdefault(why, []).append(row.number)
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
            left_out.setdefault("the same pupil again", []).append(row.number)
            continue
        seen.add((mark, name))
        entries.append(Entry(name, school_id))
        if len(entries) > MOST_PUPILS:
            raise too_many()
    return People(tuple(entries), id_column, left_out)


def _parts(row: Row, columns: Columns) -> list[str]:
    return [next(filter(None, (cell_text(row.at(at)) for at in p)), "") for p in columns.parts]


def _name(row: Row, columns: Columns) -> str:
    first, *rest = _parts(row, columns)
    if UNCALCULATED in (first, *rest):
        problem = "a name is a formula with no result. Open the file in a spreadsheet, and save it."
        raise RosterError(problem, row.number)
    if max(map(len, (first, *rest))) > LONGEST_NAME:
        raise RosterError(f"a name is over {LONGEST_NAME} letters long.", row.number)
    if not rest:
        return whole_name(first, columns.family_first)
    family = " ".join(part for part in rest if key(part))
    return first if first.endswith(f" {family}") else f"{first} {family}".strip()


def _why_not(row: Row, name: str, section: Section, columns: Columns, leading: bool) -> str | None:
    if not key(name):
        return "no name"
    roles = [role for role in re.split("[,;]", row.at(columns.role)) if role]
    if roles and all(map(_is_an_adults, roles)):
        return "staff or parents"
    if is_a("gone", row.at(columns.status)):
        return "no longer enrolled"
    headings = section.headings.filled if section.headings else []
    is_canvas_dummy = "SIS User ID" in headings and "Student, Test" in row.cells
    if is_canvas_dummy or row.filled == headings or _is_note(row, name, section, columns, leading):
        return "not a pupil"
    return None


@lru_cache(maxsize=64)
def _is_an_adults(role: str) -> bool:
    return mentions("staff", role) or mentions("private", role)


def _is_note(row: Row, name: str, section: Section, columns: Columns, leading: bool) -> bool:
    """A gradebook's dates and points, a total, a footer, or a bare number."""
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
        problem = "there are more cells than headings. Put quotes round any cell with a comma."
        raise RosterError(problem, row.number)
    if "\ufffd" in name:
        problem = f"{quoted(name)} has lost a letter. Export the file again, or mend the name."
        raise RosterError(problem, row.number)


def _id(row: Row, column: int | None) -> str | None:
    text = cell_text(row.at(column))
    # An address is more than we need. Excel turns a long number into 1.23E+11, which is no id.
    if key(text) in _NO_ID or len(text) > 80 or re.search(r"@|\dE\+\d", text):
        return None
    return text


def _identifies(column: int, named: list[tuple[Row, str]]) -> bool:
    """Whether most pupils have an id here, and no two share one."""
    pairs = [(school_id, name) for row, name in named if (school_id := _id(row, column))]
    return 2 * len(pairs) >= len(named) and 0 < len(dict(pairs)) == len(set(pairs))
