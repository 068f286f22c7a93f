import random
from collections import Counter
from types import SimpleNamespace

import pytest

from buzzbox.classroom.classes import pupils_of, record_answers
from buzzbox.classroom.report import summarise, verdict_on
from tests.console.classroom.marks import (
    OVER_A_TEN,
    REVERSED,
    RIGHT,
    SKIPPED,
    SLOW,
    WRONG_TEN,
    class_of,
    dots,
    mark,
)
from tests.console.classroom.school import DRILL, NAMES, detection, lesson
from tests.sweeps import first_only

TYPED = {"offered": ()}


@pytest.mark.parametrize(
    ("answers", "verdict"),
    [
        ([dots(4, 1)] * 7 + [dots(9, -1)] * 5, "seeing how many; counting objects"),
        ([dots(4, 1)] * 7 + [dots(9, 1)] * 5 + [RIGHT] * 30, "seeing how many; counting objects"),
        ([dots(4)] * 10 + [dots(9, 1)] * 10, "counting objects"),
        ([dots(4), dots(9)] * 8 + [dots(4, 1), dots(9, 1)], "no clear need"),
        ([dots(4)] * 12 + [RIGHT, SKIPPED] * 10 + [OVER_A_TEN] * 10, "skipping numbers"),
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
    assert verdict_on(summarise(db, group).pupils[0]) == verdict


def test_a_pupil_who_is_often_wrong_is_not_called_right_but_slow(db):
    group = class_of(db, "Mia", "Noah")
    mark(db, group, [SLOW, SKIPPED] * 12, [SLOW] * 12)
    assert [pupil.slow for pupil in summarise(db, group).pupils] == [[], ["counting_on"]]


@pytest.mark.sweep
def test_three_lessons_of_the_real_drill_find_mild_weaknesses_and_few_others(db):
    """The bounds are those of the benchmark, less two standard errors of so small a sample."""
    results = detection(db, range(1000, 1005), shows=(0.3, 0.5))
    flagged, named = results.pop(None), [each for some in results.values() for each in some]
    assert (len(named), len(flagged)) == (5 * 12, 5 * 18)
    assert sum(named) >= 0.82 * len(named)
    assert sum(flagged) <= 0.1 * len(flagged)


def lost_going_back(shown, right, choices, dice):
    wrong = [each for each in choices if each != right]
    return dice.choice(wrong) if right < shown[-1] else right


def verdicts(db, choice, preset, lessons):
    group, dice = class_of(db, *NAMES), random.Random(1)
    minds = {pupil.id: SimpleNamespace(choice=choice) for pupil in pupils_of(db, group.id)}
    for number in range(lessons):
        facts = lesson(pupils_of(db, group.id), minds, DRILL.preset(preset).options, dice)
        with db:
            record_answers(db, number, group.id, facts)
    return Counter(verdict_on(pupil) for pupil in summarise(db, group).pupils)


@pytest.mark.parametrize("preset", first_only(["year1", "year2", "year3"]))
@pytest.mark.parametrize("lessons", first_only([1, 3]))
def test_right_going_on_and_wrong_going_back_is_counting_back(db, preset, lessons):
    said = verdicts(db, lost_going_back, preset, lessons)
    assert said.keys() <= {"counting back", "not enough yet", "no clear need"}
    assert said["counting back"] >= (30 if lessons == 3 else 15)


@pytest.mark.sweep
def test_a_pupil_who_presses_any_key_is_still_said_to_be_guessing(db):
    said = verdicts(db, lambda _, __, choices, dice: dice.choice(choices), "year1", 2)
    assert said["most of these questions"] >= 24
