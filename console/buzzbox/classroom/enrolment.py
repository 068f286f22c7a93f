"""Plans what a list would do to a class, and does it. Each child's answers stay with that child."""

import sqlite3
import zlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from buzzbox.classroom.aliases import Edit, Recognised, recognised_after_edits
from buzzbox.classroom.classes import Class, Member, class_called, give_badges, members_of
from buzzbox.classroom.matching import is_same_name, is_worn_id, respellings
from buzzbox.errors import InputError


class Entry(NamedTuple):
    """Holds one pupil as a class list gives them."""

    name: str
    school_id: str | None = None
    reading: str | None = None  # None if the list has no column for it


class Rename(NamedTuple):
    """Offers to take a name on the list for a pupil who has another name in the class."""

    at: int  # in the list
    member: Member
    to: str
    is_guess: bool  # from the spelling alone
    is_likely: bool


@dataclass(frozen=True)
class Choices:
    """Holds what the teacher has decided. With nothing decided, no guess is acted on."""

    just_add: bool = False  # or else those whom the list leaves out have left
    renames: Mapping[int, bool] = field(default_factory=dict)  # yes or no, by pupil
    seen: int | None = None  # the `version` of the plan that they were shown
    keep_names: Collection[int] = ()  # the pupils who are on the list, but misspelt there


class ChangedError(InputError):
    """A class is no longer as it was when the teacher was shown a plan."""


@dataclass(frozen=True)
class Plan:
    """Says who would join a class, leave it and be renamed, under the teacher's choices."""

    entries: Sequence[Entry]
    members: Sequence[Member]
    matched: Mapping[int, Member]  # by place in the list, if every offer is taken
    offers: Sequence[Rename]
    choices: Choices
    edits: Sequence[Edit]  # the teacher's own, which the entries already allow for

    def choosing(self, *, just_add: bool, renames: Mapping[int, bool]) -> "Plan":
        return replace(self, choices=Choices(just_add, renames, self.version))

    @property
    def likely_renames(self) -> dict[int, bool]:
        return {offer.member.id: offer.is_likely for offer in self.offers}

    @property
    def declined(self) -> list[Rename]:
        return [o for o in self.offers if not self.choices.renames.get(o.member.id, not o.is_guess)]

    @property
    def known(self) -> dict[int, Member]:
        declined = {offer.at for offer in self.declined}
        return {at: member for at, member in sorted(self.matched.items()) if at not in declined}

    @property
    def joined(self) -> list[str]:
        """Names the newcomers, and those who had left and are back."""
        staying = {at for at, member in self.known.items() if not member.has_left}
        return [entry.name for at, entry in enumerate(self.entries) if at not in staying]

    @property
    def renamed(self) -> list[tuple[Member, str]]:
        names = ((member, self.entries[at].name) for at, member in self.known.items())
        return [(member, name) for member, name in names if member.name != name]

    @property
    def unlisted(self) -> list[Member]:
        listed = set(self.known.values())
        return [member for member in self.members if not member.has_left and member not in listed]

    @property
    def left(self) -> list[Member]:
        """The pupils who leave: they are no longer called to a seat, but keep their answers."""
        return [] if self.choices.just_add else self.unlisted

    @property
    def looks_like_an_addition(self) -> bool:
        """Tells a few newcomers from a whole class: the list is short, and leaves out most."""
        size = sum(not member.has_left for member in self.members)
        return 2 * len(self.unlisted) > size and len(self.entries) <= max(1, 2 * size / 3)

    @property
    def version(self) -> int:
        return zlib.crc32(repr(self.members).encode())


class Enrolment(NamedTuple):
    """Says what importing a list has done."""

    of: Class
    plan: Plan


