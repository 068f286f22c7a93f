"""Tells whether a follow-up lesson has helped, by comparing answers before it and since."""

import sqlite3
from math import comb
from typing import Literal, NamedTuple

from buzzbox.classroom.classes import recent_answers
from buzzbox.classroom.needs import NEEDS, Need
from buzzbox.classroom.scores import Score, score_on

FEWEST_ANSWERS = 8  # one follow-up gives about this many chances to show a habit
BY_CHANCE = 0.025  # in each direction

Verdict = Literal["better", "worse", "chance", "few"]


class Change(NamedTuple):
    """Holds one pupil's answers on a need, before its follow-up and from that lesson on."""

    need: Need
    before: Score
    since: Score

    @property
    def verdict(self) -> Verdict:
        if min(self.before.asked, self.since.asked) < FEWEST_ANSWERS:
            return "few"
        if _chance_of_a_lead(self.since, self.before) < BY_CHANCE:
            return "better"
        return "worse" if _chance_of_a_lead(self.before, self.since) < BY_CHANCE else "chance"


def _chance_of_a_lead(ahead: Score, behind: Score) -> float:
    """Gives the chance of so great a lead if nothing differs. This is Fisher's exact test."""
    right, asked = ahead.right + behind.right, ahead.asked + behind.asked
    leads = range(ahead.right, min(right, ahead.asked) + 1)
    ways = sum(comb(ahead.asked, n) * comb(behind.asked, right - n) for n in leads)
    return ways / comb(asked, right)


def changes_in(db: sqlite3.Connection, pupil_id: int, from_lesson: int) -> list[Change]:
    """Covers each need that was followed up in that lesson or later, from its first follow-up."""
    query = (
        "SELECT need, min(lessons.id) FROM answers JOIN lessons ON lessons.id = lesson_id "
        "WHERE pupil_id = ? AND need IS NOT NULL GROUP BY need HAVING max(lessons.id) >= ?"
    )
    began, changes = dict(db.execute(query, (pupil_id, from_lesson))), []
    for need in (each for each in NEEDS if each.key in began):
        before = recent_answers(db, pupil_id, until_lesson=began[need.key])
        since = recent_answers(db, pupil_id, from_lesson=began[need.key])
        changes.append(Change(need, score_on(need, before), score_on(need, since)))
    return changes
