import pytest

from buzzbox.core.capabilities import PIEZO, TABLE_SCREEN, Capabilities
from buzzbox.modes.service import Service
from buzzbox.session.commands import StartMatch
from buzzbox.session.memory import LocalTime, Score
from buzzbox_engines.events import HOST, TABLE
from buzzbox_engines.views import View
from tests.boxes import kiosk_of, three_key_box
from tests.remembering import RememberingBox
from tests.screens import assert_view_fits


@pytest.fixture
def kiosk(parts, tmp_path):
    return lambda: RememberingBox(parts, tmp_path, three_key_box(2), kiosk=("slowest",))


@pytest.fixture
def box(kiosk):
    box = kiosk()
    box.hold(HOST, 2100)
    return box


def test_only_a_long_hold_of_the_host_key_opens_it_even_in_a_game(kiosk):
    box = kiosk()
    box.hold(HOST, 1900)
    box.hold(1, 5000)
    box.wait_until(lambda: box.session.running)
    box.hold(HOST, 3500)
    assert (box.reads(), box.session.match) == ("Service > Faults: 0", None)


def test_it_closes_by_itself_before_a_visitor_finds_it(box):
    box.tap(HOST)
    box.wait(119_000)
    assert not box.session.idle
    box.wait(1000)
    assert box.session.idle


def test_the_key_test_names_each_key_and_those_still_to_try(box):
    box.choose(HOST, "Test the keys")
    for seat, key in (1, "A"), (1, "B"), (2, "A"), (2, "C"):
        box.tap(seat, key)
    assert (box.reads(), box.lit(2)) == ("Seat 2 key C To try: 1C, 2B", True)
    box.wait(10_000)
    assert box.reads() == "Service > Test the keys"


def test_the_lamp_test_lights_each_lamp_alone_and_names_it(box):
    box.choose(1, "Test the lamps")
    for viewer, name in (TABLE, "Table lamp"), (1, "Seat 1 lamp"), (2, "Seat 2 lamp"):
        assert box.reads().endswith(name)
        assert [each for each in (TABLE, 1, 2) if box.lit(each)] == [viewer]
        box.wait(1500)
    assert box.reads().endswith("Table piezo")
    assert box.virtual.pins.pin(18).frequency


def test_the_panel_test_names_each_panel_then_lights_every_pixel_then_none(box):
    box.choose(1, "Test the panels")
    assert [box.reads(viewer).split()[0] for viewer in (TABLE, 1, 2)] == ["Table", "1", "2"]
    for level in 255, 0:
        box.wait(3000)
        assert {panel.picture.getextrema() for panel in box.virtual.panels.values()} == {
            (level,) * 2
        }


def test_it_lists_lost_parts_and_keys_that_stuck_or_have_not_been_pressed_for_50_games(kiosk):
    box = kiosk()
    box.hold(2, 11_000, "B")
    box.wait_until(lambda: box.session.match)
    for _ in range(50):
        box.send(StartMatch(box.session.match.setup))
    box.wait_until(lambda: box.session.running)
    box.tap(HOST, "B")
    box.tap(2, "B")
    box.tap(2, "B")
    box.tap(2, "C")
    box.virtual.panels[2].plugged_in = False
    box.wait(6000)
    box.hold(HOST, 2100)
    pages = box.screen().page.items[0].items
    assert [str(page.preview[0].message) for page in pages] == [
        "Seat 2 screen: lost",
        *(f"Seat 1 key {key}: no press in 51 games" for key in "ABC"),
        "Seat 2 key A: no press in 51 games",
        "Seat 2 key B stuck or chattered: 1x",
    ]
    box.unplug()
    assert kiosk().memory.wear.games_unused[1, "A"] == 51


@pytest.mark.sweep
def test_the_date_is_set_only_when_confirmed_and_never_to_a_day_that_does_not_exist(box):
    box.choose(1, "2026-01-01", "Day", "31", "Year", "2028", "Month", "2", "Hour", "17")
    assert box.memory.calendar.now() == LocalTime(2026, 1, 1, 12, 0)
    box.choose(1, "Set this date")
    assert box.reads() == "Service > 2028-02-29 17:00"


def test_each_volume_is_heard_at_once_and_is_remembered(box, kiosk):
    duties = []
    box.choose(1, "Sound")
    for _ in range(3):
        box.choose(1, "Volume")
        duties.append(box.virtual.pins.pin(18).state)
    assert 0.5 > duties[0] > duties[1] > duties[2] == 0
    box.unplug()
    assert kiosk().memory.settings.volume == 0


def test_high_scores_are_cleared_for_good(parts, tmp_path, kiosk):
    box = RememberingBox(parts, tmp_path, three_key_box(2), "slowest", rounds=1)
    box.race(200, 300)
    box.to_the_result()
    assert box.memory.high_scores.best("slowest")[0] == Score("slowest", 200_000, "2026-01-01", 1)
    box.choose(1, "Lobby")
    box.tap(1)
    box.choose(1, "Service", "Clear high scores", "Yes")
    box.unplug()
    assert (
        box.memory.high_scores.best("slowest") == kiosk().memory.high_scores.best("slowest") == []
    )


def test_shutting_down_asks_first(box):
    box.choose(HOST, "Shut down")
    assert not box.session.switched_off
    box.choose(HOST, "Yes")
    assert box.session.switched_off


@pytest.mark.parametrize(("outputs", "tests"), [((), []), ((PIEZO,), ["Test the sound"])])
def test_a_box_with_no_lamps_offers_no_test_of_them(outputs, tests):
    box = Capabilities({1: 1}, True, frozenset({TABLE_SCREEN, *outputs}))
    menu = Service(kiosk_of(box, ["slowest"])).views()[TABLE].menu
    offered = [str(item.label) for item in menu.items if str(item.label).startswith("Test")]
    assert offered == ["Test the keys", *tests, "Test the panels"]
    assert_view_fits(View(menu=menu))
