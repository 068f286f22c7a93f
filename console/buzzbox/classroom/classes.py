"""Stores classes, their pupils and their answers. Order comes from counters, never from dates."""

import sqlite3
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import count
from typing import Any, NamedTuple
from zlib import crc32

from buzzbox.classroom.needs import Answer
from buzzbox.classroom.planning import LESSONS_TO_REST, plan_for, went_badly
from buzzbox.errors import InputError
from buzzbox.storage.codec import skipped
from buzzbox.textfiles import quoted
from buzzbox_engines.counting import Grade, Mistake, Pupil, Skill
from buzzbox_engines.events import Fact
from buzzbox_engines.words import listed

RECENT_ANSWERS = 30  # of each skill: older ones say little about a child who is learning
NUMBERS_KEPT = 3  # of those shown before a question
# The record that now stands for a pupil's id: a running game may not yet know of a merge.
RECORD_OF = (
    "(SELECT coalesce((SELECT pupil_id FROM aliases WHERE merged_id = asked), asked) "
    "FROM (SELECT ? AS asked))"
)


class Class(NamedTuple):
    """Names a class of pupils."""

    id: int
    name: str


class Member(NamedTuple):
    """Describes a pupil who is in a class, or once was."""

    id: int
    name: str
    school_id: str | None
    has_left: bool
    label: str  # the name, with a number if others in the class share it
    reading: str  # how the label is said, or empty if no class list has told
    badge: int


class Lesson(NamedTuple):
    """Holds each pupil's score in one past lesson."""

    day: str
    scores: dict[int, tuple[int, int]]  # right and asked, by pupil
    id: int
    class_id: int  # of the class that had it


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def classes(db: sqlite3.Connection) -> tuple[Class, ...]:
    found = (Class(*row) for row in db.execute("SELECT id, name FROM classes"))
    return tuple(sorted(found, key=lambda each: folded(each.name)))


def class_called(db: sqlite3.Connection, name: str) -> Class | None:
    return next((each for each in classes(db) if folded(each.name) == folded(name)), None)


def find_class(db: sqlite3.Connection, name: str) -> Class:
    if found := class_called(db, name):
        return found
    names = [each.name for each in classes(db)]
    others = f"Choose from: {listed(names)}." if names else "`buzzbox class import` makes one."
    raise InputError(f"there is no class {quoted(name)}. {did_you_mean(name, names) or others}")


def did_you_mean(name: str, names: Iterable[str]) -> str:
    known = {folded(each): each for each in names}
    close = [each for each in known if folded(name) in each.split()]
    close = close or get_close_matches(folded(name), known, n=1)
    return f"Did you mean {quoted(known[close[0]])}?" if close else ""


def members_of(db: sqlite3.Connection, class_id: int) -> tuple[Member, ...]:
    """Lists the pupils in the roster's order, and then those who have left."""
    rows = db.execute(
        "SELECT id, name, school_id, place IS NULL AS has_left, reading, badge FROM pupils "
        "WHERE class_id = ? ORDER BY has_left, place, id",
        (class_id,),
    ).fetchall()
    sharing, so_far, members = Counter(row[1] for row in rows), Counter[str](), []
    for pupil_id, name, school_id, has_left, reading, badge in rows:
        so_far[name] += 1
        number = f" ({so_far[name]})" if sharing[name] > 1 else ""
        said = reading + number if reading else ""
        label = name + number
        members.append(Member(pupil_id, name, school_id, bool(has_left), label, said, badge or 0))
    return tuple(members)


def give_badges(db: sqlite3.Connection, class_id: int) -> None:
    """Gives the lowest free badge to each pupil who has none, or has an earlier classmate's."""
    query = "SELECT id, badge FROM pupils WHERE class_id = ? AND place IS NOT NULL ORDER BY id"
    pupils = db.execute(query, (class_id,)).fetchall()
    owners = {badge: pupil_id for pupil_id, badge in reversed(pupils) if badge is not None}
    free = (badge for badge in count() if badge not in owners)
    without = (pupil_id for pupil_id, badge in pupils if owners.get(badge) != pupil_id)
    db.executemany("UPDATE pupils SET badge = ? WHERE id = ?", zip(free, without, strict=False))
    db.execute("UPDATE pupils SET badge = NULL WHERE class_id = ? AND place IS NULL", (class_id,))


def answer_counts(db: sqlite3.Connection, class_id: int) -> dict[int, int]:
    """Gives how many answers each pupil has given, in drills and quizzes together."""
    query = (
        "SELECT id, (SELECT count(*) FROM answers WHERE pupil_id = pupils.id) "
        "+ (SELECT count(*) FROM quiz_answers WHERE pupil_id = pupils.id) "
        "FROM pupils WHERE class_id = ?"
    )
    return dict(db.execute(query, (class_id,)).fetchall())


def pupils_of(db: sqlite3.Connection, class_id: int) -> tuple[Pupil, ...]:
    """Namesakes are numbered, so that each knows which seat is theirs."""
    query = (
        "SELECT id FROM lessons WHERE class_id = ? AND need IS NULL "
        "AND EXISTS (SELECT 1 FROM answers WHERE lesson_id = lessons.id) ORDER BY id"
    )
    lessons = [lesson for (lesson,) in db.execute(query, (class_id,))]
    resting, pupils = _out_of_their_depth(db, lessons[-LESSONS_TO_REST:]), []
    for member in members_of(db, class_id):
        if not member.has_left:
            answers = recent_answers(db, member.id)
            plan = plan_for(answers, lessons, is_resting=member.id in resting)
            practice = practice_in(answers)
            pupils.append(
                Pupil(member.id, member.label, practice, member.reading, member.badge, plan)
            )
    return tuple(pupils)


