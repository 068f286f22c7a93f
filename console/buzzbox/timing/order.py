"""Puts every source's events into one stamp order."""

from heapq import heappop, heappush
from itertools import count

from buzzbox.timing.edges import Hum, Stroke
from buzzbox.timing.lane import Trouble
from buzzbox_engines.events import Act, Shown

Input = Trouble | Shown | Stroke | Hum | Act

_RANKS = {Trouble: 0, Shown: 1, Stroke: 2, Hum: 2, Act: 3}


class StampOrder:
    """The order is the same however the events arrived. Games treat equal stamps as ties."""

    def __init__(self) -> None:
        self._heap: list[tuple[int, int, object, int, Input]] = []
        self._arrivals = count()

    def add(self, event: Input) -> None:
        who = event.switch if isinstance(event, Stroke | Hum) else getattr(event, "seat", 0)
        heappush(self._heap, (event.at_us, _RANKS[type(event)], who, next(self._arrivals), event))

    @property
    def next_us(self) -> int | None:
        return self._heap[0][0] if self._heap else None

    def take(self) -> Input:
        return heappop(self._heap)[-1]

    def drain(self) -> list[Input]:
        return [self.take() for _ in range(len(self._heap))]
