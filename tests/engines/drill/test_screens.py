"""What the contract suite does not reach: names, and the widest numbers."""

import pytest

from buzzbox_engines.bots import self_play
from buzzbox_engines.contract import Level
from buzzbox_engines.counting import Pupil
from buzzbox_engines.events import HOST, TABLE
from buzzbox_engines.views import Menu, View
from tests.engines.drill.drilling import Drill
from tests.screens import assert_fits, assert_view_fits, screens_of
from tests.sweeps import first_only

NAMES = ("Maximiliana " * 9, "髙橋 さくらこ " * 9, "نیک\u200cپی " * 9, "{0}\x1b[2J\n[b]")
PUPILS = tuple(Pupil(number, name) for number, name in enumerate(NAMES))


@pytest.mark.parametrize("one_key", first_only([True, False]))
@pytest.mark.parametrize(
    "options",
    [
        {"kind": "dots", "pattern": "frames"},
        {"kind": "dots", "pattern": "scattered"},
        {"kind": "count", "year": 0},
        {"kind": "missing", "year": 4},
        *(
            {"kind": kind, "start": -10_000, "step": -1000, "fizz": 99, "buzz": 16}
            for kind in ("count", "missing", "spot", "bounce", "fizz")
        ),
    ],
    ids=str,
)
def test_long_names_and_numbers_fit(options, one_key):
    state = Drill(4, pupils=PUPILS, each=2, one_key=one_key, **options).state
    states = [state, *(step.state for step in self_play(state, Level.EASY, 1))]
    views = {each.view(viewer) for each in states for viewer in (TABLE, 1)}
    for view in {*views, View(menu=Menu("pause", state.view(HOST).pause_items))}:
        for screen in screens_of(view):
            assert_fits(screen, in_the_terminal=len(screen.keys) != 1)


def test_the_register_fits_with_a_pupil_away():
    drill = Drill(1, pupils=PUPILS)
    drill.act(HOST, "away", 0)
    assert_view_fits(View(menu=Menu("pause", drill.state.view(HOST).pause_items)))


def test_the_register_fits_with_a_pupil_who_has_finished():
    steps = self_play(Drill(1, pupils=PUPILS, each=2).state, Level.HARD, 1)
    menus = (Menu("pause", step.state.view(HOST).pause_items) for step in steps)
    assert_view_fits(View(menu=next(menu for menu in menus if "Has finished" in repr(menu))))
