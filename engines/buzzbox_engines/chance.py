"""Gives randomness that lives in a game's state. It uses only integers, so a seed gives the same
game on every machine.
"""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

_WORD = 1 << 64


class Dice:
    """Rolls by SplitMix64. Make one from the state's `seed`, and store its `seed` back."""

    def __init__(self, seed: int) -> None:
        self.seed = seed % _WORD

    def word(self) -> int:
        self.seed = mixed = (self.seed + 0x9E3779B97F4A7C15) % _WORD
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 % _WORD
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % _WORD
        return mixed ^ mixed >> 31

    def below(self, limit: int) -> int:
        return self.word() * limit // _WORD

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def one_in(self, odds: int) -> bool:
        return self.below(odds) == 0

    def pick(self, things: Sequence[T]) -> T:
        return things[self.below(len(things))]

    def shuffled(self, things: Sequence[T]) -> tuple[T, ...]:
        left = list(things)
        return tuple(left.pop(self.below(len(left))) for _ in things)

    def exponential(self, mean: int) -> int:
        """Von Neumann's method, which only compares: `math.log` may differ between machines.

        A falling run that starts at x has an odd length with probability e^-x.
        """
        whole = 0
        while True:
            start = latest = self.word()
            length = 1
            while (following := self.word()) < latest:
                latest, length = following, length + 1
            if length % 2:
                return whole * mean + start * mean // _WORD
            whole += 1


def dice_for(seed: int, moment: int) -> Dice:
    """Returns dice that roll the same for one `moment`, so a bot keeps its plan as views change."""
    return Dice(Dice(seed + moment).word())
