"""Defines what both rule sets are made of. Every pair is in seat order: left, then right."""

from enum import StrEnum
from typing import NamedTuple, TypeVar

T = TypeVar("T")
Pair = tuple[T, T]

SIDES = (0, 1)
FORWARD = (1, -1)
MOST_TURNS = 60


class Card(StrEnum):
    """Names a card of either rule set."""

    HEAD = "head"
    SIDE = "side"
    LEG = "leg"
    BLOCK_HIGH = "block_high"
    BLOCK_SIDE = "block_side"
    BLOCK_LOW = "block_low"
    MOVE = "move"
    LIGHTNING = "lightning"
    DODGE = "dodge"

    STEP = "step"  # approach or retreat
    RUSH = "rush"  # charge or change stance
    HIGH = "high"
    LOW = "low"
    BALANCED = "balanced"
    KESA = "kesa"
    ZAN_TETSU = "zan_tetsu"
    COUNTER = "counter"


class Play(NamedTuple):
    """Holds a card, and how far forward it is to move. A `rush` of 0 changes stance."""

    card: Card
    steps: int = 0


class Stance(StrEnum):
    """Names a samurai's stance under `rules=stances`."""

    HEAVEN = "heaven"
    EARTH = "earth"


class Blow(StrEnum):
    """Names what came of an attack."""

    HIT = "hit"
    DOUBLE_HIT = "double_hit"
    HALF_BLOCKED = "half_blocked"
    BLOCKED = "blocked"
    DODGED = "dodged"
    TOO_FAR = "too_far"
    TOO_CLOSE = "too_close"
    WRONG_STANCE = "wrong_stance"
    PARRIED = "parried"
    COUNTERED = "countered"


class Field(NamedTuple):
    """Holds both samurai's places, lives and stances."""

    size: int
    places: Pair[int]  # from 1
    lives: Pair[int]
    stances: Pair[Stance] | None = None

    @property
    def distance(self) -> int:
        return self.places[1] - self.places[0]

    def within(self, place: int) -> int:
        return max(1, min(place, self.size))


class Clash(NamedTuple):
    """Records one pair of cards, and the field before and after they were resolved."""

    plays: Pair[Play]
    before: Field
    moved: Field
    after: Field
    blows: Pair[Blow | None]


def with_side(pair: Pair[T], side: int, value: T) -> Pair[T]:
    return (pair[0], value) if side else (value, pair[1])


def walk(field: Field, side: int, steps: int, *, keeps: int) -> Field:
    """Moves a samurai, who stops at the edge, and `keeps` spaces short of the opponent."""
    goal, other = field.within(field.places[side] + steps * FORWARD[side]), field.places[1 - side]
    place = max(goal, other + keeps) if side else min(goal, other - keeps)
    return field._replace(places=with_side(field.places, side, place))


def wounded(field: Field, hits: Pair[int]) -> Field:
    return field._replace(
        lives=(max(field.lives[0] - hits[0], 0), max(field.lives[1] - hits[1], 0))
    )
