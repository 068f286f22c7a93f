"""The guided round, played by children who do only what the tips say."""

import re

import pytest

from buzzbox_engines.drill import GAME
from buzzbox_engines.drill.options import Kind
from buzzbox_engines.events import SECOND, TABLE, Act, Action, Shown, Tick, first_seats
from buzzbox_engines.play import GameState
from tests.boxes import one_key_box, three_key_box
from tests.learners import Learners
from tests.screens import assert_fits, screens_of
from tests.sweeps import sweep


def answer(box, seat, wrongly=False):
    """Answers as the tip says. A child knows these answers, where the tip leaves them out."""
    tip, turn = box.read_the_tip(seat), box.state.turn_of(seat)
    right = turn.question.answer
    given = re.search(r"(?:Find|Press|when) (\d+|Fizz)", tip)
    assert not given or given[1].lower() == str(right)
    if "then wait" in tip:
        for _ in range(right + wrongly):
            box.tap(seat)
            box.wait(400)
    elif "lights up" in tip:
        place = turn.choices.index(right) + wrongly
        box.wait_until(lambda: box.state.turn_of(seat).beat % 3 != place % 3)
        box.wait_until(lambda: box.state.turn_of(seat).beat % 3 == place % 3)
        box.wait(400)
        box.tap(seat)
    else:
        assert "its button" in tip
        box.tap(seat, "ABC"[turn.choices.index(right) - wrongly])
    box.wait_until(lambda: not box.state.turn_of(seat).unanswered)


def follow_the_tips(box):
    while box.is_learning:
        answer(box, box.state.racing[0]) if box.state.racing else box.wait(500)


@pytest.mark.parametrize("kind", ["count", *map(sweep, ("dots", "fizz", "bounce", "missing"))])
@pytest.mark.parametrize("config", [one_key_box(2), sweep(three_key_box(2))], ids=["one", "three"])
def test_everyone_answers_three_easy_questions(parts, config, kind):
    box = Learners(parts, config, "drill", kind=kind, year=4, lives=1, answer_s=1, ranking=True)
    follow_the_tips(box)
    answers = sorted((each["seat"], each["grade"]) for each in box.told("answer"))
    assert answers == [(1, "fluent")] * 3 + [(2, "fluent")] * 3
    assert box.took_s < 75
    assert box.tips()[0] == "The goal is 6 stars. Let's win them!"
    assert box.tips()[-1] == "You won all the stars!"


@pytest.mark.parametrize(("options", "lights"), [({"year": 0}, False), ({"year": 1}, True)])
def test_one_key_learns_the_lights_only_if_the_game_goes_past_ten(parts, options, lights):
    box = Learners(parts, one_key_box(1), "drill", kind="dots", **options)
    follow_the_tips(box)
    assert box.tips()[1] == "Press 2 times, then wait"
    assert ("Press when 3 lights up" in box.tips()) == lights


def test_a_miss_is_told_the_answer_and_asked_again_at_once(parts):
    box = Learners(parts, three_key_box(1), "drill", kind="count")
    box.wait_for_tip("Find your answer", 1)
    answer(box, 1)
    assert box.tip(1) == "3 is right! That wins a star"
    box.wait_for_tip("Find your answer", 1)
    answer(box, 1, wrongly=True)
    assert box.tip(1) == "Never mind! The answer is 4"
    box.wait_for_tip("Find 4, and press its button", 1)
    assert (box.state.stars, box.state.goal) == (1, 3)


@pytest.mark.parametrize(("own_screens", "seats_asked"), [(False, 6), (True, 12)])
def test_twelve_idle_seats_are_waited_for_once_and_not_for_long(own_screens, seats_asked):
    options = {"pace": "turns", "own_screens": own_screens}
    state, asked = GameState.start(GAME, options, first_seats(12), 1, guided=True).state, []
    while not state.over:
        event = Shown(state.at_us, state.cues[0].id) if state.cues else Tick(state.deadline_us)
        state, facts = state.step(event)
        asked += [each.fields["seat"] for each in facts if each.name == "ask"]
    assert asked == list(first_seats(seats_asked))
    assert state.at_us < 125 * SECOND
    assert str(state.view(TABLE).tip) == "Good try!"


def test_a_tablet_is_told_the_answer_after_a_miss():
    state = guided(1, kind="dots", own_screens=True, first_tablet=1)
    assert tip_drawn(state, 1) == "Count them, and tap the number"
    wrong = state.inner.turn_of(1).choices.index(2) - 1
    state = state.step(Act(5 * SECOND, 1, Action("choose", wrong % 3))).state
    assert tip_drawn(state.step(Tick(state.deadline_us)).state, 1) == "Find 2, and tap it"


def test_spot_points_out_the_first_slip_and_one_that_was_missed(parts):
    box = Learners(parts, one_key_box(2), "drill", kind="spot")
    box.wait_for_tip("Press now")
    box.read_the_tip()
    box.tap(1)
    box.tap(2)
    box.wait_for_tip("Wait for the wrong number")
    assert sum("Press now" in tip for tip in box.tips()) == 1
    assert [each["grade"] for each in box.told("answer")] == ["fluent"] * 2 + ["none"] * 2
    box.wait_for_tip("Press now")


def guided(seats, **options):
    state = GameState.start(GAME, options, first_seats(seats), 1, guided=True).state
    return state.step(Tick(4 * SECOND)).state.step(Shown(4 * SECOND, 1)).state


def tip_drawn(state, viewer):
    for screen in screens_of(state.view(viewer)):
        assert_fits(screen)
    return str(state.view(viewer).tip)


def test_a_tablet_is_left_to_find_the_next_number():
    state = guided(1, kind="count", own_screens=True, first_tablet=1)
    assert tip_drawn(state, 1) == "Tap your answer"


def said(speech):
    return speech and " ".join(map(str, speech.sentences))


def test_the_voice_reads_the_question_and_then_the_tip():
    state = guided(1, one_key=True)
    speech = state.view(TABLE).speech
    assert said(speech) == "1, 2. What number comes next? Press 3 times, then wait"
    assert speech.timed
    assert state.step(Act(5 * SECOND, 1, Action("press"))).state.view(TABLE).speech == speech


def test_a_tablet_says_its_own_tip_and_the_room_keeps_quiet():
    state = guided(2, kind="dots", own_screens=True, first_tablet=1)
    assert said(state.view(2).own_speech) == "How many can you see? Count them, and tap the number"
    assert tip_drawn(state, TABLE) == "Look at your own screen, and answer"
    assert state.view(TABLE).speech is None


def test_spot_counts_aloud_without_saying_the_tip_at_every_number():
    state = guided(1, kind=Kind.SPOT)
    assert said(state.view(TABLE).speech) == "Press when I count wrong. 1"
    assert said(state.step(Tick(7 * SECOND)).state.view(TABLE).speech) == "2"
