"""What the pages of a quiz with a pack are told: no answer, and little about a crowd."""

from dataclasses import replace

import pytest

from buzzbox_engines.events import LEAVE, TABLE
from buzzbox_engines.pack_quiz.state import Phase
from buzzbox_engines.questions import Paper, TypedAnswer
from tests.packs import MOON, PLANET
from tests.playing import Play


def opened(question, seats=3, **options):
    play = Play("quiz", seats, paper=Paper("Test", (question, MOON)), **options)
    until(play, Phase.OPEN)
    return play


def until(play, phase):
    while play.state.inner.phase is not phase:
        play.wait(100)


def told(play, viewer=TABLE):
    return play.state.view(viewer).scene.data


@pytest.mark.parametrize("style", ["everyone", "last-one-out"])
def test_no_page_can_tell_whether_a_choice_was_right_before_the_reveal(style):
    def pages(right):
        play = opened(replace(PLANET, answers=(right,)), style=style)
        play.act(1, "choose", "1.1")
        until(play, Phase.CLOSING)
        return [told(play, viewer) for viewer in (TABLE, 1, 2)]

    assert pages("Venus") == pages("Mars")


def test_a_phone_is_told_nothing_new_from_its_answer_to_the_reveal_or_after_it():
    play = opened(PLANET)
    play.act(1, "choose", "1.1")
    locked_in = told(play, 1)
    play.act(2, "choose", "1.0")
    play.wait(7000)
    assert told(play, 1) == locked_in
    until(play, Phase.CLOSING)
    assert told(play, 1) == locked_in
    until(play, Phase.REVEAL)
    marked = told(play, 1)
    until(play, Phase.STANDINGS)
    assert told(play, 1) == marked != locked_in


def test_the_tv_sums_up_two_hundred_guesses():
    play = opened(MOON, seats=200, style="closest")
    for seat in play.state.seats:
        play.act(seat, "typed", TypedAnswer(1, str(1968 + seat), right=seat == 1).action.value)
    assert (told(play).board.answered, len(told(play).board.latest)) == (200, 14)
    until(play, Phase.REVEAL)
    reveal = told(play).board.reveal
    assert [reply.miss for reply in reveal.replies] == [*"01234567"]
    assert (reveal.other_replies, reveal.best.seats) == (192, (1,))
    assert len(repr(told(play))) < 3000
    until(play, Phase.STANDINGS)
    assert len(repr(told(play))) < 3000


def test_whoever_has_left_loses_a_life_and_is_not_called_the_slowest():
    play = opened(PLANET, style="last-one-out")
    play.act(3, LEAVE.name)
    for seat in 1, 2:
        play.act(seat, "choose", "1.1")
    until(play, Phase.REVEAL)
    reveal = told(play).board.reveal
    assert (reveal.losers.seats, reveal.slower_by_us) == ((3,), None)
