"""Defines the state of a quiz with a pack."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from buzzbox_engines.contract import Cue
from buzzbox_engines.events import MS, SECOND, Action, Seat
from buzzbox_engines.pack_quiz.options import Options
from buzzbox_engines.questions import Paper, Question, Style
from buzzbox_engines.race import Race
from buzzbox_engines.teams import side_of
from buzzbox_engines.words import Message

WORD_US = 300 * MS
LOCK_IN_US = 1500 * MS  # after the last tap of a key that steps through the choices


class Phase(Enum):
    """Names what the game is doing now."""

    NAMING = auto()  # a class's pupils say who they are
    ROUND = auto()  # a round's title
    READING = auto()  # the question without its choices. In `buzz` it comes word by word
    OPEN = auto()  # the clock runs, for answers or for a buzz
    CLOSING = auto()  # answers that were made in time may still be on their way
    ANSWERING = auto()  # whoever buzzed chooses, or speaks
    OWNING = auto()  # with no host's mark, the answer is shown and the speaker owns up
    REVEAL = auto()
    STANDINGS = auto()
    OVER = auto()


class Change(Enum):
    """Names something that undo can take back."""

    MARKING = auto()
    OVERRULING = auto()
    MENDING = auto()  # a score or a team


class Saved(NamedTuple):
    """Holds a change with the state before it. No two in a game have the same action."""

    change: Change
    earlier: State
    undo: Action
    label: Message


class Given(NamedTuple):
    """Holds one seat's answer. What was spoken has no text."""

    text: str
    right: bool
    took_us: int
    band_us: int = 0
    hidden: bool = False  # from the TV


class Cursor(NamedTuple):
    """Holds the choice that a lone key has stepped to, and when."""

    choice: int
    at_us: int
    band_us: int


class Standing(NamedTuple):
    """Holds a team, or a seat that plays alone, with its score and what this question did to it."""

    members: tuple[Seat, ...]
    team: int
    score: int
    change: int
    place: int


@dataclass(frozen=True)
class State:
    """Holds everything about a game in progress, secrets included."""

    options: Options
    paper: Paper
    seed: int
    points: Mapping[Seat, int]  # in last one out, lives
    teams: Mapping[Seat, int]  # 0 is no team
    phase: Phase = Phase.NAMING
    since_us: int = 0
    until_us: int | None = None
    beats: int = 0  # the seconds of this phase that have passed, or the words that it has added
    number: int = 0  # of the question, from 1
    opened_us: int = 0  # what answers are timed from
    given: Mapping[Seat, Given] = field(default_factory=dict)
    gains: Mapping[Seat, int] = field(default_factory=dict)  # on this question, already in `points`
    struck: bool = False  # the host has taken this question's scores back
    cursors: Mapping[Seat, Cursor] = field(default_factory=dict)
    drafts: Mapping[Seat, str] = field(default_factory=dict)  # numbers being entered on keys
    words: int = 0  # of the question that have been shown, in `buzz`
    race: Race = field(default_factory=lambda: Race(()))
    answering: Seat | None = None
    tied: tuple[Seat, ...] = ()
    out_on: Mapping[Seat, int] = field(default_factory=dict)  # the question that took a last life
    absent: frozenset[Seat] = frozenset()
    pupils: Mapping[Seat, int] = field(default_factory=dict)
    history: tuple[Saved, ...] = ()  # latest last
    changes: int = 0  # how many there have been, with those that were undone
    winners: tuple[Seat, ...] | None = None

    @cached_property
    def style(self) -> Style:
        return Style(self.options.style)

    @property
    def question(self) -> Question:
        return self.paper.questions[self.number - 1]

    def is_playing(self, seat: Seat) -> bool:
        """Tells whether a seat may answer: it has a life left, and in a class, a pupil."""
        lives = self.points.get(seat, 0) - self.gains.get(seat, 0)
        is_out = self.style is Style.LAST_ONE_OUT and lives <= 0
        return seat in self.points and not is_out and (seat in self.pupils or not self.paper.pupils)

    @property
    def awaited(self) -> tuple[Seat, ...]:
        seats = (s for s in self.points if s not in self.given and s not in self.absent)
        return tuple(filter(self.is_playing, seats))

    def side_of(self, seat: Seat) -> tuple[Seat, ...]:
        return side_of(self.teams, seat)

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        """Best first. Where all answer for points a team has its mean, so that size is no help."""
        sides: dict[tuple[int, int], list[Seat]] = {}
        for seat, team in self.teams.items():
            sides.setdefault((team, 0 if team else seat), []).append(seat)
        ranked = []
        for (team, _), members in sides.items():
            share = len(members) if self.style in (Style.EVERYONE, Style.CLOSEST) else 1
            total = sum(self.points[seat] for seat in members)
            before = total - sum(self.gains.get(seat, 0) for seat in members)
            score, change = total // share, total // share - before // share
            lasted = 0 if score else max(self.out_on.get(seat, 0) for seat in members)
            ranked.append(((-score, -lasted), Standing((*members,), team, score, change, 0)))
        ranked.sort()
        places = {rank: at for at, (rank, _) in reversed([*enumerate(ranked, 1)])}
        return tuple(standing._replace(place=places[rank]) for rank, standing in ranked)

    @cached_property
    def standing_of(self) -> Mapping[Seat, Standing]:
        return {seat: standing for standing in self.standings for seat in standing.members}

    @property
    def takes_buzzes(self) -> bool:
        return self.style is Style.BUZZ and self.phase in (Phase.READING, Phase.OPEN)

    @property
    def racing(self) -> tuple[Seat, ...]:
        """Only a buzz is a race. Other answers are scored by their stamps, in any order."""
        return self.race.seats if self.takes_buzzes else ()

    @property
    def cues(self) -> tuple[Cue, ...]:
        return ()

    @property
    def next_beat_us(self) -> int | None:
        if self.until_us is None and not self.takes_buzzes:
            return None
        beat_us = WORD_US if self.takes_buzzes and self.phase is Phase.READING else SECOND
        return self.since_us + (self.beats + 1) * beat_us

    @property
    def deadline_us(self) -> int | None:
        if self.takes_buzzes and self.race.stamps_us:
            return self.race.first_known_us
        locks_us = (cursor.at_us + LOCK_IN_US for cursor in self.cursors.values())
        due_us = (self.until_us, self.next_beat_us, *locks_us)
        return min((each for each in due_us if each is not None), default=None)

    def entering(self, phase: Phase, at_us: int, for_us: int | None) -> State:
        until_us = None if for_us is None else at_us + for_us
        return replace(self, phase=phase, since_us=at_us, until_us=until_us, beats=0)
