"""Holds every source's events until their stamp order is certain, and tracks whom to trust."""

from collections import Counter
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from buzzbox.core.edges import Batch, ColourPress, Hum, Stroke
from buzzbox.core.lane import LOST_AFTER_US, Lane, Trouble, earliest
from buzzbox_engines.events import SECOND, Intent, Seat, Shown
from buzzbox_engines.words import Message, say

STRIKES = 2
FORGIVEN_AFTER_US = 10 * SECOND


class Sent(NamedTuple):
    """Carries a command, an action or a menu's entry that came from a seat through no key."""

    at_us: int
    seat: Seat
    intent: Intent


Input = Trouble | Shown | Stroke | Hum | Sent | ColourPress

_RANKS = {Trouble: 0, Shown: 1, Stroke: 2, Hum: 2, Sent: 3, ColourPress: 3}


class StampOrder:
    """Puts events in one order, however they arrived. Games treat equal stamps as ties."""

    def __init__(self) -> None:
        self._heap: list[tuple[int, int, object, int, Input]] = []
        self._arrivals = count()

    def add(self, event: Input) -> None:
        who = event.switch if isinstance(event, Stroke | Hum) else 0
        heappush(self._heap, (event.at_us, _RANKS[type(event)], who, next(self._arrivals), event))

    @property
    def next_us(self) -> int | None:
        return self._heap[0][0] if self._heap else None

    def peek(self) -> Input | None:
        return self._heap[0][-1] if self._heap else None

    def take(self) -> Input:
        return heappop(self._heap)[-1]


class Trust:
    """Counts the races that each part has spoilt, and benches one that keeps doing it."""

    def __init__(self) -> None:
        self._strikes: Counter[Message] = Counter()
        self.benched: dict[Message, int] = {}  # each with the time of its latest trouble

    def blame(self, trouble: Trouble, *, spoilt_a_race: bool) -> None:
        self._strikes[trouble.part] += spoilt_a_race
        if trouble.part in self.benched or self._strikes[trouble.part] >= STRIKES:
            self.benched[trouble.part] = trouble.at_us

    def race_stood(self) -> None:
        self._strikes.clear()

    def forgive_if_quiet(self, part: Message, now_us: int) -> None:
        if now_us - self.benched.get(part, now_us) >= FORGIVEN_AFTER_US:
            self.forgive(part)

    def forgive(self, part: Message) -> None:
        self.benched.pop(part, None)
        del self._strikes[part]

    def start_afresh(self) -> None:
        self._strikes.clear()
        self.benched.clear()


class Intake:
    """Knows which sources must be waited for, and so how far play may safely go."""

    def __init__(self) -> None:
        self.order = StampOrder()
        self.trust = Trust()
        self.racing: frozenset[Seat] = frozenset()  # the people whose timing matters now
        self.timed: frozenset[Seat] = frozenset()  # and, outside a race, those whose order may
        self.lanes: Sequence[Lane] = ()

    def feed(self, lane: Lane, batch: Batch) -> None:
        for event in lane.feed(batch):
            if batch.late_us and isinstance(event, Stroke):
                event = event._replace(late_us=batch.late_us.get(event.at_us, 0))
            self.order.add(event)
        for press in batch.colours:
            self.order.add(press)

    def horizon_us(self, now_us: int) -> int:
        """Nothing that matters can still arrive with an earlier stamp."""
        awaited = (lane for lane in self._awaited() if not lane.lost(now_us))
        return min([now_us, *(lane.watermark_us for lane in awaited)])

    def wake_us(self, timer_us: int | None, now_us: int) -> int | None:
        """When the horizon should have reached the timer, or whatever else is waiting."""
        live = [lane for lane in self.lanes if not lane.lost(now_us)]
        queued_us = None if self.order.next_us is None else self.order.next_us + 1
        needed_us = earliest(timer_us, queued_us, *(lane.due_us for lane in live))
        lag_us = max((now_us - lane.heard_us for lane in live if not lane.on_request), default=0)
        losses_us = (lane.heard_us + LOST_AFTER_US + 1 for lane in live if self.racing)
        return earliest(None if needed_us is None else needed_us + lag_us, *losses_us)

    def silence(self, now_us: int) -> Trouble | None:
        """Looks over the sources, and returns one whose silence spoils the open race."""
        spoiler = None
        may_forgive = self.trust.benched and not self.racing  # nobody joins a race that is half run
        for lane in self.lanes:
            if lane.lost(now_us):
                reason = lane.outage or say("{part}: lost", part=lane.name)
                trouble = Trouble(now_us, lane.name, reason)
                self.trust.blame(trouble, spoilt_a_race=False)
                if self.racing and self.waits_for(lane):
                    spoiler = trouble
            elif may_forgive:
                self.trust.forgive_if_quiet(lane.name, now_us)
        return spoiler

    def matters(self, part: Message) -> bool:
        return not any(lane.name == part for lane in self.lanes if not self.waits_for(lane))

    def is_benched(self, seat: Seat) -> bool:
        return any(lane.name in self.trust.benched for lane in self.lanes if seat in lane.seats)

    def out_of_order(self, now_us: int) -> list[Message]:
        lost = (lane.name for lane in self.lanes if lane.lost(now_us))
        return [*lost, *self.trust.benched]

    def waits_for(self, lane: Lane) -> bool:
        """Waiting for a phone costs a round trip, so a menu does not."""
        if self.trust.benched and lane.name in self.trust.benched:  # a name is slow to look up
            return False
        if self.racing:
            return not self.racing.isdisjoint(lane.seats)
        return not lane.far or not self.timed.isdisjoint(lane.seats)

    def _awaited(self) -> list[Lane]:
        return [lane for lane in self.lanes if self.waits_for(lane)]
