"""Finds the rows that list people, among titles and summaries, and the columns of their names.

Where two readings are possible, it asks the teacher.
"""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from buzzbox.classroom.rosters.sheets import headings_in
from buzzbox.classroom.rosters.vocabulary import (
    FAMILY,
    GIVEN,
    NAMING,
    READINGS,
    WHOLE,
    is_a,
    key,
    meaning,
    mentions,
    reading_in,
    words,
)
from buzzbox.i18n.text import shortened, tidy
from buzzbox.sheets.rows import Row, SheetError
from buzzbox.textfiles import quoted

_SEARCHED_ROWS = 100  # for the first row of headings
_ROWS_SHOWN = 5
_KANA = re.compile("[\u3041-\u30fa\uff66-\uff9d]")
Part = tuple[int, ...]
"""The columns that may hold one part of a name. In each row, the first that is filled counts."""


@dataclass
class Section:
    """Holds one table within a sheet: its headings, and the rows under them."""

    headings: Row | None
    above: Row | None = None  # its title, or a band of wider headings
    body: list[Row] = field(default_factory=list)


class Excerpt(NamedTuple):
    """Holds the first rows of a table, in which the teacher can point out the names."""

    columns: list[int]  # their numbers, from 1. None is about parents or passwords
    headings: list[str]  # empty if none was found
    rows: list[list[str]]


class ColumnsError(SheetError):
    """It is not clear which columns hold the names."""

    def __init__(self, problem: str, row: int | None, excerpt: Excerpt) -> None:
        super().__init__(problem, row)
        self.excerpt = excerpt


def excerpt_of(section: Section) -> Excerpt:
    rows = (section.body if section.headings else _from_first_wide_row(section))[:_ROWS_SHOWN]
    used = {at for row in rows for at, cell in enumerate(row.cells) if cell}
    shown = [at for at in sorted(used) if not _is_private(section, at)]

    def cells(row: Row) -> list[str]:
        return [shortened(tidy(row.at(at)[:200])) for at in shown]

    headings = cells(section.headings) if section.headings else []
    return Excerpt([at + 1 for at in shown], headings, list(map(cells, rows)))


def under_its_first_row(section: Section) -> Section:
    """Takes the teacher's word that a table has headings, though we know none of them."""
    if section.headings or not section.body:
        return section
    first, *rest = _from_first_wide_row(section)
    return Section(first, None, rest)


def _from_first_wide_row(section: Section) -> list[Row]:
    start = next((at for at, row in enumerate(section.body) if len(row.filled) > 1), 0)
    return section.body[start:]


def people_section(rows: list[Row], wanted: tuple[str, ...] = ()) -> Section:
    """Finds the table of pupils. `wanted` are headings that the teacher has named."""
    if all(len(row.filled) == 1 for row in rows):
        return _one_column(rows, wanted)
    sections = [s for s in _sections(rows, wanted) if s.body and not _is_of_adults(s)]
    if not sections:
        return _no_known_headings(rows)
    best = max(sections, key=lambda section: _merit(section, wanted))
    # A printed report repeats its headings on each page.
    alike = (
        s for s in sections if s.headings and best.headings and _same(s.headings, best.headings)
    )
    return Section(best.headings, best.above, [row for section in alike for row in section.body])


def _merit(section: Section, wanted: tuple[str, ...]) -> tuple[int, int]:
    """Ranks a section by its headings, since a summary may have one by chance, then by size."""
    headings = section.headings.cells if section.headings else ()
    naming = [at for at, cell in enumerate(headings) if meaning(cell) in NAMING]
    people = {tuple(map(row.at, naming)) for row in section.body}
    return min(_score(section.headings, wanted), 2), len(people)


def _score(row: Row | None, wanted: tuple[str, ...]) -> int:
    if row is None:
        return 0
    if wanted:
        return headings_in(row) + 2 if {key(w) for w in wanted} <= set(map(key, row.filled)) else 0
    return headings_in(row)


def _same(one: Row, other: Row) -> bool:
    return one.filled == other.filled


