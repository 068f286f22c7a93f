"""Tells mains hum from a finger.

A long cable picks up the mains, and its key seems to close once or twice in each cycle, for up to
half a cycle. The first such pulse looks just like the start of a press. Only its end gives it
away, so a press is not believed until it has outlasted any pulse.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import mean
from typing import NamedTuple

from buzzbox.core.debounce import Debouncer, Settling
from buzzbox.core.edges import Edge
from buzzbox_engines.events import MS, SECOND

BOUNCE_US = 1 * MS  # a break this short does not end a pulse
QUIET_US = 24 * MS  # open this long, a line has missed a cycle of 50 Hz
HUMMING_AFTER_US = 100 * MS  # several times as long as a worn switch bounces
MENDED_AFTER_US = 1 * SECOND
WANDER_US = 2500  # how far the time from one pulse to the next may be from a cycle
MAINS_HERTZ = (50, 60, 100, 120)  # a rectifier or a dimmer doubles the rate


class Change(NamedTuple):
    """A key has gone down or up. With `of_hum`, its line has begun or ceased to hum instead."""

    at_us: int
    on: bool
    of_hum: bool = False


class HumFilter:
    """Debounces one key, and holds each press back until it cannot be hum.

    Give it edges in stamp order, and call `settle` before each and as time passes.

    A *pulse* is a closing with its bounce. It is *firm* once it has been closed for `hum_us` in
    all, which hum never is. A *burst* is a run of pulses with none firm and no quiet between them.

    - A firm pulse lets the press through, with the stamp that the debounce gave it.
    - A burst that ends within `hum_us` was one very short tap. A longer one was no press.
    - A burst that goes on is hum. The key gives nothing until it has been open for a second.
    """

    def __init__(self, settling: Settling) -> None:
        self._settling = settling
        # Whoever has allowed for a longer bounce in box.toml has a switch that needs it.
        self._quiet_us = max(QUIET_US, settling.release_us)
        self._longest_burst_us = max(HUMMING_AFTER_US, settling.reach_us, settling.release_us)
        self._debouncer = Debouncer(settling)
        self._closed = False
        self._since_us = -self._quiet_us
        self._burst_us = self._pulse_us = 0  # when each began
        self._closed_for_us = 0  # in this pulse, up to the last edge
        self._held: list[Change] = []
        self._humming = False

    def edge(self, at_us: int, closed: bool) -> Change | None:
        """Returns the start of hum, if this edge proves it."""
        if closed == self._closed:
            return None
        span_us = at_us - self._since_us
        self._closed, self._since_us = closed, at_us
        if self._humming:
            return None
        if not closed:
            self._closed_for_us += span_us
        elif span_us > BOUNCE_US:
            if span_us >= self._quiet_us or self._closed_for_us >= self._settling.hum_us:
                self._burst_us = at_us
            self._pulse_us, self._closed_for_us = at_us, 0
            if at_us - self._burst_us > self._longest_burst_us:
                self._humming, self._held, self._debouncer = True, [], Debouncer(self._settling)
                return Change(at_us, on=True, of_hum=True)
        self._debouncer.edge(at_us, closed)
        return None

    def settle(self, until_us: int) -> Sequence[Change]:
        """No edge came before `until_us`. Returns what has become certain, oldest first."""
        if stroke := self._debouncer.settle(until_us):
            change = Change(*stroke)
            if not (change.on or self._held):
                return (change,)  # the release of a press that was believed
            self._held.append(change)
        if (due_us := self._verdict_us) is None or until_us < due_us:
            return ()
        if self._humming:
            self._humming = False
            return (Change(due_us, on=False, of_hum=True),)
        held, self._held = self._held, []
        if self._closed or self._closed_for_us >= self._settling.hum_us:
            return self._without_earlier_pulses(held)
        return held if self._since_us - self._burst_us <= self._settling.hum_us else ()

    def let_go(self, at_us: int) -> Sequence[Change]:
        """Opens the key for good, because its source has failed."""
        self.edge(at_us, closed=False)
        return () if self._humming else self.settle(at_us + self._quiet_us)

    @property
    def due_us(self) -> int | None:
        """When something will be decided, if the contact stays as it is."""
        settled_us, verdict_us = self._debouncer.due_us, self._verdict_us
        if settled_us is None or verdict_us is None:
            return verdict_us if settled_us is None else settled_us
        return min(settled_us, verdict_us)

    @property
    def undecided_us(self) -> int | None:
        """The earliest stamp that the edges so far could still give."""
        return self._held[0].at_us if self._held else self._debouncer.undecided_us

    @property
    def _verdict_us(self) -> int | None:
        """When the hum will be over, or the held press believed or dropped."""
        if self._humming:
            return None if self._closed else self._since_us + MENDED_AFTER_US
        if not self._held:
            return None
        missing_us = max(self._settling.hum_us - self._closed_for_us, 0)
        return self._since_us + (missing_us if self._closed or not missing_us else self._quiet_us)

    def _without_earlier_pulses(self, held: list[Change]) -> list[Change]:
        """A finger that lands just after hum has begun must not get the hum's stamp."""
        earliest_us = self._pulse_us - self._settling.reach_us - self._settling.hum_us
        if held[0].at_us >= earliest_us or not self._settling.hum_us:
            return held
        if not held[-1].on:
            return []
        return held[-1:] if held[-1].at_us >= earliest_us else [Change(self._pulse_us, on=True)]


def hum_hertz(edges: Iterable[Edge]) -> int | None:
    """The mains frequency at which one key's edges come, if they keep to one for long enough."""
    in_order = sorted(edges, key=lambda edge: edge.at_us)
    starts_us = [
        edge.at_us
        for before, edge in pairwise(in_order)
        # A ragged edge may break for longer than a bounce does.
        if edge.closed and not before.closed and edge.at_us - before.at_us > 2 * BOUNCE_US
    ]
    spans_us = [later - sooner for sooner, later in pairwise(starts_us)]
    for hertz in MAINS_HERTZ:
        cycle_us = SECOND / hertz
        # One cycle may wander a long way, but the mains keeps the mean of them close.
        cycles_us = [span_us for span_us in spans_us if abs(span_us - cycle_us) < WANDER_US]
        steady = sum(cycles_us) >= HUMMING_AFTER_US and len(cycles_us) >= 0.75 * len(spans_us)
        if steady and abs(mean(cycles_us) - cycle_us) < cycle_us / 20:
            return hertz
    return None
