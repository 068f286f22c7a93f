"""Puts a scene on the lamps, the piezo and the panels, and reports what got there."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from functools import partial

from buzzbox.fittings import PIEZO, Output
from buzzbox.outputs.frame import frame
from buzzbox.outputs.panel import Panel
from buzzbox.outputs.piezo import Piezo
from buzzbox.outputs.writer import Writer
from buzzbox.table.rest import Glow
from buzzbox.table.scene import Report, Scene, Screen, Signal
from buzzbox.timing.lane import earliest
from buzzbox_engines.emblems import GO
from buzzbox_engines.events import MS, SECOND, TABLE, Seat
from buzzbox_engines.views import Sound, View

Lamp = Callable[[bool], object]

BLANK = Screen(View())
TRY_AGAIN_US = 250 * MS
REDRAW_WHOLE_US = 60 * SECOND


class Outputs:
    def __init__(
        self,
        lamps: Mapping[Seat, Lamp],
        piezo: Piezo | None,
        panels: Mapping[Seat, tuple[Panel, Writer]],
        clock: Callable[[], int],
    ) -> None:
        self.reports: deque[Report] = deque()
        self.errors: deque[Exception] = deque()  # from views that could not be drawn
        self.on_report: Callable[[], object] = lambda: None  # called on a writer's thread
        self.writers = list(dict.fromkeys(writer for _, writer in panels.values()))
        self._lamps, self._piezo, self._panels, self._clock = lamps, piezo, panels, clock
        self._screens: Mapping[Seat, Screen] = {}
        self._signals: tuple[Signal, ...] = ()
        self._glow = Glow.FULL
        self._retry_us = 0
        self._piezo_owes_a_report = False
        # Only a panel's own writer changes its entry in these two.
        self._failing = dict.fromkeys(panels, False)
        self._whole_us = dict.fromkeys(panels, clock())

    @property
    def due_us(self) -> int | None:
        retry_us = self._retry_us if any(self._failing.values()) else None
        return earliest(retry_us, self._piezo.due_us if self._piezo else None)

    def show(self, scene: Scene) -> None:
        glow, screens = scene.mood.glow, scene.screens
        if glow is Glow.DARK:
            screens = dict.fromkeys(screens, BLANK)
        before = self._screens if glow is self._glow else {}
        self._screens, self._glow = screens, glow
        new = [signal for signal in scene.signals if signal not in self._signals]
        self._signals = scene.signals
        for viewer, lamp in self._lamps.items():
            lit = screens[viewer].view.lamp
            if viewer not in before or lit != before[viewer].view.lamp:
                lamp(lit)
        now_us = self._clock()
        for signal in new:
            if signal.output.kind == "lamp":
                self.reports.append(Report(signal.output, now_us, (signal.ticket,)))
        if self._piezo:
            self._play(self._piezo, screens[TABLE].view.sound, scene, new)
        if retry := now_us >= self._retry_us:
            self._retry_us = now_us + TRY_AGAIN_US
        for viewer, (_, writer) in self._panels.items():
            screen, output = screens[viewer], Output("screen", viewer)
            tickets = _tickets(scene.signals, output)
            if (
                _tickets(new, output)
                or (retry and self._failing[viewer])
                or not (screen is (last := before.get(viewer)) or screen == last)
            ):
                rank = 0 if tickets else 1 if viewer == TABLE else 2
                writer.submit(viewer, partial(self._draw, output, screen, tickets), rank=rank)

    def _play(self, piezo: Piezo, sound: Sound | None, scene: Scene, new: list[Signal]) -> None:
        """A cue must be heard, whatever the volume and the view. It counts from its first tone."""
        tickets = _tickets(scene.signals, PIEZO)
        piezo.volume = max(scene.mood.volume, bool(tickets))
        piezo.standing_by = scene.mood.glow is Glow.FULL
        if _tickets(new, PIEZO):
            piezo.start(sound or GO, self._clock())
            self._piezo_owes_a_report = True
        piezo.play(sound, self._clock())
        if tickets and self._piezo_owes_a_report and piezo.has_sounded:
            self._piezo_owes_a_report = False
            self.reports.append(Report(PIEZO, self._clock(), tickets))

    def _draw(self, output: Output, screen: Screen, tickets: tuple[int, ...]) -> None:
        viewer = output.viewer
        panel, _ = self._panels[viewer]
        if not tickets and self._clock() - self._whole_us[viewer] > REDRAW_WHOLE_US:
            self._whole_us[viewer] = self._clock()
            panel.doubt()
        try:
            image = frame(screen)
        except Exception as error:
            self.errors.append(error)
            self.on_report()
            return
        working = panel.show(image, dim=self._glow is not Glow.FULL)
        if tickets or working == self._failing[viewer]:
            self._failing[viewer] = not working
            self.reports.append(Report(output, self._clock(), tickets if working else (), working))
            self.on_report()


def _tickets(signals: Iterable[Signal], output: Output) -> tuple[int, ...]:
    return tuple(signal.ticket for signal in signals if signal.output == output)
