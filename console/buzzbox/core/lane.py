"""Sorts one source's edges, debounces them and rids them of hum."""

from bisect import bisect_left
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from buzzbox.core.debounce import Settling
from buzzbox.core.edges import Batch, Bound, Edge, Hum, Stroke, Switch
from buzzbox.core.hum import Change, HumFilter
from buzzbox_engines.events import MS
from buzzbox_engines.words import Message, say

LOST_AFTER_US = 500 * MS
_STAMP = attrgetter("at_us")


def earliest(*times_us: int | None) -> int | None:
    return min([at_us for at_us in times_us if at_us is not None], default=None)


class Trouble(NamedTuple):
    """Gives a reason not to trust a part of the box from `at_us` on."""

    at_us: int
    part: Message
    reason: Message


Found = Stroke | Hum | Trouble


class Lane:
    """Turns one source's batches of edges into strokes, and says how far they are complete."""

    def __init__(
        self,
        name: Message,
        switches: Iterable[Switch],
        bound: Bound,
        settling: Settling,
        *,
        far: bool = False,
    ) -> None:
        self.name, self.far = name, far
        self.bound = bound
        self._keys = {switch: HumFilter(settling) for switch in switches}
        self._unsettled: set[HumFilter] = set()  # the others have nothing due until their next edge
        self.seats = {switch.seat for switch in self._keys}
        self._waiting: list[Edge] = []
        self.heard_us = 0  # the source's own watermark
        self.outage: Message | None = None
        self.on_request = False
        self.due_us: int | None = None  # the watermark at which something here moves on
        self._undecided_us: int | None = None

    def feed(self, batch: Batch) -> list[Found]:
        found: list[Found] = []
        if self.due_us is None and not (
            batch.edges or batch.lost_edges or batch.outage or self.outage
        ):
            # Most lanes, on most turns.
            self.bound, self.on_request = batch.bound, batch.on_request
            self.heard_us = max(self.heard_us, batch.watermark_us)
            return found
        has_failed = batch.outage and not self.outage
        if has_failed and batch.outage:
            found.append(self._trouble(batch.outage))
        elif self.outage and not batch.outage:  # the table may yet open a race inside the gap
            back_us = min([batch.watermark_us, *map(_STAMP, batch.edges)])
            found.append(Trouble(back_us, self.name, self.outage))
        elif batch.lost_edges:
            found.append(self._trouble(say("{part}: presses lost", part=self.name)))
        elif any(edge.at_us < self.heard_us for edge in batch.edges):
            found.append(self._trouble(say("{part}: a press came late", part=self.name)))
        self.bound, self.outage, self.on_request = batch.bound, batch.outage, batch.on_request
        # A late edge still tells the key's level. The sort is stable, so equal stamps keep order.
        self._waiting += batch.edges
        self._waiting.sort(key=_STAMP)
        earliest_us, self.heard_us = self.heard_us, max(self.heard_us, batch.watermark_us)
        ready = bisect_left(self._waiting, self.heard_us, key=_STAMP)
        for edge in self._waiting[:ready]:
            at_us, key = max(edge.at_us, earliest_us), self._keys[edge.switch]
            self._unsettled.add(key)
            if changes := key.settle(at_us):
                found += self._events(edge.switch, changes)
            if hum := key.edge(at_us, edge.closed):
                found += self._events(edge.switch, [hum])
        del self._waiting[:ready]
        for switch, key in self._keys.items():
            if key in self._unsettled and (changes := key.settle(self.heard_us)):
                found += self._events(switch, changes)
        if has_failed:
            self._let_go(found)
        self._unsettled = {key for key in self._unsettled if key.due_us is not None}
        keys, next_edge_us = self._unsettled, (edge.at_us + 1 for edge in self._waiting[:1])
        self.due_us = earliest(*(key.due_us for key in keys), *next_edge_us)
        self._undecided_us = earliest(*(key.undecided_us for key in keys))
        return found

    @property
    def watermark_us(self) -> int:
        """The earliest stamp that a stroke could still have."""
        return (
            self.heard_us if self._undecided_us is None else min(self.heard_us, self._undecided_us)
        )

    def lost(self, now_us: int) -> bool:
        return self.outage is not None or now_us - self.heard_us > LOST_AFTER_US

    def _let_go(self, found: list[Found]) -> None:
        """No release will come from a source that has failed, and a key left down is a hold."""
        self._waiting.clear()
        self._unsettled.update(self._keys.values())
        for switch, key in self._keys.items():
            found += self._events(switch, key.let_go(self.heard_us))

    def _events(self, switch: Switch, changes: Iterable[Change]) -> list[Found]:
        return [
            Hum(at_us, switch, on) if of_hum else Stroke(at_us, switch, on, self.bound)
            for at_us, on, of_hum in changes
        ]

    def _trouble(self, reason: Message) -> Trouble:
        # As early as it could matter, so that it comes before any verdict that it would spoil.
        return Trouble(self.watermark_us, self.name, reason)
