"""The calls on offer, chosen so that they do not give the right one away."""

from functools import cache

from buzzbox_engines.chance import Dice
from buzzbox_engines.events import Action
from buzzbox_engines.fiesen7.cards import COUGH, CYCLE, HIGHEST, Call, Card, Played, numbers_at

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
    """Three in a row, with the right one equally often first, second and third."""
    offsets = range(first := -dice.below(3), first + 3)
    if played.card.counts == 2:
        return [numbers_at(played.position + offset, 2) for offset in offsets]
    # 7 and 1 count as neighbours: a 0 or an 8 would be ruled out at a glance.
    return [((played.numbers[0] - 1 + offset) % HIGHEST + 1,) for offset in offsets]


def three_words(played: Played, dice: Dice) -> tuple[Call, ...]:
    words = (*dice.shuffled(HARMLESS_WORDS)[:2], dice.pick(MISLEADING_WORDS))
    return tuple((word,) * played.card.counts for word in dice.shuffled(words))


def saying(call: Call) -> Action:
    return Action(
        "say", " ".join(f"'{part}" if isinstance(part, str) else str(part) for part in call)
    )


@cache
def sayable(sound: str) -> dict[Action, Call]:
    """All that might be said aloud in a round."""
    calls: list[Call] = [numbers_at(at, count) for count in (1, 2) for at in range(CYCLE)]
    return {saying(call): call for call in (*calls, (sound,), (sound, sound))}
