"""Resolves a clash under `rules=classic`: one card each, from a hand of five."""

from buzzbox_engines.kiri_ai.duel import Blow, Card, Clash, Field, Pair, Play, walk, wounded

OPENING = Field(size=7, places=(1, 7), lives=(3, 3))
HAND_SIZE = 5
REACH = 3
BLOCKS = {Card.HEAD: Card.BLOCK_HIGH, Card.SIDE: Card.BLOCK_SIDE, Card.LEG: Card.BLOCK_LOW}
ATTACKS = (*BLOCKS, Card.LIGHTNING)
SPECIALS = (Card.LIGHTNING, Card.DODGE)
DECK = (*tuple(BLOCKS) * 3, *BLOCKS.values(), *(Card.MOVE,) * 6, *SPECIALS)
HITS: dict[Blow | None, int] = {Blow.HIT: 1, Blow.HALF_BLOCKED: 1, Blow.DOUBLE_HIT: 2}
MOST_HITS = max(HITS.values())


def plays_of(card: Card) -> tuple[Play, ...]:
    return tuple(Play(card, steps) for steps in ((1, 2, -1, -2) if card is Card.MOVE else (0,)))


def clash(field: Field, plays: Pair[Play], starter: int) -> Clash:
    moved = field
    for side in (starter, 1 - starter):
        if plays[side].steps:
            moved = walk(moved, side, plays[side].steps, keeps=1)
    left, right = plays[0].card, plays[1].card
    blows = (blow(left, right, moved.distance), blow(right, left, moved.distance))
    after = wounded(moved, (HITS.get(blows[1], 0), HITS.get(blows[0], 0)))
    return Clash(plays, field, moved, after, blows)


def blow(card: Card, answer: Card, distance: int) -> Blow | None:
    if card not in ATTACKS:
        return None
    if distance > REACH:
        return Blow.TOO_FAR
    if answer is Card.DODGE:
        return Blow.DODGED
    if card is Card.LIGHTNING:
        return Blow.HALF_BLOCKED if answer in BLOCKS.values() else Blow.DOUBLE_HIT
    return Blow.BLOCKED if answer is BLOCKS[card] else Blow.HIT


def clean_hitter(clash: Clash) -> int | None:
    """Returns the side that landed a hit and took none."""
    landed = [side for side, each in enumerate(clash.blows) if each in HITS]
    return landed[0] if len(landed) == 1 else None
