import pytest

from buzzbox.box.config import BoxConfig, Oled, SeatConfig
from buzzbox.timing.edges import Bound
from buzzbox.virtual.bench import virtual_box
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, TABLE
from tests.boxes import Box, one_key_box, three_key_box
from tests.engines.test_contract import assert_fits, screens_of


@pytest.mark.parametrize("config", [one_key_box(), three_key_box()], ids=["one key", "three keys"])
def test_an_evening_needs_nothing_but_the_keys_and_the_screens(parts, config):
    box = Box(parts, config)
    assert "Press a key to join" in box.reads()
    box.tap(3)
    box.tap(1)

    box.choose(3, "Last one loses", "Three lives", "With decoys")
    assert box.reads() == "Last one loses > With decoys"
    box.choose(1, "Options", "Lives: 3", "Lives: 5", "More", "Handicap", "Seat 3: 0")
    assert box.reads() == "Handicap ms > Seat 3: 50"
    box.choose(1, "Back", "Back", "Back", "How to play")
    box.select(1, "Page 4")
    assert "Never press for the duck" in box.reads()
    box.choose(1, "Page 4", "Bots", "Add a bot", "Add a bot", "Remove", "Level", "Back", "Start: 3")

    setup = box.evening.match.setup
    assert (setup.people, setup.bots, setup.level) == ((1, 3), (2,), Level.HARD)
    assert setup.options == {"decoys": True, "lives": 1, "handicap_ms": (0, 0, 50)}

    box.wait_for("cue")
    box.push(1, for_ms=3200)
    box.hold(3, 3200)
    assert box.reads() == "Paused > Resume"
    box.choose(3, "How to play", "Page 2", "Resume")

    while not box.told("end"):
        box.wait_until(lambda: box.reads() == "GO!" or box.told("end"))
        box.push(1, after_ms=120)
        box.push(3, after_ms=2000)
        box.wait(3100)
    assert box.last("end")["winners"] == (1,)
    box.wait_until(lambda: box.screen().page)
    assert box.reads() == "Won by Seat 1 > Rematch"
    box.choose(1, "Rematch")
    assert (len(box.told("start")), box.evening.match.setup) == (2, setup)

    box.wait(2500)
    box.push(1, for_ms=3200)
    box.hold(3, 3200)
    box.choose(1, "Quit", "Leave")
    assert box.evening.people == (3,)
    box.choose(3, "Switch off", "Yes")
    assert box.evening.switched_off


def test_the_smallest_box_plays_every_game_as_it_comes(parts):
    for title, options in (
        ("Last one", {}),
        ("Die fiesen", {"mode": "taps", "cards_each": 8}),
        ("Quiz", {"host": 2, "target": 5}),
    ):
        box = Box(parts, one_key_box())
        box.tap(2)
        box.tap(3)
        box.choose(2, title, "Start")
        assert box.evening.match.setup.options == options


def test_bots_make_up_the_numbers_and_give_way_to_people(parts):
    box = Box(parts, virtual_box(8, seat_panels=False))
    box.tap(1)
    box.choose(1, "Die fiesen")
    assert box.reads().endswith("Start: 2 playing")
    box.choose(1, "Bots", *["Add"] * 6, "Back")
    for seat in (2, 5):
        box.tap(seat)
    box.choose(1, "Start: 6")
    assert box.evening.bots == (3, 4, 6)


def test_a_game_that_needs_more_says_what_is_missing(parts):
    box = Box(parts, one_key_box())
    box.tap(1)
    box.choose(1, "Last one", "Options", "Name a key", "Back", "Can't start")
    assert "slowest needs 3 keys at seat 1" in box.reads()
    assert box.evening.match is None


def test_a_race_needs_something_that_everyone_sees_at_once(parts):
    box = Box(parts, BoxConfig((SeatConfig((17,), oled=Oled()),)))
    box.tap(1)
    box.choose(1, "Last one")
    assert "needs a cue lamp, a table screen or a piezo" in box.reads(1)


def test_a_band_over_one_millisecond_is_shown_and_can_be_narrowed(parts):
    box = Box(parts, three_key_box(), bound=Bound(5000))
    box.tap(1)
    box.tap(2)
    box.select(HOST, "Tie band")
    assert "within 10.0 ms" in box.reads()
    box.choose(HOST, "Tie band")
    assert "within 1.0 ms" in box.reads()


def test_a_hold_fills_a_bar(parts):
    box = Box(parts, one_key_box())
    box.tap(1)
    box.push(1, for_ms=700)
    bars = []
    for _ in range(7):
        box.wait(95)
        bars.append(box.screen().bar)
    assert bars == [0, 0, 3, 4, 5, 6, 0]


@pytest.mark.parametrize(("seats", "joined"), [(8, 0), (8, 1), (8, 8), (12, 12)])
def test_no_lobby_screen_overflows(parts, seats, joined):
    box = Box(parts, virtual_box(seats, seat_panels=False), bound=Bound(5000))
    for seat in range(1, joined + 1):
        box.tap(seat)
    for viewer in (TABLE, seats):
        for screen in screens_of(box.screen(viewer).view):
            assert_fits(screen, in_the_terminal=viewer == TABLE)


def test_a_rematch_keeps_the_teams_that_were_formed_in_play(parts):
    box = Box(parts, three_key_box(), "quiz")
    box.tap(HOST, "B")
    box.choose(1, "Teams", "Seat 1", "Seat 3", "Back", "End the quiz")
    box.wait_until(lambda: box.screen().page)
    box.choose(1, "Rematch")
    box.wait(2500)
    assert box.reads() == "Question 1 Team 1 0 Seat 2 0"
