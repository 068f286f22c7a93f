"""Defines the awards of a game night, which a game's facts must be able to prove."""

from enum import StrEnum
from typing import NamedTuple

from buzzbox_engines.events import Seat


class Award(StrEnum):
    """Names something to be best at."""

    QUICKEST_HAND = "quickest_hand"  # a reaction, in microseconds
    CLOSEST_CALL = "closest_call"  # the microseconds by which someone escaped being last
    LONGEST_COUNT = "longest_count"  # cards laid without a fault

    @property
    def is_a_time(self) -> bool:
        """Whether it is in microseconds, so that the lowest is best."""
        return self is not Award.LONGEST_COUNT


class Feat(NamedTuple):
    """Holds one claim to an award."""

    award: Award
    seat: Seat
    value: int
