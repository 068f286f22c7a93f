from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from buzzbox_engines.contract import Cue
from buzzbox_engines.events import Seat
from buzzbox_engines.kiri_ai.duel import Card, Clash, Field, Pair, Play, Stance
from buzzbox_engines.kiri_ai.options import Options


class Phase(Enum):
    PLACING = auto()
    CHOOSING = auto()
    CARDS = auto()  # the reveal's three beats
    MOVES = auto()
    BLOWS = auto()
    OVER = auto()


class Samurai(NamedTuple):
    """All of this is secret but `locked`, `used` and `gone`."""

    hand: tuple[Card, ...]
    deck: tuple[Card, ...] = ()
    used: tuple[Card, ...] = ()  # since the deck was last rebuilt
    gone: tuple[Card, ...] = ()
    locked: Card | None = None
    chosen: tuple[Play, ...] = ()
    start: tuple[Stance, int] | None = None
    cursor: int = 0  # a random number: counting clicks from a known place would give a card away


@dataclass(frozen=True, slots=True)
class State:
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
    deadline_us: int | None = None
    winners: tuple[Seat, ...] | None = None
    cues: tuple[Cue, ...] = ()  # nothing here is against the clock
    racing: tuple[Seat, ...] = ()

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