def plan_for(db: sqlite3.Connection, name: str, entries: Sequence[Entry]) -> Plan:
    """Changes nothing."""
    members = members_of(db, group.id) if (group := class_called(db, name)) else ()
    found = recognised_after_edits(db, group.id if group else None, entries, members)
    entries, known = _as_edited(entries, found)
    offers = [
        Rename(at, member, entries[at].name, is_guess=False, is_likely=True)
        for at, member in known.items()
        if not is_same_name(entries[at], member)
    ]
    for at, (member, is_likely) in respellings(entries, members, known).items():
        offers.append(Rename(at, member, entries[at].name, is_guess=True, is_likely=is_likely))
    matched = known | {offer.at: offer.member for offer in offers}
    return Plan(entries, members, matched, sorted(offers), Choices(), [*found.edits.values()])


def _as_edited(
    entries: Sequence[Entry], found: Recognised
) -> tuple[list[Entry], dict[int, Member]]:
    """Rewrites a list as if the school had made the teacher's edits too."""
    kept: list[Entry] = []
    known = {}
    for at, entry in enumerate(entries):
        edit = found.edits.get(at)
        if member := found.members.get(at):
            known[len(kept)] = member
        if not edit:
            kept.append(entry)
        elif member:
            kept.append(Entry(edit.name, None if edit.is_merged else entry.school_id))
    return kept, known


def enrol(
    db: sqlite3.Connection, name: str, entries: Sequence[Entry], choices: Choices | None = None
) -> Enrolment:
    """Makes or updates a class in one transaction: all of it, or none."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        plan = replace(plan_for(db, name, entries), choices=choices or Choices())
        if plan.choices.seen not in (None, plan.version):
            raise ChangedError(f"{name} has changed meanwhile, so nothing was imported. Try again.")
        insert = "INSERT INTO classes (name) VALUES (?)"
        group = class_called(db, name) or Class(db.execute(insert, (name,)).lastrowid or 0, name)
        plan = _with_names_kept(db, group, plan)
        db.execute("UPDATE pupils SET place = NULL WHERE class_id = ?", (group.id,))
        for place, (member, entry) in enumerate(_register(plan)):
            db.execute(
                "INSERT INTO pupils (id, class_id, name, school_id, reading, place) "
                "VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
                "name = excluded.name, place = excluded.place, "
                "school_id = coalesce(excluded.school_id, school_id), "
                # An old reading is of no use for a new name.
                "reading = coalesce(excluded.reading, iif(?, reading, NULL))",
                (
                    member and member.id,
                    group.id,
                    *entry,
                    place,
                    member and is_same_name(member, entry),
                ),
            )
        give_badges(db, group.id)
    return Enrolment(group, plan)


def _with_names_kept(db: sqlite3.Connection, group: Class, plan: Plan) -> Plan:
    """Keeps the list's spelling as an alias, so that the next import does not ask again."""
    entries, renames = [*plan.entries], {**plan.choices.renames}
    for at, member, spelling, *_ in plan.offers:
        if member.id in plan.choices.keep_names:
            school_id = entries[at].school_id
            db.execute(
                "INSERT INTO aliases (pupil_id, class_id, name, school_id) VALUES (?, ?, ?, ?)",
                (member.id, group.id, spelling, school_id),
            )
            entries[at], renames[member.id] = Entry(member.name, school_id), True
    return replace(plan, entries=entries, choices=replace(plan.choices, renames=renames))


def _register(plan: Plan) -> list[tuple[Member | None, Entry]]:
    """Lists the class as it will be, with the record that each pupil already has."""
    known, ids = plan.known, {entry.school_id for entry in plan.entries}
    rows: list[tuple[Member | None, Entry]] = []
    for at, entry in enumerate(plan.entries):
        member = known.get(at)
        keeps_id = member and member.school_id not in ids and is_worn_id(entry, member)
        rows.append((member, entry._replace(school_id=None) if keeps_id else entry))
    if not plan.choices.just_add:
        return rows
    listed = dict(rows)
    staying = [(m, listed.get(m, Entry(m.name))) for m in plan.members if not m.has_left]
    return [*staying, *((member, entry) for member, entry in rows if not member or member.has_left)]
