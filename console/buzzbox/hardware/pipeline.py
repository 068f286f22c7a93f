"""Sources, table and outputs, joined. One `turn` takes every waiting edge all the way through."""

from collections.abc import Callable, Sequence

from buzzbox.config.schema import TimingConfig
from buzzbox.core.capabilities import Capabilities
from buzzbox.core.debounce import Settling
from buzzbox.core.lane import Lane, earliest
from buzzbox.hardware.inputs.source import OnRequest, Source
from buzzbox.hardware.outputs.outputs import Outputs
from buzzbox.session.evening import Evening
from buzzbox.session.table import RETRY_US, Table

NO_BOUNCE = Settling(0, 0, 0, 0, 0)


class Pipeline:
    def __init__(
        self,
        evening: Evening,
        sources: Sequence[Source],
        outputs: Outputs,
        timing: TimingConfig,
        clock: Callable[[], int],
    ) -> None:
        self.sources, self.outputs, self.clock = sources, outputs, clock
        self._wired = {s: Lane(s.name, s.switches, s.bound, timing.settling) for s in sources}
        self._take_on(self._wired)
        self.table = Table(evening, [*self._lanes.values()], timing.tie_us, clock())
        self.display = self.table.display

    def refit(self, capabilities: Capabilities, phones: Sequence[Source]) -> None:
        lanes = {
            p: self._lanes.get(p) or Lane(p.name, p.switches, p.bound, NO_BOUNCE, far=True)
            for p in phones
        }
        self._take_on(self._wired | lanes)
        for phone, lane in lanes.items():  # or a new one would look as if it had long been silent
            self.table.feed(lane, phone.read(self.clock()))
        self.table.refit(capabilities, [*self._lanes.values()])

    def _take_on(self, lanes: dict[Source, Lane]) -> None:
        self._lanes = lanes
        self._on_request = [(s, lane) for s, lane in lanes.items() if isinstance(s, OnRequest)]

    def turn(self, now_us: int) -> int | None:
        """Returns when to turn again, unless a source or a panel has news first."""
        for source, lane in self._lanes.items():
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
        self.display = self.table.display
        self.outputs.show(self.display)
        if self.outputs.reports:
            return now_us
        wake_us = self.table.wake_us
        if wake_us is not None and wake_us <= now_us + RETRY_US:
            for source, lane in self._on_request:
                if not lane.far or self.table.waits_for(lane):
                    source.hurry()
        return earliest(wake_us, self.outputs.due_us, *(s.due_us for s in self.sources))
