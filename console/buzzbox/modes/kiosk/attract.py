"""Chooses what a kiosk shows to passers-by."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from buzzbox.core.capabilities import Capabilities
from buzzbox.modes.kiosk.offer import for_visitors
from buzzbox.modes.screens import Body, score_boards
from buzzbox.modes.welcome import welcome_panels
from buzzbox.session.memory import Memory
from buzzbox.session.setup import Setup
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
    rule_card: tuple[Setup, int] | None = None  # whose it is, and which
    is_the_welcome: bool = False


def title_card(game: AnyGame) -> Body:
    return (heading(game.title), row(Picture(game.icon), note(game.pitch)))


def slides(games: Sequence[AnyGame], capabilities: Capabilities, memory: Memory) -> Iterator[Slide]:
    for game in cycle(games):
        for panel in welcome_panels(memory.kiosk, memory.language.code):
            yield Slide(game, panel, is_the_welcome=True)
        yield Slide(game, title_card(game), is_its_title=True)
        if not game.variant_of:  # bots would give a pack's answers away
            yield Slide(game, None, BOT_GAME_US)
        setup = for_visitors(game, capabilities, tuple(capabilities.keys)[:1])
        for at, card in enumerate(setup.rule_cards):
            yield Slide(game, card.panel, rule_card=(setup, at))
        boards = [*score_boards(game, memory.high_scores, memory.today).values()]
        if game.contest and not boards:
            boards = [(heading(game.contest.label), Text(say("None yet. Be the first!")))]
        for board in boards:
            yield Slide(game, board)
