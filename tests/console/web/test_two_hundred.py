"""A hall of 200 phones, at a quiz with a pack and round the games that take fewer."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from buzzbox.core.edges import Bound, tie_band_us
from buzzbox.modes.choices import StartGame
from buzzbox.session.commands import Leave, RemovePlayer
from buzzbox.session.looks import free_look
from buzzbox_engines.events import SECOND
from buzzbox_engines.pack_quiz.state import Phase
from tests.boxes import one_key_box
from tests.halls import Hall
from tests.screens import assert_fits


def sent_to(hall, phones):
    return [len(hall.posts[f"phone:{phone.number}"]) for phone in phones]


@pytest.mark.sweep
def test_two_hundred_answer_and_all_are_scored_by_their_stamps(parts):
    hall = Hall(parts)
    first, *others = phones = hall.crowd(200)
    hall.open_a_question()
    opened_us, before = hall.quiz.opened_us + hall.session.match.zero_us, sent_to(hall, [first])
    hall.wait(400)
    for phone in others:  # they arrive together, and the last to arrive was made first
        hall.answer(phone, "Venus", ago_ms=phone.number)
    arrived_us = hall.clock.now_us
    hall.wait(1)
    assert sent_to(hall, [first]) == before
    hall.answer(first, "Mars")
    marks = {mark["seat"]: mark for mark in hall.wait_for("marks")["marks"]}
    assert [marks[phone.seat]["said"] for phone in phones] == ["Mars"] + ["Venus"] * 199
    for phone in others:
        took_us = arrived_us - phone.number * 1000 - opened_us
        assert marks[phone.seat]["gain"] == pytest.approx(
            1000 - 500 * took_us / (20 * SECOND), abs=1
        )

    hall.wait_until(lambda: hall.over)
    page = hall.posts["phone:1"][-1]
    results = page["screen"]["scene"]["data"]
    listed = [placing["who"] for placing in results["placings"]]
    assert (len(listed), listed[-1], results["unlisted"]) == (6, first.seat, 194)
    assert {player["seat"] for player in page["players"]} == {*listed}
    tv = hall.posts["tv"][-1]
    assert len(tv["screen"]["scene"]["data"]["placings"]) == 200
    assert len({player["name"] for player in tv["players"]}) == 200


@pytest.mark.parametrize("playing", [False, True], ids=["in the lobby", "in a game"])
def test_one_of_a_crowd_is_sent_nothing_when_others_come(parts, playing):
    hall = Hall(parts)
    phones = hall.crowd(50)
    if playing:
        hall.open_a_question()
    before = sent_to(hall, phones)
    hall.crowd(2, "Late")
    assert len(hall.session.people) == 52
    assert sent_to(hall, phones) == before
    page = hall.posts["phone:1"][-1]
    assert page["players"] == [page["me"]]


@pytest.mark.sweep
def test_a_crowds_buzzes_are_put_in_the_order_of_their_stamps(parts):
    hall = Hall(parts)
    phones = hall.crowd(60)
    hall.open_a_question(style="buzz")
    hall.wait(100)
    for phone in phones:  # the last to arrive was well ahead of the rest
        ago_ms = 50 if phone is phones[-1] else 20 - phone.number / 20
        phone.send(type="key", key="A", down=True, phone_ms=phone.now_ms() - ago_ms)
    assert hall.wait_for("answer") == {"seat": phones[-1].seat, "tied": ()}
    hall.wait(100)
    assert [*hall.quiz.race.stamps_us] == [phone.seat for phone in (phones[-1], *phones[:-1])]
    assert hall.quiz.phase is Phase.ANSWERING


@pytest.mark.sweep
def test_a_phone_with_a_high_seat_starts_and_hosts_a_game_for_forty(parts):
    hall = Hall(parts, config=one_key_box(2))
    phones = hall.crowd(190)
    for phone in phones[:150]:
        hall.session.send(Leave(), phone.seat)
    hall.send(StartGame("quiz"), phones[150].seat)
    hall.wait_until(lambda: hall.session.running)
    forty = [phone.seat for phone in phones[150:190]]
    assert (hall.session.people, hall.session.match.setup.host) == ((*forty,), forty[0])
    assert [player["seat"] for player in hall.posts["phone:151"][-1]["players"]] == forty
    for seat in forty:
        assert_fits(hall.screen(seat))


@pytest.mark.sweep
def test_a_rematch_brings_in_those_who_waited_when_more_have_joined_than_fit(parts):
    hall = Hall(parts)
    gone, *_, waiting, also_waiting = hall.crowd(42)
    hall.start("quiz")
    hall.host("pause")
    hall.send(RemovePlayer(gone_seat := gone.seat))
    setup, *_ = hall.mode.choices.rematches(hall.session.match.setup)
    playing = [phone.seat in setup.people for phone in (waiting, also_waiting)]
    assert (len(setup.people), playing, gone_seat in setup.people) == (40, [True, True], False)


def test_the_81st_nameless_player_is_the_first_ones_namesake_with_a_number():
    looks = []
    for seat in range(1, 201):
        looks.append(free_look(seat, {*looks}))
    assert [str(looks[at].name) for at in (0, 80, 160)] == ["Red Star", "Red Star 2", "Red Star 3"]


BOUNDS = st.builds(Bound, st.integers(0, 50), st.sampled_from("abcd"), st.integers(0, 50))


@settings(max_examples=50)
@given(st.lists(BOUNDS, max_size=8))
def test_the_tie_band_is_that_of_the_widest_pair(bounds):
    widest_us = max((one.against(other) for one, other in combinations(bounds, 2)), default=0)
    assert tie_band_us(bounds, 20) == max(widest_us, 20)
