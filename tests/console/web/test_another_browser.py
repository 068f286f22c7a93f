"""Someone who comes back in another browser is given their own player again."""

import pytest

from buzzbox.modes.night.commands import StartNight
from buzzbox.modes.night.mode import NightMode
from buzzbox.session.commands import SetTeam
from tests.rooms import Room


@pytest.fixture
def room(parts):
    room = Room(parts)
    room.ann, room.bo = (room.phone(name, (0, 0)) for name in ("Ann", "Bo"))
    room.send(SetTeam(3, 2))
    return room


def back_as(room, name, after_s=6):
    room.ann.awake = False
    room.wait(after_s * 1000)
    phone = room.phone(name, (0, 0))
    room.wait(600)
    return phone


def page_of(phone):
    return phone.room.posts[f"phone:{phone.number}"][-1]


def ask(phone, kind):
    phone.send(type=kind)
    phone.room.wait(1100)


def test_the_host_is_told_of_a_namesake_and_gives_them_their_player_in_the_lobby(room):
    player, again = room.session.players[3], back_as(room, " ann")
    assert room.host()["namesakes"] == [{"seat": 3, "to": 5}]
    page = room.host("give", seat=3, to=5)
    assert [(each["seat"], each["name"]) for each in page["players"]] == [(3, "Ann"), (4, "Bo")]
    assert (again.seat, room.session.players[3], page["namesakes"]) == (3, player, [])
    room.ann.awake = True
    room.wait(1100)
    assert (again.seat, room.dropped) == (3, [(room.ann.number, "moved")])


@pytest.mark.sweep
def test_in_mid_game_they_take_their_hand_back_from_the_bot_whatever_they_are_called(room):
    room.start("poli")
    again = back_as(room, "Annie", after_s=21)
    assert (room.session.match.stand_ins, room.host()["namesakes"]) == ((3,), [])
    room.host("give", seat=3, to=again.seat)
    assert (room.session.people, room.session.match.stand_ins) == ((3, 4), ())
    assert (page_of(again)["me"]["name"], page_of(again)["me"]["playing"]) == ("Ann", True)


def test_in_a_night_they_keep_their_points_and_the_stopgap_leaves_the_standings(room):
    night = next(mode for mode in room.session.modes if isinstance(mode, NightMode))
    again = back_as(room, "Ann")
    room.send(StartNight(15))
    night.night.points.update({3: 10, 4: 6, again.seat: 1})
    room.host("give", seat=3, to=again.seat)
    assert (again.seat, night.night.points) == (3, {3: 10, 4: 6})


def test_only_one_phones_player_can_be_given_to_another_phone(room):
    for seat, to in (3, 3), (1, 4), (3, 1), (9, 4), (3, 9):
        room.host("give", seat=seat, to=to)
    assert (room.ann.seat, room.bo.seat, room.dropped) == (3, 4, [])


def test_a_guest_may_claim_a_player_after_half_a_minute_but_the_first_phone_wins(room):
    again = back_as(room, "Ann")
    ask(again, "claim")
    assert (page_of(again)["may_claim"], again.seat) == (None, 5)
    room.wait(24_000)
    assert page_of(again)["may_claim"] == "Ann"
    ask(again, "claim")
    assert (page_of(again)["me"]["name"], again.seat, room.dropped) == ("Ann", 3, [])
    room.ann.awake = True
    room.wait(1100)
    assert (room.ann.seat, room.session.players[3].team) == (3, 2)
    assert room.dropped == [(again.number, "moved")]


@pytest.mark.sweep
def test_someone_who_claims_a_player_cannot_take_them_away_by_leaving(room):
    again = back_as(room, "Ann", after_s=31)
    ask(again, "claim")
    ask(again, "leave")
    assert (room.ann.seat, str(room.session.players[3].name)) == (3, "Ann")
    assert room.dropped == [(again.number, "removed")]


@pytest.mark.sweep
def test_nothing_can_be_claimed_under_another_name_with_a_host_or_by_a_true_namesake(room):
    twin = room.phone("Ann", (0, 0))
    room.wait(2000)
    nearly = back_as(room, "ann", after_s=31)
    ask(twin, "claim")
    ask(nearly, "claim")
    room.host()
    ask(exactly := room.phone("Ann", (0, 0)), "claim")
    assert [phone.seat for phone in (room.ann, twin, nearly, exactly)] == [3, 5, 6, 7]
