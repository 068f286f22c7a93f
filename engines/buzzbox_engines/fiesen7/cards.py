"""Defines the cards, the count, the right call for each card, and the calls on offer."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from buzzbox_engines.chance import Dice
from buzzbox_engines.events import Action, Seat

Call = tuple[int | str, ...]
"""Numbers are ints and sounds are strings, so the word "2" is never the number 2."""

COUGH = "cough"
HIGHEST = 7
CYCLE = 12


class Card(StrEnum):
    """Names a kind of card."""

    SINGLE = "single"
    DOUBLE = "double"
    PHONE = "phone"
    DOUBLE_PHONE = "double_phone"
    GUN = "gun"

    @property
    def counts(self) -> int:
        """Returns how many numbers it takes, and so how many seats the turn moves on."""
        return 2 if self in (Card.DOUBLE, Card.DOUBLE_PHONE) else 1

    @property
    def has_phone(self) -> bool:
        return self in (Card.PHONE, Card.DOUBLE_PHONE)


COPIES = {Card.SINGLE: 56, Card.DOUBLE: 18, Card.PHONE: 14, Card.DOUBLE_PHONE: 8, Card.GUN: 14}


class Why(StrEnum):
    """Names the reason for a fault."""

    MISCOUNT = "miscount"
    WRONG_SOUND = "wrong_sound"
    OUT_OF_TURN = "out_of_turn"
    HESITATED = "hesitated"
    FALSE_ACCUSATION = "false_accusation"


class Played(NamedTuple):
    """Holds a card on the pile: who laid it, its place in the count, and what they said."""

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
    """Returns the number at `position`, from 0. The count runs 1 … 7 … 2 and round again."""
    step = position % CYCLE
    return step + 1 if step < HIGHEST else CYCLE + 1 - step


def numbers_at(position: int, count: int) -> tuple[int, ...]:
    return tuple(number_at(position + ahead) for ahead in range(count))


def mistake_in(said: Call, right: Call) -> Why:
    both_numbers = said and right and isinstance(said[0], int) and isinstance(right[0], int)
    return Why.MISCOUNT if both_numbers else Why.WRONG_SOUND


# The calls on offer, chosen so that they do not give the right one away


HARMLESS_WORDS = ("meow", "moo", "boo", "oink", "ouch", "pizza")
MISLEADING_WORDS = ("1", "2", "3", "8")


def three_calls(played: Played, sound: str, dice: Dice) -> tuple[Call, ...]:
    numbers = neighbours(played, dice)
    if played.card in (Card.SINGLE, Card.DOUBLE):
        return dice.shuffled(numbers)
    # A number that reads the same as the round's own word would make two keys look alike.
    numbers = [call for call in dice.shuffled(numbers) if str(call[0]) != sound or len(call) > 1]
    calls = [(sound,) * played.card.counts, *numbers[:2]]
    if sound != COUGH and played.card.has_phone:
        calls[2] = (COUGH,) * played.card.counts
    return dice.shuffled(calls)


def neighbours(played: Played, dice: Dice) -> list[Call]:
    """Returns three calls in a row, with the right one equally often in each place."""
    offsets = range(first := -dice.below(3), first + 3)
    if played.card.counts == 2:
        return [numbers_at(played.position + offset, 2) for offset in offsets]
    # 7 and 1 count as neighbours: a 0 or an 8 would be ruled out at a glance.
    return [((played.numbers[0] - 1 + offset) % HIGHEST + 1,) for offset in offsets]


def three_words(played: Played, dice: Dice) -> tuple[Call, ...]:
    words = (*dice.shuffled(HARMLESS_WORDS)[:2], dice.pick(MISLEADING_WORDS))
    return tuple((word,) * played.card.counts for word in dice.shuffled(words))


def say_action(call: Call) -> Action:
    return Action(
        "say", " ".join(f"'{part}" if isinstance(part, str) else str(part) for part in call)
    )


@cache
def sayable(sound: str) -> dict[Action, Call]:
    """Returns all that might be said aloud in a round."""
    calls: list[Call] = [numbers_at(at, count) for count in (1, 2) for at in range(CYCLE)]
    return {say_action(call): call for call in (*calls, (sound,), (sound, sound))}
