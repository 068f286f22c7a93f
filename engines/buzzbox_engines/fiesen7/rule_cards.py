"""Holds the rule cards of Die fiesen 7, which follow its options."""

from buzzbox_engines.common import signs
from buzzbox_engines.contract import RuleCard
from buzzbox_engines.fiesen7.art import SMALL_CARDS
from buzzbox_engines.fiesen7.cards import Card
from buzzbox_engines.fiesen7.options import Options
from buzzbox_engines.widgets import heading, note
from buzzbox_engines.words import Message, plain, say

HOW_TO_CALL = {
    "keys": say("Flip a card, then pick its number from the three"),
    "taps": say("Tap to flip, tap out the number. Hold to cough"),
    "aloud": say("Tap to flip, and say it. Hold to accuse"),
}


def rule_card(picture: str, kinds: tuple[Card, ...], words: Message) -> RuleCard:
    return RuleCard(picture, words, (signs(*(SMALL_CARDS[kind] for kind in kinds)), note(words)))


def how_to_play(options: Options) -> tuple[RuleCard, ...]:
    if options.mode == "taps":
        both = say("A double counts two: tap the second. It skips the next player")
    else:
        both = say("A double counts two: call both. It skips the next player")
    if seconds := options.clock_ms // 1000:
        slip = say(
            "Slip or wait {seconds}s: take the pile. First out of cards wins", seconds=seconds
        )
    else:
        slip = say("Slip, and you take the pile. First out of cards wins")
    count = say("Count together, in turn: 1 up to 7, back down to 1, and up again")
    noises = say("For a phone, cough. For a gun, keep silent. Both still count")
    doubles = rule_card("double", (Card.DOUBLE, Card.DOUBLE_PHONE), both)
    return (
        RuleCard("count", count, (heading(plain("1 2 3 4 5 6 7 6 5")), note(count))),
        rule_card("single", (Card.SINGLE,), HOW_TO_CALL[options.mode]),
        rule_card("phone_and_gun", (Card.PHONE, Card.GUN), noises),
        *(() if options.kids else (doubles,)),
        rule_card("pile", (Card.SINGLE,) * 3, slip),
    )
