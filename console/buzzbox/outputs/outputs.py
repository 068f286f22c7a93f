"""Puts a scene on the lamps, the piezo and the panels, and reports when its cue got there."""

from collections import deque
from collections.abc import Callable, Mapping
from functools import partial

from gpiozero import LED

from buzzbox.fittings import Output
from buzzbox.outputs.frame import frame
from buzzbox.outputs.panel import Panel
from buzzbox.outputs.piezo import Piezo
from buzzbox.outputs.writer import Writer
from buzzbox.table.scene import Scene, Screen, Signal
from buzzbox_engines.events import TABLE, Seat


class Outputs:
    def __init__(
        self,
        lamps: Mapping[Seat, LED],
        piezo: Piezo | None,
        panels: Mapping[Seat, tuple[Panel, Writer]],
        clock: Callable[[], int],
    ) -> None:
        self.shown: deque[tuple[int, int]] = deque()  # each cue's ticket, and when it was shown
        self.on_shown: Callable[[], object] = lambda: None  # called on a writer's thread
        self.writers = list(dict.fromkeys(writer for _, writer in panels.values()))
        self._lamps, self._piezo, self._panels, self._clock = lamps, piezo, panels, clock
        self._screens: Mapping[Seat, Screen] = {}
        self._signal: Signal | None = None

    @property
    def due_us(self) -> int | None:
        return self._piezo.due_us if self._piezo else None

    def show(self, scene: Scene) -> None:
        before, self._screens = self._screens, scene.screens
        signal, is_new, self._signal = scene.signal, scene.signal != self._signal, scene.signal
        for viewer, lamp in self._lamps.items():
            lit = scene.screens[viewer].view.lamp
            if viewer not in before or lit != before[viewer].view.lamp:
                lamp.value = lit
        if self._piezo:
            self._piezo.play(scene.screens[TABLE].view.sound, self._clock())
        if signal and is_new and signal.output.kind != "screen":
            self.shown.append((signal.ticket, self._clock()))
        for viewer, (panel, writer) in self._panels.items():
            screen = scene.screens[viewer]
            cue = signal if signal and signal.output == Output("screen", viewer) else None
            if screen != before.get(viewer) or (cue and is_new):
                rank = 0 if cue else 1 if viewer == TABLE else 2
                writer.submit(viewer, partial(self._draw, panel, screen, cue), rank=rank)

    def _draw(self, panel: Panel, screen: Screen, cue: Signal | None) -> None:
        if panel.show(frame(screen)) and cue:
            self.shown.append((cue.ticket, self._clock()))
            self.on_shown()
