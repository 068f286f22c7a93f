"""Measures a switch's bounce, and works out the debounce settings that cover it."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from buzzbox.config.schema import MOST_DEBOUNCE_MS, TimingConfig
from buzzbox.core.debounce import Settling
from buzzbox.core.edges import Edge
from buzzbox_engines.events import MS

STILL_US = 200 * MS  # longer than any bounce, and shorter than a deliberate press


class Bounce(NamedTuple):
    presses: int = 0
    longest_us: int = 0  # from a burst's first edge to its last
    gap_us: int = 0  # the longest break before a press settled
    reach_us: int = 0  # the longest way from a first edge to the closing that counted
    dropout_us: int = 0  # the longest break that should not have been a release


def measure(edges: Sequence[Edge], settling: Settling) -> Bounce:
    """One key's edges, from slow presses. A quick tap looks like bounce, and is left out."""
    presses = longest = gap = reach = dropout = 0
    for burst in bursts(edges):
        if burst[0].closed != burst[-1].closed:
            continue
        longest = max(longest, burst[-1].at_us - burst[0].at_us)
        bouncing = doubted = burst[0].closed
        presses += not burst[0].closed
        for edge, following in pairwise(
            [*burst, burst[-1]._replace(at_us=burst[-1].at_us + STILL_US)]
        ):
            span_us = following.at_us - edge.at_us
            if edge.closed and doubted and span_us >= settling.hum_us:
                # Until now it might have been hum, and a stamp outlasts only so much of that.
                doubted, reach = False, max(reach, edge.at_us - burst[0].at_us - settling.hum_us)
            if edge.closed and bouncing and span_us >= settling.press_us:
                bouncing, reach = False, max(reach, edge.at_us - burst[0].at_us)
            elif not edge.closed and edge is not burst[-1]:
                gap, dropout = (
                    (max(gap, span_us), dropout) if bouncing else (gap, max(dropout, span_us))
                )
    return Bounce(presses, longest, gap, reach, dropout)


def suggestions(bounces: Iterable[Bounce], timing: TimingConfig) -> dict[str, int]:
    """The settings that are too short for these switches, each raised to half as much again."""
    worst = Bounce(*(max(values) for values in zip(Bounce(), *bounces, strict=True)))
    needs_us = {"gap_ms": worst.gap_us, "reach_ms": worst.reach_us, "release_ms": worst.dropout_us}
    return {
        name: min(need_us * 3 // 2 // MS + 1, MOST_DEBOUNCE_MS)
        for name, need_us in needs_us.items()
        if need_us >= getattr(timing, name) * MS
    }


def bursts(edges: Sequence[Edge]) -> list[list[Edge]]:
    found: list[list[Edge]] = []
    for edge in sorted(edges, key=lambda edge: edge.at_us):
        if found and edge.closed == found[-1][-1].closed:
            continue
        if not found or edge.at_us - found[-1][-1].at_us >= STILL_US:
            found.append([])
        found[-1].append(edge)
    return found
