"""Resolves a clash under `rules=stances`, the published game: two cards each, from a stance."""

from buzzbox_engines.kiri_ai.duel import (
    FORWARD,
    SIDES,
    Blow,
    Card,
    Clash,
    Field,
    Pair,
    Play,
    Stance,
    walk,
    with_side,
    wounded,
)

HEAVEN, EARTH = Stance.HEAVEN, Stance.EARTH
OPENING = Field(size=5, places=(1, 5), lives=(2, 2), stances=(HEAVEN, HEAVEN))
LONG_FIELD = 7
STARTING_SPACES = (2, 3, 4)  # on the long field, counted from one's own end
HAND = (Card.STEP, Card.RUSH, Card.HIGH, Card.LOW, Card.BALANCED)
SPECIALS = (Card.KESA, Card.ZAN_TETSU, Card.COUNTER)

APPROACH, RETREAT = Play(Card.STEP, 1), Play(Card.STEP, -1)
CHARGE, CHANGE = Play(Card.RUSH, 2), Play(Card.RUSH, 0)
MOVE_ORDER = {CHARGE: 0, APPROACH: 1, RETREAT: 1, CHANGE: 2}
STRIKES: dict[Card, tuple[Stance | None, range]] = {
    Card.HIGH: (HEAVEN, range(2, 3)),
    Card.LOW: (EARTH, range(1, 2)),
    Card.BALANCED: (None, range(1)),
    Card.KESA: (HEAVEN, range(2)),
    Card.ZAN_TETSU: (EARTH, range(2, 4)),
}
ENDS_IN = {Card.KESA: EARTH, Card.ZAN_TETSU: HEAVEN}


def plays_of(card: Card) -> tuple[Play, ...]:
    return tuple(play for play in MOVE_ORDER if play.card is card) or (Play(card),)


def stance_of(field: Field, side: int) -> Stance:
    return field.stances[side] if field.stances else HEAVEN


def with_stance(field: Field, side: int, stance: Stance) -> Field:
    return field._replace(stances=with_side(field.stances or (HEAVEN, HEAVEN), side, stance))


def clash(field: Field, plays: Pair[Play]) -> Clash:
    moved = after = move(field, plays)
    blows = (strike(moved, 0, plays[0].card), strike(moved, 1, plays[1].card))
    if blows == (Blow.HIT, Blow.HIT):
        blows = (Blow.PARRIED, Blow.PARRIED)
    for side in SIDES:
        if blows[side] is Blow.HIT:
            countered = plays[1 - side].card is Card.COUNTER
            blows = with_side(blows, side, Blow.COUNTERED if countered else Blow.HIT)
            after = wounded(after, with_side((0, 0), side if countered else 1 - side, 1))
        if plays[side].card in ENDS_IN:
            after = with_stance(after, side, ENDS_IN[plays[side].card])
    return Clash(plays, field, moved, after, blows)


def move_ranks(field: Field, plays: Pair[Play]) -> dict[int, tuple[bool, int]]:
    """Ranks the sides that move. The lower moves first, and equals move together."""
    return {
        side: (stance_of(field, side) is EARTH, MOVE_ORDER[plays[side]])
        for side in SIDES
        if plays[side] in MOVE_ORDER
    }


def move(field: Field, plays: Pair[Play]) -> Field:
    ranks = move_ranks(field, plays)
    if len(ranks) == 2 and ranks[0] == ranks[1] and plays[0] != CHANGE:
        return move_together(field, plays)
    for side in sorted(ranks, key=ranks.__getitem__):
        if plays[side] == CHANGE:
            field = with_stance(field, side, EARTH if stance_of(field, side) is HEAVEN else HEAVEN)
        else:
            field = walk(field, side, plays[side].steps, keeps=0)
    return field


def move_together(field: Field, plays: Pair[Play]) -> Field:
    left, right = (field.within(field.places[s] + plays[s].steps * FORWARD[s]) for s in SIDES)
    if left > right:  # they meet in the middle, or stop short of it if it is no space
        left, right = sum(field.places) // 2, (sum(field.places) + 1) // 2
    return field._replace(places=(left, right))


def strike(field: Field, side: int, card: Card) -> Blow | None:
    if card not in STRIKES:
        return None
    stance, reach = STRIKES[card]
    if stance not in (None, stance_of(field, side)):
        return Blow.WRONG_STANCE
    if field.distance in reach:
        return Blow.HIT
    return Blow.TOO_CLOSE if field.distance < reach.start else Blow.TOO_FAR