def _sections(rows: list[Row], wanted: tuple[str, ...]) -> list[Section]:
    sections: list[Section] = []
    is_open = False
    for at, row in enumerate(rows):
        above = rows[at - 1] if at else None
        after_gap = above is not None and above.number < row.number - 1
        after_title = above is not None and len(above.filled) == 1 < len(row.filled)
        last = sections[-1].headings if sections else None
        if last is None:
            starts = at < _SEARCHED_ROWS and _score(row, wanted) > 0
        elif after_gap or after_title or at < _SEARCHED_ROWS:
            # A pupil's row may hold one heading by chance: "Student" is also a role.
            least = 2 if after_gap or after_title else _score(last, wanted) + 1
            starts = _same(row, last) or _score(row, wanted) >= least
        else:
            starts = _same(row, last)
        if starts:
            if after_title and sections and sections[-1].body[-1:] == [above]:
                sections[-1].body.pop()
            sections.append(Section(row, above))
            is_open = True
        elif last and len(row.filled) == 1 < len(last.filled) and _is_numbered_title(row, rows, at):
            is_open = False
        elif is_open:
            sections[-1].body.append(row)
    return sections


def _is_numbered_title(row: Row, rows: list[Row], at: int) -> bool:
    """Spots a title like "3. In-Meeting Activities", even over headings that we do not know."""
    numbered = re.compile(r"\d\. ?\D")
    return bool(numbered.match(row.filled[0])) and not numbered.match(rows[at - 1].filled[0])


def _is_of_adults(section: Section) -> bool:
    title = section.above.filled if section.above else []
    return len(title) == 1 and (is_a("staff", title[0]) or is_a("private", title[0]))


def _one_column(rows: list[Row], wanted: tuple[str, ...]) -> Section:
    for at, row in enumerate(rows):
        text = row.filled[0]
        if _score(row, wanted) or is_a("email", text) or _is_about_adults(text):
            return Section(row, None, rows[at + 1 :])
        before_gap = at + 1 < len(rows) and rows[at + 1].number > row.number + 1
        # Nimi and Ime are headings, but further down a list they are likelier to be children.
        below = (later.filled[0] for later in rows[at + 1 : 3] if headings_in(later))
        if not (is_title(text, before_gap) or any(len(h) > 4 or key(h) == "name" for h in below)):
            return Section(None, None, rows[at:])
    return Section(None)


def _is_about_adults(text: str) -> bool:
    return is_a("private", text) or (mentions("private", text) and mentions("name", text))


def is_title(text: str, before_gap: bool = False) -> bool:
    """Tells a title from a name. List and Page are surnames, so one such word is not enough."""
    if text.endswith(":") or ": " in text or re.fullmatch(r"# .*|\d\d? ?[A-Za-z]", text):
        return True
    if not mentions("title", text):
        return False
    only_such_words = all(is_a("title", word) or meaning(word) for word in text.split()[:9])
    return before_gap or only_such_words or bool(re.search(r"\D\d|\d[^\d.) ]|'s ", text))


def _no_known_headings(rows: list[Row]) -> Section:
    start = next(at for at, row in enumerate(rows) if len(row.filled) > 1)
    first, rest = rows[start], rows[start + 1 :]
    titles = sum(is_title(row.filled[0], True) for row in rows[:start])
    if _stands_out(first, rest[:20]):
        return Section(first, None, rest)
    return Section(None, None, rows[titles:])


def _stands_out(first: Row, rest: list[Row]) -> bool:
    """Tells whether a row looks like headings: words that we know, or words over numbers."""
    if any(meaning(c) not in (None, "pupil") or mentions("private", c) for c in first.filled):
        return True
    return any(
        cell and not is_data(cell) and rest and all(is_data(row.at(at)) for row in rest)
        for at, cell in enumerate(first.cells)
    )


def is_data(cell: str) -> bool:
    """Tells whether a cell holds a number, a date, a code or an address."""
    return bool(re.search(r"[\d@]", cell))


@dataclass(frozen=True)
class Columns:
    """Says which columns hold the pupils' names, and which tell pupils from other people."""

    parts: tuple[Part, ...]  # in the order in which they are written
    family_first: bool = False
    ids: tuple[int, ...] = ()  # best first
    email: int | None = None
    role: int | None = None
    status: int | None = None
    leaving: int | None = None
    grade: int | None = None  # which only pupils have, in a list of users with no roles
    lacks_roles: bool = False  # though it lists adults too
    has_visits: bool = False
    readings: tuple[int, ...] = ()  # how the name is said, in the order of saying


