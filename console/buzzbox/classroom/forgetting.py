"""Erases a pupil or a class from every file in the data folder."""

import os
import sqlite3
from pathlib import Path

from buzzbox.classroom.classes import Class, Member, did_you_mean, folded, members_of
from buzzbox.classroom.unfinished import SETTING
from buzzbox.errors import InputError
from buzzbox.storage.database import FILE, SET_ASIDE
from buzzbox.textfiles import MB, quoted
from buzzbox_engines.words import listed

# A lesson or quiz that still has answers passes to the class where one of their pupils now is.
_CLASS_ITSELF = (
    "UPDATE lessons SET class_id = coalesce((SELECT pupils.class_id FROM answers JOIN pupils "
    "ON pupils.id = pupil_id WHERE lesson_id = lessons.id), class_id) WHERE class_id = :class",
    "UPDATE quizzes SET class_id = coalesce((SELECT pupils.class_id FROM quiz_answers JOIN pupils "
    "ON pupils.id = pupil_id WHERE quiz_id = quizzes.id), class_id) WHERE class_id = :class",
    "DELETE FROM quiz_questions WHERE quiz_id IN (SELECT id FROM quizzes WHERE class_id = :class)",
    "DELETE FROM quizzes WHERE class_id = :class",
    "DELETE FROM lessons WHERE class_id = :class",
    "DELETE FROM classes WHERE id = :class",
)


class AmbiguousError(InputError):
    """More than one pupil goes by the name that was given."""


def find_pupil(db: sqlite3.Connection, group: Class, name: str) -> Member:
    """Finds a pupil by name, numbered name or school id. Erasing is final, so it never guesses."""
    members = members_of(db, group.id)
    found = (
        [m for m in members if m.label == name]
        or [m for m in members if folded(name) in (folded(m.name), folded(m.label))]
        or [m for m in members if m.school_id == name]
    )
    if len(found) > 1:
        which = listed(f'"{member.label}"' for member in found)
        raise AmbiguousError(f"{group.name} has more than one {quoted(name)}. Say which: {which}.")
    if not found:
        hint = did_you_mean(name, (m.label for m in members)) or "`buzzbox class list` shows them."
        raise InputError(f"{group.name} has no pupil {quoted(name)}. {hint}")
    return found[0]


def forget(
    db: sqlite3.Connection, folder: Path, class_id: int, pupil_id: int | None = None
) -> None:
    """Erases a pupil, or with none the class. Those who have moved out keep their answers."""
    pupils = "SELECT id FROM pupils WHERE class_id = :class AND id = coalesce(:pupil, id)"
    # Replays know a pupil by the ids of the records that were merged into theirs, too.
    ids = f"{pupils} UNION SELECT merged_id FROM aliases WHERE pupil_id IN ({pupils})"
    classes = f"SELECT :class UNION SELECT class_id FROM aliases WHERE pupil_id IN ({pupils})"
    # A quiz's paper lists the ids of all who were in the class. A damaged one may list anyone.
    their_quizzes = (
        "SELECT game_id FROM papers JOIN quizzes ON quizzes.id = game_id "
        "WHERE (:pupil IS NULL AND class_id = :class) OR iif(json_valid(paper), "
        f"EXISTS (SELECT 1 FROM json_each(paper, '$.pupils') WHERE CAST(key AS INT) IN ({ids})), "
        f"class_id IN ({classes}))"
    )
    statements = [
        f"DELETE FROM steps WHERE game_id IN ({their_quizzes})",
        f"UPDATE papers SET paper = NULL WHERE game_id IN ({their_quizzes})",
        f"DELETE FROM quiz_answers WHERE pupil_id IN ({pupils})",
        # The journal has no names, but the order in which pupils were called would give them away.
        # A lesson's damaged step cannot be searched, so it goes too.
        "DELETE FROM steps WHERE NOT json_valid(facts) "
        f"AND game_id IN (SELECT id FROM lessons WHERE class_id IN ({classes}))",
        "DELETE FROM steps WHERE game_id IN (SELECT game_id FROM steps, "
        "json_tree(iif(json_valid(facts), facts, '[]')) AS field "
        f"WHERE instr(facts, 'pupil') AND field.key = 'pupil' AND field.value IN ({ids}))",
        f"DELETE FROM settings WHERE name = '{SETTING}' AND iif(json_valid(value), "
        "EXISTS (SELECT 1 FROM json_tree(settings.value) AS field "
        f"WHERE field.key = 'id' AND field.value IN ({ids})), true)",
        f"DELETE FROM answers WHERE pupil_id IN ({pupils})",
        f"DELETE FROM pupils WHERE id IN ({pupils})",  # and with them, their aliases
        *(_CLASS_ITSELF if pupil_id is None else ()),
    ]
    with db:
        for statement in statements:
            db.execute(statement, {"class": class_id, "pupil": pupil_id})
    erase_damaged_copies(folder)
    scrub(db, folder)


def keep_erased(db: sqlite3.Connection, game_id: int) -> None:
    """Drops a game's steps if its first has gone, as they still come in after `forget`."""
    first = "SELECT game_id, number FROM steps WHERE game_id = ? ORDER BY id LIMIT 1"
    erased = f"SELECT game_id FROM ({first}) WHERE number > 0"
    db.execute(f"DELETE FROM steps WHERE game_id = ({erased})", (game_id,))


def scrub(db: sqlite3.Connection, folder: Path) -> None:
    """Overwrites deleted rows, which live on in SQLite's log and in the unused parts of pages."""
    try:
        db.execute("VACUUM")
    finally:  # a disk too full for that can still lose its log
        busy = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    if busy:
        raise InputError(
            f"{folder / FILE}: another program is reading it, so erased names may still be in its "
            "log. Close that program, and run this command again."
        )


def damaged_copies(folder: Path) -> list[Path]:
    """Lists the databases that were set aside, and their side files. They can only be erased."""
    return sorted(folder.glob(f"{SET_ASIDE.format(number='[0-9]*')}*"))


def damaged_copies_hold(folder: Path, name: str) -> bool:
    wanted = " ".join(name.split()).encode(errors="replace").lower()
    return any(wanted and wanted in path.read_bytes().lower() for path in damaged_copies(folder))


def erase_damaged_copies(folder: Path) -> None:
    for path in damaged_copies(folder):
        if not path.is_symlink():
            with path.open("r+b") as file:
                for _ in range(0, path.stat().st_size, MB):
                    file.write(bytes(MB))
                file.flush()
                os.fsync(file.fileno())
        path.unlink()
