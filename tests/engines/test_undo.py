"""Both quizzes say what Undo takes back, take back one thing, and wait before they end."""

import pytest

from buzzbox_engines.events import HOST, TABLE, Seat
from buzzbox_engines.questions import Paper, Question
from buzzbox_engines.views import Menu, View
from tests.playing import Play
from tests.screens import assert_fits, screens_of

SPOKEN = Paper("Capitals", (Question("Of Peru?", ("Lima",)),), hosted=True)


def quiz(**options):
    return Play("quiz", 2, **options)


def pack_quiz():
    play = Play("quiz", 2, paper=SPOKEN, style="buzz")
    play.wait_for("ask")
    return play


def answer(play, seat, mark):
    play.act(HOST, "arm"), play.wait(500), play.act(seat, "buzz")
    play.wait_for("answer")
    play.act(HOST, mark, seat)


def undo_of(play):
    item = play.state.view(HOST).pause_items[0]
    for screen in screens_of(View(menu=Menu("pause", (item,)))):
        assert_fits(screen)
    return str(item.label).replace("\N{NO-BREAK SPACE}", " "), item.action


def points(play):
    return [play.state.inner.points[Seat(seat)] for seat in (1, 2)]


def test_the_quiz_names_each_change_as_undo_goes_back_through_them():
    play = quiz(penalty=1)
    answer(play, 1, "right"), answer(play, 2, "wrong")
    play.act(HOST, "pass"), play.act(HOST, "deduct", 1), play.act(HOST, "team", 2)
    for what in "Seat 2's team", "Seat 1, -1", "skipping", "Seat 2 wrong, -1", "Seat 1 right, +1":
        label, action = undo_of(play)
        assert label == f"Undo: {what}"
        play.act(HOST, *action)
    assert points(play) == [0, 0]


def test_a_pack_names_each_change_too():
    play = pack_quiz()
    answer(play, 1, "wrong")
    assert undo_of(play)[0] == "Undo: Seat 1 wrong"
    play.act(HOST, "add", 2)
    assert undo_of(play)[0] == "Undo: Seat 2, +500"
    answer(play, 2, "right")
    assert undo_of(play)[0] == "Undo: Seat 2 right"
    play = pack_quiz()
    play.act(HOST, "next", "1.reading"), play.act(HOST, "next", "1.open")
    assert undo_of(play)[0] == "Undo: question 1"


@pytest.mark.parametrize(("start", "step"), [(quiz, 1), (pack_quiz, 500)])
def test_a_repeated_undo_takes_back_one_thing_even_after_a_new_change(start, step):
    play = start()
    play.act(HOST, "add", 1), play.act(HOST, "add", 2)
    _, undo = undo_of(play)
    play.act(HOST, *undo), play.act(HOST, *undo)
    assert points(play) == [step, 0]
    play.act(HOST, "add", 1), play.act(HOST, *undo)
    assert points(play) == [2 * step, 0]


@pytest.mark.parametrize("start", [lambda: quiz(target=1), pack_quiz], ids=["quiz", "pack"])
def test_the_hosts_key_undoes_a_winning_mark_and_a_tap_cannot_end_the_game_first(start):
    play = start()
    answer(play, 1, "right")
    play.wait(5900)
    [key] = play.state.view(HOST).bindings
    assert (str(key.label), key.gesture.name, play.state.over) == ("undo", "HOLD", False)
    play.act(HOST, *key.action)
    assert points(play) == [0, 0]
    play.act(HOST, "right", 1)
    play.wait(6000)
    assert play.last("end")["winners"] == (1,)


def test_a_winning_point_from_the_score_sheet_can_be_undone_too():
    play = quiz(target=1)
    play.act(HOST, "add", 2)
    assert play.screen(TABLE).endswith("Undo: Seat 2, +1")
    play.act(HOST, *undo_of(play)[1])
    play.wait(60_000)
    assert not play.state.over
