"""Follows a game's cues from when they are asked for until they have been shown."""

from collections.abc import Container, Sequence
from itertools import count

from buzzbox.core.capabilities import Capabilities, Output
from buzzbox.core.display import Report, Signal
from buzzbox.core.lane import Trouble
from buzzbox_engines.contract import Cue
from buzzbox_engines.events import MS, Shown
from buzzbox_engines.words import Message, say

PATIENCE_US = 500 * MS


class Cues:
    """Sends each cue to the best output that works, and waits for its answer."""

    def __init__(self, capabilities: Capabilities) -> None:
        self.capabilities = capabilities
        self._known: Sequence[Cue] = ()
        self._tickets = count(1)  # a game's own ids repeat from match to match
        self.signals: dict[Cue, Signal] = {}  # the table waits while there are any
        self.overdue_us = 0
        self.by_sound = False  # whether the host wants races to start with a sound
        self.failing: set[Output] = set()

    def follow(self, cues: Sequence[Cue], benched: Container[Message], now_us: int) -> list[Shown]:
        """Sends new cues on their way. One with nothing left to show it on counts as shown now."""
        new, self._known = [cue for cue in cues if cue not in self._known], cues
        self.signals = {cue: signal for cue, signal in self.signals.items() if cue in cues}
        for cue in new:
            carriers = self.capabilities.carriers(cue, by_sound=self.by_sound)
            if usable := [output for output in carriers if output.name not in benched]:
                best = min(usable, key=self.failing.__contains__)
                self.signals[cue] = Signal(next(self._tickets), best)
                self.overdue_us = now_us + PATIENCE_US
        return [Shown(now_us, cue.id) for cue in new if cue not in self.signals]

    def hear(self, report: Report) -> list[Shown]:
        (self.failing.discard if report.working else self.failing.add)(report.output)
        answered = [cue for cue, signal in self.signals.items() if signal.ticket in report.tickets]
        for cue in answered:
            del self.signals[cue]
        return [Shown(report.at_us, cue.id) for cue in answered]

    def trouble(self, now_us: int) -> Trouble | None:
        if not self.signals or now_us < self.overdue_us:
            return None
        part, self.signals = min(self.signals.values()).output.name, {}
        return Trouble(now_us, part, say("{part} missed its cue", part=part))
