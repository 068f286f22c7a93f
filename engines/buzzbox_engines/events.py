"""Defines the events that go into a game, and the facts that come out.

Times are game time: zero at the start, in microseconds.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, NewType, Protocol

from buzzbox_engines.words import Message

MS = 1_000
SECOND = 1_000_000
DEFAULT_TIE_US = 100
MOST_SEATS = 40  # wired to one box, or in any game but a quiz with a pack
MOST_PLAYERS = 200
HIGHEST_SEAT = 499  # phones come after the wired seats, and after any that have left a game

Seat = NewType("Seat", int)
"""Players count from 1, clockwise. The host and the table are viewers too, below 1."""

HOST = Seat(0)
TABLE = Seat(-1)


def first_seats(count: int) -> tuple[Seat, ...]:
    return tuple(Seat(number) for number in range(1, count + 1))


def seat_after(seats: tuple[Seat, ...], seat: Seat, steps: int = 1) -> Seat:
    return seats[(seats.index(seat) + steps) % len(seats)]


def clockwise_from(seats: tuple[Seat, ...], seat: Seat) -> tuple[Seat, ...]:
    return tuple(seat_after(seats, seat, steps) for steps in range(len(seats)))


class Key(StrEnum):
    """Names one of a seat's three keys."""

    A = "A"
    B = "B"
    C = "C"


class Intent(Protocol):
    """Stands for what a key or a menu entry asks for: a game's `Action`, or a console's command."""

    @property
    def id(self) -> str: ...


class Action(NamedTuple):
    """Names something that a seat can do in a game, with its argument if it has one."""

    name: str
    value: int | str = 0

    @property
    def id(self) -> str:
        return f"{self.name}:{self.value}"


JOIN, LEAVE = Action("join"), Action("leave")
UNSEAT = Action("unseat")  # its player has gone for good
SPEAKING, SPOKEN = "speaking", "spoken"  # actions' names: a voice has begun, or ended, a `Speech`


@dataclass(frozen=True, slots=True)
class Act:
    """A seat does something. Stamps no further apart than `band_us` cannot be put in order.

    A press that was held up on its way counts from `at_us`, though it was made `late_us` before.
    Rules that ask whether it came too soon must go by `made_us`, or the delay would hide a fault.
    """

    at_us: int
    seat: Seat
    action: Action
    band_us: int = DEFAULT_TIE_US
    late_us: int = 0

    @property
    def made_us(self) -> int:
        return self.at_us - self.late_us


@dataclass(frozen=True, slots=True)
class Tick:
    """Tells a game that time has passed. It comes before any other event with the same stamp."""

    at_us: int


@dataclass(frozen=True, slots=True)
class Shown:
    """Tells a game that the cue with this id has reached the players' eyes or ears."""

    at_us: int
    cue: int


@dataclass(frozen=True, slots=True)
class Void:
    """Tells a game that timing cannot be trusted, so any open race must be run again."""

    at_us: int
    reason: Message


Event = Act | Tick | Shown | Void


@dataclass(frozen=True, slots=True)
class Fact:
    """Records what happened, in the game's words. Facts hold secrets, and never reach a screen."""

    name: str
    fields: Mapping[str, object]
    at_us: int = 0


def fact(name: str, **fields: object) -> Fact:
    """Makes a fact with no time. It is later stamped with the event that caused it."""
    return Fact(name, fields)
