"""Defines a game's highlights: what a room's lights or a stream's scoreboard would follow.

A game reads them from the table's sight, so they hold no secret. The console compares each with
the one before, and what is new becomes a live event.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from buzzbox_engines.events import Seat

Unit = Literal["points", "lives", "stars", "cards", "losses"]
FEWEST_IS_BEST: tuple[Unit, ...] = ("cards", "losses")


class Decision(NamedTuple):
    """Says who did well and who did badly in one round, question or clash."""

    round: int | None  # tells it from the one before, which may have gone the same way
    winners: tuple[Seat, ...] = ()
    losers: tuple[Seat, ...] = ()


class Highlights(NamedTuple):
    """Holds what is on show at one moment."""

    cue: int | None = None  # numbers the signal that the players may act on now, if there is one
    buzzes: tuple[Seat, ...] = ()
    decision: Decision | None = None
    scores: Mapping[Seat | str, int] = {}  # team-mates each have their team's
    unit: Unit = "points"
    teams: Mapping[Seat, int] = {}
