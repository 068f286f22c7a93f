"""Finds the rows that list people, among titles, summaries and other sections."""

import re
from dataclasses import dataclass, field

from buzzbox.classroom.rosters.grid import Row
from buzzbox.classroom.rosters.vocabulary import NAMING, is_a, key, meaning, mentions

_SEARCHED_ROWS = 100  # for the first row of headings


@dataclass
class Section:
    headings: Row | None
    above: Row | None = None  # its title, or a band of wider headings
    body: list[Row] = field(default_factory=list)


def people_section(rows: list[Row], wanted: tuple[str, ...] = ()) -> Section:
    """`wanted` are headings that the teacher has named."""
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
    """A summary may have one heading by chance. Of true tables, ours names the most people."""
    headings = section.headings.cells if section.headings else ()
    naming = [at for at, cell in enumerate(headings) if meaning(cell) in NAMING]
    people = {tuple(map(row.at, naming)) for row in section.body}
    return min(_score(section.headings, wanted), 2), len(people)


def _score(row: Row | None, wanted: tuple[str, ...]) -> int:
    if row is None:
        return 0
    if wanted:
        return row.headings + 2 if {key(w) for w in wanted} <= set(map(key, row.filled)) else 0
    return row.headings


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
    """ "3. In-Meeting Activities", whose headings may be in words that we do not know."""
    numbered = r"\d\. ?\D"
    return bool(re.match(numbered, row.filled[0])) and not re.match(
        numbered, rows[at - 1].filled[0]
    )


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
        below = (later.filled[0] for later in rows[at + 1 : 3] if later.headings)
        if not (is_title(text, before_gap) or any(len(h) > 4 or key(h) == "name" for h in below)):
            return Section(None, None, rows[at:])
    return Section(None)


def _is_about_adults(text: str) -> bool:
    return is_a("private", text) or (mentions("private", text) and mentions("name", text))


def is_title(text: str, before_gap: bool = False) -> bool:
    """List and Page are surnames too, so one such word is not enough."""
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
    """Whether a row looks like headings: words that we know, or words over numbers."""
    if any(meaning(c) not in (None, "pupil") or mentions("private", c) for c in first.filled):
        return True
    return any(
        cell and not is_data(cell) and rest and all(is_data(row.at(at)) for row in rest)
        for at, cell in enumerate(first.cells)
    )


def is_data(cell: str) -> bool:
    """A number, a date, a code or an address."""
    return bool(re.search(r"[\d@]", cell))
