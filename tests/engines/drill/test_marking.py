"""Grades, diagnoses, the ways to answer, and what follows an answer."""

from collections import Counter

import pytest

from buzzbox_engines.bots import self_play
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, MS, SECOND
from tests.engines.drill.drilling import Drill, wrongly


@pytest.mark.parametrize(
    ("last", "step", "said", "mistake"),
    [
        (14, 1, 16, "skipped"),
        (20, -5, 10, "skipped"),
        (14, 1, 14, "repeated"),
        (14, -1, 15, "wrong_direction"),
        (39, 1, 30, "boundary"),
        (109, 1, 200, "boundary"),
        (40, -1, 49, "boundary"),
        (190, 10, 100, "boundary"),
        (12, 1, 31, "reversed_digits"),
        (10, 5, 11, "wrong_step"),
        (34, 1, 45, "wrong_step"),  # the wrong ten, but there was no ten to cross
        (14, 1, 3, "other"),
        (39, 1, 4, "other"),
        # Where two fit, the earlier is given.
        (90, 10, 80, "wrong_direction"),
        (35, 5, 30, "wrong_direction"),  # and the wrong ten
        (3, 9, 21, "skipped"),  # and 12 reversed
        (12, 9, 12, "repeated"),  # and 21 reversed
        (21, -9, 30, "wrong_direction"),
        (29, 1, 40, "boundary"),  # and the right way by another step
    ],
)
def test_a_miscount_is_diagnosed(last, step, said, mistake):
    answer = Drill(start=last, step=step).says(said)
    assert (answer["grade"], answer["mistake"], answer["said"]) == ("wrong", mistake, said)


@pytest.mark.parametrize(("off", "mistake"), [(1, "skipped"), (-1, "repeated"), (-2, "other")])
def test_dots_have_no_direction_to_get_wrong(off, mistake):
    drill = Drill(kind="dots", limit=9)
    assert drill.says(drill.ask()["answer"] + off)["mistake"] == mistake


@pytest.mark.parametrize(
    ("last", "step", "skill"),
    [
        (14, 1, "counting_on"),
        (14, -1, "counting_back"),
        (40, -1, "crossing_tens"),
        (199, 1, "crossing_hundreds"),
        (190, 10, "crossing_hundreds"),
        (18, 2, "counting_in_steps"),
        (18, -2, "back_in_steps"),
        (0, -1, "below_zero"),
    ],
)
def test_each_answer_names_its_skill(last, step, skill):
    assert Drill(start=last, step=step).says(last + step)["skill"] == skill


@pytest.mark.parametrize(("late_us", "grade"), [(0, "fluent"), (1, "slow")])
def test_the_clock_runs_from_when_the_question_was_shown(late_us, grade):
    drill = Drill(start=1)
    drill.says(2)
    drill.shows_cues = False
    drill.move_on()
    drill.says(3)
    drill.wait(30_000)
    assert len(drill.told("answer")) == 1
    drill.show_cue()
    drill.wait(6000, late_us)
    answer = drill.says(3)
    assert (answer["grade"], answer["took_us"]) == (grade, 6 * SECOND + late_us)


def test_after_20_s_there_is_no_answer():
    drill = Drill()
    assert (drill.wait_for("answer")["grade"], drill.now_us) == ("none", 20 * SECOND)


@pytest.mark.parametrize("preset", ["reception", "kindergarten", "year1", "grade1", "year2"])
def test_under_sevens_are_untimed_until_the_host_moves_on(preset):
    drill = Drill(preset=preset)
    drill.wait(3_600_000)
    assert drill.says(drill.ask()["answer"])["grade"] == "fluent"
    drill.move_on()
    drill.act(HOST, "skip")
    assert drill.last("answer")["grade"] == "none"


def test_a_void_asks_the_same_again_and_costs_nothing():
    drill = Drill(start=1)
    drill.wait(5000)
    drill.void()
    assert "a loose wire" in drill.screen()
    drill.move_on()
    drill.wait(5000)
    assert (drill.says(2)["grade"], len(drill.told("answer"))) == ("fluent", 1)


