"""Holds all that comes in until its order is certain."""

from collections.abc import Sequence

from buzzbox.timing.edges import Batch, Stroke
from buzzbox.timing.lane import LOST_AFTER_US, Lane, Trouble, earliest
from buzzbox.timing.order import StampOrder
from buzzbox.timing.trust import Trust
from buzzbox_engines.events import Seat
from buzzbox_engines.words import Message, say


class Intake:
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
        for lane in self.lanes:
            if lane.lost(now_us):
                reason = lane.outage or say("{part}: lost", part=lane.name)
                trouble = Trouble(now_us, lane.name, reason)
                self.trust.blame(trouble, spoilt_a_race=False)
                if self.racing and self.waits_for(lane):
                    spoiler = trouble
            elif not self.racing:  # nobody is let back into a race that is half run
                self.trust.forgive_if_quiet(lane.name, now_us)
        return spoiler

    def matters(self, part: Message) -> bool:
        return not any(lane.name == part for lane in self.lanes if not self.waits_for(lane))

    def is_benched(self, seat: Seat) -> bool:
        return any(seat in lane.seats for lane in self.lanes if lane.name in self.trust.benched)

    def out_of_order(self, now_us: int) -> list[Message]:
        lost = (lane.name for lane in self.lanes if lane.lost(now_us))
        return [*lost, *self.trust.benched]

    def waits_for(self, lane: Lane) -> bool:
        """Waiting for a phone costs a round trip, so a menu does not."""
        if lane.name in self.trust.benched:
            return False
        if self.racing:
            return not self.racing.isdisjoint(lane.seats)
        return not lane.far or not self.timed.isdisjoint(lane.seats)

    def _awaited(self) -> list[Lane]:
        return [lane for lane in self.lanes if self.waits_for(lane)]