def choose_columns(section: Section, chosen: tuple[str, ...]) -> Columns:
    kinds = _kinds(section)
    parts: tuple[Part, ...]
    if chosen:
        parts = tuple((_named(section, name),) for name in chosen)
    else:
        parts = _by_headings(section, kinds) if section.headings else _by_content(section)
    columns = Columns(parts, parts[0][0] in kinds.get("reversed", ()))
    if not (headings := section.headings):
        return columns
    ranks = words("id")
    ids = sorted(kinds.get("id", ()), key=lambda at: ranks.get(key(headings.at(at)), len(ranks)))
    email, role, status = (next(iter(kinds.get(k, ())), None) for k in ("email", "role", "status"))
    # From version 1.2, OneRoster keeps its users' roles in another file.
    places = {key(heading): at for at, heading in enumerate(headings.cells)}
    lacks_roles = role is None and {"sourcedid", "givenname"} <= places.keys()
    grade = places.get("grades") if lacks_roles else None
    return replace(
        columns,
        ids=tuple(ids),
        email=email,
        role=role,
        status=status,
        leaving=next(iter(kinds.get("leaving", ())), None),
        grade=grade if any(row.at(grade) for row in section.body) else None,
        lacks_roles=lacks_roles,
        has_visits="visit" in kinds,
        readings=_readings(section, kinds, parts),
    )


def _readings(
    section: Section, kinds: dict[str, list[int]], parts: tuple[Part, ...]
) -> tuple[int, ...]:
    """Finds the columns that say how the names are read. Kana go family name first."""
    whole, given, family = (
        [at for at in kinds.get(kind, ()) if _holds_readings(section, at, parts)]
        for kind in READINGS
    )
    if family and not given and whole:  # 姓カナ beside 名前カナ
        given = whole
    if given:
        is_kana = any(_KANA.search(row.at(given[0])) for row in section.body[:50])
        return (*family[:1], given[0]) if is_kana else (given[0], *family[:1])
    # 姓, ふりがな, 名, ふりがな has one for each half. Any other second one is somebody else's.
    halves = [at for at in whole if any(at - 1 in part for part in parts)]
    return tuple(halves if len(halves) > 1 else whole[:1])


def _holds_readings(section: Section, column: int, parts: tuple[Part, ...]) -> bool:
    """Tells names from marks, since "Reading" is also a school subject."""
    rows = [row for row in section.body[:50] if row.at(column)]
    heading = section.headings.at(column) if section.headings else ""
    before = section.headings.at(column - 1) if section.headings and column else ""
    if mentions("private", before) and is_a("reading", heading):  # 保護者名, ふりがな
        return False
    if key(heading) != "reading":
        return 2 * sum(is_data(row.at(column)) for row in rows) < len(rows)

    def is_like_the_name(row: Row) -> bool:
        cell, name = row.at(column), " ".join(row.at(at) for part in parts for at in part)
        initials = {key(word)[:1] for word in name.split()}
        return bool(_KANA.search(cell)) or (_is_wordy(cell) and key(cell)[:1] in initials)

    return 2 * sum(map(is_like_the_name, rows)) > len(rows)


def _kinds(section: Section) -> dict[str, list[int]]:
    """Lists the columns of each kind that hold anything, and are about the pupil."""
    kinds: dict[str, list[int]] = {}
    headings = section.headings.cells if section.headings else ()
    has_names = any(meaning(each) in NAMING and not reading_in(each) for each in headings)
    for at, heading in enumerate(headings):
        kind = (has_names and reading_in(heading)) or meaning(heading)
        if kind and not _is_private(section, at) and any(row.at(at) for row in section.body):
            kinds.setdefault(kind, []).append(at)
    # 名字 is the given name in Chinese, and the family name in Japanese, where another follows it.
    given = kinds.get("given", [])
    is_followed = len(given) > 1 or "name" in kinds
    if given and is_followed and "family" not in kinds and is_a("family", headings[given[0]]):
        kinds["family"] = [given.pop(0)]
    if "long_name" in kinds and given and "family" not in kinds:
        is_whole = _contains(section, kinds["long_name"][0], given[0])
        kinds["pupil_name" if is_whole else "family"] = kinds.pop("long_name")
    return kinds


def _is_private(section: Section, column: int) -> bool:
    if not section.headings:
        return False
    band = section.above.cells[: column + 1] if section.above else ()
    over = next((cell for cell in reversed(band) if cell), "")
    in_band = is_a("private", over) or (over not in band[:1] and mentions("private", over))
    return in_band or mentions("private", section.headings.at(column))


