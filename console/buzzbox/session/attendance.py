"""Tracks who is still there and who wants a pause, and decides how to do without someone."""

from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from buzzbox.core.display import Hint
from buzzbox.session.match import STAND_IN, Match
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, LEAVE, SECOND, Action, Seat
from buzzbox_engines.seats import seat_name
from buzzbox_engines.words import say

PAUSE_HOLD_US = 3 * SECOND
HOLD_HINT_AFTER_US = 1 * SECOND
TOGETHER_US = 1 * SECOND  # a key that went down long before the other may just be stuck
AGAIN_WITHIN_US = 2 * SECOND  # in a lesson, from one hold's end to the next one's start
SECONDED_WITHIN_US = 10 * SECOND
IDLE_AFTER_US = 40 * SECOND
SPARE_WAS_FOR_US = 6 * SECOND  # a tablet that is away so soon after a spare came was already dead
GONE_AFTER_US = 15 * SECOND  # on top of the 5 s of silence after which a phone is away


class PauseRequest(NamedTuple):
    """Carries one seat's wish to pause: a key that is down, or a tap on a phone's Pause button."""

    seat: Seat
    since_us: int
    held: bool
    alone: bool  # it needs no second

    @property
    def due_us(self) -> int:
        return self.since_us + (PAUSE_HOLD_US if self.held else 0)

    @property
    def open_until_us(self) -> int:
        """The last moment at which another seat's request goes with this one."""
        return self.since_us + (TOGETHER_US if self.held else SECONDED_WITHIN_US)


class PauseRequests:
    """Holds the requests that stand, and the one that will bring a pause if nothing changes."""

    def __init__(self) -> None:
        self._requests: dict[Seat, PauseRequest] = {}  # oldest first
        self._deciding: PauseRequest | None = None
        self._granted: PauseRequest | None = None  # and waiting for a verdict
        self._first_holds_us: dict[Seat, int] = {}  # since when each has been down
        self._again_until_us: dict[Seat, int] = {}

    def add(self, request: PauseRequest) -> None:
        earlier = self._requests.get(request.seat)
        if request.held and earlier and request.since_us <= earlier.open_until_us:
            return  # a press in the game does not withdraw a tap on Pause
        self._requests.pop(request.seat, None)
        self._requests[request.seat] = request
        self._decide()

    def add_in_a_lesson(self, seat: Seat, at_us: int) -> None:
        """Asks for a pause only at a second whole hold, since small children lean on keys."""
        if at_us < self._again_until_us.pop(seat, 0):
            self.add(PauseRequest(seat, at_us, held=True, alone=True))
        else:
            self._first_holds_us[seat] = at_us

    def let_go(self, seat: Seat, at_us: int) -> None:
        if self._first_holds_us.pop(seat, at_us) + PAUSE_HOLD_US <= at_us:
            self._again_until_us[seat] = at_us + AGAIN_WITHIN_US
        if seat in self._requests and self._requests[seat].held:
            del self._requests[seat]
            self._decide()

    def clear(self) -> None:
        self._requests.clear()
        self._first_holds_us.clear()
        self._deciding = self._granted = None

    @property
    def askers(self) -> Collection[Seat]:
        return self._requests.keys()

    @property
    def due_us(self) -> int | None:
        return self._deciding.due_us if self._deciding and not self._granted else None

    def granted(self, now_us: int) -> PauseRequest | None:
        if self.due_us is not None and self.due_us <= now_us:
            self._granted = self._deciding
        return self._granted

    def hints(self, now_us: int) -> list[Hint]:
        """Holds that will pause may look like faults meanwhile, and tempt people to let go."""
        if self._granted:
            return [Hint.at(now_us, say("Pausing in a moment"))]
        hints, holds = [], [each for each in self._requests.values() if each.held]
        if self._deciding or len(holds) > 1:
            hold = self._deciding or holds[-1]
            keep_on, too_late = say("Keep holding to pause"), say("To pause, start together")
            words = keep_on if self._deciding else too_late
            hints.append(Hint.at(hold.since_us + HOLD_HINT_AFTER_US, words, 5 * SECOND))
        for since_us in self._first_holds_us.values():
            hints.append(Hint.at(since_us + PAUSE_HOLD_US, say("To pause, hold again"), 5 * SECOND))
        for tap in reversed(self._requests.values()):
            if not tap.held:
                words = say("{who} + 1 more to pause", who=seat_name(tap.seat))
                hints.append(Hint(words, tap.since_us, tap.open_until_us))
        return hints

    def _decide(self) -> None:
        requests = self._requests.values()
        enough = [each for each in requests if each.alone]
        for first, second in pairwise(requests):
            if second.since_us <= first.open_until_us:
                enough.append(second if second.due_us >= first.due_us else first)
        self._deciding = min(enough, key=lambda each: each.due_us, default=None)


