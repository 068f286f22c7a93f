from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from buzzbox_engines.contract import Cue
from buzzbox_engines.events import SECOND, Seat
from buzzbox_engines.quiz.options import Options
from buzzbox_engines.race import Race
from buzzbox_engines.words import Message

Side = tuple[Seat, ...]
"""A team, or a seat that plays alone."""


class Phase(Enum):
    ASKING = auto()
    ARMED = auto()
    ANSWERING = auto()
    MARKED = auto()
    VOID = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class State:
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
    wrong: tuple[Seat, ...] = ()  # on this question
    answering: Seat | None = None
    tied: tuple[Seat, ...] = ()
    seconds_left: int = 0
    void_reason: Message | None = None
    history: tuple[State, ...] = ()  # what undo goes back to, latest last
    winners: tuple[Seat, ...] | None = None

    def side_of(self, seat: Seat) -> Side:
        team = self.teams[seat]
        return tuple(mate for mate in self.teams if self.teams[mate] == team) if team else (seat,)

    @property
    def scores(self) -> Mapping[Side, int]:
        sides = dict.fromkeys(self.side_of(seat) for seat in self.points)
        return {side: sum(self.points[seat] for seat in side) for side in sides}

    @property
    def target_reached(self) -> bool:
        return 0 < self.options.target <= max(self.scores.values())

    @property
    def may_answer(self) -> tuple[Seat, ...]:
        out = {mate for seat in self.wrong for mate in self.side_of(seat)}
        return tuple(seat for seat in self.points if seat not in out)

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
