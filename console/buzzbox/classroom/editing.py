"""Changes a class by hand: adds, renames, moves and merges pupils, and marks them as having left.

Each change is one transaction, and returns what to tell the teacher. Answers belong to a pupil and
not to a class, so they follow the pupil.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from buzzbox.classroom.classes import Class, Member, class_called, folded, give_badges, members_of
from buzzbox.classroom.importing import class_name_from
from buzzbox.classroom.rosters.sheets import MOST_PUPILS
from buzzbox.errors import InputError
from buzzbox.i18n.languages import Words
from buzzbox.i18n.text import tidy
from buzzbox_engines.badges import animal_of

LONGEST_NAME = 500  # as in a class list


def add(db: sqlite3.Connection, group: Class, name: str, reading: str, _: Words) -> list[str]:
    """Adds a pupil, or brings back one of that name who has left, as a class list would."""
    name, reading = _name(name, _), _text(reading, _)
    with _changing(db, group):
        same = pupils_called(db, group, name)
        if any(not member.has_left for member in same):
            raise InputError(
                _(
                    "{group} already has {name}. For another child of that name, add an initial.",
                    group=group.name,
                    name=name,
                )
            )
        if same:
            update = "UPDATE pupils SET reading = coalesce(?, reading) WHERE id = ?"
            db.execute(update, (reading or None, same[0].id))
            return _bring_back(db, group, same[0], _)
        db.execute(
            "INSERT INTO pupils (class_id, name, reading, place) VALUES (?, ?, ?, ?)",
            (group.id, name, reading or None, _next_place(db, group, _)),
        )
    return [_("Added {name} to {group}.", name=name, group=group.name)]


def rename(
    db: sqlite3.Connection, group: Class, pupil: Member, name: str, reading: str | None, _: Words
) -> list[str]:
    """Renames a pupil. With no reading given, the old one stays only if the name does."""
    name = _name(name, _)
    if reading is None:
        reading = reading_of(pupil) if folded(name) == folded(pupil.name) else ""
    reading = _text(reading, _)
    with _changing(db, group):
        if (name, reading) != (pupil.name, reading_of(pupil)):
            _keep_alias(db, pupil)
        update = "UPDATE pupils SET name = ?, reading = ? WHERE id = ?"
        db.execute(update, (name, reading or None, pupil.id))
    if name == pupil.name:
        return [_("{name} is said as “{reading}”.", name=name, reading=reading or name)]
    said = _("{old} is now called {new}.", old=pupil.label, new=name)
    return [said, *_namesakes(db, group, name, _)]


def move(db: sqlite3.Connection, group: Class, pupil: Member, to: Class, _: Words) -> list[str]:
    if to.id == group.id:
        raise InputError(_("{name} is already in {group}.", name=pupil.label, group=to.name))
    with _changing(db, to):
        _keep_alias(db, pupil)
        db.execute(
            "UPDATE pupils SET class_id = :to, place = :place, "
            "badge = iif(badge IN (SELECT badge FROM pupils WHERE class_id = :to), NULL, badge) "
            "WHERE id = :pupil",
            {"to": to.id, "place": _next_place(db, to, _), "pupil": pupil.id},
        )
    said = _("Moved {name} to {group}, with their answers.", name=pupil.label, group=to.name)
    return [said, *_new_badge(db, to, pupil, _), *_namesakes(db, to, pupil.name, _)]


def _new_badge(db: sqlite3.Connection, to: Class, pupil: Member, _: Words) -> list[str]:
    badge = next(member.badge for member in members_of(db, to.id) if member.id == pupil.id)
    if badge == pupil.badge:
        return []
    return [
        _(
            "Their animal is taken there, so they have a new one: {animal}.",
            animal=_.language.spell(animal_of(badge)),
        )
    ]


def leave(db: sqlite3.Connection, group: Class, pupil: Member, _: Words) -> list[str]:
    with _changing(db, group):
        db.execute("UPDATE pupils SET place = NULL WHERE id = ?", (pupil.id,))
    return [_("{name} has left {group}. Their answers stay.", name=pupil.label, group=group.name)]


def bring_back(db: sqlite3.Connection, group: Class, pupil: Member, _: Words) -> list[str]:
    with _changing(db, group):
        return _bring_back(db, group, pupil, _)


def merge(db: sqlite3.Connection, group: Class, pupil: Member, into: Member, _: Words) -> list[str]:
    """`into` keeps its name, and takes the other record's answers and whatever else it lacks."""
    if pupil.id == into.id:
        raise InputError(_("Choose two different pupils to merge."))
    with _changing(db, group):
        if not {pupil.id, into.id} <= {member.id for member in members_of(db, group.id)}:
            raise InputError(_("That pupil is no longer in this class."))
        _keep_alias(db, pupil, merged_id=pupil.id)
        _keep_alias(db, into)
        for statement in _MERGE:
            db.execute(statement, {"old": pupil.id, "kept": into.id})
    return [_("{new} now has the answers of {old} too.", old=pupil.label, new=into.label)]


