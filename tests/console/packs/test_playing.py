"""A pack in the lobby and on phones, through the whole box."""

import json

import pytest

from buzzbox.session.commands import Rematch
from buzzbox.session.match import Stage
from buzzbox_engines.questions import Question
from tests.packs import CITY, MOON, PLANET, shelve
from tests.rooms import Room


def gathered(parts, *questions, delays_ms=((2, 8), (2, 8))):
    room = Room(parts)
    phones = [room.phone(name, delay) for name, delay in zip("AB", delays_ms, strict=True)]
    shelve(room, *questions)
    room.wait(2000)
    return room, *phones


def on_offer(room, phone):
    room.wait_until(lambda: room.screen(phone.seat).view.answers)
    return room.screen(phone.seat).view.answers


def answer(room, phone, text, lie_ms=0):
    offered, choices = on_offer(room, phone), room.last("ask")["choices"]
    action, typed = (offered[choices.index(text)], "") if choices else (offered[0], text)
    phone.send(type="answer", id=action.id, text=typed, phone_ms=phone.now_ms() + lie_ms)


def marks(room):
    return room.wait_for("marks")["marks"]


def test_a_phone_chooses_a_starter_pack_and_plays_it_with_no_host(parts):
    room = Room(parts)
    ana = room.phone("Ana")
    room.wait(500)
    ana.pick("Quiz packs", "Pack: ", "General knowledge", "Start: 1 playing")
    room.wait_until(lambda: room.session.running)
    assert (room.last("start")["pack"], room.last("start")["left_out"]) == ("General knowledge", 0)


def test_a_slow_line_costs_no_points(parts):
    room, slow, quick = gathered(parts, PLANET, delays_ms=((200, 200), (2, 2)))
    quick.pick("Quiz packs", "Start")
    on_offer(room, slow)
    room.wait(1000)
    answer(room, slow, "Venus")
    room.wait(100)
    answer(room, quick, "Venus")
    assert [mark["took_us"] / 1000 for mark in marks(room)] == pytest.approx([1000, 1100], abs=5)


def test_a_choice_made_as_the_clock_runs_out_counts_though_it_comes_later(parts):
    room, slow, quick = gathered(parts, PLANET, delays_ms=((200, 200), (2, 2)))
    quick.pick("Quiz packs", "Start")
    on_offer(room, slow)
    room.wait(19_900)
    answer(room, slow, "Venus")
    room.wait(150)
    answer(room, quick, "Venus")
    assert [mark["right"] for mark in marks(room)] == [True, False]


def test_a_phone_cannot_claim_to_have_answered_before_its_last_pong(parts):
    room, liar, _ = gathered(parts, PLANET)
    liar.pick("Quiz packs", "Start")
    on_offer(room, liar)
    room.wait(8000)
    answer(room, liar, "Venus", lie_ms=-7000)
    assert marks(room)[0]["took_us"] >= 7_000_000


def test_the_console_judges_typed_answers(parts):
    room, ana, ben = gathered(parts, CITY)
    ana.pick("Quiz packs", "Start")
    answer(room, ana, " bogtoa ")
    answer(room, ben, "Lima\x1b[2J")
    assert [(m["said"], m["right"]) for m in marks(room)] == [("bogtoa", True), ("Lima", False)]


def test_no_page_is_sent_the_answer_before_the_reveal(parts):
    room, ana, _ = gathered(parts, CITY)
    room.host()
    room.hear(type="host", command={"type": "pick", "id": "ShowToPlayers:pack-quiz"})
    room.hear(type="host", command={"type": "pick", "id": "StartGame:pack-quiz"})
    on_offer(room, ana)
    room.wait(19_000)
    assert "Bogot" not in json.dumps(room.posts)
    marks(room)
    room.wait(100)
    assert "Bogot" in json.dumps(room.posts["tv"])


def test_a_pack_of_numbers_is_for_guessing_and_another_is_not(parts):
    _, ana, _ = gathered(parts, MOON)
    ana.pick("Quiz packs")
    assert "Closest guess" in ana.offered
    ana.pick("Pack: Test", "General knowledge")
    assert "Everyone answers" in ana.offered


@pytest.mark.sweep
def test_rounds_are_picked_and_a_rematch_asks_other_questions(parts):
    sums = [Question(f"{n}?", ("x",), round=["", "Odd"][n % 2], seconds=5) for n in range(20)]
    room, ana, _ = gathered(parts, *sums)
    ana.pick("Quiz packs", "Rounds: all", "Odd")
    assert ana.offered[:3] == ["All rounds", "No round", "Odd: on"]
    ana.pick("Back", "Options", *["Questions"] * 6, "Back", "Start")
    for _ in range(2):
        room.wait_until(lambda: room.session.match.stage is Stage.DONE)
        room.send(Rematch())
    assert sorted(int(each["text"][:-1]) for each in room.told("ask")) == [*range(1, 20, 2)]


def test_changing_a_pack_does_not_change_the_game_that_is_on(parts):
    room, ana, _ = gathered(parts, PLANET)
    ana.pick("Quiz packs", "Start")
    shelve(room, CITY)
    assert room.wait_for("ask")["text"] == PLANET.text
