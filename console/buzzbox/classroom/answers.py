"""Writes a class's answers to its quizzes, as CSV or a workbook, in the box's language."""

import sqlite3
from collections.abc import Callable, Mapping
from typing import NamedTuple

from buzzbox.classroom.classes import members_of
from buzzbox.classroom.quizzes import Mark, Quiz, quizzes_of
from buzzbox.i18n.languages import Language, Words
from buzzbox.i18n.text import tidy
from buzzbox.sheets.writing import Cell, Table, as_csv, as_workbook
from buzzbox_engines.events import SECOND

QUIZZES_WITH_A_SHEET = 10
TICK, CROSS = "\u2713", "\u2717"


class ClassAnswers(NamedTuple):
    """Holds all that the spreadsheets say, before it is given a format."""

    names: Mapping[int, str]  # by id, in the order of the class list
    quizzes: list[Quiz]

    @staticmethod
    def read(db: sqlite3.Connection, class_id: int) -> "ClassAnswers":
        names = {each.id: each.label for each in members_of(db, class_id) if not each.has_left}
        return ClassAnswers(names, quizzes_of(db, class_id))


def answers_csv(answers: ClassAnswers, language: Language) -> bytes:
    return as_csv(_every_answer(answers, Words(language)))


def answers_xlsx(answers: ClassAnswers, language: Language) -> bytes:
    """Writes a sheet for each of the latest quizzes, the last first, and one of every answer."""
    _ = Words(language)
    latest = [*enumerate(answers.quizzes, 1)][-QUIZZES_WITH_A_SHEET:]
    sheets = {
        # Translators: A sheet's title, so at most 25 letters and none of : \ / ? * [ ]
        _("Quiz {number}", number=number): _pupils_by_questions(quiz, answers.names, _)
        for number, quiz in reversed(latest)
    }
    # Translators: A sheet's title, so at most 25 letters and none of : \ / ? * [ ]
    sheets[_("Every answer")] = _every_answer(answers, _)
    return as_workbook(sheets, right_to_left=language.right_to_left)


def _every_answer(answers: ClassAnswers, _: Words) -> Table:
    about_the_question = [_("Question number"), _("Question"), _("Right answer")]
    about_the_answer = [_("What they said"), _("Marked right"), _("Seconds"), _("Points")]
    table: list[list[Cell]] = [
        [_("Pupil"), _("Quiz number"), _("Date"), _("Pack"), *about_the_question, *about_the_answer]
    ]
    for number, quiz in enumerate(answers.quizzes, 1):
        for pupil, name in answers.names.items():
            for question in quiz.questions:
                if mark := question.marks.get(pupil):
                    asked: list[Cell] = [
                        question.number,
                        tidy(question.text),
                        tidy(question.answer),
                    ]
                    seconds = "" if mark.took_us is None else round(mark.took_us / SECOND, 2)
                    given: list[Cell] = [_said(mark, _), int(mark.right), seconds, mark.points]
                    table.append([name, number, quiz.day, quiz.pack, *asked, *given])
    return table


def _pupils_by_questions(quiz: Quiz, names: Mapping[int, str], _: Words) -> Table:
    """A pupil who was away has an empty row."""
    questions = quiz.questions
    headings = [f"{each.number}. {tidy(each.text)}" for each in questions]
    table: list[list[Cell]] = [
        [f"{quiz.pack} {quiz.day}".strip(), _("Right answers"), _("Points"), *headings],
        [_("Right answer"), "", "", *(tidy(each.answer) for each in questions)],
    ]
    for pupil, name in names.items():
        marks = [each.marks.get(pupil) for each in questions]
        made = [mark for mark in marks if mark]
        totals = [sum(mark.right for mark in made), sum(mark.points for mark in made)]
        table.append([name, *(totals if made else ("", "")), *(_ticked(m, _) for m in marks)])
    right = [sum(mark.right for mark in each.marks.values()) for each in questions]
    return [*table, [_("Pupils who were right"), "", "", *right]]


def _ticked(mark: Mark | None, _: Words) -> str:
    return f"{TICK if mark.right else CROSS} {_said(mark, _)}".strip() if mark else ""


def _said(mark: Mark, _: Words) -> str:
    # Translators: In place of an answer that was said aloud, and so is not known.
    return "" if mark.said is None else tidy(mark.said) or _("(spoken)")


FORMATS: dict[str, Callable[[ClassAnswers, Language], bytes]] = {
    ".csv": answers_csv,
    ".xlsx": answers_xlsx,
}