_MERGE = (
    "UPDATE answers SET pupil_id = :kept WHERE pupil_id = :old",
    # Both records may have been asked one question. Then an answer counts for more than silence.
    "UPDATE OR REPLACE quiz_answers AS mine SET pupil_id = :kept WHERE pupil_id = :old "
    "AND NOT EXISTS (SELECT 1 FROM quiz_answers WHERE pupil_id = :kept AND said IS NOT NULL "
    "AND quiz_id = mine.quiz_id AND number = mine.number)",
    "DELETE FROM quiz_answers WHERE pupil_id = :old",
    "UPDATE aliases SET pupil_id = :kept WHERE pupil_id = :old",
    "UPDATE pupils AS kept SET (school_id, reading, place, badge) = (SELECT "
    "coalesce(kept.school_id, school_id), coalesce(kept.reading, iif(name = kept.name, reading, "
    "NULL)), coalesce(kept.place, place), coalesce(kept.badge, badge) "
    "FROM pupils WHERE id = :old) WHERE id = :kept",
    "DELETE FROM pupils WHERE id = :old",
)


def rename_class(db: sqlite3.Connection, group: Class, name: str, _: Words) -> list[str]:
    name = class_name_from(name)
    with _changing(db, group):
        if (other := class_called(db, name)) and other.id != group.id:
            raise InputError(_("There is already a class called {name}.", name=other.name))
        db.execute("UPDATE classes SET name = ? WHERE id = ?", (name, group.id))
    return [_("{old} is now called {new}.", old=group.name, new=name)]


def reading_of(pupil: Member) -> str:
    """Gives the reading as it is stored, without a namesake's number."""
    return pupil.reading.removesuffix(pupil.label.removeprefix(pupil.name))


@contextmanager
def _changing(db: sqlite3.Connection, group: Class) -> Iterator[None]:
    with db:
        db.execute("BEGIN IMMEDIATE")
        yield
        give_badges(db, group.id)


def _bring_back(db: sqlite3.Connection, group: Class, pupil: Member, _: Words) -> list[str]:
    update = "UPDATE pupils SET place = coalesce(place, ?) WHERE id = ?"
    db.execute(update, (_next_place(db, group, _), pupil.id))
    return [_("{name} is back in {group}, with their answers.", name=pupil.label, group=group.name)]


def _next_place(db: sqlite3.Connection, group: Class, _: Words) -> int:
    query = "SELECT count(place), coalesce(max(place) + 1, 0) FROM pupils WHERE class_id = ?"
    size, place = db.execute(query, (group.id,)).fetchone()
    if size >= MOST_PUPILS:
        raise InputError(_("A class may have at most {count} pupils.", count=MOST_PUPILS))
    return int(place)


def _keep_alias(db: sqlite3.Connection, pupil: Member, merged_id: int | None = None) -> None:
    """Notes how the school's list knows a pupil, so that importing it again undoes nothing."""
    db.execute(
        "INSERT INTO aliases (pupil_id, class_id, name, school_id, merged_id) "
        "SELECT id, class_id, name, school_id, ? FROM pupils WHERE id = ? "
        "EXCEPT SELECT pupil_id, class_id, name, school_id, merged_id FROM aliases",
        (merged_id, pupil.id),
    )


def pupils_called(db: sqlite3.Connection, group: Class, name: str) -> list[Member]:
    members, wanted = members_of(db, group.id), folded(name)
    return [member for member in members if wanted in (folded(member.name), folded(member.label))]


def _namesakes(db: sqlite3.Connection, group: Class, name: str, _: Words) -> list[str]:
    if len(pupils_called(db, group, name)) < 2:
        return []
    return [
        _(
            "{group} has another {name}. If it is one child, merge them.",
            group=group.name,
            name=name,
        )
    ]


def _name(typed: str, _: Words) -> str:
    name = _text(typed, _)
    if not any(character.isalnum() for character in name):
        raise InputError(_("A pupil needs a name."))
    return name


def _text(typed: str, _: Words) -> str:
    if len(typed) > LONGEST_NAME:
        raise InputError(_("A name may have at most {count} letters.", count=LONGEST_NAME))
    return tidy(typed)
