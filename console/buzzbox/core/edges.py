"""Defines what sources deliver. Stamps are µs on the monotonic clock, and are taken only once."""

from collections.abc import Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

from buzzbox_engines.events import HOST, Key, Seat
from buzzbox_engines.words import Message, say

BOX_CLOCK = "box"


class Switch(NamedTuple):
    """Names one key at one seat."""

    seat: Seat
    key: Key

    @property
    def name(self) -> Message:
        if self.seat == HOST:
            return say("Pause key") if self == PAUSE_KEY else say("Host key")
        return say("Seat {seat} key {key}", seat=self.seat, key=self.key)


HOST_KEY = Switch(HOST, Key.A)
PAUSE_KEY = Switch(HOST, Key.B)


class Edge(NamedTuple):
    """A contact closes or opens, bounce and all."""

    at_us: int
    switch: Switch
    closed: bool


class ColourPress(NamedTuple):
    """One of a pad's coloured buttons goes down. If it is also a key, there is an edge as well."""

    at_us: int
    seat: Seat
    place: int  # from 0, at the top


class Bound(NamedTuple):
    """Says how wrong a stamp may be: on its own clock, and that clock against the box's."""

    error_us: int
    clock: str = BOX_CLOCK
    sync_us: int = 0

    def against(self, other: "Bound") -> int:
        between_clocks = 0 if self.clock == other.clock else self.sync_us + other.sync_us
        return self.error_us + other.error_us + between_clocks


EXACT = Bound(0)
KERNEL_STAMPED = Bound(50)  # an estimate, until `doctor --jumper` has measured it


class Batch(NamedTuple):
    """Holds all that a source has to say since it was last read."""

    edges: Sequence[Edge]
    watermark_us: int  # the earliest stamp that the source could still deliver
    bound: Bound
    lost_edges: bool = False
    outage: Message | None = None  # why the source is out of action, for as long as it is
    on_request: bool = False  # whether its watermark lags until the source is hurried
    late_us: Mapping[int, int] | None = None  # by stamp: how much earlier the edge was truly made
    colours: Sequence[ColourPress] = ()  # not debounced, since only a first answer counts


class Stroke(NamedTuple):
    """A key has been pressed or released, and its bounce filtered out."""

    at_us: int
    switch: Switch
    down: bool
    bound: Bound = EXACT
    late_us: int = 0  # it was made so long before its stamp, but held up on its way


class Hum(NamedTuple):
    """A key has begun to pulse by itself, or has stopped. Meanwhile it gives no strokes."""

    at_us: int
    switch: Switch
    humming: bool


def tie_band_us(bounds: Sequence[Bound], tie_us: int) -> int:
    """One band for all the seats of a race, so that no pair of them is judged more finely."""
    by_clock: dict[str, list[Bound]] = {}
    for bound in bounds:
        by_clock.setdefault(bound.clock, []).append(bound)
    # The widest pair is the worst two on one clock, or else the worst of each of two clocks.
    pairs = [sorted(shared)[-2:] for shared in by_clock.values() if len(shared) > 1]
    if len(by_clock) > 1:
        worst = (max(each, key=_whole_us) for each in by_clock.values())
        pairs.append(nlargest(2, worst, key=_whole_us))
    return max([tie_us, *(one.against(other) for one, other in pairs)])


def _whole_us(bound: Bound) -> int:
    return bound.error_us + bound.sync_us
