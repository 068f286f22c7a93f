"""People leave in the middle of a game, and others arrive."""

import pytest

from buzzbox.hardware.virtual.box import virtual_config
from buzzbox.session.match import Stage
from buzzbox_engines.events import HOST
from buzzbox_engines.registry import GAMES
from tests.boxes import Box, one_key_box, three_key_box


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_a_bot_takes_the_seat_of_somebody_who_left(parts, game):
    seats = max(game.seats[0], 2)
    box = Box(parts, virtual_config(seats, seat_panels=True), game, **game.presets[0].options)
    box.wait(1000)
    box.tap(HOST, "B")
    box.choose(1, "Somebody left", "Seat 2")
    assert box.reads() == "Paused > Resume"
    assert str(box.screen().hint) == "A bot plays for Seat 2"
    box.choose(1, "Resume")
    assert (box.session.people, box.bots) == ((1, 3)[: seats - 1], (2,))
    assert [bot.seat for bot in box.session.match.play.bots] == [2]


def test_a_game_that_waited_for_the_leaver_goes_on(parts):
    box = Box(parts, three_key_box(2), "kiri-ai")
    box.tap(1, "C")
    box.wait(40_000)
    assert str(box.screen().hint) == "Stuck? Pause the game"
    told = len(box.facts)
    box.tap(HOST, "B")
    box.choose(1, "Somebody left", "Seat 2", "Resume")
    box.wait(20_000)
    assert [fact.name for fact in box.facts[told:]][:1] == ["pause"]
    assert len(box.facts) > told + 1


def test_a_bots_seat_shows_no_cards_and_whoever_presses_there_is_in_the_rematch(parts):
    box = Box(parts, three_key_box())
    box.tap(1)
    box.choose(1, "The Poli", "Start")
    box.wait_until(lambda: box.session.running)
    assert box.reads(2) == "The Poli Have Come A bot plays here"
    box.tap(2)
    assert box.mode.choices.rematches(box.session.match.setup)[0].people == (1, 2)


def test_holds_that_will_pause_say_so_after_a_second(parts):
    box = Box(parts, one_key_box(), "fiesen7")
    for seat in 1, 2:
        box.push(seat, for_ms=3200)
    box.wait(900)
    assert box.screen().hint is None
    box.wait(200)
    assert str(box.screen().hint) == "Keep holding to pause"


def test_a_seat_that_hosts_a_quiz_pauses_alone_and_is_not_in_the_tally(parts):
    box = Box(parts, one_key_box(), "quiz")
    box.hold(1, 3200)
    box.choose(1, "End the quiz", "Yes")
    box.wait_until(lambda: box.session.match.stage is Stage.DONE)
    assert [seat for seat, _, _ in box.session.players.standings] == [2, 3]


def test_a_latecomer_to_a_race_is_told_that_they_are_in_the_next_round(parts):
    box = Box(parts, three_key_box())
    box.tap(1)
    box.choose(1, "Last one", "Start")
    box.wait_until(lambda: box.session.running)
    box.tap(3)
    assert box.reads(3) == "Last one loses You are in the next round"