def _out_of_their_depth(db: sqlite3.Connection, lessons: Sequence[int]) -> set[int]:
    """Finds the pupils for whom the next year's numbers were too hard in any of these lessons."""
    query = (
        "SELECT pupil_id, sum(grade NOT IN (?, ?)), count(*) FROM answers "
        "WHERE lesson_id = ? AND is_ahead GROUP BY pupil_id"
    )
    rows = (row for each in lessons for row in db.execute(query, (Grade.FLUENT, Grade.SLOW, each)))
    return {pupil_id for pupil_id, missed, asked in rows if went_badly(missed, asked)}


def checksum(names: Iterable[tuple[int, str, str]]) -> int:
    """Sums up each pupil's id, label and reading, so that a change of any is noticed."""
    return crc32(repr([*names]).encode())


def practice_in(answers: Sequence[Answer]) -> dict[Skill, tuple[int, int]]:
    asked = Counter(answer.skill for answer in answers)
    right = Counter(answer.skill for answer in answers if answer.grade.right)
    return {skill: (right[skill], asked[skill]) for skill in asked}


def recent_answers(
    db: sqlite3.Connection, pupil_id: int, *, from_lesson: int = 0, until_lesson: int = 2**62
) -> list[Answer]:
    """The last few of each skill, oldest first. Those of `until_lesson` itself are left out.

    So is work ahead of the lesson's year, which must never make a pupil seem to need help.
    """
    query = (
        "SELECT id, kind, skill, shown, expected, said, grade, mistake, offered, lesson_id, year "
        "FROM answers WHERE pupil_id = ? AND skill = ? AND +lesson_id >= ? AND +lesson_id < ? "
        "AND is_ahead IS NOT 1 ORDER BY id DESC LIMIT ?"
    )
    which = (from_lesson, until_lesson, RECENT_ANSWERS)
    rows = (row for skill in Skill for row in db.execute(query, (pupil_id, skill, *which)))
    answers = []
    for number, kind, skill, shown, expected, said, grade, mistake, offered, *when in sorted(rows):
        try:
            marks = Grade(grade), mistake and Mistake(mistake), (*map(Mistake, offered.split()),)
        except ValueError:
            skipped(f"Answer {number}")
        else:
            question = kind, Skill(skill), (*shown.split(),), expected
            answers.append(Answer(*question, said, *marks, *when))
    return answers


def lessons_of(db: sqlite3.Connection, class_id: int) -> list[Lesson]:
    """Lists, in order, the lessons that a class's pupils answered in, even in another class."""
    lessons: dict[int, Lesson] = {}
    for lesson_id, had_by, day, pupil_id, right, asked in db.execute(
        "SELECT lessons.id, lessons.class_id, day, pupil_id, sum(grade IN (?, ?)), count(*) "
        "FROM pupils JOIN answers ON pupil_id = pupils.id JOIN lessons ON lessons.id = lesson_id "
        "WHERE pupils.class_id = ? "
        "GROUP BY lessons.id, pupil_id ORDER BY lessons.id",
        (Grade.FLUENT, Grade.SLOW, class_id),
    ):
        lesson = lessons.setdefault(lesson_id, Lesson(day, {}, lesson_id, had_by))
        lesson.scores[pupil_id] = (right, asked)
    return list(lessons.values())


def record_answers(
    db: sqlite3.Connection, game_id: int, class_id: int, facts: Iterable[Fact]
) -> None:
    """Runs in the caller's transaction. What concerns anyone since forgotten is dropped."""
    db.execute(
        "INSERT OR IGNORE INTO lessons (id, class_id, day) SELECT ?, id, "
        "coalesce((SELECT substr(started, 1, 10) FROM games WHERE id = ?), '') "
        "FROM classes WHERE id = ?",
        (game_id, game_id, class_id),
    )
    answers = [f.fields for f in facts if f.name == "answer" and f.fields.get("pupil") is not None]
    if answers and (need := answers[0].get("focus")):
        db.execute("UPDATE lessons SET need = ? WHERE id = ?", (need, game_id))
    db.executemany(
        "INSERT INTO answers (pupil_id, lesson_id, kind, skill, shown, expected, said, grade, "
        "mistake, offered, took_us, year, is_ahead) SELECT id, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ? "
        f"FROM pupils WHERE id = {RECORD_OF} AND EXISTS (SELECT 1 FROM lessons WHERE id = ?)",
        ((game_id, *_columns(answer), answer["pupil"], game_id) for answer in answers),
    )


def _columns(answer: Any) -> tuple[object, ...]:
    shown = " ".join(map(str, answer["shown"][-NUMBERS_KEPT:]))
    marked = (answer[name] for name in ("expected", "said", "grade", "mistake"))
    offered = " ".join(answer["offered"])
    level = answer.get("year"), answer.get("ahead", False)
    return answer["kind"], answer["skill"], shown, *marked, offered, answer["took_us"], *level
