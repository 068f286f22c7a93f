"""What a child who cannot read does to a tablet, on purpose and by accident."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from buzzbox_engines.counting import Pupil, Skill
from buzzbox_engines.events import HOST, TABLE
from tests.engines.drill.drilling import Drill, class_of

ON_TABLETS = {"kind": "dots", "own_screens": True, "first_tablet": 1}
ANSWERS = st.sampled_from([("choose", 0), ("choose", 2), ("say", 3), ("press", 0)])


def hears(drill, seat=1):
    return " ".join(map(str, drill.state.view(seat).own_speech.sentences))


@settings(max_examples=30)
@given(st.lists(st.tuples(st.integers(0, 499), ANSWERS), max_size=25), st.booleans(), st.booleans())
def test_a_run_of_taps_answers_nothing_and_the_child_can_answer_after_it(taps, one_key, is_wired):
    options = ON_TABLETS | {"one_key": one_key, "first_tablet": int(not is_wired), "answer_s": 0}
    drill = Drill(pupils=class_of(1), **options)
    drill.arrives(1)
    for gap_ms, action in taps:
        drill.wait(gap_ms)
        drill.act(1, *action)
    drill.wait(5000)
    assert not drill.told("answer")
    drill.act(1, "say", 77)
    assert drill.last("answer")["said"] == 77


@settings(max_examples=20)
@given(st.integers(150, 1499), st.integers(0, 1499))
def test_a_finished_child_who_keeps_tapping_takes_nobodys_turn(gap_ms, first_ms):
    drill = Drill(pupils=class_of(2), each=1, **ON_TABLETS)
    drill.arrives(1)
    drill.says(drill.ask()["answer"])
    drill.wait(first_ms)
    for _ in range(14_000 // gap_ms):
        for action in drill.state.view(1).actions:
            drill.act(1, action.name, action.value)
        drill.wait(gap_ms)
    assert (drill.called(1), len(drill.told("ask")), drill.told("absent")) == (101, 1, [])
    drill.arrives(1)
    assert len(drill.told("ask")) == 2


@pytest.mark.parametrize(("down_ms", "answers"), [(499, 0), (500, 1)])
def test_a_held_key_is_judged_by_when_it_went_down(down_ms, answers):
    drill = Drill(pupils=class_of(1))
    drill.arrives(1)
    drill.wait(down_ms)
    drill.act(1, "down")
    drill.wait(700)
    drill.act(1, "choose", 0)
    assert len(drill.told("answer")) == answers


def test_only_the_teacher_marks_a_child_away():
    drill = Drill(pupils=class_of(2))
    for seat, absent in (1, 0), (HOST, 1):
        drill.act(seat, "away", 100)
        assert len(drill.told("absent")) == absent


def test_each_thing_that_is_touched_is_counted_aloud_once_and_is_no_answer():
    drill = Drill(seed=3, year=1, **ON_TABLETS)
    count = drill.ask()["answer"]
    assert count > 1
    for number, place in enumerate(reversed(range(count)), 1):
        for touched in place, place, count:
            drill.act(1, "touch", touched)
            assert hears(drill) == str(number)
    assert (drill.told("answer"), drill.state.view(TABLE).speech) == ([], None)
    drill.act(1, "repeat")
    assert hears(drill).startswith("How many can you see?")
    drill.act(1, "touch", 0)
    assert hears(drill) == "1"


@pytest.mark.parametrize(
    ("before", "praise"), [((1, 4), " You are getting better!"), ((4, 4), ""), ((0, 0), "")]
)
def test_a_child_is_called_by_their_animal_and_told_who_is_next(before, praise):
    practice = {Skill.SEEING_HOW_MANY: before}
    pupils = (Pupil(1, "Ada", practice, badge=36), Pupil(2, "Bo", badge=1))
    drill = Drill(pupils=pupils, each=2, year=0, **ON_TABLETS)
    assert hears(drill) == "Ada the fox. Come and tap your animal."
    drill.arrives(1)
    for _ in range(2):
        drill.says(drill.ask()["answer"])
        drill.move_on()
    assert hears(drill) == f"You won 2 stars.{praise} Pass the tablet to the panda."
