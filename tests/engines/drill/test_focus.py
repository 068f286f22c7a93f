"""A lesson or a worksheet on one need."""

import pytest

from buzzbox_engines.counting import EVERYTHING, HABITS, Skill
from buzzbox_engines.drill.focus import lesson_on
from buzzbox_engines.drill.worksheets import worksheet
from tests.engines.drill.drilling import Drill, wrongly

YEARS = (0, 2, 4)
KEYS = (*Skill, *HABITS, EVERYTHING)


def answers_to(focus, year):
    return Drill(**lesson_on(focus, year)).play_out().told("answer")


@pytest.mark.parametrize("skill", Skill)
def test_a_lesson_on_a_skill_asks_about_that_skill(skill):
    for year in YEARS:
        answers = answers_to(skill, year)
        on_it = sum(answer["skill"] == skill for answer in answers)
        # If every question of a bounce were a turn, there would be nothing to notice.
        assert (len(answers), on_it) == (12, 9 if skill is Skill.CHANGING_DIRECTION else 12)
        assert {(answer["focus"], answer["year"]) for answer in answers} == {(skill, year)}


@pytest.mark.parametrize("habit", HABITS)
def test_a_lesson_on_a_habit_mostly_offers_that_mistake(habit):
    assert sum(habit in answer["offered"] for answer in answers_to(habit, 2)) >= 7


@pytest.mark.parametrize("focus", ["counting_objects", "counting_back", "reversed_digits"])
def test_the_numbers_grow_and_stay_within_the_year(focus):
    numbers = [answer["expected"] for answer in answers_to(focus, 1)]
    assert max(numbers[:4]) < min(numbers[-4:]) <= max(numbers) <= 100


def test_a_child_who_is_lost_gets_the_year_below():
    assert max(answer["expected"] for answer in answers_to(EVERYTHING, 1)) <= 30


def test_a_child_who_is_lost_in_receptions_sequences_gets_sequences():
    assert {answer["kind"] for answer in answers_to(EVERYTHING, 0)} == {"count"}


def test_a_child_who_keeps_missing_stays_on_the_first_level():
    drill = Drill(**lesson_on("counting_back", 1)).play_out(wrongly)
    assert max(ask["answer"] for ask in drill.new_items()) <= 9


def test_a_focus_overrules_a_kind_and_a_start_that_cannot_practise_it():
    drill = Drill(focus="below_zero", kind="dots", start=50).play_out()
    assert {answer["skill"] for answer in drill.told("answer")} == {"below_zero"}


@pytest.mark.parametrize("focus", KEYS)
def test_a_full_worksheet_never_repeats_a_question(focus):
    for year in range(5):
        sheet = worksheet(focus, year, 24, seed=year)
        assert len({(each.shown, each.after, each.dots) for each in sheet}) == 24
    assert worksheet(focus, 4, 24, seed=4) == sheet != worksheet(focus, 4, 24, seed=5)


def test_a_worksheets_answers_fill_its_gaps():
    for question in worksheet("back_in_steps", 3, 20, seed=1):
        row = (*question.shown, question.answer, *question.after)
        assert row == tuple(range(row[0], row[-1] - 1, row[1] - row[0]))