def _by_headings(section: Section, kinds: dict[str, list[int]]) -> tuple[Part, ...]:
    def columns(*wanted: str) -> Part:
        if any(len(kinds.get(kind, ())) > 1 for kind in wanted):
            raise _ask(section, "more than one column could hold the pupils' names")
        return tuple(at for kind in wanted for at in kinds.get(kind, ()))

    given, family = columns(*GIVEN), columns(*FAMILY)
    # A "preferred name" is filled in for a few pupils only, so it cannot stand alone.
    has_given = given != columns("preferred")
    kind = next((k for k in WHOLE if any(_is_text(section, at) for at in kinds.get(k, ()))), "")
    if has_given and family and family == columns("preferred_family") and kind:
        # Nor can a preferred family name: "Nom" beside it is the one that the others go by.
        whole = columns(kind)
        if not _contains(section, whole[0], given[-1]):
            family += whole
        elif not all(row.at(family[0]) for row in section.body):
            return (whole,)
    elif not (has_given and family):
        whole, half = columns(kind), family or (given if has_given else ())
        if whole and (not half or kind == "reversed" or _contains(section, whole[0], half[0])):
            return (whole,)
        given, family = (given + whole, family) if family else (given, whole)
    if not given:
        raise _ask(section, "it is not clear which column holds the pupils' names")
    if family and _is_east_asian(section, family[-1]):
        return family, given
    parts = (given, columns("particle"), family, columns("second_family"))
    return tuple(part for part in parts if part)


def _is_east_asian(section: Section, column: int) -> bool:
    """Tells whether the names are Japanese, Chinese or Korean, which go family name first."""
    cells = [row.at(column) for row in section.body[:50] if row.at(column)]
    return 2 * sum(unicodedata.east_asian_width(c[0]) in ("W", "H") for c in cells) > len(cells)


def _is_text(section: Section, column: int) -> bool:
    """Tells whether a column holds words, since one headed "Student" may hold numbers."""
    cells = [row.at(column) for row in section.body[:50] if row.at(column)]
    return 2 * sum(cell.isdigit() for cell in cells) <= len(cells)


def _contains(section: Section, whole: int, half: int) -> bool:
    """Tells whether "Name" is a whole name, and not the half that the other column lacks."""
    rows = [row for row in section.body[:50] if row.at(half)]
    return 2 * sum(key(row.at(half)) in key(row.at(whole)) for row in rows) > len(rows)


def _by_content(section: Section) -> tuple[Part, ...]:
    rows = section.body[:50]
    used = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})
    wordy = [at for at in used if 4 * sum(_is_wordy(row.at(at)) for row in rows) >= len(rows)]
    if len(found := used if len(used) == 1 else wordy) != 1:
        raise _ask(section, "there are no headings to say which column holds the pupils' names")
    return ((found[0],),)


def _is_wordy(cell: str) -> bool:
    return len(cell) > 1 and not is_data(cell) and any(map(str.isalpha, cell))


def _named(section: Section, name: str) -> int:
    headings = section.headings.cells if section.headings else ()
    found = [at for at, cell in enumerate(headings) if cell and key(cell) == key(name)]
    if not found and is_position(name):
        found = [at for at in [int(name) - 1] if any(row.at(at) for row in section.body)]
    if len(found) != 1:
        raise _ask(section, f"there is {'more than one' if found else 'no'} column {quoted(name)}")
    if _is_private(section, found[0]):
        raise SheetError(f"column {quoted(name)} is about parents or passwords: it is never kept.")
    return found[0]


def is_position(name: str) -> bool:
    return name.isdecimal() and len(name) < 4 and int(name) > 0


def _ask(section: Section, problem: str) -> SheetError:
    row: Row = section.headings or max(section.body[:10], key=lambda each: len(each.filled))
    seen = [f"{at} {quoted(cell)}" for at, cell in enumerate(row.cells, 1) if cell]
    if len(seen) > 15:
        seen = [*seen[:15], "…"]
    return ColumnsError(
        f"{problem}. The columns are {', '.join(seen)}. "
        "Give --column with a heading, or with a number if there are no headings. "
        "For a name in two columns give it twice, given name first.",
        row.number,
        excerpt_of(section),
    )
