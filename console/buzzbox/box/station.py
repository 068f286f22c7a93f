"""Sources, table and outputs, joined. One `turn` takes every waiting edge all the way through."""

from collections.abc import Callable, Sequence

from buzzbox.box.config import TimingConfig
from buzzbox.inputs.source import OnRequest, Source
from buzzbox.outputs.outputs import Outputs
from buzzbox.table.evening import Evening
from buzzbox.table.table import RETRY_US, Table
from buzzbox.timing.intake import earliest
from buzzbox.timing.lane import Lane


class Station:
    def __init__(
        self,
        evening: Evening,
        sources: Sequence[Source],
        outputs: Outputs,
        timing: TimingConfig,
        clock: Callable[[], int],
    ) -> None:
        self.sources, self.outputs, self.clock = sources, outputs, clock
        self._lanes = [Lane(s.name, s.switches, s.bound, timing.settling) for s in sources]
        self._on_request = [source for source in sources if isinstance(source, OnRequest)]
        self.table = Table(evening, self._lanes, timing.tie_us, clock())
        self.scene = self.table.scene

    def turn(self, now_us: int) -> int | None:
        """Returns when to turn again, unless a source or a panel has news first."""
        for source, lane in zip(self.sources, self._lanes, strict=True):
            self.table.feed(lane, source.read(now_us))
        while self.outputs.reports:
            self.table.hear(self.outputs.reports.popleft())
        try:
            return self._play(now_us)
        except Exception as error:
            self.table.recover(error)
            return self._play(now_us)  # if the lobby fails too, there is nothing to go back to

    def _play(self, now_us: int) -> int | None:
        if self.outputs.errors:
            error = self.outputs.errors.pop()
            self.outputs.errors.clear()  # each panel may have met the same one
            raise error
        self.table.advance(now_us)
        self.scene = self.table.scene
        self.outputs.show(self.scene)
        if self.outputs.reports:
            return now_us
        wake_us = self.table.wake_us
        if wake_us is not None and wake_us <= now_us + RETRY_US:
            for source in self._on_request:
                source.hurry()
        return earliest(wake_us, self.outputs.due_us, *(s.due_us for s in self.sources))
