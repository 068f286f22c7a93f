"""Defines the state of a quiz."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from buzzbox_engines.contract import Cue
from buzzbox_engines.events import SECOND, Action, Seat
from buzzbox_engines.quiz.options import Options
from buzzbox_engines.race import Race
from buzzbox_engines.teams import side_of
from buzzbox_engines.words import Message

Side = tuple[Seat, ...]
"""A team, or a seat that plays alone."""


class Phase(Enum):
    """Names what the game is doing now."""

    ASKING = auto()
    ARMED = auto()
    ANSWERING = auto()
    MARKED = auto()
    VOID = auto()
    OVER = auto()


class Happening(Enum):
    """Names something that the host or the answer clock has done."""

    RIGHT = auto()
    WRONG = auto()
    OUT_OF_TIME = auto()
    PASSED = auto()
    UNDONE = auto()
    ADJUSTED = auto()
    CHANGED_TEAM = auto()


class News(NamedTuple):
    """Says what happened last, to whom, and what it did to their points."""

    what: Happening
    seat: Seat | None = None
    change: int = 0


class Change(NamedTuple):
    """Holds something that undo can take back. No two in a game have the same number."""

    number: int
    news: News


class Topic(IntEnum):
    """Names what a guided round's question is to show, in order."""

    HOSTING = auto()
    RIGHT = auto()
    WRONG = auto()
    FREE = auto()
    WINNING = auto()


class Lesson(NamedTuple):
    """Says how far a guided round has got, and holds the options of the game that follows it."""

    topic: Topic
    real: Options


@dataclass(frozen=True, slots=True)
class State:
    """Holds everything about a game in progress, secrets included."""

    options: Options
    seed: int
    points: Mapping[Seat, int]  # a seat takes its own with it from team to team
    teams: Mapping[Seat, int]  # 0 is no team
    race: Race
    phase: Phase = Phase.ASKING
    until_us: int | None = None
    question: int = 1
    arming: int = 0
    first_us: int | None = None  # the first press since arming, which every gap is measured from
    locked_until_us: Mapping[Seat, int] = field(default_factory=dict)
    early: tuple[Seat, ...] = ()  # who has been locked out on this question, latest first
    wrong: tuple[Seat, ...] = ()  # on this question
    answering: Seat | None = None
    tied: tuple[Seat, ...] = ()
    seconds_left: int = 0
    news: News | None = None  # until the host arms the buzzers
    void_reason: Message | None = None
    history: tuple[State, ...] = ()  # what undo goes back to, latest last
    changes: int = 0  # how many there have been, with those that were undone
    last_change: Change | None = None
    winners: tuple[Seat, ...] | None = None
    lesson: Lesson | None = None

    def side_of(self, seat: Seat) -> Side:
        return side_of(self.teams, seat)

    @property
    def scores(self) -> Mapping[Side, int]:
        sides = dict.fromkeys(self.side_of(seat) for seat in self.points)
        return {side: sum(self.points[seat] for seat in side) for side in sides}

    @property
    def target_reached(self) -> bool:
        return 0 < self.options.target <= max(self.scores.values())

    @property
    def undoing(self) -> Action | None:
        """Names the change that it takes back, so that a double click takes back no other."""
        is_possible = self.history and self.phase is not Phase.OVER
        return Action("undo", self.last_change.number) if self.last_change and is_possible else None

    @property
    def may_answer(self) -> tuple[Seat, ...]:
        out = {mate for seat in self.wrong for mate in self.side_of(seat)}
        return tuple(seat for seat in self.points if seat not in out)

    @property
    def passing_on(self) -> bool:
        """Tells whether an answer was wrong, and the next in the queue has yet to be called."""
        return self.phase is Phase.ARMED and self.answering is not None

    @property
    def racing(self) -> tuple[Seat, ...]:
        return self.race.seats if self.phase is Phase.ARMED else ()

    @property
    def cues(self) -> tuple[Cue, ...]:
        return (Cue(self.arming),) if self.racing and self.race.cue_us is None else ()

    @property
    def deadline_us(self) -> int | None:
        return self.race.first_known_us if self.phase is Phase.ARMED else self.until_us

    def next_second_us(self, at_us: int) -> int | None:
        return at_us + SECOND if self.options.answer_s else None
