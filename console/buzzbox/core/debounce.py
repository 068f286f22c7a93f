"""Debounces a key but keeps its first edge, so that a worn switch costs its player nothing."""

from collections import deque
from dataclasses import dataclass

from buzzbox_engines.events import MS


@dataclass(frozen=True)
class Settling:
    """Holds the times by which bounce and noise are told from presses."""

    press_us: int = 3 * MS  # closed this long without a break is a press; noise lasts up to 1 ms
    gap_us: int = 5 * MS  # a shorter gap is bounce, and the stamp goes back over it
    reach_us: int = 15 * MS  # but no further than this
    release_us: int = 20 * MS  # open this long is a release; the fastest taps leave 25 ms
    hum_us: int = 12 * MS  # outlasts half a cycle of 50 Hz, and 1 ms of wander at each end


class Debouncer:
    """Debounces one key. Give it edges in order, and `settle` before each and as time passes."""

    def __init__(self, settling: Settling) -> None:
        self._settling = settling
        self._closed = False
        self._since_us = 0
        self._down = False
        self._bounce_us: deque[int] = deque()  # the closings that may yet stamp a press

    def edge(self, at_us: int, closed: bool) -> None:
        if closed == self._closed:
            return
        self._closed, self._since_us = closed, at_us
        if closed and not self._down:
            self._bounce_us.append(at_us)

    def settle(self, until_us: int) -> tuple[int, bool] | None:
        """No edge came before `until_us`. Returns the stamp and direction of a stroke, if any."""
        next_closing_us = self._since_us if self._closed else until_us
        while self._bounce_us and self._bounce_us[0] < next_closing_us - self._settling.reach_us:
            self._bounce_us.popleft()
        if (due_us := self.due_us) is None or until_us < due_us:
            return None
        stamp_us = self.undecided_us
        self._bounce_us.clear()
        if self._closed == self._down or stamp_us is None:
            return None
        self._down = self._closed
        return stamp_us, self._down

    @property
    def due_us(self) -> int | None:
        """When the contact will have settled, if it stays as it is."""
        settling = self._settling
        if self._down:
            return None if self._closed else self._since_us + settling.release_us
        if self._closed:
            return self._since_us + settling.press_us
        return self._since_us + settling.gap_us if self._bounce_us else None

    @property
    def undecided_us(self) -> int | None:
        """The earliest stamp that the edges so far could still give."""
        if self._down:
            return None if self._closed else self._since_us
        return self._bounce_us[0] if self._bounce_us else None
