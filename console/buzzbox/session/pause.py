"""Decides when the players have asked for a pause, by holding keys or from their phones."""

from itertools import pairwise
from typing import NamedTuple

from buzzbox_engines.events import SECOND, Seat

PAUSE_HOLD_US = 3 * SECOND
TOGETHER_US = 1 * SECOND  # a key that went down long before the other may just be stuck
SECONDED_WITHIN_US = 10 * SECOND


class Request(NamedTuple):
    """One seat's wish to pause: a key that is down, or a tap on a phone's Pause button."""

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
    """The requests that stand, and the one that will bring a pause if nothing changes."""

    def __init__(self) -> None:
        self._requests: dict[Seat, Request] = {}  # oldest first
        self.deciding: Request | None = None

    def add(self, request: Request) -> None:
        earlier = self._requests.get(request.seat)
        if request.held and earlier and request.since_us <= earlier.open_until_us:
            return  # a press in the game does not withdraw a tap on Pause
        self._requests.pop(request.seat, None)
        self._requests[request.seat] = request
        self._decide()

    def let_go(self, seat: Seat) -> None:
        if seat in self._requests and self._requests[seat].held:
            del self._requests[seat]
            self._decide()

    def clear(self) -> None:
        self._requests.clear()
        self.deciding = None

    @property
    def unseconded(self) -> Request | None:
        """The latest tap on Pause that is still waiting for a second."""
        return next((each for each in reversed(self._requests.values()) if not each.held), None)

    @property
    def out_of_step(self) -> Request | None:
        """The later of two holds that began too far apart to pause."""
        holds = [each for each in self._requests.values() if each.held]
        return holds[-1] if len(holds) > 1 and not self.deciding else None

    def _decide(self) -> None:
        requests = self._requests.values()
        enough = [each for each in requests if each.alone]
        for first, second in pairwise(requests):
            if second.since_us <= first.open_until_us:
                enough.append(second if second.due_us >= first.due_us else first)
        self.deciding = min(enough, key=lambda each: each.due_us, default=None)