class Departure(NamedTuple):
    """Says when a match stops waiting for a phone, and how it goes on. With no action it pauses."""

    at_us: int
    seat: Seat
    action: Action | None


class Attendance:
    """Tracks who is still there, by when each phone went quiet and each seat last pressed."""

    def __init__(self) -> None:
        self._away_us: dict[Seat, int] = {}
        self._pressed_us: dict[Seat, int] = {}
        self._playing_since_us = 0
        self._spare_us: int | None = None

    def see_phones(self, away: Collection[Seat], at_us: int) -> None:
        self._away_us = {seat: self._away_us.get(seat, at_us) for seat in away}

    def pressed(self, seat: Seat, at_us: int) -> None:
        self._pressed_us[seat] = at_us

    def spare_came(self, at_us: int) -> None:
        """Notes that a spare tablet has joined a lesson, so nobody waits for a dead one."""
        self._spare_us = at_us

    def _leaves_us(self, seat: Seat, usual_us: int) -> int:
        spare_us, away_us = self._spare_us, self._away_us[seat]
        if spare_us is None or spare_us < max(self._playing_since_us, away_us - SPARE_WAS_FOR_US):
            return usual_us
        return min(max(away_us, spare_us), usual_us)

    def play_begins(self, at_us: int) -> None:
        """Restarts the wait for idle and absent players, at a start and after a pause."""
        self._playing_since_us = at_us

    def may_pause_alone(self, seat: Seat, match: Match, at_us: int) -> bool:
        """Whether one seat's request is enough: it hosts, or all the others are away or idle."""
        others = [each for each in match.setup.people if each != seat and each not in self._away_us]
        if seat in (HOST, match.setup.host) or not others:
            return True
        presses_us = [self._pressed_us.get(each, 0) for each in (HOST, *others)]
        return at_us >= max(self._playing_since_us, *presses_us) + IDLE_AFTER_US

    def next_departure(self, match: Match, *, has_a_host: bool) -> Departure | None:
        """Finds the next absent player whom the match must stop waiting for.

        With a host's key or page, a game can go on without the seat that hosted it.
        """
        setup, departures = match.setup, []
        away = self._away_us.keys() & setup.people
        is_excused = setup.supervised or setup.game.excuses_leavers
        for seat in away:
            at_us = max(self._away_us[seat], self._playing_since_us) + GONE_AFTER_US
            is_needed = seat == setup.host and not has_a_host
            if len(away) == len(setup.people) or is_needed or setup.needs.no_bots:
                departures.append(Departure(at_us, seat, None))
            elif is_excused and seat not in match.absent:
                departures.append(Departure(self._leaves_us(seat, at_us), seat, LEAVE))
            elif not (is_excused or setup.game.waits_for_nobody):
                # An easy one, so that nobody gains by switching off.
                departures.append(Departure(at_us, seat, Action(STAND_IN, int(Level.EASY))))
        return min(departures, default=None)
