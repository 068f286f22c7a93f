"""Defines the cards, and works out what they are worth."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from functools import cache, lru_cache

from buzzbox_engines.words import say


class Card(StrEnum):
    """Names a spice or an action card."""

    CHILI = "chili"
    SANSHO = "sansho"
    CITRUS = "citrus"
    SESAME = "sesame"
    POPPY = "poppy"
    NORI = "nori"
    GINGER = "ginger"
    RAINBOW = "rainbow"
    POLI = "poli"
    DOG = "dog"
    BOSS = "boss"


NAMES = {
    Card.CHILI: say("chili"),
    Card.SANSHO: say("sansho"),
    Card.CITRUS: say("citrus"),
    Card.SESAME: say("sesame"),
    Card.POPPY: say("poppy"),
    Card.NORI: say("nori"),
    Card.GINGER: say("ginger"),
    Card.RAINBOW: say("rainbow"),
    Card.POLI: say("poli"),
    Card.DOG: say("dog"),
    Card.BOSS: say("boss"),
}

Cards = tuple[Card, ...]

KINDS: Cards = tuple(Card)
SPICES: Cards = KINDS[:7]
ACTION_CARDS: Cards = (Card.POLI, Card.DOG, Card.BOSS)
DECK: Cards = SPICES * 8 + (Card.RAINBOW, *ACTION_CARDS) * 4
# These four spices cannot be tasted, and make no set of seven, so two rules go with the rest.
PLAIN_SPICES: Cards = (Card.SANSHO, Card.CITRUS, Card.SESAME, Card.POPPY)
SIMPLE_DECK: Cards = PLAIN_SPICES * 11 + (Card.RAINBOW,) * 4 + (Card.POLI,) * 8
SANDBOX_SIZE = 5

FEWEST_TO_SHIP = 3
POINTS = (0, 0, 0, 3, 6, 10, 15, 21, 28)  # by size; more than eight score as eight
SET_OF_SEVEN_POINTS = 30


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=KINDS.index))


def without(cards: Cards, gone: Iterable[Card]) -> Cards:
    left = list(cards)
    for card in gone:
        left.remove(card)
    return tuple(left)


def holds(hand: Cards, cards: Cards) -> bool:
    return not Counter(cards) - Counter(hand)


def points(shipment: Cards) -> int:
    """Returns what these cards score as a shipment, or 0 if they are not one."""
    if in_order(shipment) == SPICES:
        return SET_OF_SEVEN_POINTS
    kinds = [kind for kind in KINDS if kind in shipment and kind is not Card.RAINBOW]
    one_spice = len(kinds) == 1 and kinds[0] in SPICES
    return POINTS[min(len(shipment), len(POINTS) - 1)] if one_spice else 0


def score(shipments: Iterable[Cards]) -> int:
    return sum(map(points, shipments))


def best_shipping(hand: Cards) -> tuple[Cards, ...]:
    """Returns the way to ship a hand that scores most."""
    counts, rainbows = tuple(hand.count(spice) for spice in SPICES), hand.count(Card.RAINBOW)
    ways = (
        (SPICES,) * sevens + _best(tuple(count - sevens for count in counts), rainbows)
        for sevens in range(min(counts) + 1)
    )
    return max(ways, key=score)


@lru_cache(maxsize=4096)
def _best(counts: tuple[int, ...], rainbows: int) -> tuple[Cards, ...]:
    """Shares the rainbows out between the last spice and those before it."""
    if not counts:
        return ()
    spice = SPICES[len(counts) - 1]
    ways = (
        _best(counts[:-1], rainbows - share) + _best_of_one(spice, counts[-1], share)
        for share in range(rainbows + 1)
    )
    return max(ways, key=score)


@cache
def _best_of_one(spice: Card, count: int, rainbows: int) -> tuple[Cards, ...]:
    ways = (
        (
            (spice,) * real + (Card.RAINBOW,) * wild,
            *_best_of_one(spice, count - real, rainbows - wild),
        )
        for real in range(count, 0, -1)
        for wild in range(rainbows + 1)
        if real + wild >= FEWEST_TO_SHIP
    )
    return max(ways, key=score, default=())


def usefulness(card: Card, hand: Cards) -> int:
    """Rates a card roughly, in order to propose what to give in a swap."""
    if card is Card.RAINBOW:
        return 50
    return 25 if card in ACTION_CARDS else 10 * hand.count(card)


def least_useful(hand: Cards, wanted: Card) -> Card | None:
    others = (card for card in hand if card is not wanted)
    return min(others, key=lambda card: usefulness(card, hand), default=None)


def swap_gain(hand: Cards, wanted: Card, gift: Card) -> int:
    after = (*without(hand, (gift,)), wanted)
    return usefulness(wanted, after) - usefulness(gift, hand)


def largest_shipment(hand: Cards) -> Cards:
    """Returns the shipment that scores most, or no cards if there is none."""
    ready = [cards for spice in SPICES for cards in shipments_of(hand, spice)[-1:]]
    return SPICES if holds(hand, SPICES) else max(ready, key=len, default=())


def shipments_of(hand: Cards, spice: Card) -> list[Cards]:
    """Returns all of that spice, with each number of rainbows that makes it a shipment."""
    real = (spice,) * hand.count(spice)
    wild = range(max(FEWEST_TO_SHIP - len(real), 0), hand.count(Card.RAINBOW) + 1)
    return [real + (Card.RAINBOW,) * count for count in wild if real]
