import pytest

from buzzbox.config.schema import BoxConfig, Oled, SeatConfig
from buzzbox.core.edges import Bound
from buzzbox.hardware.virtual.box import virtual_config
from buzzbox.modes.game_menu import option_items
from buzzbox.session.setup import Setup
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, TABLE
from buzzbox_engines.registry import game_named
from tests.boxes import Box, one_key_box, three_key_box
from tests.screens import assert_fits, pages_of, screens_of
from tests.sweeps import sweep


@pytest.mark.parametrize(
    "config", [one_key_box(), sweep(three_key_box())], ids=["one key", "three keys"]
)
def test_an_evening_needs_nothing_but_the_keys_and_the_screens(parts, config):
    box = Box(parts, config)
    assert "Press a key to join" in box.reads()
    box.tap(3)
    box.tap(1)

    box.choose(3, "Last one loses", "Three lives", "With decoys")
    assert box.reads() == "Last one loses > Start: 2 playing"
    box.choose(1, "Options", "Lives: 3", "More", "Handicap", "Seat 3: 0")
    assert box.reads() == "Handicap > Seat 3: 50 ms"
    box.choose(1, "Back", "Back", "Back", "How to play")
    box.select(1, "Page 4")
    assert "Never press for the duck" in box.reads()
    box.choose(1, "Page 4", "Bots", "Add a bot", "Add a bot", "Remove", "Level", "Back", "Start: 3")

    setup = box.session.match.setup
    assert (setup.people, setup.bots, setup.level) == ((1, 3), (2,), Level.HARD)
    assert setup.options == {"decoys": True, "lives": 5, "handicap_ms": (0, 0, 50)}

    box.wait_for("cue")
    box.push(1, after_ms=120)
    box.push(3, after_ms=2000)
    box.wait_for("round")
    box.wait(200)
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
    assert box.reads().startswith("Won by Seat 1")
    box.choose(1, "Rematch")
    assert (len(box.told("start")), box.session.match.setup) == (2, setup)

    box.wait(2500)
    box.push(1, for_ms=3200)
    box.hold(3, 3200)
    box.choose(1, "Quit", "Yes", "Your seat", "Leave")
    assert box.session.people == (3,)
    box.choose(3, "Switch off", "Yes")
    assert box.session.switched_off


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
        assert box.session.match.setup.options == options


def test_bots_make_up_the_numbers_and_give_way_to_people(parts):
    box = Box(parts, virtual_config(8, seat_panels=False))
    box.tap(1)
    box.choose(1, "Die fiesen")
    assert box.reads().endswith("Start: 2 playing")
    box.choose(1, "Bots", *["Add"] * 6, "Back")
    for seat in (2, 5):
        box.tap(seat)
    box.choose(1, "Start: 6")
    assert box.bots == (3, 4, 6)


def test_a_game_that_needs_more_says_what_is_missing(parts):
    box = Box(parts, one_key_box())
    box.tap(1)
    box.choose(1, "Last one", "Options", "Name a key", "Back")
    box.select(1, "Can't start")
    assert box.reads().endswith("Needs 3 keys at each seat")
    box.choose(1, "Can't start")
    assert box.reads() == "> Last one loses Last one loses snail Needs 3 keys at each seat"
    assert box.session.match is None


def test_a_race_needs_something_that_everyone_sees_at_once(parts):
    box = Box(parts, BoxConfig((SeatConfig((17,), oled=Oled()),)))
    box.tap(1)
    box.choose(1, "Last one")
    assert "Needs a cue lamp, a table screen or a piezo" in box.reads(1)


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


@pytest.mark.sweep
@pytest.mark.parametrize(("seats", "joined"), [(8, 0), (8, 1), (8, 8), (12, 12)])
def test_no_lobby_screen_overflows(parts, seats, joined):
    box = Box(parts, virtual_config(seats, seat_panels=False), bound=Bound(5000))
    for seat in range(1, joined + 1):
        box.tap(seat)
    for viewer in (TABLE, seats):
        for screen in screens_of(box.screen(viewer).view):
            assert_fits(screen, in_the_terminal=viewer == TABLE)


