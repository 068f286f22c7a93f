"""What each play and each blow is called."""

from buzzbox_engines.kiri_ai.duel import Blow, Card, Play
from buzzbox_engines.words import Message, say

# A short name for the reveal, and a line for the menu.
_CARDS = {
    Card.HEAD: (say("head"), say("Cut at the head")),
    Card.SIDE: (say("side"), say("Cut at the side")),
    Card.LEG: (say("leg"), say("Cut at the leg")),
    Card.BLOCK_HIGH: (say("stop head"), say("Block a head cut")),
    Card.BLOCK_SIDE: (say("stop side"), say("Block a side cut")),
    Card.BLOCK_LOW: (say("stop leg"), say("Block a leg cut")),
    Card.LIGHTNING: (say("lightning"), say("Lightning: 2 hits, once")),
    Card.DODGE: (say("dodge"), say("Dodge everything, once")),
    Card.HIGH: (say("high"), say("High: Heaven, 2 away")),
    Card.LOW: (say("low"), say("Low: Earth, 1 away")),
    Card.BALANCED: (say("balanced"), say("Balanced: same space")),
    Card.KESA: (say("kesa"), say("Kesa: Heaven, 0-1 away")),
    Card.ZAN_TETSU: (say("zan-tetsu"), say("Zan-Tetsu: Earth, 2-3")),
    Card.COUNTER: (say("counter"), say("Counter: turn a hit back")),
}
BLOWS = {
    Blow.HIT: say("hits!"),
    Blow.DOUBLE_HIT: say("hits twice!"),
    Blow.HALF_BLOCKED: say("1 of 2 hits"),
    Blow.BLOCKED: say("blocked"),
    Blow.DODGED: say("dodged"),
    Blow.TOO_FAR: say("too far"),
    Blow.TOO_CLOSE: say("too close"),
    Blow.WRONG_STANCE: say("wrong stance"),
    Blow.PARRIED: say("parried"),
    Blow.COUNTERED: say("countered!"),
}


def name(play: Play) -> Message:
    if play.card in _CARDS:
        return _CARDS[play.card][0]
    if play.steps > 0:
        return say("forward {steps}", steps=play.steps)
    return say("back {steps}", steps=-play.steps) if play.steps else say("new stance")


def label(play: Play) -> Message:
    if play.card in _CARDS:
        return _CARDS[play.card][1]
    return say("Move {how}", how=name(play)) if play.steps else say("Change stance")
