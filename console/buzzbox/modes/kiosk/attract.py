"""Chooses what a kiosk shows to passers-by."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from buzzbox.core.capabilities import Capabilities
from buzzbox.modes.kiosk.offer import for_visitors
from buzzbox.modes.screens import Body, score_boards
from buzzbox.modes.welcome import welcome_panels
from buzzbox.session.memory import Memory
from buzzbox_engines.contract import RuleCard
from buzzbox_engines.events import SECOND
from buzzbox_engines.play import AnyGame
from buzzbox_engines.widgets import Picture, Text, heading, note, row
from buzzbox_engines.words import say

SLIDE_US = 5 * SECOND
BOT_GAME_US = 25 * SECOND


class Slide(NamedTuple):
    """Describes one of the things that are shown in turn while nobody is playing."""

    game: AnyGame  # what a press would start
    body: Body | None  # None is a game between bots
    length_us: int = SLIDE_US
    is_its_title: bool = False
    rule_card: tuple[Sequence[RuleCard], int] | None = None  # all the game's, and which of them
    is_the_welcome: bool = False


def title_card(game: AnyGame) -> Body:
    return (heading(game.title), row(Picture(game.icon), note(game.pitch)))


def without_phones_and_keys(cards: tuple[RuleCard, ...]) -> tuple[RuleCard, ...]:
    """Leaves out the card on how to work a phone or a key, which a touch screen does not need."""
    return tuple(card for card in cards if card.picture != "phone") or cards


def slides(games: Sequence[AnyGame], capabilities: Capabilities, memory: Memory) -> Iterator[Slide]:
    if touch := memory.kiosk.touch:  # it must not advertise what it will not offer
        games = [
            g for g in games if not for_visitors(g, capabilities, ()).needs.own_screens
        ] or games
    for game in cycle(games):
        for panel in welcome_panels(memory.kiosk, memory.language.code):
            yield Slide(game, panel, is_the_welcome=True)
        yield Slide(game, title_card(game), is_its_title=True)
        if not game.variant_of:  # bots would give a pack's answers away
            yield Slide(game, None, BOT_GAME_US)
        setup = for_visitors(game, capabilities, tuple(capabilities.keys)[:1])
        cards = without_phones_and_keys(setup.rule_cards) if touch else setup.rule_cards
        for at, card in enumerate(cards):
            yield Slide(game, card.panel, rule_card=(cards, at))
        boards = [*score_boards(game, memory.high_scores, memory.today).values()]
        if game.contest and not boards:
            boards = [(heading(game.contest.label), Text(say("None yet. Be the first!")))]
        for board in boards:
            yield Slide(game, board)
