"""Who is still at the table, and what a match does about someone who is not."""

from collections.abc import Collection
from typing import NamedTuple

from buzzbox.session.match import STAND_IN, Match
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, LEAVE, SECOND, Action, Seat

IDLE_AFTER_US = 40 * SECOND
GONE_AFTER_US = 15 * SECOND  # on top of the 5 s of silence after which a phone is away


class Departure(NamedTuple):
    """When a match gives up waiting for a phone, and how it plays on. With no action it pauses."""

    at_us: int
    seat: Seat
    action: Action | None


class Attendance:
    """A phone is known to have gone. Of a wired seat, all that is known is its last press."""

    def __init__(self) -> None:
        self._away_us: dict[Seat, int] = {}
        self._pressed_us: dict[Seat, int] = {}
        self._playing_since_us = 0

    def see_phones(self, away: Collection[Seat], at_us: int) -> None:
        self._away_us = {seat: self._away_us.get(seat, at_us) for seat in away}

    def pressed(self, seat: Seat, at_us: int) -> None:
        self._pressed_us[seat] = at_us

    def play_begins(self, at_us: int) -> None:
        """At a start and after a pause, everyone is given their time afresh."""
        self._playing_since_us = at_us

    def may_pause_alone(self, seat: Seat, match: Match, at_us: int) -> bool:
        """A host may, and so may anyone who has nobody left to ask."""
        others = [each for each in match.setup.people if each != seat and each not in self._away_us]
        if seat in (HOST, match.setup.host) or not others:
            return True
        presses_us = [self._pressed_us.get(each, 0) for each in (HOST, *others)]
        return at_us >= max(self._playing_since_us, *presses_us) + IDLE_AFTER_US

    def next_departure(self, match: Match) -> Departure | None:
        setup, departures = match.setup, []
        away = self._away_us.keys() & setup.people
        for seat in away:
            at_us = max(self._away_us[seat], self._playing_since_us) + GONE_AFTER_US
            if len(away) == len(setup.people) or seat == setup.host or setup.needs.no_bots:
                departures.append(Departure(at_us, seat, None))
            elif setup.school_class and seat not in match.absent:
                departures.append(Departure(at_us, seat, LEAVE))
            elif not (setup.school_class or setup.game.waits_for_nobody):
                # An easy one, so that nobody gains by switching off.
                departures.append(Departure(at_us, seat, Action(STAND_IN, int(Level.EASY))))
        return min(departures, default=None)
