"""A game that can do without a seat does so at any moment, and plays on to its end."""

from dataclasses import replace
from itertools import islice

import pytest

from buzzbox_engines.bots import self_play
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, TABLE, UNSEAT, Act
from buzzbox_engines.play import GameState
from buzzbox_engines.questions import Paper, Question, Style
from buzzbox_engines.registry import game_named

QUIZ = game_named("quiz")
SEATS = (1, 2, 3)
PAPER = Paper("Sums", (Question("1 + 1?", ("2",), ("1", "2", "3")), Question("2 + 2?", ("4",))))
NUMBERS = replace(PAPER, questions=PAPER.questions[1:])


def quizzes():
    yield pytest.param(QUIZ, {"target": 2}, None, id="quiz")
    for style in Style:
        paper = NUMBERS if style is Style.CLOSEST else PAPER
        yield pytest.param(
            QUIZ.with_a_pack, {"style": style.value}, paper, id=style, marks=pytest.mark.sweep
        )


@pytest.mark.parametrize(("game", "options", "paper"), [*quizzes()])
def test_whoever_goes_at_any_step_is_in_no_result(game, options, paper):
    opening = GameState.start(game, {**options, "teams": (1, 1)}, SEATS, 1, paper).state
    for before, _ in islice(self_play(opening, Level.NORMAL, 1), 30):
        for seat in () if before.over else (1, 3):
            state = before.step(Act(before.at_us, seat, UNSEAT)).state
            if seat in state.seats:  # a deadline came first, and ended it
                continue
            for viewer in (TABLE, HOST, *state.seats):
                assert state.view(viewer).scene.data
            end = [state, *(each.state for each in self_play(state, Level.NORMAL, 2))][-1]
            assert {each.who for each in end.placings} == {*SEATS} - {seat}
