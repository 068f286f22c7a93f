"""Searches the lobby's real menus for the fewest presses that start each game."""

from copy import copy
from dataclasses import replace

import pytest
from msgspec import structs

from buzzbox.config.schema import SeatConfig
from buzzbox.core.menus import Cursors, menu_bindings
from buzzbox.modes.choices import StartGame
from buzzbox.modes.night.commands import StartNight
from buzzbox.session.commands import Join
from buzzbox.session.screens import views_of
from buzzbox_engines.events import HOST, SECOND
from tests.boxes import Box, one_key_box, session_of, three_key_box

ON_ONE_KEY = {"slowest", "drill", "fiesen7", "quiz", "pack-quiz", "agent-p"}


def mixed_box():
    config = three_key_box()
    first = config.seat[0]
    return structs.replace(
        config, seat=(SeatConfig(first.keys[:1], oled=first.oled), *config.seat[1:])
    )


def presses_to(config, seats, most):
    """Tries every run of seat 1's presses. Returns the shortest that reaches each command."""
    session = session_of(config.capabilities)
    for seat in seats:
        session.send(Join(), seat)
    menu, keys = views_of(session)[1].menu, config.capabilities.keys[1]
    found, seen, places = {}, set(), [Cursors()]
    places[0].show([menu], 0)
    for presses in range(1, most + 1):
        earlier, places = places, []
        for place in earlier:
            page = place.page(menu)
            for key in menu_bindings(menu, page, keys):
                after = copy(place)
                after._cursors = {name: copy(each) for name, each in place._cursors.items()}
                if chosen := after.move(1, key.action, presses * SECOND):
                    if str(page.item.label) != "Can't start":
                        found.setdefault(chosen, presses)
                elif (where := (after.page(menu).path, after.page(menu).selected)) not in seen:
                    seen.add(where), places.append(after)
    return found


def games_in(found):
    return {each.game: presses for each, presses in found.items() if isinstance(each, StartGame)}


@pytest.mark.parametrize("config", [one_key_box(), mixed_box()], ids=["one key", "one seat's"])
@pytest.mark.parametrize("seats", [(1,), (1, 2, 3)])
def test_on_one_key_every_game_that_can_be_played_is_within_six_presses(config, seats):
    found = presses_to(config, seats, most=20)
    assert games_in(found).keys() == ON_ONE_KEY
    assert max(games_in(found).values()) <= 6
    assert found[StartNight(30)] == 2


def test_three_keys_keep_one_list_of_all_the_games():
    found = games_in(presses_to(three_key_box(), (1, 2), most=12))
    assert found.keys() == ON_ONE_KEY | {"poli", "kiri-ai"}
    assert found["slowest"] == 3


def test_the_shared_entry_names_its_games_and_its_key_says_that_it_opens(parts):
    box = Box(parts, one_key_box())
    box.tap(1), box.tap(1)
    assert box.reads().endswith("Quizzes and drills Counting drills Quiz Quiz packs")
    assert [str(key.label) for key in box.screen(1).keys] == ["next", "open"]
    box.hold(1), box.tap(1), box.tap(1), box.hold(1), box.hold(1)
    assert box.session.match.setup.game.id == "pack-quiz"


def test_the_hosts_page_has_every_game_at_the_top():
    session = session_of(replace(one_key_box().capabilities, hosted=True))
    session.send(Join(), 1)
    assert "Quiz packs" in [str(item.label) for item in views_of(session)[HOST].menu.items]
