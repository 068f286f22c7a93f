"""Tells presses, taps and holds apart."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from buzzbox.timing.edges import Switch
from buzzbox_engines.events import MS, Action, Seat
from buzzbox_engines.views import Binding, Gesture

BAR_STEPS = 6
_FIRST_BAR_STEP = 2  # a tap is over by then, so taps do not flicker the bar


class _Down(NamedTuple):
    at_us: int
    tap: Binding | None
    hold: Binding | None

    @property
    def hold_us(self) -> int:
        return self.hold.hold_ms * MS if self.hold else 0


class Gestures:
    """A key means what it meant when it went down, whatever the screen has done since."""

    def __init__(self) -> None:
        self._down: dict[Switch, _Down] = {}

    def down(self, switch: Switch, at_us: int, bindings: Sequence[Binding]) -> Action | None:
        bound = {binding.gesture: binding for binding in bindings if binding.key == switch.key}
        self._down[switch] = _Down(at_us, bound.get(Gesture.TAP), bound.get(Gesture.HOLD))
        return bound[Gesture.PRESS].action if Gesture.PRESS in bound else None

    def up(self, switch: Switch) -> Action | None:
        down = self._down.pop(switch, None)
        return down.tap.action if down and down.tap else None

    def forget(self) -> None:
        self._down.clear()

    @property
    def due_us(self) -> int | None:
        return min((down.at_us + down.hold_us for _, down in self._holds()), default=None)

    def take_hold(self, at_us: int) -> tuple[Seat, Action] | None:
        """One hold that has lasted long enough. Its release is then no tap."""
        for switch, down in sorted(self._holds()):
            if down.hold and down.at_us + down.hold_us <= at_us:
                del self._down[switch]
                return switch.seat, down.hold.action
        return None

    def bars(self, now_us: int) -> dict[Seat, int]:
        """How many steps of its bar each hold has filled."""
        steps = {
            switch.seat: min((now_us - down.at_us) * BAR_STEPS // down.hold_us + 1, BAR_STEPS)
            for switch, down in self._holds()
        }
        return {seat: filled for seat, filled in steps.items() if filled > _FIRST_BAR_STEP}

    def next_bar_step_us(self, now_us: int) -> int | None:
        steps_us = (
            down.at_us + down.hold_us * step // BAR_STEPS + 1
            for _, down in self._holds()
            for step in range(_FIRST_BAR_STEP, BAR_STEPS)
        )
        return min((at_us for at_us in steps_us if at_us > now_us), default=None)

    def _holds(self) -> Iterator[tuple[Switch, _Down]]:
        return ((switch, down) for switch, down in self._down.items() if down.hold)