def test_one_key_taps_out_a_small_number_and_is_timed_to_the_first_tap():
    drill = Drill(start=8, one_key=True)
    drill.wait(5000)
    for _ in range(9):
        drill.act(1, "press")
        drill.wait(1400)
    answer = drill.wait_for("answer")
    assert (answer["said"], answer["grade"], answer["offered"]) == (9, "fluent", ())


@pytest.mark.parametrize("place", range(3))
def test_one_key_takes_the_lit_choice_and_waiting_for_it_is_free(place):
    drill = Drill(start=50, one_key=True)
    drill.wait(1500 * place + 400)
    assert [tile.marked for tile in drill.state.view(1).body[-1].tiles].index(True) == place
    drill.act(1, "press")
    answer = drill.last("answer")
    assert (answer["said"], answer["took_us"]) == (drill.ask()["choices"][place], 400 * MS)


def test_a_number_pad_may_give_any_number_and_offers_nothing():
    drill = Drill(2, start=39)
    assert [drill.state.view(seat).number_pad for seat in (1, 2)] == ["say", None]
    for seat, said in ((2, 40), (1, "40"), (1, 10**30)):
        drill.act(seat, "say", said)
    drill.act(1, "say", 40)
    assert [(a["said"], a["offered"]) for a in drill.told("answer")] == [(40, ())]


def test_a_miss_shows_the_number_line_and_comes_back_once_after_two_others():
    drill = Drill(kind="missing", step=5, each=5)
    first = drill.ask()
    drill.says(wrongly(None, first))
    assert f"{first['answer'] - 5} [{first['answer']}] {first['answer'] + 5}" in drill.screen()
    drill.play_out(lambda pupil, ask: wrongly(pupil, ask) if ask["again"] else ask["answer"])
    assert [ask["again"] for ask in drill.told("ask")] == [False] * 3 + [True] + [False] * 2
    assert drill.told("ask")[3]["shown"] == first["shown"]


@pytest.mark.parametrize(
    "options",
    [
        {"preset": "reception"},
        {"kind": "dots", "limit": 5},
        {"preset": "year1"},
        {"preset": "year4"},
        {"step": -1, "year": 0},
        {"kind": "bounce"},
        {"start": 0, "step": 1000},
    ],
    ids=str,
)
def test_neither_place_nor_size_gives_the_answer_away(options):
    for seed in range(3):
        asks = Drill(3, seed, length=48, **options).play_out().told("ask")
        assert {len(set(ask["choices"])) for ask in asks} == {3}
        for arranged in (list, sorted):
            where = Counter(arranged(ask["choices"]).index(ask["answer"]) for ask in asks)
            assert max(where.values()) <= 0.45 * len(asks)


def test_wrong_choices_are_real_mistakes_and_a_crossing_always_offers_the_wrong_ten():
    answers = Drill(preset="year2", length=200).play_out().told("answer")
    offered = Counter(mistake for answer in answers for mistake in answer["offered"])
    assert offered["other"] < 0.05 * offered.total() == 20
    assert all("boundary" in a["offered"] for a in answers if a["skill"] == "crossing_tens")


@pytest.mark.parametrize("one_key", [False, True])
@pytest.mark.parametrize("kind", ["count", "dots", "spot"])
def test_bots_give_every_grade(kind, one_key):
    steps = self_play(Drill(kind=kind, one_key=one_key, length=80).state, Level.EASY, 1)
    grades = {f.fields["grade"] for step in steps for f in step.facts if f.name == "answer"}
    assert grades == {"fluent", "slow", "wrong", "none"}


def test_moving_on_passes_only_the_pupil_who_has_waited_longest():
    drill = Drill(3, preset="reception", pace="together")
    for seat in 1, 3:
        drill.says(drill.ask(seat)["answer"], seat)
    drill.wait(10_000)
    assert sorted(drill.state.inner.racing) == [1, 2, 3]
    drill.act(HOST, "skip")
    assert [each["seat"] for each in drill.told("answer") if each["grade"] == "none"] == [2]
