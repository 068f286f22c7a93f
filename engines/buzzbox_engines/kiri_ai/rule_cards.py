"""Holds the rule cards of the duel, which follow its options."""

from buzzbox_engines.common import signs
from buzzbox_engines.contract import RuleCard
from buzzbox_engines.kiri_ai import classic, stances
from buzzbox_engines.kiri_ai.art import ICONS, track
from buzzbox_engines.kiri_ai.duel import Card, Stance
from buzzbox_engines.kiri_ai.options import Options
from buzzbox_engines.widgets import Widget, note
from buzzbox_engines.words import Message, say


def rule_card(picture: str, on_a_panel: Widget | tuple[Card, ...], words: Message) -> RuleCard:
    if isinstance(on_a_panel, tuple):
        on_a_panel = signs(*(ICONS[card] for card in on_a_panel))
    return RuleCard(picture, words, (on_a_panel, note(words)))


def how_to_play(options: Options) -> tuple[RuleCard, ...]:
    return classic_rules(options) if options.rules == "classic" else stances_rules()


def classic_rules(options: Options) -> tuple[RuleCard, ...]:
    if options.draws:
        aim = say("Both pick a card in secret. 3 hits win. If both fall, it is a draw")
    else:
        aim = say("Both pick a card in secret. 3 hits win")
    return (
        rule_card("duel", track(classic.OPENING), aim),
        rule_card("cut", tuple(classic.BLOCKS), say("A cut hits from 3 spaces or fewer")),
        rule_card("block", tuple(classic.BLOCKS.values()), say("A block stops only its own cut")),
        rule_card("move", (Card.MOVE,), say("Move 1 or 2. Moves come before cuts")),
        rule_card("lightning", classic.SPECIALS, say("Two hits, or a dodge: once, and announced")),
    )


def stances_rules() -> tuple[RuleCard, ...]:
    both = stances.with_stance(stances.OPENING, 1, Stance.EARTH)
    aim = say("Both pick two cards in secret. 2 hits win")
    moves = say("Step 1, charge 2, or change stance. Moves come before cuts")
    cuts = say("High: Heaven, 2 away. Low: Earth, 1 away. Balanced: same space")
    limits = say("Your 2nd card is locked next round. Your special works once")
    return (
        rule_card("duel", track(stances.OPENING), aim),
        rule_card("stance", track(both), say("Sword up is Heaven. Sword down is Earth")),
        rule_card("move", (Card.STEP, Card.RUSH), moves),
        rule_card("strike", (Card.HIGH, Card.LOW, Card.BALANCED), cuts),
        rule_card("special", stances.SPECIALS, limits),
    )
