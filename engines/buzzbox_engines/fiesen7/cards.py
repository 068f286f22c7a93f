"""The cards, the count, and the right call for each."""

from enum import StrEnum
from typing import NamedTuple

from buzzbox_engines.events import Seat

Call = tuple[int | str, ...]
"""Numbers are ints and sounds are strings, so the word "2" is never the number 2."""

COUGH = "cough"
HIGHEST = 7
CYCLE = 12


class Card(StrEnum):
    SINGLE = "single"
    DOUBLE = "double"
    PHONE = "phone"
    DOUBLE_PHONE = "double_phone"
    GUN = "gun"

    @property
    def counts(self) -> int:
        """Also how many seats on the turn then moves: a double skips one."""
        return 2 if self in (Card.DOUBLE, Card.DOUBLE_PHONE) else 1

    @property
    def has_phone(self) -> bool:
        return self in (Card.PHONE, Card.DOUBLE_PHONE)


COPIES = {Card.SINGLE: 56, Card.DOUBLE: 18, Card.PHONE: 14, Card.DOUBLE_PHONE: 8, Card.GUN: 14}


class Why(StrEnum):
    MISCOUNT = "miscount"
    WRONG_SOUND = "wrong_sound"
    OUT_OF_TURN = "out_of_turn"
    HESITATED = "hesitated"
    FALSE_ACCUSATION = "false_accusation"


class Played(NamedTuple):
    seat: Seat
    card: Card
    position: int
    said: Call | None = None

    @property
    def numbers(self) -> tuple[int, ...]:
        return numbers_at(self.position, self.card.counts)

    def right_call(self, sound: str) -> Call:
        if self.card is Card.GUN:
            return ()
        return (sound,) * self.card.counts if self.card.has_phone else self.numbers


def deck(*, kids: bool) -> list[Card]:
    return [card for card in Card if not kids or card.counts == 1 for _ in range(COPIES[card])]


def number_at(position: int) -> int:
    """The count runs 1 … 7 … 2 and round again; `position` starts at 0."""
    step = position % CYCLE
    return step + 1 if step < HIGHEST else CYCLE + 1 - step


def numbers_at(position: int, count: int) -> tuple[int, ...]:
    return tuple(number_at(position + ahead) for ahead in range(count))


def mistake_in(said: Call, right: Call) -> Why:
    both_numbers = said and right and isinstance(said[0], int) and isinstance(right[0], int)
    return Why.MISCOUNT if both_numbers else Why.WRONG_SOUND
