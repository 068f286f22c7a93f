"""Bots play one game through the mock pins, and the panels' frames can be watched."""

from collections.abc import Callable
from functools import partial

from buzzbox.hardware.virtual.box import VirtualBox, VirtualClock
from buzzbox.hardware.virtual.fingers import Fingers
from buzzbox.render.bitmaps import Bitmap
from buzzbox.session.game_night import GameNight
from buzzbox.session.match import Stage
from buzzbox.session.setup import Setup
from buzzbox_engines.events import Seat


class DemoNight(GameNight):
    def start(self, setup: Setup, at_us: int) -> None:
        self._chronicle.all_bots = True
        super().start(setup, at_us)

    def close(self) -> None:
        """Nobody would want to resume it."""
        self._chronicle.close("abandoned")


class Demo:
    """It switches the box off when the applause is over."""

    def __init__(self, virtual: VirtualBox, seed: int) -> None:
        self._virtual, self._fingers = virtual, Fingers(virtual, seed)
        self._evening = virtual.pipeline.table.evening

    def turn(self, now_us: int) -> int | None:
        wake_us = self._fingers.turn(now_us)
        if self._evening.match is None or self._evening.match.stage is Stage.DONE:
            self._evening.switched_off = True
        return wake_us

    def run_in_virtual_time(
        self, clock: VirtualClock, on_frame: Callable[[Seat, Bitmap], None] | None = None
    ) -> None:
        """`on_frame` is given each new picture, read back from its panel's memory."""
        touched: set[Seat] = set()
        for viewer, panel in self._virtual.panels.items():
            panel.on_change = partial(touched.add, viewer)
        while True:
            wake_us = self._virtual.turn_and_draw(self.turn, clock.now_us)
            if self._evening.switched_off:
                return
            if wake_us is None:
                raise RuntimeError("the demo has stalled: no deadline, and no bot will act")
            while on_frame and touched:
                viewer = touched.pop()
                on_frame(viewer, self._virtual.panels[viewer].picture)
            clock.now_us = wake_us
