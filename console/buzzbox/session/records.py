"""What the table hands to the journal. All but `Begun` are about the game that is on."""

from dataclasses import dataclass
from typing import Literal, Protocol

from buzzbox.session.dates import LocalTime
from buzzbox.session.scores import Score
from buzzbox.session.setup import SchoolClass, Setup
from buzzbox_engines.events import Event, Fact, Seat
from buzzbox_engines.words import Message

Ending = Literal["finished", "abandoned", "failed"]


@dataclass(frozen=True, slots=True)
class Begun:
    setup: Setup
    seed: int
    time: LocalTime


@dataclass(frozen=True, slots=True)
class Resumed:
    game_id: int


@dataclass(frozen=True, slots=True)
class Step:
    """One event of a game, with its facts. The opening is number 0, and has no event."""

    number: int
    event: Event | None
    facts: tuple[Fact, ...]


@dataclass(frozen=True, slots=True)
class Ended:
    ending: Ending
    length_us: int
    winners: tuple[Seat | str, ...] | None = None


@dataclass(frozen=True, slots=True)
class StandIns:
    """The seats at which bots now play for people who have left."""

    seats: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class Answered:
    """A lesson's latest facts."""

    class_id: int
    facts: tuple[Fact, ...]
    last: bool  # for now, so the class's practice is worth reading again


@dataclass(frozen=True, slots=True)
class Scored:
    """It comes again once it has been signed."""

    score: Score


@dataclass(frozen=True, slots=True)
class ScoresCleared:
    pass


@dataclass(frozen=True, slots=True)
class RubbedOut:
    initials: str


@dataclass(frozen=True, slots=True)
class Kept:
    name: str
    value: object  # anything that JSON can hold


@dataclass(frozen=True, slots=True)
class Failed:
    error: Exception
    words: str = "A game failed, and was closed."


Record = (
    Begun
    | Resumed
    | Step
    | Ended
    | StandIns
    | Answered
    | Scored
    | ScoresCleared
    | RubbedOut
    | Kept
    | Failed
)


class Journal(Protocol):
    @property
    def trouble(self) -> Message | None:
        """What the screens should say about it."""

    @property
    def classes(self) -> tuple[SchoolClass, ...]:
        """As last read. Another program may change them at any time."""

    def write(self, record: Record) -> None:
        """It never waits."""


class NoJournal:
    trouble = None
    classes: tuple[SchoolClass, ...] = ()

    def write(self, record: Record) -> None:
        if isinstance(record, Failed):
            raise record.error  # with no log, it would be lost
