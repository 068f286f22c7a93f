"""Defines the state of a duel."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from buzzbox_engines.contract import Cue
from buzzbox_engines.events import Seat
from buzzbox_engines.kiri_ai.duel import Card, Clash, Field, Pair, Play, Stance
from buzzbox_engines.kiri_ai.options import Options
from buzzbox_engines.words import Message


class Phase(Enum):
    """Names what the game is doing now."""

    PLACING = auto()
    CHOOSING = auto()
    CARDS = auto()  # the reveal's three beats
    MOVES = auto()
    BLOWS = auto()
    OVER = auto()


class Samurai(NamedTuple):
    """Holds one side's cards and choices. All but `locked`, `used` and `gone` are secret."""

    hand: tuple[Card, ...]
    deck: tuple[Card, ...] = ()
    used: tuple[Card, ...] = ()  # since the deck was last rebuilt
    gone: tuple[Card, ...] = ()
    locked: Card | None = None
    chosen: tuple[Play, ...] = ()
    start: tuple[Stance, int] | None = None
    cursor: int = 0  # a random number: counting clicks from a known place would give a card away


Picks = tuple[tuple[Play, ...], ...]
"""Holds the ways to play a round, each of one card or two."""


class Lesson(NamedTuple):
    """Holds how far a guided round has got."""

    script: tuple[Pair[Picks], ...]  # what each side may pick in each round
    last_tips: tuple[Message, ...]  # those still to be given once a samurai has fallen
    mistaken: Pair[bool] = (False, False)  # has just picked something else


@dataclass(frozen=True, slots=True)
class State:
    """Holds everything about a game in progress, secrets included."""

    options: Options
    seed: int
    seats: Pair[Seat]
    samurai: Pair[Samurai]
    field: Field
    starter: int
    phase: Phase
    turn: int = 1
    edge: int | None = None  # who first landed a hit in a turn in which they took none
    clash: Clash | None = None  # the one being revealed
    clashes: int = 0
    revealed: tuple[Clash, ...] = ()  # the latest round's, kept while the next is chosen
    deadline_us: int | None = None
    winners: tuple[Seat, ...] | None = None
    cues: tuple[Cue, ...] = ()  # nothing here is against the clock
    racing: tuple[Seat, ...] = ()
    lesson: Lesson | None = None  # only in a guided round

    @property
    def standing(self) -> tuple[Seat, ...]:
        return tuple(s for s, lives in zip(self.seats, self.field.lives, strict=True) if lives)

    @property
    def classic(self) -> bool:
        return self.options.rules == "classic"

    @property
    def to_choose(self) -> int:
        return 1 if self.classic else 2

    @property
    def wins_a_double_fall(self) -> int | None:
        if self.options.draws or not self.classic:
            return None
        return 1 - self.starter if self.edge is None else self.edge
