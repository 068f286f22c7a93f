"""Records a race as a capture that `buzzbox judge` can read."""

from contextlib import suppress
from typing import NamedTuple

from buzzbox.core.display import Screen
from buzzbox.core.edges import Edge, tie_band_us
from buzzbox.hardware.inputs.capture import COLUMNS
from buzzbox.render.frame import frame
from buzzbox.setup.checks import Checkup
from buzzbox.setup.listener import Listener
from buzzbox.setup.wording import tell
from buzzbox_engines.events import HOST, SECOND, TABLE
from buzzbox_engines.views import View
from buzzbox_engines.widgets import Big
from buzzbox_engines.words import say

CUE_AFTER_US = 2 * SECOND


class Recording(NamedTuple):
    text: str
    edges: int
    cue_us: int
    lost_edges: bool
    band_us: int  # a capture has no bounds, so `judge` must be told what they come to


def record(checkup: Checkup, for_us: int) -> Recording:
    """Gives a cue, and goes on for `for_us` after it, or until Ctrl-C. Stamps start from 0."""
    clock, edges = checkup.hardware.clock, list[Edge]()
    listener, start_us = Listener(checkup.sources, clock), clock()
    cue_us = start_us + CUE_AFTER_US
    tell("Recording. Ready...")
    bounds = {source.name: source.bound for source in checkup.sources}

    def listen(for_us: int) -> None:
        for source, batch in listener.batches(for_us):
            edges.extend(batch.edges)
            bounds[source.name] = max(bounds[source.name], batch.bound)

    with suppress(KeyboardInterrupt):
        listen(CUE_AFTER_US)
        cue_us = _give_the_cue(checkup)
        listen(for_us)
    seats = {key.seat: bounds[each.name] for each in checkup.sources for key in each.switches}
    seats.pop(HOST, None)
    band_us = tie_band_us(list(seats.values()), checkup.hardware.config.timing.tie_us)
    rows = (
        f"{max(edge.at_us - start_us, 0)},{edge.switch.seat},{edge.switch.key},{edge.closed:d}"
        for edge in sorted(edges, key=lambda edge: edge.at_us)
        if edge.switch.seat != HOST
    )
    lines = [",".join(COLUMNS), *rows]
    text = "\n".join(lines) + "\n"
    return Recording(text, len(lines) - 1, cue_us - start_us, listener.lost_edges, band_us)


def _give_the_cue(checkup: Checkup) -> int:
    if TABLE in checkup.lamps:
        checkup.lamps[TABLE](True)
    elif TABLE in checkup.panels:
        checkup.panels[TABLE].show(frame(Screen(View((Big(say("GO!")),), inverted=True))))
    at_us = checkup.hardware.clock()
    tell("GO!")
    return at_us
