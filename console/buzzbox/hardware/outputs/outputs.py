"""Puts a display on the lamps, the piezo and the panels, and reports what got there."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from functools import partial

from buzzbox.core.capabilities import PIEZO, Output
from buzzbox.core.display import Brightness, Display, Report, Screen, Signal
from buzzbox.core.lane import earliest
from buzzbox.hardware.outputs.panel import PAGES, Panel
from buzzbox.hardware.outputs.piezo import Piezo
from buzzbox.hardware.outputs.writer import Writer
from buzzbox.render.frame import frame
from buzzbox_engines.emblems import GO
from buzzbox_engines.events import MS, SECOND, TABLE, Seat
from buzzbox_engines.views import Sound, View

Lamp = Callable[[bool], object]

BLANK = Screen(View())
TRY_AGAIN_US = 250 * MS
REFRESH_US = 5 * SECOND  # a dip in power wipes a panel without any error
CUE_RANK, TABLE_RANK, SEAT_RANK, REFRESH_RANK = range(4)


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
        self._brightness = Brightness.FULL
        self._retry_us = 0
        self._piezo_owes_a_report = False
        self._refresh_us = clock() + REFRESH_US
        self._failing = dict.fromkeys(panels, False)  # only a panel's own writer changes its entry

    @property
    def due_us(self) -> int | None:
        retry_us = self._retry_us if any(self._failing.values()) else None
        refresh_us = (
            self._refresh_us if self._panels and self._brightness is not Brightness.DARK else None
        )
        return earliest(retry_us, refresh_us, self._piezo.due_us if self._piezo else None)

    def show(self, display: Display) -> None:
        brightness, screens = display.levels.brightness, display.screens
        if brightness is Brightness.DARK:
            screens = dict.fromkeys(screens, BLANK)
        before = self._screens if brightness is self._brightness else {}
        self._screens, self._brightness = screens, brightness
        new = [signal for signal in display.signals if signal not in self._signals]
        self._signals = display.signals
        for viewer, lamp in self._lamps.items():
            lit = screens[viewer].view.lamp
            if viewer not in before or lit != before[viewer].view.lamp:
                lamp(lit)
        now_us = self._clock()
        for signal in new:
            if signal.output.kind == "lamp":
                self.reports.append(Report(signal.output, now_us, (signal.ticket,)))
        if self._piezo:
            self._play(self._piezo, screens[TABLE].view.sound, display, new)
        if retry := now_us >= self._retry_us:
            self._retry_us = now_us + TRY_AGAIN_US
        for viewer, (_, writer) in self._panels.items():
            screen, output = screens[viewer], Output("screen", viewer)
            tickets = _tickets(display.signals, output)
            if (
                _tickets(new, output)
                or (retry and self._failing[viewer])
                or not (screen is (last := before.get(viewer)) or screen == last)
            ):
                rank = CUE_RANK if tickets else TABLE_RANK if viewer == TABLE else SEAT_RANK
                draw = partial(self._draw, output, screen, tickets, alone=len(display.signals) == 1)
                writer.submit(viewer, draw, rank=rank)
        if now_us >= self._refresh_us and brightness is not Brightness.DARK:
            self._refresh_us = now_us + REFRESH_US
            for viewer in self._panels:
                self._refresh_from(viewer, 0)

    def _play(self, piezo: Piezo, sound: Sound | None, display: Display, new: list[Signal]) -> None:
        """A cue must be heard, whatever the volume and the view. It counts from its first tone."""
        tickets = _tickets(display.signals, PIEZO)
        piezo.volume = max(display.levels.volume, bool(tickets))
        piezo.standing_by = display.levels.brightness is Brightness.FULL
        if _tickets(new, PIEZO):
            piezo.start(sound or GO, self._clock())
            self._piezo_owes_a_report = True
        piezo.play(sound, self._clock())
        if tickets and self._piezo_owes_a_report and piezo.has_sounded:
            self._piezo_owes_a_report = False
            self.reports.append(Report(PIEZO, self._clock(), tickets))

    def _draw(
        self, output: Output, screen: Screen, tickets: tuple[int, ...], *, alone: bool
    ) -> None:
        panel, _ = self._panels[output.viewer]
        try:
            image = frame(screen)
        except Exception as error:
            self.errors.append(error)
            self.on_report()
            return
        if tickets and not panel.tells_status:
            # It may have been wiped. The old picture goes first, so that the cue's time stays true.
            if alone:
                panel.refresh(range(PAGES))
            else:  # a whole frame each would keep the last seat waiting
                panel.switch_on()
                self._refresh_from(output.viewer, 0)
        self._report(
            output, tickets, working=panel.show(image, dim=self._brightness is not Brightness.FULL)
        )

    def _refresh_from(self, viewer: Seat, page: int) -> None:
        """Each page is a job of its own, so that a cue never waits for more than one."""
        panel, writer = self._panels[viewer]

        def refresh() -> None:
            if not panel.refresh([page]):
                self._report(Output("screen", viewer), (), working=False)
            elif page + 1 < PAGES:
                self._refresh_from(viewer, page + 1)

        writer.submit((viewer, page), refresh, rank=REFRESH_RANK)

    def _report(self, output: Output, tickets: tuple[int, ...], *, working: bool) -> None:
        if tickets or working == self._failing[output.viewer]:
            self._failing[output.viewer] = not working
            self.reports.append(Report(output, self._clock(), tickets if working else (), working))
            self.on_report()


def _tickets(signals: Iterable[Signal], output: Output) -> tuple[int, ...]:
    return tuple(signal.ticket for signal in signals if signal.output == output)
