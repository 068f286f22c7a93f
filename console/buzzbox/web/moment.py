"""All that the pages are made from, frozen, so that the link's thread can take its time."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from buzzbox.core.capabilities import Invitation
from buzzbox.core.display import Display
from buzzbox.session.match import Match
from buzzbox.session.setup import SchoolClass, Setup
from buzzbox_engines.events import Seat
from buzzbox_engines.words import Message


class Guest(NamedTuple):
    number: int
    away: bool
    long_gone: bool
    bound_us: int
    may_pause: bool


class HostsView(NamedTuple):
    free_seats: list[Seat]
    band_us: int
    date: str
    notices: list[Message]
    classes: tuple[SchoolClass, ...]
    last_lesson: Setup | None
    can_teach: bool


@dataclass(frozen=True)
class Moment:
    display: Display
    match: Match | None
    guests: Mapping[Seat, Guest]
    names: Mapping[Seat, str]
    standings: list[tuple[Seat, int, int]]
    host: HostsView | None  # while a host's page is open
    invitation: Invitation
