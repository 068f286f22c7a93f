"""Lets a round be written from top to bottom, like a rule book, in a game that is pure.

A round is a function that shows news and asks questions. It runs until it asks something that has
no answer yet, and is run again from its start when that answer comes. The dice fall as before, so
it gets further.
"""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NoReturn

from buzzbox_engines.agent_p.agent import Who
from buzzbox_engines.agent_p.state import Answer, Moment, News, Progress, Screen, World
from buzzbox_engines.chance import Dice
from buzzbox_engines.events import Action, Fact, Seat, fact


class _Stop(Exception):  # noqa: N818
    """Ends a run at a question that has no answer yet, or at the end of the game."""


class Runner:
    """Holds the world while a round runs, replays the answers so far, and collects the screens."""

    def __init__(self, world: World, answers: Sequence[Answer]) -> None:
        self.world, self.dice = world, Dice(world.seed)
        self.screens: list[Screen] = []
        self._answers = deque(answers)
        self._facts: list[Fact] = []

    def change(self, **changes: Any) -> None:
        self.world = self.world._replace(**changes)

    def change_player(self, seat: Seat, **changes: Any) -> None:
        players = self.world.players
        self.change(players={**players, seat: players[seat]._replace(**changes)})

    def add_fact(self, name: str, **fields: object) -> None:
        """Records a fact, which comes out with the next screen."""
        self._facts.append(fact(name, **fields))

    def show(self, news: News) -> None:
        self._add_screen(news)

    def ask(self, news: News, choices: Mapping[Seat, tuple[Action, ...]]) -> Answer:
        if not self._answers:
            self._add_screen(news, choices=choices)
            raise _Stop
        self.screens, self._facts = [], []  # all that has been shown already
        return self._answers.popleft()

    def end(self, news: News, winners: tuple[Who, ...], scores: Mapping[Who, int]) -> NoReturn:
        self.add_fact("end", winners=winners, scores=scores)
        self._add_screen(news._replace(moment=Moment.OVER, cast=winners), winners=winners)
        raise _Stop

    def _add_screen(self, news: News, **more: Any) -> None:
        self.screens.append(Screen(self.world, news, tuple(self._facts), **more))
        self._facts = []


def run_rounds(
    play_round: Callable[[Runner], None], opening: World, answers: Sequence[Answer]
) -> Progress:
    """Plays on from `opening` with these answers, up to the next question or the end."""
    runner = Runner(opening, answers)
    try:
        while True:
            play_round(runner)
            runner.change(seed=runner.dice.seed)
            opening, answers = runner.world, ()
    except _Stop:
        return Progress(opening, tuple(answers), tuple(runner.screens))
