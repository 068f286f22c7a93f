"""Follows a game's cue from when it is asked for until it has been shown."""

from collections.abc import Container

from buzzbox.fittings import Fittings, Output
from buzzbox.table.scene import Report, Signal
from buzzbox.timing.lane import Trouble
from buzzbox_engines.contract import Cue
from buzzbox_engines.events import MS, Shown
from buzzbox_engines.words import Message, say

PATIENCE_US = 500 * MS


class Cues:
    def __init__(self, fittings: Fittings) -> None:
        self._fittings = fittings
        self._cue: Cue | None = None
        self._tickets = 0  # a game's own ids repeat from match to match
        self.signal: Signal | None = None  # the table waits while there is one
        self.overdue_us = 0
        self.failing: set[Output] = set()

    def follow(self, cue: Cue | None, benched: Container[Message], now_us: int) -> Shown | None:
        """Sends a new cue on its way. With nothing left to show it on, it counts as shown now."""
        if cue == self._cue:
            return None
        self._cue, self.signal = cue, None
        if cue is None:
            return None
        for output in sorted(self._fittings.carriers(cue), key=self.failing.__contains__):
            if output.name not in benched:
                self._tickets += 1
                self.signal, self.overdue_us = Signal(self._tickets, output), now_us + PATIENCE_US
                return None
        return Shown(now_us, cue.id)

    def hear(self, report: Report) -> Shown | None:
        (self.failing.discard if report.working else self.failing.add)(report.output)
        if not (self._cue and self.signal and report.ticket == self.signal.ticket):
            return None
        self.signal = None
        return Shown(report.at_us, self._cue.id)

    def trouble(self, now_us: int) -> Trouble | None:
        if self.signal is None or now_us < self.overdue_us:
            return None
        part, self.signal = self.signal.output.name, None
        return Trouble(now_us, part, say("{part} missed its cue", part=part))
