"""Spots keys that are stuck, chattering or humming, and keeps their strokes out."""

from collections import defaultdict, deque

from buzzbox.core.edges import Hum, Stroke, Switch
from buzzbox.core.hum import MENDED_AFTER_US
from buzzbox_engines.events import SECOND

STUCK_AFTER_US = 10 * SECOND
MOST_PRESSES_A_SECOND = 25


class FaultyKeys:
    """Knows which keys are faulty now, and when each will turn faulty or sound."""

    def __init__(self) -> None:
        self.switches: set[Switch] = set()
        self._presses_us: dict[Switch, deque[int]] = defaultdict(
            lambda: deque(maxlen=MOST_PRESSES_A_SECOND + 1)
        )
        self._changes_us: dict[Switch, int] = {}  # when each turns faulty, or sound again

    def admits(self, stroke: Stroke) -> bool:
        switch, at_us = stroke.switch, stroke.at_us
        if stroke.down:
            presses_us = self._presses_us[switch]
            presses_us.append(at_us)
            if len(presses_us) > MOST_PRESSES_A_SECOND and at_us - presses_us[0] < SECOND:
                self.switches.add(switch)
        faulty = switch in self.switches
        if stroke.down == faulty:
            self._changes_us.pop(switch, None)
        else:
            self._changes_us[switch] = at_us + (MENDED_AFTER_US if faulty else STUCK_AFTER_US)
        return not faulty

    def hear(self, hum: Hum) -> None:
        """The change is left to `tick`, so that a key that was down is let go as a stuck one is."""
        if hum.humming == (hum.switch in self.switches):
            self._changes_us.pop(hum.switch, None)
        else:
            self._changes_us[hum.switch] = hum.at_us

    @property
    def due_us(self) -> int | None:
        return min(self._changes_us.values(), default=None)

    def tick(self, at_us: int) -> list[Switch]:
        """Returns the keys that have just got stuck, or begun to hum."""
        changed = [switch for switch, due_us in self._changes_us.items() if due_us <= at_us]
        for switch in changed:
            del self._changes_us[switch]
        self.switches.symmetric_difference_update(changed)
        return [switch for switch in changed if switch in self.switches]
