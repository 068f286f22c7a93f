"""A class on tablets that die, lie on a shelf or arrive late, and Away and Move on."""

from collections import Counter

import pytest

from buzzbox_engines.chance import Dice
from buzzbox_engines.events import HOST, SECOND, Tick
from buzzbox_engines.overview import moving_on
from tests.engines.drill.drilling import Drill, class_of

EACH = 4
PACES = pytest.mark.parametrize("pace", ["turns", "together"])


class Lesson(Drill):
    def __init__(self, tablets, pupils, **options):
        options = {"kind": "missing", "each": EACH, "answer_s": 0, **options}
        super().__init__(tablets, 1, class_of(pupils), own_screens=True, first_tablet=1, **options)

    def learners(self):
        return self.state.game.overview(self.state.inner).learners

    def goes_on(self, but=()):
        """One child taps their name or answers rightly, or else time passes."""
        for each in self.learners():
            if each.seat not in but and each.standing == "called":
                return self.arrives(each.seat)
            if each.seat not in but and each.asked:
                return self.says(self.ask(each.seat)["answer"], each.seat)
        assert self.state.deadline_us is not None, "the lesson is blocked"
        return self.send(Tick(max(self.state.deadline_us, self.state.at_us)))

    def until(self, condition, but=()):
        for _ in range(300):
            if condition():
                return
            self.goes_on(but)
        pytest.fail(f"the lesson goes round in circles: {self.learners()}")

    def answers(self):
        return Counter(answer["pupil"] for answer in self.told("answer"))

    def ends_with_every_question_answered_once(self, but=()):
        self.until(lambda: self.state.over, but)
        pupils = [pupil.id for pupil in self.state.inner.roster]
        assert self.answers() == dict.fromkeys(pupils, EACH)
        assert self.last("end")["goal"] == len(pupils) * EACH * 70 // 100


def test_a_free_tablet_calls_the_next_child_while_a_slow_one_thinks():
    lesson = Lesson(2, 4)
    lesson.arrives(1)
    lesson.until(lambda: lesson.answers()[103] == EACH, but=[1])
    assert [call["seat"] for call in lesson.told("call")] == [1, 2, 2, 2]
    lesson.ends_with_every_question_answered_once()


@PACES
def test_a_tablet_on_a_shelf_holds_nobody_back_for_good(pace):
    Lesson(3, 7, pace=pace).ends_with_every_question_answered_once(but=[1])


def test_a_group_waits_45_s_for_a_child_who_can_still_join_in_later():
    lesson = Lesson(2, 2, pace="turns")
    lesson.arrives(1)
    came_us = lesson.state.at_us
    lesson.until(lambda: lesson.told("ask"), but=[2])
    assert (lesson.state.at_us - came_us) // SECOND == 45
    lesson.ends_with_every_question_answered_once()
    assert len(lesson.told("call")) == 2


@PACES
@pytest.mark.parametrize("dead", [[1], [1, 2]])
def test_whenever_tablets_die_a_spare_carries_on_with_what_was_left(pace, dead):
    for steps in range(0, 26, 2):
        lesson = Lesson(2, 3, pace=pace)
        for _ in range(steps):
            lesson.goes_on()
        for seat in dead:
            lesson.act(seat, "leave")
        lesson.act(3, "join")
        lesson.ends_with_every_question_answered_once(but=dead)


@pytest.mark.parametrize("options", [{"pace": "turns"}, {}, {"kind": "spot"}, {"length": 6}])
@pytest.mark.parametrize("seed", range(3))
def test_no_coming_and_going_loses_a_child_or_lists_one_twice(options, seed):
    lesson, dice = Lesson(3, 6, **options), Dice(seed)
    while not lesson.state.over and dice.below(40):
        seat, pupil = dice.between(1, 4), dice.between(100, 105)
        lesson.act(*dice.pick([(seat, "leave"), (seat, "join"), (HOST, "back", pupil)]))
        lesson.act(*dice.pick([(seat, "here", pupil), (HOST, "away", pupil), (seat, "join")]))
        assert sorted(each.pupil.id for each in lesson.learners()) == [*range(100, 106)]
        if lesson.state.deadline_us is not None:
            lesson.goes_on()


@PACES
def test_away_twice_marks_one_child_and_back_restores_their_work(pace):
    lesson = Lesson(2, 4, pace=pace)
    lesson.until(lambda: lesson.answers()[100] == 2)
    for _ in range(2):
        lesson.act(HOST, "away", 100)
    assert lesson.told("absent") == [{"seat": 1, "pupil": 100}]
    lesson.act(HOST, "back", 100)
    lesson.ends_with_every_question_answered_once()


def test_move_on_passes_over_only_the_question_that_it_names():
    lesson = Lesson(2, 2)
    for seat in 1, 2:
        lesson.arrives(seat)
    second = moving_on(101, lesson.learners()[1].asked.id)
    lesson.act(HOST, *second)
    lesson.until(lambda: lesson.learners()[1].asked, but=[1, 2])
    lesson.act(HOST, *second)
    assert [(each["pupil"], each["grade"]) for each in lesson.told("answer")] == [(101, "none")]
