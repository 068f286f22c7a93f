"""Stores what a class answers when it plays a pack, and reads it back.

These records are apart from the drill's, so a quiz changes nothing in the report.
"""

import sqlite3
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from buzzbox.classroom.classes import RECORD_OF
from buzzbox.classroom.dates import believed
from buzzbox_engines.events import Fact

BETWEEN_ANSWERS = " / "


class Mark(NamedTuple):
    """Holds one pupil's answer. What was spoken has no text, and silence has None."""

    said: str | None
    right: bool
    took_us: int | None
    points: int  # in last one out, -1 for a life that was lost


class MarkedQuestion(NamedTuple):
    """Holds a question, and the mark of each pupil who was playing, by their id."""

    number: int  # in its game, from 1
    text: str
    answer: str
    marks: Mapping[int, Mark]

    @staticmethod
    def of(marks: Fact) -> "MarkedQuestion":
        """Reads a `marks` fact. A question that the host has taken back counts for nobody."""
        fields: Any = marks.fields
        by_pupil = {
            each["pupil"]: Mark(each["said"], each["right"], each["took_us"], each["gain"])
            for each in (() if fields["struck"] else fields["marks"])
        }
        answer = BETWEEN_ANSWERS.join(fields["answers"])
        return MarkedQuestion(fields["number"], fields["text"], answer, by_pupil)


class Quiz(NamedTuple):
    """Holds one game that a class has played."""

    day: str
    pack: str
    questions: list[MarkedQuestion]


def marked_in(facts: Iterable[Fact]) -> list[MarkedQuestion]:
    """Reads each question's last marks, since an overrule or an undo marks it again."""
    last = {fact.fields["number"]: fact for fact in facts if fact.name == "marks"}
    return [*map(MarkedQuestion.of, last.values())]


# Both writers run in the caller's transaction, and drop what concerns anyone since forgotten.


def record_quiz(db: sqlite3.Connection, game_id: int, class_id: int, pack: str) -> None:
    db.execute(
        "INSERT INTO quizzes SELECT games.id, classes.id, ?, substr(started, 1, 10) "
        "FROM games, classes WHERE games.id = ? AND classes.id = ?",
        (pack, game_id, class_id),
    )


def record_marks(db: sqlite3.Connection, game_id: int, question: MarkedQuestion) -> None:
    """Takes the place of any marks that the question had before."""
    which = (game_id, question.number)
    db.execute("DELETE FROM quiz_answers WHERE quiz_id = ? AND number = ?", which)
    db.execute(
        "INSERT OR IGNORE INTO quiz_questions SELECT id, ?, ?, ? FROM quizzes WHERE id = ?",
        (question.number, question.text, question.answer, game_id),
    )
    db.executemany(
        "INSERT OR IGNORE INTO quiz_answers SELECT quizzes.id, ?, pupils.id, ?, ?, ?, ? "
        f"FROM quizzes, pupils WHERE quizzes.id = ? AND pupils.id = {RECORD_OF}",
        ((question.number, *mark, game_id, pupil) for pupil, mark in question.marks.items()),
    )


def quizzes_of(db: sqlite3.Connection, class_id: int) -> list[Quiz]:
    """Lists, in order, the quizzes that anyone now in the class has played, in any class."""
    quizzes: dict[int, Quiz] = {}
    marks: dict[tuple[int, int], dict[int, Mark]] = {}
    for quiz_id, day, pack, number, text, answer, pupil_id, said, right, *rest in db.execute(
        "SELECT quiz_id, day, pack, number, text, answer, pupil_id, said, is_right, took_us, "
        "points FROM quizzes JOIN quiz_questions ON quiz_id = quizzes.id "
        "JOIN quiz_answers USING (quiz_id, number) JOIN pupils ON pupils.id = pupil_id "
        "WHERE pupils.class_id = ? AND place IS NOT NULL ORDER BY quiz_id, number",
        (class_id,),
    ):
        if (quiz_id, number) not in marks:
            marks[quiz_id, number] = {}
            question = MarkedQuestion(number, text, answer, marks[quiz_id, number])
            quizzes.setdefault(quiz_id, Quiz(day, pack, [])).questions.append(question)
        marks[quiz_id, number][pupil_id] = Mark(said, bool(right), *rest)
    days = believed(db, {quiz_id: quiz.day for quiz_id, quiz in quizzes.items()})
    return [quiz._replace(day=days[quiz_id]) for quiz_id, quiz in quizzes.items()]
