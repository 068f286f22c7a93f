"""Works out which games a kiosk can offer to these visitors, and sets each one up for them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Protocol

from buzzbox.core.capabilities import Capabilities
from buzzbox.session.setup import Setup
from buzzbox_engines.contract import Level
from buzzbox_engines.events import Seat
from buzzbox_engines.options import SetupError
from buzzbox_engines.play import AnyGame

FEWEST_AT_THE_TABLE = 2
MOST_AT_THE_TABLE = 6  # a longer table makes a longer game


class Questions(Protocol):
    """Supplies the questions of a game that takes a pack. It leaves other games as they are."""

    fixed_name: str  # of the pack that the command line asks for, if it does

    def titled(self, game: AnyGame) -> AnyGame: ...

    def with_content(self, setup: Setup) -> Setup: ...


@dataclass(frozen=True)
class Offer:
    """Holds the games on offer, on the box as it is now."""

    games: Sequence[AnyGame]
    capabilities: Capabilities
    questions: Questions

    def playable(self, people: tuple[Seat, ...]) -> list[Setup]:
        setups = (for_visitors(game, self.capabilities, people) for game in self.games)
        dealt = map(self.questions.with_content, setups)
        return [setup for setup in dealt if _can_start(setup, self.capabilities)]

    def first_playable(self, wanted: AnyGame, people: tuple[Seat, ...]) -> Setup | None:
        """Sets up that game, or else the next that these people can play, or as many as can."""
        at = self._place_of(wanted)
        in_turn = replace(self, games=[*self.games[at:], *self.games[:at]])
        tries = (in_turn.playable(people[:count]) for count in range(len(people), 0, -1))
        return next((setups[0] for setups in tries if setups), None)

    def after(self, game: AnyGame) -> AnyGame:
        return self.games[(self._place_of(game) + 1) % len(self.games)]

    def _place_of(self, game: AnyGame) -> int:
        return [each.id for each in self.games].index(game.id)


def for_visitors(game: AnyGame, capabilities: Capabilities, people: tuple[Seat, ...]) -> Setup:
    """Bots fill the box's empty seats, but not a touch screen's, and they answer no questions."""
    places = capabilities.keys.keys() - {*capabilities.touch}
    table = 0 if {*people} & {*capabilities.touch} else len(places)
    table = min(max(table, FEWEST_AT_THE_TABLE), MOST_AT_THE_TABLE)
    if game.asks_questions and people:
        table = len(people)
    seats = min(max(table, game.seats[0]), game.seats[-1])
    bots, level = max(seats - len(people), 0), Level.EASY if people else Level.NORMAL
    return Setup.fitted(capabilities, game, game.for_visitors or {}, people, bots, level)


def suits_the_box(game: AnyGame, capabilities: Capabilities) -> bool:
    """Whether one visitor at the first seat has the keys and the screens for it."""
    setup = for_visitors(game, capabilities, (min(capabilities.keys),))
    return setup.missing(capabilities) is None


def _can_start(setup: Setup, capabilities: Capabilities) -> bool:
    if setup.needs.own_screens and {*setup.people} & {*capabilities.touch}:
        return False  # a touch screen can keep no secret
    with suppress(SetupError):
        setup.check(capabilities)
        return True
    return False
