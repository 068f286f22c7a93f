"""Defines the live events. They are public, and docs/reference/events.md says what each means.

Fields may be added, and none may be renamed or removed.
"""

from typing import Literal

from msgspec import Struct

from buzzbox.session.looks import Shape
from buzzbox_engines.events import Seat
from buzzbox_engines.highlights import Unit

Ending = Literal["finished", "abandoned", "failed", "interrupted"]


class Player(Struct, frozen=True):
    """Describes someone in the game. One whom the rules play has no seat."""

    seat: Seat | None
    name: str
    colour: str
    shape: Shape
    team: str | None
    bot: bool


class LiveEvent(Struct, frozen=True, tag_field="event"):
    """Says that something has happened, `at_us` after the box started."""

    at_us: int
    number: int  # from 1, so that a listener can tell when it has missed some
    game: str

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class GameStarted(LiveEvent, frozen=True, tag="game_started"):
    """A game's countdown has begun, or a game that was cut off is back."""

    title: str
    players: list[Player]
    unit: Unit


class Cue(LiveEvent, frozen=True, tag="cue"):
    """The players have been given the signal to act."""


class PlayerEvent(LiveEvent, frozen=True):
    """Says something of one player. It has a `Player`'s fields, so that a recipe need not dig."""

    seat: Seat | None
    name: str
    colour: str
    shape: Shape
    team: str | None
    bot: bool


class Buzz(PlayerEvent, frozen=True, tag="buzz"):
    """The table has seen this player's press count."""


class Score(PlayerEvent, frozen=True, tag="score"):
    """This player has a new score, or their first."""

    score: int
    change: int


class Verdict(LiveEvent, frozen=True, tag="verdict"):
    """A round, a question or a clash has been decided."""

    winners: list[Player]
    losers: list[Player]


class GamePaused(LiveEvent, frozen=True, tag="game_paused"):
    """The game's clock has stopped."""


class GameResumed(LiveEvent, frozen=True, tag="game_resumed"):
    """The game's clock runs again."""


class GameEnded(LiveEvent, frozen=True, tag="game_ended"):
    """The game is over. Only one that was finished has winners."""

    ending: Ending
    winners: list[Player]
