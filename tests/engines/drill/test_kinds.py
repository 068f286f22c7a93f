"""Each kind asks what its rules say."""

from itertools import pairwise

import pytest

from buzzbox_engines.events import SECOND, TABLE
from buzzbox_engines.options import SetupError
from buzzbox_engines.registry import game_named
from tests.engines.drill.drilling import Drill, wrongly
from tests.sweeps import first_only


def answers(drill):
    return [ask["answer"] for ask in drill.new_items()]


@pytest.mark.parametrize(
    ("start", "step", "expected"),
    [
        (97, 1, [98, 99, 100, 101, 102]),
        (0, 25, [25, 50, 75, 100, 125]),
        (5, -2, [3, 1, -1, -3, -5]),
        (-1500, 1000, [-500, 500, 1500, 2500, 3500]),
    ],
)
def test_a_count_keeps_its_start_and_step_round_the_table(start, step, expected):
    drill = Drill(3, start=start, step=step, length=5).play_out()
    assert answers(drill) == expected
    assert [ask["seat"] for ask in drill.told("ask")] == [1, 2, 3, 1, 2]
    assert drill.last("ask")["shown"] == (start, *expected[:-1])


def test_a_miss_does_not_break_the_count_and_comes_back_to_that_seat_at_the_end():
    def reply(pupil, ask):
        return wrongly(pupil, ask) if ask["answer"] == 22 else ask["answer"]

    asks = Drill(3, start=20, length=6).play_out(reply).told("ask")
    assert [ask["answer"] for ask in asks] == [21, 22, 23, 24, 25, 26, 22]
    assert (asks[-1]["seat"], asks[-1]["again"]) == (2, True)


def test_missing_has_one_gap_in_an_even_sequence():
    asks = Drill(kind="missing", step=-3, each=20).play_out().told("ask")
    for ask in asks:
        whole = (*ask["shown"], ask["answer"], *ask["after"])
        assert ({b - a for a, b in pairwise(whole)}, len(whole)) == ({-3}, 4)
    assert {len(ask["after"]) for ask in asks} == {0, 1}


def dots_in(icon):
    """Solid shapes. A frame's lines, being one pixel thick, hold no 2 by 2 square."""
    lit = {(x, y) for y, row in enumerate(icon.rows) for x, dot in enumerate(row) if dot == "#"}
    solid = {(x, y) for x, y in lit if {(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= lit}
    shapes = 0
    while solid:
        shapes, edge = shapes + 1, {solid.pop()}
        while (
            edge := {(x + i, y + j) for x, y in edge for i in (-1, 0, 1) for j in (-1, 0, 1)}
            & solid
        ):
            solid -= edge
    return shapes


@pytest.mark.parametrize("pattern", first_only(["dice", "frames", "scattered"]))
def test_the_picture_has_as_many_dots_as_the_answer(pattern):
    def count_them(pupil, ask):
        return dots_in(drill.state.view(1).body[0].icon)

    drill = Drill(kind="dots", pattern=pattern, length=200)
    drill.play_out(count_them)
    assert {answer["grade"] for answer in drill.told("answer")} == {"fluent"}
    assert set(answers(drill)) == set(range(1, 21))


@pytest.mark.parametrize("kind", ["dots", "count"])
@pytest.mark.parametrize("choice", [0, 1, 2])
def test_dots_and_count_need_no_reading(kind, choice):
    drill = Drill(kind=kind)
    shown = [drill.screen(1), *(str(key.label) for key in drill.state.view(1).bindings)]
    drill.act(1, "choose", choice)
    assert not any(letter.isalpha() for letter in "".join([*shown, drill.screen(1)]))


def test_a_bounce_turns_at_each_end_and_silent_turns_count():
    drill = Drill(2, kind="bounce", limit=4, length=30).play_out()
    asks, whole = drill.told("ask"), (1, 2, 3, 4, 3, 2) * 10
    assert all((*ask["shown"], ask["answer"]) == whole[: len(ask["shown"]) + 1] for ask in asks)
    silences = sum(ask["silent"] for ask in asks)
    assert len(asks[-1]["shown"]) == 30 + silences > 30
    turning = [a["shown"][-1] for a in drill.told("answer") if a["skill"] == "changing_direction"]
    assert set(turning) == {1, 4}


def test_a_silent_number_is_not_shown():
    drill = Drill(kind="bounce", start=10, step=10, limit=9000, length=50)
    while not drill.ask()["silent"]:
        drill.says(drill.ask()["answer"])
        drill.move_on()
    assert drill.screen().endswith(f"{drill.ask()['answer'] - 20} shh ?")


def test_a_bounce_with_no_room_is_refused():
    with pytest.raises(SetupError, match="limit two steps"):
        Drill(kind="bounce", start=10, limit=5)


def test_fizz_buzz_takes_any_divisors():
    assert answers(Drill(kind="fizz", start=8, length=7).play_out()) == [
        *("fizz", "buzz", 11, "fizz", 13, 14, "fizzbuzz")
    ]
    assert answers(Drill(kind="fizz", fizz=2, buzz=0, length=4).play_out()) == [
        "fizz",
        3,
        "fizz",
        5,
    ]


def test_spot_grades_each_seat_by_the_number_that_it_buzzed_on():
    drill = Drill(4, kind="spot", start=10, length=1)
    ask = drill.ask()
    drill.act(1, "press")
    for number in ask["shown"]:
        assert drill.screen() == str(number)
        drill.move_on()
    assert drill.screen() == str(ask["slip"]) != str(ask["answer"])
    drill.wait(400)
    drill.act(2, "press")
    drill.move_on()
    drill.act(3, "press")
    drill.act(1, "press")  # one buzz each
    drill.move_on()
    told = drill.told("answer")
    assert [answer["grade"] for answer in told] == ["wrong", "fluent", "slow", "none"]
    assert [answer["took_us"] for answer in told[1:3]] == [400_000, 1.5 * SECOND]
    assert f"[{ask['answer']}]" in drill.screen(TABLE)


@pytest.mark.parametrize("preset", [preset.id for preset in game_named("drill").presets])
def test_presets_stay_above_zero(preset):
    for ask in Drill(preset=preset, length=200).play_out().told("ask"):
        assert min(*ask["shown"], *ask["choices"], *ask.get("after", ())) > 0


def test_start_takes_a_number_or_any():
    read = game_named("drill").read_options
    assert [read({"start": given}).start for given in ("0", -7, "ANY")] == [0, -7, "any"]
    with pytest.raises(SetupError, match="It takes -10000 to 10000, or any"):
        read({"start": "ten"})
