"""Tells presses, taps, holds and chords apart."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from buzzbox.core.edges import Switch
from buzzbox_engines.events import MS, Intent, Seat
from buzzbox_engines.views import Binding, Gesture

CHORD_US = 80 * MS
BAR_STEPS = 6
_FIRST_BAR_STEP = 2  # a tap is over by then, so taps do not flicker the bar


class _Down(NamedTuple):
    at_us: int
    tap: Binding | None
    hold: Binding | None

    @property
    def hold_us(self) -> int:
        return self.hold.hold_ms * MS if self.hold else 0


class _Lone(NamedTuple):
    """A press that may yet be half of a chord."""

    due_us: int
    switch: Switch
    press: Binding | None


class Gestures:
    """Follows the keys that are down. Each means what it meant when it went down."""

    def __init__(self) -> None:
        self._down: dict[Switch, _Down] = {}
        self._lone: list[_Lone] = []  # oldest first

    def down(self, switch: Switch, at_us: int, bindings: Sequence[Binding]) -> Intent | None:
        bound = {binding.gesture: binding for binding in bindings if binding.key == switch.key}
        chords = {frozenset((each.key, each.partner)): each for each in bindings if each.partner}
        for lone in self._lone:
            chord = chords.get(frozenset((lone.switch.key, switch.key)))
            if chord and lone.switch.seat == switch.seat:
                self._lone.remove(lone)
                return chord.action
        self._down[switch] = _Down(at_us, bound.get(Gesture.TAP), bound.get(Gesture.HOLD))
        press = bound.get(Gesture.PRESS)
        if chords:  # every lone press waits just as long, so their order stands
            self._lone.append(_Lone(at_us + CHORD_US + 1, switch, press))
        return press.action if press and not chords else None

    def up(self, switch: Switch) -> Intent | None:
        down = self._down.pop(switch, None)
        return down.tap.action if down and down.tap else None

    @property
    def holding(self) -> set[Seat]:
        return {switch.seat for switch, _ in self._holds()}

    def forget(self) -> None:
        self._down.clear()
        self._lone.clear()

    @property
    def due_us(self) -> int | None:
        holds_us = (down.at_us + down.hold_us for _, down in self._holds())
        return min([*holds_us, *(lone.due_us for lone in self._lone)], default=None)

    def take_due(self, at_us: int) -> tuple[Seat, Intent] | None:
        """One press that has stayed alone, or one hold that is long enough, and then is no tap."""
        while self._lone and self._lone[0].due_us <= at_us:
            _, switch, press = self._lone.pop(0)
            if press:
                return switch.seat, press.action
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
