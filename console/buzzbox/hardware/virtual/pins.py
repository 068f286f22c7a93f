"""gpiozero's mock pins, driven to a timetable."""

from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import count
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin
from gpiozero.pins.pi import PiPin

from buzzbox_engines.events import SECOND

COMPUTE_MODULE_3 = "a020a0"  # the board that gpiozero knows with the most pins
PINS = range(46)


class _TimedPin(MockPWMPin):  # type: ignore[misc]
    def _call_when_changed(self) -> None:
        # A mock pin would stamp with the real clock.
        PiPin._call_when_changed(self, self.factory.ticks(), self._state)

    def _change_state(self, value: Any) -> Any:
        del self.states[:-1]  # or it would remember every edge of the evening
        return super()._change_state(value)


class MockPins(MockFactory):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(COMPUTE_MODULE_3, _TimedPin)
        self._timetable: list[tuple[int, int, int, bool]] = []
        self._entries = count()
        self._stamp_us = 0

    def ticks(self) -> float:
        return self._stamp_us / SECOND

    def schedule(self, pin: int, edges: Iterable[tuple[int, bool]]) -> None:
        """Each edge is a time, and whether the key closes then."""
        for at_us, closed in edges:
            heappush(self._timetable, (at_us, next(self._entries), pin, closed))

    @property
    def due_us(self) -> int | None:
        return self._timetable[0][0] if self._timetable else None

    def drive(self, now_us: int) -> None:
        """Makes every edge that is due, each stamped with its own time."""
        while self._timetable and self._timetable[0][0] <= now_us:
            self._stamp_us, _, number, closed = heappop(self._timetable)
            pin = self.pin(number)
            pin.drive_low() if closed else pin.drive_high()
