"""What the drill tells its pages."""

from itertools import combinations

import pytest

from buzzbox_engines.drill.scene import Hops
from buzzbox_engines.events import HOST, TABLE
from buzzbox_engines.widgets import Name
from tests.engines.drill.drilling import Drill, class_of

THING = 100  # with the ring that it has once it is counted


def data(drill, viewer):
    return drill.state.view(viewer).scene.data


@pytest.mark.parametrize("pattern", ["dice", "frames", "scattered"])
def test_there_are_as_many_things_as_the_answer_and_none_covers_another(pattern):
    drill = Drill(kind="dots", pattern=pattern, each=30)
    for _ in range(30):
        answer = drill.ask()["answer"]
        expected = "frames" if pattern == "dice" and answer > 12 else pattern
        for viewer in 1, TABLE:
            things = data(drill, viewer).task.things
            assert (things.pattern, sum(len(t.places) for t in things.trays)) == (expected, answer)
            for tray in things.trays:
                for (x, y), (other_x, other_y) in combinations(tray.places, 2):
                    assert max(abs(x - other_x), abs(y - other_y)) >= THING
        drill.says(answer)
        drill.move_on()
        drill.wait()


def after(count, **options):
    """A drill in which so many questions have been answered rightly."""
    drill = Drill(**options)
    for _ in range(count):
        drill.says(drill.ask()["answer"])
        drill.move_on()
        drill.wait()
    return drill


@pytest.mark.parametrize(
    ("count", "options", "numbers", "step"),
    [
        (3, {"kind": "count", "start": 10, "step": -5}, (5, 0, -5, None), -5),
        (2, {"kind": "fizz", "start": 14}, (14, "fizzbuzz", 16, None), 1),
        (1, {"kind": "fizz", "start": 14}, (14, 15, None), 1),
    ],
)
def test_a_count_shows_its_last_numbers_and_a_gap(count, options, numbers, step):
    task = data(after(count, **options), 1).task
    assert (task.numbers, task.step, task.mark) == (numbers, step, None)


def test_a_missing_number_comes_with_no_step_and_a_silent_one_is_not_shown():
    assert data(Drill(kind="missing"), 1).task.step is None
    drills = (after(count, kind="bounce") for count in range(15))
    silent = next(drill for drill in drills if drill.ask()["silent"])
    assert data(silent, 1).task.numbers[-2:] == ("shh", None)


@pytest.mark.parametrize(
    ("count", "start", "step", "hops"),
    [
        (0, 1, 1, Hops((0, 1, 2, 3), (1, 2))),
        (4, 5, 5, Hops((15, 20, 25, 30, 35), (15, 20, 25, 30))),
        (1, 2, -2, Hops((-4, -2, 0, 2, 4), (2, 0, -2))),
    ],
)
def test_a_miss_is_hopped_on_a_line_that_passes_zero_only_if_the_count_does(
    count, start, step, hops
):
    drill = after(count, kind="count", start=start, step=step)
    drill.says(999)
    task = data(drill, TABLE).task
    assert (task.mark.hops, task.whose) == (hops, None)


def test_a_seat_that_waits_sees_the_question_without_its_choices_or_its_pupil():
    drill = Drill(2, pupils=class_of(2), kind="count", start=7)
    for seat in 1, 2:
        drill.act(seat, "here", drill.called(seat))
    waiting = data(drill, 2)
    assert (waiting.task.numbers, waiting.task.choices, waiting.task.mine) == ((7, None), (), False)
    assert [each.name for each in waiting.seated] == [Name("Pupil 1")]


def test_a_tablet_at_work_is_not_told_of_the_others_stars():
    drill = Drill(2, kind="dots", own_screens=True)
    before = data(drill, 2)
    drill.says(drill.ask(1)["answer"], 1)
    assert data(drill, 2) == before
    assert (data(drill, 1).progress.stars, data(drill, TABLE).goal.stars) == (1, 1)
    assert data(drill, TABLE).progress is data(drill, HOST).progress is None


def test_a_pupil_with_no_lives_left_has_finished():
    drill = Drill(2, kind="dots", own_screens=True, lives=1)
    drill.says(999, 1)
    assert not data(drill, 1).progress.finished  # the answer is still on show
    drill.move_on()
    assert [data(drill, seat).progress[:3] for seat in (1, 2)] == [(0, 1, True), (0, 0, False)]


def test_there_is_a_ranking_only_if_it_is_asked_for_and_equals_share_a_place():
    for ranking in False, True:
        drill = Drill(2, kind="dots", each=1, own_screens=True, ranking=ranking).play_out()
        lines = data(drill, TABLE).ranking
        assert [(line.seat, line.place) for line in lines] == [(1, 1), (2, 1)] * ranking
