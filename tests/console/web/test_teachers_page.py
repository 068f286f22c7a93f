"""What the teacher sees of a drill on tablets, and what they can do about it."""

import json

import pytest

from buzzbox.classroom.lesson import RepeatLesson, SchoolClass
from buzzbox.session.commands import ClearTable, Rematch
from buzzbox_engines.counting import Pupil
from buzzbox_engines.events import Action
from tests.rooms import Room


@pytest.fixture
def room(parts, monkeypatch):
    monkeypatch.setattr("tests.boxes.assert_fits", lambda *_, **__: None)
    pupils = tuple(Pupil(n, f"Pupil {n}", badge=n) for n in range(1, 101))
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
    assert page["drill"]["closed"] == [room.tablets[1].seat]  # the spare has replaced the other
    assert {row["pupil"] for row in page["live"][:3]} == {1, 2, 3}


@pytest.mark.parametrize("after_ms", [0, 7000])
def test_a_spare_calls_the_child_whose_tablet_has_just_died(room, after_ms):
    room.tablets[0].awake = False
    room.wait(after_ms)
    spare = room.phone()
    room.wait(7100 - after_ms)
    page = room.host()
    assert seated(page) == {1: spare.seat, 2: room.tablets[1].seat}
    assert page["drill"]["closed"] == []


@pytest.mark.parametrize("again", [[Rematch()], [ClearTable(), RepeatLesson()]])
def test_a_lesson_is_repeated_on_the_tablets_that_are_there_now(room, again):
    room.send(Action("end"))
    room.tablets[0].awake = False
    room.wait(11_000)
    spare = room.phone()
    for command in again:
        room.send(command)
    room.wait_until(lambda: room.session.running)
    assert {*seated(room.host()).values()} == {room.tablets[1].seat, spare.seat}


def test_one_slip_names_no_mistake_and_the_finale_has_those_who_played(room):
    for _ in range(3):
        assert {row["last"] for row in room.host()["live"]} == {None}
        room.tablets[0].send(type="number", value=777)
        room.wait(6000)
    assert [row["pupil"] for row in room.host()["live"] if row["last"]] == [1]
    room.send(Action("end"))
    assert room.host()["table"]["scene"]["data"]["played"] == [1, 2]


def test_after_a_follow_up_the_page_offers_its_year(room):
    room.host("follow-up", game="drill", class_id=7, need="crossing_tens", year=2, pupils=[1])
    room.wait_until(lambda: room.session.running)
    assert room.host()["last_lesson"]["presets"] == ["year2", "grade1"]
