"""Makes or updates a class from a roster. Each child's answers stay with that child."""

import sqlite3
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from buzzbox.classroom.classes import Class, Member, class_called, folded, give_badges, members_of


class Entry(NamedTuple):
    """Holds one pupil as a class list gives them."""

    name: str
    school_id: str | None = None
    reading: str | None = None  # None if the list has no column for it


class Enrolment(NamedTuple):
    """Says what importing a list has changed in a class."""

    of: Class
    is_new: bool
    joined: tuple[str, ...]
    renamed: tuple[tuple[str, str], ...]
    left: tuple[Member, ...]  # no longer called to a seat, but their answers are kept


def enrol(db: sqlite3.Connection, name: str, entries: Sequence[Entry]) -> Enrolment:
    """One transaction: all of it, or none."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        before = class_called(db, name)
        insert = "INSERT INTO classes (name) VALUES (?)"
        group = before or Class(db.execute(insert, (name,)).lastrowid or 0, name)
        known = _recognised(entries, members_of(db, group.id))
        db.execute("UPDATE pupils SET place = NULL WHERE class_id = ?", (group.id,))
        for place, entry in enumerate(entries):
            db.execute(
                "INSERT INTO pupils (id, class_id, name, school_id, reading, place) "
                "VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
                "name = excluded.name, place = excluded.place, "
                "school_id = coalesce(excluded.school_id, school_id), "
                # An old reading is of no use for a new name.
                "reading = coalesce(excluded.reading, iif(name = excluded.name, reading, NULL))",
                (known[place].id if place in known else None, group.id, *entry, place),
            )
        give_badges(db, group.id)
        left = tuple(member for member in members_of(db, group.id) if member.has_left)
    joined = tuple(entry.name for at, entry in enumerate(entries) if at not in known)
    names = ((member.name, entries[at].name) for at, member in sorted(known.items()))
    return Enrolment(group, not before, joined, tuple(n for n in names if n[0] != n[1]), left)


def _recognised(entries: Sequence[Entry], members: Sequence[Member]) -> dict[int, Member]:
    """The member that each entry is, by its place. The surest signs are used first."""
    known: dict[int, Member] = {}

    def pair(
        sign: Callable[[Entry | Member], Hashable],
        fits: Callable[[Entry, Member], bool] = lambda entry, member: True,
    ) -> None:
        taken, free = set(known.values()), defaultdict[Hashable, deque[Member]](deque)
        for member in members:
            if member not in taken and sign(member):
                free[sign(member)].append(member)
        for at, entry in enumerate(entries):
            queue = free[sign(entry)]
            if at not in known and (found := next((m for m in queue if fits(entry, m)), None)):
                queue.remove(found)
                known[at] = found

    pair(lambda each: each.school_id and (_id(each), _words(each)))
    if _are_places(entries):
        pair(_words)
        pair(_id, lambda entry, member: _likeness(entry, member) > 0.5)
    else:
        pair(_id)
        # While the school's ids are unchanged, a known name with a new id is another child.
        same_ids = bool(known)
        for sign in (lambda each: folded(each.name), _words):
            pair(
                sign, lambda entry, member: not (same_ids and entry.school_id and member.school_id)
            )
    return known


def _id(each: Entry | Member) -> str:
    return folded(each.school_id or "").lstrip("0")  # Excel drops leading zeros


def _words(each: Entry | Member) -> tuple[str, ...]:
    return tuple(sorted(folded(each.name).split()))


def _are_places(entries: Sequence[Entry]) -> bool:
    """Ids that run 1, 2, 3 may be places in the register, which shift when a child joins."""
    return {_id(entry) for entry in entries} == {str(n + 1) for n in range(len(entries))}


def _likeness(entry: Entry, member: Member) -> float:
    """Of given names: brothers and sisters share the rest."""
    one, other = (folded(each.name).split()[0] for each in (entry, member))
    return SequenceMatcher(None, one, other).ratio()
