"""Decides which columns make a name. Where two readings are possible, it asks."""

from dataclasses import dataclass, replace

from buzzbox.classroom.rosters.grid import RosterError, Row
from buzzbox.classroom.rosters.sections import Section, is_data
from buzzbox.classroom.rosters.vocabulary import (
    FAMILY,
    GIVEN,
    WHOLE,
    is_a,
    key,
    meaning,
    mentions,
    words,
)
from buzzbox.textfiles import quoted

Part = tuple[int, ...]
"""The columns that may hold one part of a name. In each row, the first that is filled counts."""


@dataclass(frozen=True)
class Columns:
    parts: tuple[Part, ...]  # in the order in which they are written
    family_first: bool = False
    ids: tuple[int, ...] = ()  # best first
    email: int | None = None
    role: int | None = None
    status: int | None = None
    has_visits: bool = False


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
    return replace(
        columns, ids=tuple(ids), email=email, role=role, status=status, has_visits="visit" in kinds
    )


def _kinds(section: Section) -> dict[str, list[int]]:
    """The columns of each kind that hold anything, and are about the pupil."""
    kinds: dict[str, list[int]] = {}
    for at, heading in enumerate(section.headings.cells if section.headings else ()):
        kind = meaning(heading)
        if kind and not _is_private(section, at) and any(row.at(at) for row in section.body):
            kinds.setdefault(kind, []).append(at)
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
    if not (has_given and family):
        kind = next((k for k in WHOLE if any(_is_text(section, at) for at in kinds.get(k, ()))), "")
        whole, half = columns(kind), family or (given if has_given else ())
        if whole and (not half or kind == "reversed" or _contains(section, whole[0], half[0])):
            return (whole,)
        given, family = (given + whole, family) if family else (given, whole)
    if not given:
        raise _ask(section, "it is not clear which column holds the pupils' names")
    parts = (given, columns("particle"), family, columns("second_family"))
    return tuple(part for part in parts if part)


def _is_text(section: Section, column: int) -> bool:
    """A column headed "Student" may hold numbers."""
    cells = [row.at(column) for row in section.body[:50] if row.at(column)]
    return 2 * sum(cell.isdigit() for cell in cells) <= len(cells)


def _contains(section: Section, whole: int, half: int) -> bool:
    """Whether "Name" is a whole name, and not the half that the other column lacks."""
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
        raise RosterError(f"column {quoted(name)} is about parents or passwords: it is never kept.")
    return found[0]


def is_position(name: str) -> bool:
    return name.isdecimal() and len(name) < 4 and int(name) > 0


def _ask(section: Section, problem: str) -> RosterError:
    row: Row = section.headings or max(section.body[:10], key=lambda each: len(each.filled))
    seen = [f"{at} {quoted(cell)}" for at, cell in enumerate(row.cells, 1) if cell]
    return RosterError(
        f"{problem}. The columns are {', '.join(seen[:15])}{', …' * (len(seen) > 15)}. "
        "Give --column with a heading, or with a number if there are no headings. "
        "For a name in two columns give it twice, given name first.",
        row.number,
    )
