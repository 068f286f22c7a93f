"""Puts a display on the lamps, strip, piezo, speaker and panels, and reports what got there."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from threading import Condition, Thread

from buzzbox.core.capabilities import CUE_LAMP, PIEZO, SOUNDERS, SPEAKER, TABLE_SCREEN, Output
from buzzbox.core.display import Brightness, Display, Levels, Report, Screen, Signal
from buzzbox.core.lane import earliest
from buzzbox.hardware.outputs.pager import LOOK_EVERY_US, Pager
from buzzbox.hardware.outputs.panel import Panel
from buzzbox.hardware.outputs.piezo import Piezo
from buzzbox.hardware.outputs.speaker import Speaker
from buzzbox.hardware.outputs.strip import Light, Strip
from buzzbox.render.bitmaps import HEIGHT
from buzzbox.render.frame import frame
from buzzbox_engines.emblems import GO
from buzzbox_engines.events import MS, SECOND, TABLE, Seat
from buzzbox_engines.views import Sound, View

Job = Callable[[], None]

Lamp = Callable[[bool], object]

BLANK = Screen(View())
TRY_AGAIN_US = 250 * MS
REFRESH_US = 5 * SECOND  # a dip in power wipes a panel without any error
CUE_RANK, TABLE_RANK, SEAT_RANK, REFRESH_RANK = range(4)


class Writer:
    """Runs the jobs for one slow device or bus on a thread, so that they never delay a press.

    It keeps only the newest job for each target, and does the lowest rank first. Until `start` is
    called it has no thread, and `flush` does the work: that is how virtual time uses it.
    """

    def __init__(self) -> None:
        self._jobs: dict[Hashable, tuple[int, Job]] = {}
        self._changed = Condition()
        self._thread: Thread | None = None
        self._stopping = False

    def submit(self, target: Hashable, job: Job, *, rank: int = 0) -> None:
        with self._changed:
            self._jobs[target] = (rank, job)
            self._changed.notify()

    def flush(self) -> None:
        while job := self._take():
            job()

    def start(self, on_crash: Callable[[BaseException], object]) -> None:
        self._stopping = False
        self._thread = Thread(target=self._run, args=(on_crash,), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        with self._changed:
            self._stopping = True
            self._jobs.clear()
            self._changed.notify()
        if self._thread:
            self._thread.join(timeout=2)

    def _take(self) -> Job | None:
        with self._changed:
            # Equal ranks go in the order in which they began to wait, so none is starved.
            target = min(self._jobs, key=lambda target: self._jobs[target][0], default=None)
            return self._jobs.pop(target)[1] if self._jobs else None

    def _run(self, on_crash: Callable[[BaseException], object]) -> None:
        try:
            while not self._stopping:
                self.flush()
                with self._changed:
                    self._changed.wait_for(lambda: self._jobs or self._stopping)
        except Exception as error:
            on_crash(error)


class Outputs:
    """Shows each `Display` on all the outputs of a box.

    A `Signal` in the display asks an output for a cue. Its ticket comes back in `reports`, with the
    time at which the cue got there. A panel that fails or recovers is reported too.

    One place makes the table's sound: a page that has it, or else a speaker that works, or else
    the piezo. A cue is sounded by whichever output was asked for it.
    """

    def __init__(
        self,
        lamps: Mapping[Seat, Lamp],
        piezo: Piezo | None,
        panels: Mapping[Seat, tuple[Panel, Writer]],
        clock: Callable[[], int],
        strip: Strip | None = None,
    ) -> None:
        self.colours: Callable[[], Mapping[Seat, str]] = dict  # the players', for the strip
        self.speaker: Speaker | None = None  # whoever puts the box together may give it one
        self.page_has_the_sound = False
        self.is_sounding_a_cue = False  # until it has been heard, nothing may show it
        self._shown: Display | None = None
        self._cue_sound: Sound | None = None  # the room has heard it, and must not again
        self.reports: deque[Report] = deque()
        self.errors: deque[Exception] = deque()  # from views that could not be drawn
        self.on_report: Callable[[], object] = lambda: None  # called on a writer's thread
        self.writers = list(dict.fromkeys(writer for _, writer in panels.values()))
        self._lamps, self._piezo, self._panels, self._clock = lamps, piezo, panels, clock
        self._lit: dict[Seat, bool] = {}
        self._strip, self._strip_writer = strip, Writer()
        self._strip_is_the_cue_lamp = bool(strip and TABLE in strip.runs and TABLE not in lamps)
        self._strip_shows: Display | None = None
        self._lights: Mapping[Seat, Light] = {}
        self._strip_works = True  # only the strip's writer changes it
        if strip:
            self.writers.append(self._strip_writer)
        self._screens: Mapping[Seat, Screen] = {}
        self._signals: tuple[Signal, ...] = ()
        self._brightness = Brightness.FULL
        self._retry_us = 0
        self._piezo_owes_a_report = False
        self._refresh_us = clock() + REFRESH_US
        self._failing = dict.fromkeys(panels, False)  # only a panel's own writer changes its entry
        self._pagers = {v: Pager() for v, (panel, _) in panels.items() if panel.height < HEIGHT}
        self._turn_us = 0

    @property
    def speaker_works(self) -> bool:
        return self.speaker is not None and self.speaker.works

    @property
    def piezo_is_audible(self) -> bool:
        """A virtual box, whose speaker is not fitted, has only a mock one."""
        return self._piezo is not None and (self.speaker is None or self.speaker.is_fitted)

    @property
    def due_us(self) -> int | None:
        """The time at which `show` must be called again, even if the display has not changed."""
        retry_us = self._retry_us if any(self._failing.values()) else None
        lit = self._panels and self._brightness is not Brightness.DARK
        refresh_us = self._refresh_us if lit else None
        turn_us = self._turn_us if lit and self._pagers else None
        sounds_us = (each.due_us for each in (self._piezo, self.speaker) if each)
        if self.is_sounding_a_cue:
            return earliest(*sounds_us)
        return earliest(retry_us, refresh_us, turn_us, *sounds_us)

    def show(self, display: Display) -> Display:
        """Brings every output up to date, quickest first. It never waits for a panel.

        Returns the display as a terminal or a page may have it, so that they beat no cue either.
        """
        if self.speaker:
            self.reports += self.speaker.listen(self._clock())
        new = [signal for signal in display.signals if signal not in self._signals]
        self.is_sounding_a_cue = any(signal.output in SOUNDERS for signal in display.signals)
        if self.is_sounding_a_cue:
            self._signals = tuple(each for each in display.signals if each.output in SOUNDERS)
            self._sound_a_cue(display, new)
            return self._shown or display
        self._show_lamps(display, new)
        if self._strip:
            self._show_strip(self._strip, display, new)
        if self._strip_is_the_cue_lamp and self._shown and _tickets(display.signals, CUE_LAMP):
            # A strip takes milliseconds to write, and no sound, panel or page may beat it.
            self._signals = tuple(each for each in display.signals if each.output == CUE_LAMP)
            self._show_sound(self._screens[TABLE], display.levels)
            self._show_panels(self._screens, [])
            return self._shown
        display = self._shown = self._as_it_may_be_heard(display)
        brightness, screens = display.levels.brightness, display.screens
        if brightness is Brightness.DARK:
            screens = dict.fromkeys(screens, BLANK)
        before = self._screens if brightness is self._brightness else {}
        self._screens, self._brightness, self._signals = screens, brightness, display.signals
        self._show_sound(screens[TABLE], display.levels)
        self._show_panels(before, new)
        return display

    def has_a_live_lamp(self, viewer: Seat) -> bool:
        """Whether the viewer has a lamp on a pin, and the box has not gone dark."""
        return viewer in self._lamps and self._brightness is not Brightness.DARK

    def show_lamp(self, viewer: Seat, lit: bool) -> None:
        if lit != self._lit.get(viewer):
            self._lit[viewer] = lit
            self._lamps[viewer](lit)

    def _as_it_may_be_heard(self, display: Display) -> Display:
        """Takes out a cue's sound once it is given, and holds changes back for a panel's cue."""
        table = display.screens[TABLE]
        view = table.view
        if view.sound != self._cue_sound:
            self._cue_sound = None
        elif view.sound:
            view = replace(view, sound=None)
        if display.starter == TABLE_SCREEN and self._shown:
            before = self._shown.screens[TABLE].view
            view = replace(view, speech=before.speech, music=before.music)
        if view is table.view:
            return display
        return replace(display, screens={**display.screens, TABLE: replace(table, view=view)})

    def _show_lamps(self, display: Display, new: list[Signal]) -> None:
        is_awake = display.levels.brightness is not Brightness.DARK
        for viewer in self._lamps:
            self.show_lamp(viewer, is_awake and display.screens[viewer].view.lamp)
        now_us = self._clock()
        for signal in new:
            if signal.output.kind == "lamp" and not self._strip_is_the_cue_lamp:
                self.reports.append(Report(signal.output, now_us, (signal.ticket,)))

    def _show_strip(self, strip: Strip, display: Display, new: list[Signal]) -> None:
        if display is self._strip_shows:
            return
        self._strip_shows, lights = display, strip.lights_for(display, self.colours())
        tickets = _tickets(display.signals, CUE_LAMP) if self._strip_is_the_cue_lamp else ()

        def write() -> None:
            worked, self._strip_works = self._strip_works, strip.show(lights)
            if self._strip_is_the_cue_lamp and (tickets or worked != self._strip_works):
                shown = tickets if self._strip_works else ()
                self.reports.append(Report(CUE_LAMP, self._clock(), shown, self._strip_works))
                self.on_report()

        if lights != self._lights or _tickets(new, CUE_LAMP) or not self._strip_works:
            self._lights = lights
            self._strip_writer.submit(strip, write)

    def _show_sound(self, table: Screen, levels: Levels) -> None:
        usual = None if self.page_has_the_sound else SPEAKER if self.speaker_works else PIEZO
        sounder = levels.sounder or usual
        if self.speaker:
            self.speaker.show(table, levels.gains, is_on=sounder == SPEAKER and self.speaker_works)
        if piezo := self._piezo:
            piezo.volume = levels.volume if sounder == PIEZO else 0
            piezo.standing_by = self._brightness is Brightness.FULL
            piezo.play(table.sound, self._clock())

    def _sound_a_cue(self, display: Display, new: list[Signal]) -> None:
        """A cue sounds even when muted, and counts from its first tone."""
        sound, piezo, speaker = display.screens[TABLE].view.sound, self._piezo, self.speaker
        # A virtual box's piezo cannot be heard, so the laptop's speaker or a page plays its cue.
        is_virtual = speaker is not None and not speaker.is_fitted
        self._cue_sound = None if is_virtual and not self.speaker_works else sound
        if speaker and (tickets := _tickets(new, PIEZO if is_virtual else SPEAKER)):
            speaker.give_a_cue(sound or GO, tickets)
        if piezo and (tickets := _tickets(self._signals, PIEZO)):
            piezo.volume = display.levels.volume
            if _tickets(new, PIEZO):
                piezo.start_a_cue(sound or GO, self._clock())
                self._piezo_owes_a_report = True
            piezo.play(sound, self._clock())
            if self._piezo_owes_a_report and piezo.has_sounded:
                self._piezo_owes_a_report = False
                self.reports.append(Report(PIEZO, self._clock(), tickets))

    def _show_panels(self, before: Mapping[Seat, Screen], new: list[Signal]) -> None:
        now_us = self._clock()
        if retry := now_us >= self._retry_us:
            self._retry_us = now_us + TRY_AGAIN_US
        for viewer, (_, writer) in self._panels.items():
            screen, last = self._screens[viewer], before.get(viewer)
            output = Output("screen", viewer)
            changed = screen is not last and screen != last  # comparing is slow, so `is` goes first
            if changed or _tickets(new, output) or (retry and self._failing[viewer]):
                tickets = _tickets(self._signals, output)
                rank = TABLE_RANK if viewer == TABLE else SEAT_RANK
                draw = partial(self._draw, output, screen, tickets, alone=len(self._signals) == 1)
                writer.submit(viewer, draw, rank=CUE_RANK if tickets else rank)
        if now_us >= self._refresh_us and self._brightness is not Brightness.DARK:
            self._refresh_us = now_us + REFRESH_US
            for viewer in self._panels:
                self._refresh_from(viewer, 0)
        if self._pagers and now_us >= self._turn_us:
            self._turn_us = now_us + LOOK_EVERY_US
            for viewer in self._pagers:
                turn = partial(self._turn_the_page, viewer)
                self._panels[viewer][1].submit((viewer, "turn"), turn, rank=SEAT_RANK)

    def _turn_the_page(self, viewer: Seat) -> None:
        if image := self._pagers[viewer].turned(self._clock()):
            panel, _ = self._panels[viewer]
            working = panel.show(image, dim=self._brightness is not Brightness.FULL)
            self._report(Output("screen", viewer), (), working=working)

    def _draw(
        self, output: Output, screen: Screen, tickets: tuple[int, ...], *, alone: bool
    ) -> None:
        panel, _ = self._panels[output.viewer]
        try:
            if pager := self._pagers.get(output.viewer):
                image = pager.page_of(screen, self._clock(), is_a_cue=bool(tickets))
            else:
                image = frame(screen)
        except Exception as error:
            self.errors.append(error)
            self.on_report()
            return
        if tickets and not panel.tells_status:
            # It may have been wiped. The old picture goes first, so that the cue's time stays true.
            if alone:
                panel.refresh(range(panel.pages))
            else:  # a whole frame each would keep the last seat waiting
                panel.switch_on()
                self._refresh_from(output.viewer, 0)
        working = panel.show(image, dim=self._brightness is not Brightness.FULL)
        self._report(output, tickets, working=working)

    def _refresh_from(self, viewer: Seat, page: int) -> None:
        """Sends a panel's picture again, a page to a job, so that a cue waits for one at most."""
        panel, writer = self._panels[viewer]

        def refresh() -> None:
            if not panel.refresh([page]):
                self._report(Output("screen", viewer), (), working=False)
            elif page + 1 < panel.pages:
                self._refresh_from(viewer, page + 1)

        writer.submit((viewer, page), refresh, rank=REFRESH_RANK)

    def _report(self, output: Output, tickets: tuple[int, ...], *, working: bool) -> None:
        """Reports a cue that was asked for, or a panel that has just failed or recovered."""
        if tickets or working == self._failing[output.viewer]:
            self._failing[output.viewer] = not working
            self.reports.append(Report(output, self._clock(), tickets if working else (), working))
            self.on_report()


def _tickets(signals: Iterable[Signal], output: Output) -> tuple[int, ...]:
    return tuple(signal.ticket for signal in signals if signal.output == output)
