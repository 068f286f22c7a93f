"""What a pupil is asked follows from their earlier lessons, on the real drill and database."""

import random
from itertools import count
from types import SimpleNamespace

import pytest

from buzzbox.classroom.classes import pupils_of, record_answers
from buzzbox.classroom.summary import summarise
from tests.console.classroom.marks import RIGHT, WRONG_TEN, class_of, mark
from tests.console.classroom.school import DRILL, lesson


def always_right(shown, right, choices, dice):
    return right


def wrong_when(is_hard):
    def choice(shown, right, choices, dice):
        wrong = next(each for each in choices if each != right)
        return wrong if is_hard(shown, right) else right

    return choice


class Mia:
    def __init__(self, db):
        self.db, self.group = db, class_of(db, "Mia")
        self.numbers, self.dice = count(1), random.Random(1)

    def plays(self, preset, choice=always_right, **options):
        """The new questions that she answers."""
        (pupil,) = pupils_of(self.db, self.group.id)
        minds = {pupil.id: SimpleNamespace(choice=choice)}
        facts = lesson((pupil,), minds, {**DRILL.preset(preset).options, **options}, self.dice)
        with self.db:
            record_answers(self.db, next(self.numbers), self.group.id, facts)
        return [f.fields for f in facts if f.name == "answer" and not f.fields["again"]]

    def becomes_fluent(self, preset="year2"):
        for _ in range(3):
            assert not ahead_in(self.plays(preset))


@pytest.fixture
def mia(db):
    return Mia(db)


def asked(skill, answers):
    return sum(answer["skill"] == skill for answer in answers)


def ahead_in(answers):
    return [answer for answer in answers if answer["ahead"]]


def test_a_weak_skill_comes_back_at_growing_gaps_though_the_preset_never_asks_it(mia):
    mia.plays("year2", wrong_when(lambda *_: True), focus="below_zero", each=4)
    counts = [asked("below_zero", mia.plays("year2")) for _ in range(17)]
    assert [number for number, some in enumerate(counts, 1) if some] == [1, 3, 7, 15]


def test_a_return_waits_for_a_lesson_that_can_ask_it_and_a_relapse_starts_again(mia):
    below_zero = wrong_when(lambda shown, right: min(right, *shown[-1:]) < 0)
    mia.plays("year2", below_zero, focus="below_zero", each=4)
    assert not asked("below_zero", mia.plays("reception"))
    assert asked("below_zero", mia.plays("year2"))
    assert asked("below_zero", mia.plays("year2", below_zero))
    assert [bool(asked("below_zero", mia.plays("year2"))) for _ in range(3)] == [True, False, True]


def test_a_fluent_pupil_gets_the_next_years_numbers_unless_the_teacher_has_set_them(mia):
    mia.becomes_fluent()
    ahead = ahead_in(mia.plays("year2"))
    assert 4 <= len(ahead) <= 10
    assert {answer["year"] for answer in ahead} == {3}
    assert max(answer["expected"] for answer in ahead) > 120
    assert not ahead_in(mia.plays("year2", step=1))


def test_a_fluent_reception_pupil_counts_more_dots(mia):
    mia.becomes_fluent("reception")
    assert max(answer["expected"] for answer in mia.plays("reception", each=20)) > 10


def test_work_that_is_too_hard_stops_at_once_rests_four_lessons_and_names_no_need(mia, db):
    too_big = wrong_when(lambda shown, right: right > 120)
    mia.becomes_fluent()
    lessons = [mia.plays("year2", too_big) for _ in range(6)]
    assert [sum(not a["grade"].right for a in answers) for answers in lessons] == [2, 0, 0, 0, 0, 2]
    assert [bool(ahead_in(answers)) for answers in lessons] == [True, *[False] * 4, True]
    (standing,) = summarise(db, mia.group).pupils
    assert all(score.right == score.asked for score in standing.skills.values())


@pytest.mark.parametrize(("ahead", "needs"), [(True, 0), (False, 1)])
def test_only_misses_in_a_pupils_own_year_are_a_need(db, ahead, needs):
    group = class_of(db, "Mia")
    mark(db, group, [RIGHT] * 10 + [WRONG_TEN | {"ahead": ahead}] * 12)
    assert len(summarise(db, group).pupils[0].findings) == needs


def test_two_telling_mistakes_bring_more_questions_and_mastery_fewer(mia, db):
    mark(db, mia.group, [RIGHT | {"year": 2}] * 12 + [WRONG_TEN] * 2, lesson=next(mia.numbers))
    answers = mia.plays("year2")
    assert asked("crossing_tens", answers) >= 6  # it is usually 4 of the 15, as is counting on
    assert asked("counting_on", answers) <= 3
