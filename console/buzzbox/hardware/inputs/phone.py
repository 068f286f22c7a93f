"""Reads a phone as a seat. It stamps its own presses, and answers pings to tie its clock to ours.

Its messages arrive in order. So the answer to a ping proves that no earlier press is still on its
way, and that is its watermark. It is never reported lost: one that is silent is just not waited
for, or switching it off would be a way out of losing. A press that comes after the table has moved
on counts from then, and says how late it is, so that it can still be a false start.
"""

from collections.abc import Callable

from buzzbox.core.edges import EXACT, Batch, Bound, Edge, Switch
from buzzbox.hardware.event_loop import EventLoop
from buzzbox.hardware.inputs.source import ClockOffset, Source
from buzzbox_engines.events import MS, SECOND, Key, Seat
from buzzbox_engines.seats import seat_name
from buzzbox_engines.words import say

TOUCH_US = 10 * MS  # a touch screen is read about this often
COARSE_CLOCK_US = 1 * MS  # browsers round their clocks
EVENT_LAG_US = 20 * MS  # a browser may answer a ping before it hands over an earlier touch
PATIENCE_US = 450 * MS  # under the 500 ms after which a lane counts as lost
ASK_EVERY_US = 50 * MS
AWAY_AFTER_US = 5 * SECOND
OLDEST_ANSWER_US = 1 * SECOND  # all that a phone could gain by lying about when it answered


class Phone(Source):
    """Turns the messages of one phone into the edges of one seat's keys."""

    def __init__(self, seat: Seat, ask: Callable[[], None], now_us: int) -> None:
        self.seat, self.name = seat, say("{who} phone", who=seat_name(seat))
        self.switches = [Switch(seat, key) for key in Key]
        self.bound = EXACT
        self.heard_us = now_us
        self.delay_us = 0  # one way, of late
        self._ask = ask
        self._offset: ClockOffset | None = None
        self._edges: list[Edge] = []
        self._late_us: dict[int, int] = {}
        self._down: set[Key] = set()
        self._now_us = self._watermark_us = self._vouched_us = self._asked_us = now_us
        self._unanswered_since_us: int | None = None

    def pong(self, phone_us: int, sent_us: int, heard_us: int) -> None:
        """Takes the answer to a ping, which narrows the clock's offset and moves the watermark."""
        if not (self._offset and self._offset.narrow(phone_us, sent_us, heard_us)):
            self._offset = ClockOffset(phone_us, sent_us, heard_us, COARSE_CLOCK_US)  # it has slept
        low_us, high_us = self._offset.at(phone_us)
        sync_us = min(high_us - low_us + 1, PATIENCE_US) // 2
        self.bound = Bound(TOUCH_US, f"phone {self.seat}", sync_us)
        self.heard_us, self.delay_us = heard_us, min(heard_us - sent_us, PATIENCE_US) // 2
        self._vouched_us = phone_us + low_us - EVENT_LAG_US
        self._watermark_us = max(self._watermark_us, self._vouched_us)
        if heard_us - sent_us < PATIENCE_US:
            self._unanswered_since_us = None

    def key(self, key: Key, down: bool, phone_us: int, heard_us: int) -> None:
        """Takes a press or a release. Its stamp is kept between the watermark and its arrival."""
        at_us = self._on_our_clock(phone_us, heard_us)
        if at_us < self._watermark_us:
            self._late_us[self._watermark_us] = self._watermark_us - at_us
        self._edge(key, down, min(at_us, heard_us))

    def stamp(self, phone_us: int, heard_us: int) -> int:
        """Says when an answer was made. It was not before the last pong, nor after it arrived."""
        earliest_us = max(self._vouched_us, heard_us - OLDEST_ANSWER_US)
        return min(max(self._on_our_clock(phone_us, heard_us), earliest_us), heard_us)

    def hang_up(self) -> None:
        self._offset = None  # a page that is loaded again starts its clock again
        self._release_keys()

    def away(self, now_us: int) -> bool:
        return now_us - self.heard_us > AWAY_AFTER_US

    def hurry(self, up_to_us: int) -> None:
        """Pings once the answer could settle it. One that is too soon would hold up the next."""
        useful_us = up_to_us + EVENT_LAG_US + self.bound.sync_us - self.delay_us
        if self._offset and self._now_us >= max(useful_us, self._asked_us + ASK_EVERY_US):
            self._asked_us = self._now_us
            self._unanswered_since_us = self._unanswered_since_us or self._now_us
            self._ask()

    def read(self, now_us: int) -> Batch:
        self._now_us = now_us
        silent = now_us - (self._unanswered_since_us or now_us) > PATIENCE_US
        absent = self._offset is None or silent or self.away(now_us)
        if self.away(now_us):
            self._release_keys()
        edges, self._edges = self._edges, []
        late_us, self._late_us = self._late_us, {}
        self._watermark_us = max(self._watermark_us, now_us - (0 if absent else PATIENCE_US))
        bound = EXACT if absent else self.bound  # it must not widen the others' tie band
        return Batch(edges, self._watermark_us, bound, on_request=True, late_us=late_us)

    def watch(self, loop: EventLoop, wake: Callable[[], None]) -> None:
        """Does nothing, as all phones come through one link, which wakes the loop itself."""

    def close(self) -> None:
        self.hang_up()

    def _on_our_clock(self, phone_us: int, heard_us: int) -> int:
        return phone_us + sum(self._offset.at(phone_us)) // 2 if self._offset else heard_us

    def _edge(self, key: Key, down: bool, at_us: int) -> None:
        if down:
            self._down.add(key)
        else:
            self._down.discard(key)
        at_us = max(at_us, self._watermark_us)
        self._edges.append(Edge(at_us, Switch(self.seat, key), down))
        self._watermark_us = at_us + 1

    def _release_keys(self) -> None:
        for key in sorted(self._down):
            self._edge(key, False, self._watermark_us)
