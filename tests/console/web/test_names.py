"""Rude names stay off every page but the host's, and the host can hide or show any name."""

# ruff: noqa: RUF001

import json

import pytest

from buzzbox.session.commands import HideName
from buzzbox.web.server.rudeness import is_rude
from tests.boxes import kiosk_of, three_key_box
from tests.rooms import Room

DISGUISED = [
    *("fuck", "FUCK", "F u c k", "f.u.c.k", "fu ck", "fuuuck", "ｆｕｃｋ", "fu\u200bck", "fück"),
    *("sh1t", "$hit", "b!tch", "a55hole", "p3nis", "ＳＨＩＴ", "sh it", "a s s", "sh\x1b[0mit"),
    *("xXfuckXx", "BigDick", "big_dick", "Mr Shit", "shit123", "Hitler"),
    *("ちんこ", "チンコ", "ﾁﾝｺ", "ち ん こ", "ちんこ太郎", "セックス", "死ね", "ウンコ", "chinko"),
    *("کیر", "كير", "ک ی ر", "کـیـر", "کس کش", "علی کونی", "مادرجنده", "koskesh"),
]
ORDINARY = [
    *("Scunthorpe", "Cassandra", "Dickens", "Hancock", "Nasser", "Shital", "Kosuke", "Titus"),
    *("Ana L", "Ben10", "Sam 455", "Yamashita", "Fukuda", "Shota", "Nazanin", "Essex", "BS"),
    *("かなめ", "マンゴー", "パチンコ", "はか", "カント", "کسری", "کیوان", "الکس", "مکس"),
    *("", "🦊", "1945"),
]


@pytest.mark.parametrize("text", DISGUISED)
def test_a_rude_word_is_seen_through_its_disguise(text):
    assert is_rude(text)


@pytest.mark.parametrize("text", ORDINARY)
def test_an_ordinary_name_is_let_through(text):
    assert not is_rude(text)


def names_on(room, audience):
    return [player["name"] for player in room.posts[audience][-1]["players"]]


def test_a_rude_name_reaches_only_the_host_through_a_whole_game(parts):
    room = Room(parts)
    room.host()
    rude, ben = room.phone("Sh1thead"), room.phone("Ben")
    room.start("slowest", rounds=1)
    room.wait_until(lambda: room.posts["tv"][-1]["screen"]["inverted"])
    rude.push(after_ms=200)
    room.wait_until(lambda: room.posts["tv"][-1]["screen"]["scene"]["name"] == "results")
    told = {audience for audience, posts in room.posts.items() if "Sh1t" in json.dumps(posts)}
    assert told == {"host"}
    assert names_on(room, "tv") == names_on(room, "host") == ["Orange Drop", "Ben"]
    assert room.host()["names"][0] == {"seat": rude.seat, "name": "Sh1thead", "hidden": True}
    hidden = [room.posts[f"phone:{each.number}"][-1]["name_is_hidden"] for each in (rude, ben)]
    assert hidden == [True, False]


def test_the_host_allows_a_name_hides_another_and_it_stays_hidden_through_a_move(parts):
    room = Room(parts)
    dick, ben = room.phone("Dick"), room.phone("Ben")
    room.host("hide", seat=dick.seat, hidden=False)
    room.host("hide", seat=ben.seat, hidden=True)
    assert names_on(room, "public") == ["Dick", "Purple Flower"]
    room.host("move", seat=ben.seat, to=dick.seat)
    assert names_on(room, "phone:1") == ["Purple Flower", "Dick"]
    room.host("rename", seat=ben.seat, name="Benjamin")
    assert names_on(room, "tv") == ["Benjamin", "Dick"]


def test_a_phone_cannot_allow_its_own_name(parts):
    room = Room(parts)
    rude = room.phone("Shithead")
    assert room.session.send(HideName(rude.seat, False), rude.seat) == "That needs the role host."


def test_a_kiosk_says_that_it_is_one_and_hides_a_rude_name_with_no_host(parts):
    config = three_key_box(2)
    kiosk = Room(parts, config, session=kiosk_of(config.capabilities, ["slowest"]))
    kiosk.phone("Shithead")
    kiosk.wait(600)
    assert names_on(kiosk, "public") == ["Orange Drop"]
    assert kiosk.host()["kiosk"]
    assert not Room(parts).host()["kiosk"]


def test_namesakes_are_counted_and_not_given_their_seats(parts):
    room = Room(parts)
    room.crowd(3, "Ana")
    room.wait(100)
    assert names_on(room, "tv") == ["Ana", "Ana 2", "Ana 3"]
