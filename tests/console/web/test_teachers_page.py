"""What the teacher sees of a drill on tablets, and what they can do about it."""

import json

import pytest

from buzzbox.classroom.lesson import SchoolClass
from buzzbox_engines.counting import Pupil
from tests.rooms import Room


@pytest.fixture
def room(parts, monkeypatch):
    monkeypatch.setattr("tests.boxes.assert_fits", lambda *_, **__: None)
    pupils = tuple(Pupil(number, f"Pupil {number}") for number in range(1, 101))
    room = Room(parts, classes=(SchoolClass(7, "Oak", pupils),))
    room.tablets = room.crowd(2)
    room.host("lesson", game="drill", preset="year2", class_id=7)
    room.wait_until(lambda: room.session.running)
    for tablet in room.tablets:
        tablet.push(after_ms=1600)
    room.wait(3600)
    return room


def seated(page):
    return {row["pupil"]: row["seat"] for row in page["live"] if row["seat"]}


def test_a_stuck_child_comes_first_with_what_they_said_and_only_the_host_is_told(room):
    tablet = room.tablets[1]
    for _ in range(2):
        ask = [ask for ask in room.told("ask") if ask["seat"] == tablet.seat][-1]
        tablet.send(type="number", value=777)
        room.wait(6000)
    page = room.host()
    stuck, other = page["live"][:2]
    assert (stuck["name"], stuck["standing"], stuck["misses_in_a_row"]) == ("Pupil 2", "stuck", 2)
    assert stuck["last_miss"][1] == f"Said 777, not {ask['answer']}"
    assert other["standing"] == "working"
    assert (page["drill"]["waiting"], len(page["live"])) == (98, 2 + 40)
    room.wait(3000)
    assert room.host()["live"][0]["standing"] == "stuck"
    assert room.host()["live"][0]["seconds"] in (16, 17)
    assert "Said 777" not in json.dumps([to for name, to in room.posts.items() if name != "host"])


def test_away_and_move_on_act_once_and_away_is_undone_even_in_a_pause(room):
    first, second = (tablet.seat for tablet in room.tablets)
    question = room.host()["live"][1]["move_on"]
    for _ in range(2):
        room.host("move-on", pupil=2, question=question)
        room.host("away", pupil=1, away=True)
        room.wait(5000)
    assert [answer["pupil"] for answer in room.told("answer")] == [2]
    assert seated(room.host()) == {3: first, 2: second}
    room.host("pause")
    assert seated(room.host("away", pupil=1, away=False)) == {1: first, 2: second}


@pytest.mark.sweep
def test_when_every_tablet_dies_the_lesson_pauses_and_goes_on_with_a_spare(room):
    for tablet in room.tablets:
        tablet.awake = False
    room.wait(22_000)
    spare, page = room.phone(), room.host()
    assert page["stage"] == "paused"
    room.host("pick", id=page["screen"]["menu"]["items"][0]["id"])
    room.wait(16_000)
    page = room.host()
    assert (page["stage"], [*seated(page).values()]) == ("playing", [spare.seat])
    assert page["drill"]["closed"] == [tablet.seat for tablet in room.tablets]
    assert {row["pupil"] for row in page["live"][:3]} == {1, 2, 3}
