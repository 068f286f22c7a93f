"""Reads a class list in the light of the teacher's own edits, so that importing it undoes none.

The school's list may still have a pupil whom the teacher has renamed, moved or merged. `editing`
keeps an alias for each: the class, name and school's id that the pupil had before.
"""

import sqlite3
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from buzzbox.classroom.classes import Member
from buzzbox.classroom.matching import Listed, is_same_name, recognised


class Edit(NamedTuple):
    """Says what the teacher has made of a name on the list."""

    listed: str
    name: str  # the pupil's, now
    moved_to: str | None  # the name of their class, if it is another
    is_merged: bool


class Recognised(NamedTuple):
    """Tells who the entries of a list are, by their places. An edit with no member is left out."""

    members: Mapping[int, Member]
    edits: Mapping[int, Edit]


def recognised_after_edits(
    db: sqlite3.Connection,
    class_id: int | None,
    entries: Sequence[Listed],
    members: Sequence[Member],
) -> Recognised:
    aliases = _aliases(db, class_id)
    # A pupil who is still here under the same name must not be on offer twice.
    former = [a for a, (_, e) in aliases.items() if e.is_merged or e.moved_to or e.listed != e.name]
    matches = recognised(entries, [*members, *former])
    known = {at: member for at, member in matches.items() if member not in aliases}
    unclaimed = {member.id: member for member in {*members} - {*known.values()}}
    edits = {}
    edited = {pupil_id for pupil_id, _ in aliases.values()}
    for at, member in known.items():  # the teacher may have changed only how a name is said
        if member.id in edited and member.reading and is_same_name(entries[at], member):
            edits[at] = Edit(member.name, member.name, None, is_merged=False)
    places = {alias: at for at, alias in matches.items()}
    for alias, (pupil_id, edit) in aliases.items():
        if (place := places.get(alias)) is None:
            continue
        if pupil_id in unclaimed:
            known[place] = unclaimed.pop(pupil_id)
        elif not (edit.moved_to or edit.is_merged):
            continue  # the list has the new name too, so the old one is now another child's
        edits[place] = edit
    return Recognised(known, edits)


def _aliases(db: sqlite3.Connection, class_id: int | None) -> dict[Member, tuple[int, Edit]]:
    """Gives each alias as if it were a member, with its pupil's id. Merged records come last."""
    rows = db.execute(
        "SELECT aliases.id, aliases.name, aliases.school_id, pupil_id, pupils.name, "
        "iif(classes.id = :class, NULL, classes.name), merged_id IS NOT NULL AS is_merged "
        "FROM aliases JOIN pupils ON pupils.id = pupil_id "
        "JOIN classes ON classes.id = pupils.class_id "
        "WHERE aliases.class_id = :class AND (classes.id = :class OR place IS NOT NULL) "
        "ORDER BY is_merged, aliases.id",
        {"class": class_id},
    )
    aliases = {}
    for number, listed, school_id, pupil_id, name, moved_to, is_merged in rows:
        alias = Member(-number, listed, school_id, True, listed, "", 0)
        aliases[alias] = pupil_id, Edit(listed, name, moved_to, bool(is_merged))
    return aliases
