"""A table is asked whether it is new to a game, learns it, and then plays it for real."""

from dataclasses import replace

import pytest

from buzzbox.modes.choices import StartGame
from buzzbox.modes.learn import KnowIt
from buzzbox.session.commands import Arrive, ClearTable, Join, Pause, StartMatch
from buzzbox.session.events import GameStarted
from buzzbox_engines.events import HOST
from buzzbox_engines.registry import game_named
from tests.boxes import Box, one_key_box, three_key_box
from tests.rooms import Room


def asked(parts, config, people=3):
    box = Box(parts, config, new_here=True)
    for seat in range(1, people + 1):
        box.send(Join(), seat)
    box.send(StartGame("slowest"))
    return box


def seats(box):
    setup = box.session.match.setup
    return setup.guided, setup.people, setup.bots


def test_those_who_are_new_learn_while_the_rest_wait_and_nothing_is_kept(parts):
    box, records = asked(parts, one_key_box(3)), []
    box.session.recorders.append(records.append)
    assert box.reads(1) == "Last one loses New to it? Learn it in a minute 10 s"
    box.hold(1)
    box.tap(2)
    assert box.reads(1).endswith("Waiting for the others")
    box.hold(3)
    assert seats(box) == (True, (2,), (1,))  # a bot, so that someone can come last
    assert "Practice" in box.reads(2)
    box.wait_until(lambda: box.session.running)
    assert "The others are learning it" in box.reads(1)
    assert box.reads(2).startswith("Don't be last!")
    box.wait_until(lambda: "Now for real!" in box.reads())
    assert "Two players hold their first keys" in box.reads()
    assert (records, box.session.standings) == ([], [])
    box.wait_until(lambda: box.session.running)
    assert seats(box) == (False, (1, 2, 3), ())


def test_a_table_is_asked_once_and_silence_means_new(parts):
    box = asked(parts, one_key_box(2), people=2)
    box.wait(9900)
    assert box.reads().endswith(" 1 s")
    box.wait(200)
    assert seats(box) == (True, (1, 2), ())
    box.wait_until(lambda: any(isinstance(each, GameStarted) for each in box.events))
    box.send(StartGame("slowest"))
    assert seats(box) == (False, (1, 2), ())


@pytest.mark.parametrize(("first", "later", "again"), [(1, 1, True), (1, 3, True), (2, 1, False)])
def test_a_game_is_new_again_when_half_the_players_came_later(parts, first, later, again):
    box = asked(parts, three_key_box(4), people=first)
    box.send(KnowIt(knows=True))
    box.wait_until(lambda: box.session.running)
    box.send(ClearTable())
    for seat in range(first + 1, first + later + 1):
        box.send(Arrive(f"Guest {seat}"), seat)
    box.send(StartGame("slowest"))
    assert ("New to it?" in box.reads(1)) == again


def test_guests_who_come_during_the_question_do_not_bring_it_back(parts):
    box = asked(parts, three_key_box(3), people=1)
    box.send(Arrive("Ben"), 2)
    box.send(KnowIt(knows=True))
    assert seats(box)[:2] == (False, (1, 2))


def test_one_silent_guest_does_not_hold_up_a_table_that_knows_it(parts):
    box = asked(parts, three_key_box(3))
    box.tap(1, "C")
    box.tap(2, "C")
    box.wait(10_000)
    assert seats(box) == (False, (1, 2, 3), ())


def test_the_host_answers_for_everyone(parts):
    box = asked(parts, three_key_box(3))
    box.hold(HOST)
    assert seats(box) == (False, (1, 2, 3), ())


def test_the_lobby_offers_it_to_a_table_that_has_played_and_a_pause_skips_it(parts):
    box = Box(parts, three_key_box(1))
    box.tap(1)
    box.choose(1, "Last one loses", "Learn it")
    box.wait_until(lambda: box.session.running)
    assert seats(box)[0]
    box.send(Pause(), 1)
    box.wait(100)
    box.choose(1, "Skip to the game")
    assert "Now for real!" in box.reads()
    box.wait_until(lambda: box.session.running)
    assert not seats(box)[0]


def phones_in_a_round(parts, count):
    room = Room(parts, three_key_box(1), new_here=True)
    phones = [room.phone(name) for name in ("Ana", "Ben", "Chiyo")[:count]]
    room.send(StartGame("slowest"))
    for phone in phones:
        room.wait(100)
        phone.send(type="do", id=screen_of(room, phone)["scene"]["data"]["learn"])
    room.wait_until(lambda: room.session.running)
    room.wait(100)
    return room, phones


def screen_of(room, phone):
    return room.posts[f"phone:{phone.number}"][-1]["screen"]


def skip(room, phone):
    phone.send(type="do", id=screen_of(room, phone)["practice"]["skip"])
    room.wait(100)
    return room.session.match is None


def test_it_takes_most_of_the_phones_to_skip(parts):
    room, (ana, ben, _) = phones_in_a_round(parts, 3)
    assert [skip(room, ana), skip(room, ana)] == [False, False]
    assert screen_of(room, ben)["hint"] == "To skip: 1 of 2"
    assert skip(room, ben)


def test_a_lone_phone_skips_at_once(parts):
    room, (ana,) = phones_in_a_round(parts, 1)
    assert skip(room, ana)


def test_the_hosts_page_skips_at_once(parts):
    room, _ = phones_in_a_round(parts, 2)
    room.host()
    room.wait(100)
    room.host("do", id=room.posts["host"][-1]["screen"]["practice"]["skip"])
    room.wait(100)
    assert room.session.match is None


def test_the_tv_shows_the_rules_that_a_phone_reads_in_a_pause(parts):
    room = Room(parts, three_key_box(1))
    ana = room.phone("Ana")
    room.send(StartGame("slowest"))
    room.wait_until(lambda: room.session.running)
    room.send(Pause(), ana.seat)
    room.wait(500)
    ana.send(type="pick", id="Show:how")
    room.wait(100)
    screen = room.posts["tv"][-1]["screen"]
    assert screen["menu"]["path"] == ["Show:how"]
    assert screen["scene"]["data"]["cards"][1]["words"] == "The slowest loses the round"


def test_a_guided_round_offers_none_of_the_games_own_pause_items(parts):
    room = Room(parts, three_key_box(2))
    room.tap(1)
    room.tap(2)
    room.host()
    setup = room.mode.choices.setup(game_named("quiz"))
    for guided in (False, True):
        room.send(ClearTable())
        room.send(StartMatch(replace(setup, guided=guided)))
        room.wait_until(lambda: room.session.running)
        page = room.host("pause")
        offered = [item["label"] for item in page["screen"]["menu"]["items"]]
        assert ("End the quiz" in offered, bool(page["extras"])) == (not guided, not guided)
