"""The tie band: how far apart two presses must be for the box to put them in order."""

from collections.abc import Sequence

from buzzbox.core.edges import EXACT, Bound, Stroke, tie_band_us
from buzzbox.core.lane import Lane
from buzzbox.session.evening import Evening
from buzzbox_engines.events import Seat


class TieBand:
    def __init__(self, evening: Evening, tie_us: int) -> None:
        self._evening, self._tie_us = evening, tie_us
        self._lanes: dict[Seat, Lane] = {}
        self._bounds: dict[Seat, Bound] = {}  # of each seat's last stroke

    def refit(self, lanes: Sequence[Lane]) -> None:
        self._lanes = {seat: lane for lane in lanes for seat in lane.seats}

    def see(self, stroke: Stroke) -> None:
        if (
            stroke.switch.seat not in self._evening.lobby.capabilities.guests
        ):  # theirs only get better
            self._bounds[stroke.switch.seat] = stroke.bound

    @property
    def us(self) -> int:
        evening = self._evening
        bots = [EXACT] if evening.bots or (evening.lobby.bots and not evening.match) else []
        # A source's bound may have grown since the seat's last stroke, and its next is to come.
        bounds = [max(self._bounds.get(s, EXACT), self._lanes[s].bound) for s in evening.people]
        band_us = tie_band_us([*bounds, *bots], self._tie_us)
        return min(band_us, evening.lobby.widest_band_us or band_us)
