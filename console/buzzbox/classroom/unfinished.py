"""Keeps the last lesson's pupils as they were at its start, so that it can be resumed.

What each is asked depends on their practice, which the lesson itself then changes. Names are left
out: they come from the class as it is when the lesson goes on.
"""

import sqlite3
from dataclasses import replace

import msgspec

from buzzbox.session.events import Record
from buzzbox.storage.recall import keep, kept
from buzzbox_engines.counting import Pupil

SETTING = "lesson_start"


class LessonBegan(Record, frozen=True):
    """Holds the pupils with whom a class's drill has begun."""

    class_id: int
    pupils: tuple[Pupil, ...]
    takes_newcomers: bool  # it is for the whole class


def keep_the_start(db: sqlite3.Connection, game_id: int, began: LessonBegan) -> None:
    nameless = tuple(replace(pupil, name="", reading="") for pupil in began.pupils)
    keep(
        db, SETTING, msgspec.to_builtins((game_id, msgspec.structs.replace(began, pupils=nameless)))
    )


def start_of(db: sqlite3.Connection, game_id: int) -> LessonBegan | None:
    whose, began = kept(db, SETTING, tuple[int, LessonBegan]) or (None, None)
    return began if whose == game_id else None
