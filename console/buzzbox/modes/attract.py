"""Chooses what a kiosk shows to passers-by, and which games it can offer them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle
from typing import NamedTuple

from buzzbox.core.capabilities import Capabilities
from buzzbox.modes.screens import Body, score_boards
from buzzbox.modes.welcome import welcome_panels
from buzzbox.session.memory import Memory
from buzzbox.session.setup import Setup
from buzzbox_engines.contract import Level
from buzzbox_engines.events import SECOND, Seat
from buzzbox_engines.options import SetupError
from buzzbox_engines.play import AnyGame
from buzzbox_engines.widgets import Picture, Text, heading, note, row
from buzzbox_engines.words import say

SLIDE_US = 5 * SECOND
BOT_GAME_US = 25 * SECOND
FEWEST_AT_THE_TABLE = 2
MOST_AT_THE_TABLE = 6  # a longer table makes a longer game


class Slide(NamedTuple):
    """Describes one of the things that are shown in turn while nobody is playing."""

    game: AnyGame  # what a press would start
    body: Body | None  # None is a game between bots
    length_us: int = SLIDE_US
    is_its_title: bool = False
    rule_card: tuple[Setup, int] | None = None  # whose it is, and which
    is_the_welcome: bool = False


def slides(games: Sequence[AnyGame], capabilities: Capabilities, memory: Memory) -> Iterator[Slide]:
    for game in cycle(games):
        for panel in welcome_panels(memory.kiosk, memory.language.code):
            yield Slide(game, panel, is_the_welcome=True)
        title = (heading(game.title), row(Picture(game.icon), note(game.pitch)))
        yield Slide(game, title, is_its_title=True)
        yield Slide(game, None, BOT_GAME_US)
        setup = for_visitors(game, capabilities, tuple(capabilities.keys)[:1])
        for at, card in enumerate(setup.rule_cards):
            yield Slide(game, card.panel, rule_card=(setup, at))
        boards = [*score_boards(game, memory.high_scores, memory.today).values()]
        if game.contest and not boards:
            boards = [(heading(game.contest.label), Text(say("None yet. Be the first!")))]
        for board in boards:
            yield Slide(game, board)


def for_visitors(game: AnyGame, capabilities: Capabilities, people: tuple[Seat, ...]) -> Setup:
    table = min(max(len(capabilities.keys), FEWEST_AT_THE_TABLE), MOST_AT_THE_TABLE)
    seats = min(max(table, game.seats[0]), game.seats[-1])
    bots, level = max(seats - len(people), 0), Level.EASY if people else Level.NORMAL
    return Setup.fitted(capabilities, game, game.for_visitors or {}, people, bots, level)


def playable(
    games: Sequence[AnyGame], capabilities: Capabilities, people: tuple[Seat, ...]
) -> list[Setup]:
    setups = []
    for game in games:
        with suppress(SetupError):
            setup = for_visitors(game, capabilities, people)
            setup.start(capabilities, seed=0)
            setups.append(setup)
    return setups


def first_playable(
    games: Sequence[AnyGame], wanted: AnyGame, capabilities: Capabilities, people: tuple[Seat, ...]
) -> Setup | None:
    """Sets up that game, or else the next that these people can play, or as many of them as can."""
    in_turn = [*games[games.index(wanted) :], *games[: games.index(wanted)]]
    tries = (playable(in_turn, capabilities, people[:count]) for count in range(len(people), 0, -1))
    return next((setups[0] for setups in tries if setups), None)