def test_a_rematch_keeps_the_teams_that_were_formed_in_play(parts):
    box = Box(parts, three_key_box(), "quiz")
    box.tap(HOST, "B")
    box.choose(1, "Teams", "Seat 1", "Seat 3", "Back", "End the quiz", "Yes")
    box.wait_until(lambda: box.screen().page)
    box.choose(1, "Rematch")
    box.wait(2500)
    assert box.reads() == "Question 1 Team 1 0 Seat 2 0"


def test_a_game_opens_on_the_first_preset_that_the_box_can_play(parts):
    box = Box(parts, one_key_box())
    box.tap(1)
    box.tap(2)
    box.choose(1, "Agent", "Start")
    assert box.session.match.setup.options == {"mode": "companion"}


@pytest.mark.parametrize("other_for_ms", [60, 700], ids=["a tap", "a hold"])
def test_a_hold_chooses_what_was_shown_when_it_began_whatever_others_press(parts, other_for_ms):
    box = Box(parts, one_key_box())
    box.tap(1)
    box.tap(2)
    box.select(1, "Quiz")
    box.push(2, after_ms=300, for_ms=other_for_ms)
    box.hold(1, 1200)
    assert box.reads() == "Quiz > Start: Seat 1 hosts"


def test_the_first_to_join_leaves_the_others_invited(parts):
    box = Box(parts, one_key_box(2))
    box.tap(1)
    assert str(box.screen().hint) == "others: press to join"
    box.tap(2)
    assert box.screen().hint is None


def test_a_question_has_no_third_answer(parts):
    box = Box(parts, one_key_box())
    box.tap(1)
    box.choose(1, "Switch off")
    assert [str(item.label) for item in box.screen().page.items] == ["No", "Yes, switch off"]
    box.choose(1, "No")
    assert (box.screen().page.title, box.session.switched_off) == (None, False)


@pytest.mark.parametrize(
    ("game", "options", "entry"),
    [
        ("fiesen7", {"clock_ms": 3000}, "Time to answer: 3 s"),
        ("fiesen7", {"clock_ms": 2500}, "Time to answer: 2500 ms"),
        ("fiesen7", {"clock_ms": 0}, "Time to answer: no clock"),
        ("quiz", {"answer_s": 20}, "Time to answer: 20 s"),
    ],
)
def test_a_time_is_shown_with_its_unit(game, options, entry):
    setup = Setup(game_named(game), options, (1, 2), (), Level.NORMAL)
    assert entry in [str(page.item.label) for page in pages_of(option_items(setup))]


def test_a_bots_win_is_not_put_down_to_a_seat_that_the_box_lacks(parts):
    box = Box(parts, one_key_box(1), "slowest", bots=1)
    while not box.screen().page:
        box.tap(1)  # always too soon
        box.wait(400)
    assert box.reads() == "Won by a bot 2 0 1 -3 > Rematch"


def test_a_change_that_is_undone_gives_the_preset_its_name_back(parts):
    box = Box(parts, three_key_box())
    box.tap(1)
    box.choose(1, "Die fiesen", "Options", "Hints", "Back")
    box.select(1, "Your own rules")
    box.choose(1, "Options", "Hints", "Back")
    assert "Quick: 8 cards" in [str(item.label) for item in box.screen().page.items]


def test_a_panel_names_the_scores_and_says_that_agent_p_needs_its_board_game(parts):
    box = Box(parts, one_key_box())
    box.tap(1)
    box.tap(2)  # two cannot keep secrets on one screen, so the river is not on offer
    box.select(1, "Agent")
    assert "Board game companion" in box.reads()
    box.select(1, "Scores")
    assert box.reads().startswith("> Scores Scores")  # the label, and then what the panel shows
