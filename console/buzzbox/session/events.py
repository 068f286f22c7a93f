"""Defines everything that a session says has happened. Nothing that it says is taken back.

An `Event` holds only what the table may see, and goes to every listener. Any other `Record` may
hold a game's secrets, and goes only to the journal.
"""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from buzzbox.session.commands import Command
from buzzbox.session.setup import Setup
from buzzbox_engines.events import Event as GameEvent
from buzzbox_engines.events import Fact, Seat

Ending = Literal["finished", "abandoned", "failed"]


class Record(Struct, frozen=True):
    """Carries something to the journal."""


class MatchOpened(Record, frozen=True):
    """A match has begun. The records that follow are about it."""

    setup: Setup
    seed: int
    time: str
    clock_was_set: bool = True


class MatchReopened(Record, frozen=True):
    """A saved match has been brought back. The records that follow are about it."""

    game_id: int


class Step(Record, frozen=True):
    """Holds one event of a game, with its facts. The opening is number 0, and has no event."""

    number: int
    event: GameEvent | None
    facts: tuple[Fact, ...]


class Kept(Record, frozen=True):
    """Holds a value for the next start, as anything that JSON can hold."""

    name: str
    value: object


class KeptAtOnce(Kept, frozen=True):
    """Holds such a value, which must not wait for the journal's next batch."""


class PlaysCounted(Record, frozen=True):
    """Adds to a kiosk's plays of a game. It has no day or hour if the clock was not set."""

    game: str
    day: str | None
    hour: int | None
    started: int
    finished: int


class AnswersCounted(Record, frozen=True):
    """Adds to the answers that a kiosk's visitors have given to a question."""

    pack: str
    question: str
    answer: str
    answers: int
    right: int


class Failed(Record, frozen=True):
    """Carries an exception that the box has survived, for the log."""

    error: Exception
    words: str = "A game failed, and was closed."


class Event(Record, frozen=True):
    """Says that something has happened at the table."""


class GameStarted(Event, frozen=True):
    """A game with a person in it has begun, or has been brought back."""

    game: str
    people: tuple[Seat, ...]
    bots: tuple[Seat, ...]


class GamePaused(Event, frozen=True):
    """The game's clock has stopped. With no seat to name, the box itself stopped it."""

    by: Seat | None


class GameResumed(Event, frozen=True):
    """The game's clock runs again."""


class StandInsChanged(Event, frozen=True):
    """These are now the seats at which bots play for people who have left."""

    seats: tuple[Seat, ...]


class GameEnded(Event, frozen=True):
    """A game is over. Only one that was finished has winners, and only a contest has the rest."""

    game: str
    ending: Ending
    length_us: int
    winners: tuple[Seat | str, ...] | None = None
    contestants: tuple[Seat, ...] = ()
    ranks: Mapping[Seat, int] = {}  # for the high scores: a time, or minus the points
    scores: Mapping[Seat | str, int] | None = None  # the game's own, best first


class NightEnded(Event, frozen=True):
    """A game night is over, with these points by seat."""

    points: Mapping[Seat, int]
    winners: tuple[Seat, ...]
    length_us: int


class GameBroke(Event, frozen=True):
    """A game's rules, bots or views raised an exception, and the table has been cleared."""


class PlayerJoined(Event, frozen=True):
    """The player at this seat is in for the next game."""

    seat: Seat


class PlayerLeft(Event, frozen=True):
    """The player at this seat is out of the next game."""

    seat: Seat


class PlayerChanged(Event, frozen=True):
    """The player at this seat has a new name, team or buzzer."""

    seat: Seat


class PlayerArrived(PlayerChanged, frozen=True):
    """Someone new has this seat."""


class PlayerRemoved(Event, frozen=True):
    """The host has sent the player at this seat away."""

    seat: Seat


class TeamsChanged(Event, frozen=True):
    """The teams have been shuffled or dissolved, or one has a new name."""


class TableCameBack(Event, frozen=True):
    """The players who were at the table when the box stopped have their places again."""


class SeatsSwapped(Event, frozen=True):
    """The players at two seats have changed places. One of the seats may have been empty."""

    seat: Seat
    other: Seat


class ScoreEntered(Event, frozen=True):
    """A score has won a place on a board. It comes again once it has been signed."""

    game: str
    rank: int
    day: str
    seat: Seat
    initials: str


class InitialsRemoved(Event, frozen=True):
    """These initials are off every board."""

    initials: str


class ScoresCleared(Event, frozen=True):
    """Every board of high scores is empty."""


class SettingChanged(Event, frozen=True):
    """A setting has a new value, which lasts through a restart."""

    name: str
    value: object


class DateSet(Event, frozen=True):
    """The box's clock has been set to this."""

    time: str


class Refused(Event, frozen=True):
    """A command was not carried out."""

    command: Command
    seat: Seat
    reason: str
