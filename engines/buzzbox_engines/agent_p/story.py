"""Lets a round be written from top to bottom, like a rule book, in a game that is pure.

A round is a function that tells and asks. It runs until it asks something that has no answer yet,
and is run again from its start when that answer comes. The dice fall as before, so it gets further.
"""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, NoReturn

from buzzbox_engines.agent_p.agent import Kind, Roll, Who
from buzzbox_engines.agent_p.world import World
from buzzbox_engines.chance import Dice
from buzzbox_engines.events import Action, Fact, Seat, fact
from buzzbox_engines.views import Sound
from buzzbox_engines.widgets import Icon
from buzzbox_engines.words import Message


class Throw(NamedTuple):
    """Dice on the table."""

    his: Roll | None
    rolls: Mapping[Seat, int] = {}
    gun: bool = False


class News(NamedTuple):
    text: Message
    to_move: Message | None = None  # what to move, beside a real copy
    areas: tuple[int, ...] = ()  # where it happens
    throw: Throw | None = None
    icon: Icon | None = None  # shown instead of the river
    sound: Sound | None = None
    struck: tuple[Seat, ...] = ()
    prize: tuple[Kind, ...] = ()  # of the scramble that is being rolled for


class Answer(NamedTuple):
    seat: Seat
    action: Action


class Moment(NamedTuple):
    """One screen: news, or with `choices` a question."""

    world: World
    news: News
    facts: tuple[Fact, ...]
    choices: Mapping[Seat, tuple[Action, ...]] = {}
    winners: tuple[Who, ...] | None = None


class Telling(NamedTuple):
    opening: World  # of the round that has got as far as a question
    answers: tuple[Answer, ...]
    moments: tuple[Moment, ...]  # since the last answer, up to that question or the end


class _Stop(Exception):  # noqa: N818
    pass


class Story:
    def __init__(self, world: World, answers: Sequence[Answer]) -> None:
        self.world, self.dice = world, Dice(world.seed)
        self.moments: list[Moment] = []
        self._answers = deque(answers)
        self._facts: list[Fact] = []

    def change(self, **changes: Any) -> None:
        self.world = self.world._replace(**changes)

    def change_player(self, seat: Seat, **changes: Any) -> None:
        players = self.world.players
        self.change(players={**players, seat: players[seat]._replace(**changes)})

    def note(self, name: str, **fields: object) -> None:
        """The fact comes out with the next screen."""
        self._facts.append(fact(name, **fields))

    def tell(self, news: News) -> None:
        self._show(news)

    def ask(self, news: News, choices: Mapping[Seat, tuple[Action, ...]]) -> Answer:
        if not self._answers:
            self._show(news, choices=choices)
            raise _Stop
        self.moments, self._facts = [], []  # all that has been shown already
        return self._answers.popleft()

    def end(self, news: News, winners: tuple[Who, ...], scores: Mapping[Who, int]) -> NoReturn:
        self.note("end", winners=winners, scores=scores)
        self._show(news, winners=winners)
        raise _Stop

    def _show(self, news: News, **more: Any) -> None:
        self.moments.append(Moment(self.world, news, tuple(self._facts), **more))
        self._facts = []


def told(play_round: Callable[[Story], None], opening: World, answers: Sequence[Answer]) -> Telling:
    story = Story(opening, answers)
    try:
        while True:
            play_round(story)
            story.change(seed=story.dice.seed)
            opening, answers = story.world, ()
    except _Stop:
        return Telling(opening, tuple(answers), tuple(story.moments))
