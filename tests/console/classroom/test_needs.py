import pytest

from buzzbox.classroom.report.summary import summarise
from tests.console.classroom.marks import (
    OVER_A_TEN,
    REVERSED,
    RIGHT,
    SKIPPED,
    SLOW,
    WRONG_TEN,
    class_of,
    mark,
)
from tests.console.classroom.school import detection

TYPED = {"offered": ()}


@pytest.mark.parametrize(
    ("answers", "verdict"),
    [
        ([WRONG_TEN] * 9, "not enough yet"),
        ([WRONG_TEN] * 10, "crossing tens"),
        ([RIGHT] * 20 + [OVER_A_TEN] * 10 + [WRONG_TEN] * 2, "no clear need"),
        ([RIGHT] * 20 + [OVER_A_TEN, WRONG_TEN] * 6, "crossing tens"),
        ([WRONG_TEN] * 30 + [OVER_A_TEN] * 28, "no clear need"),
        ([RIGHT, REVERSED] * 8 + [OVER_A_TEN] * 10, "reversed digits"),
        ([RIGHT | TYPED, REVERSED | TYPED] * 8, "reversed digits"),
        ([RIGHT, SKIPPED] * 10 + [OVER_A_TEN] * 10, "skipping numbers"),
        ([RIGHT, REVERSED, WRONG_TEN] * 10, "crossing tens; reversed digits"),
        (
            [RIGHT, REVERSED, SKIPPED, OVER_A_TEN, WRONG_TEN, WRONG_TEN | {"mistake": "repeated"}]
            * 6,
            "most of these questions",
        ),
    ],
)
def test_what_a_pupil_is_said_to_need(db, answers, verdict):
    group = class_of(db, "Mia")
    mark(db, group, answers)
    assert summarise(db, group).pupils[0].verdict == verdict


def test_a_pupil_who_is_often_wrong_is_not_called_right_but_slow(db):
    group = class_of(db, "Mia", "Noah")
    mark(db, group, [SLOW, SKIPPED] * 12, [SLOW] * 12)
    assert [pupil.slow for pupil in summarise(db, group).pupils] == [[], ["counting_on"]]


def test_three_lessons_of_the_real_drill_find_the_weaknesses_and_few_others(db):
    named, flagged = detection(db, range(1000, 1006))
    assert (len(named), len(flagged)) == (6 * 12, 6 * 18)
    assert sum(named) >= 0.9 * len(named)
    assert sum(flagged) <= 0.1 * len(flagged)
