"""Runs a pipeline in real time, sleeping between its turns."""

import gc
import signal
import time
from collections.abc import Callable
from functools import partial

from buzzbox.hardware.event_loop import EventLoop
from buzzbox.hardware.pipeline import Pipeline
from buzzbox.hardware.system import notify, watchdog_interval_s
from buzzbox_engines.events import SECOND

USUAL_GC_THRESHOLD = 700
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")


def monotonic_us() -> int:
    return time.monotonic_ns() // 1000


class RealTime:
    """Turns a pipeline whenever it is due. A virtual box's own `turn` drives its pins too."""

    def __init__(self, pipeline: Pipeline, turn: Callable[[int], int | None]) -> None:
        self.loop = EventLoop()
        self.pipeline, self._turn = pipeline, turn
        self.writers = [*pipeline.outputs.writers]
        self._error: BaseException | None = None

    def run(self) -> None:
        """Until it is switched off, stopped or signalled. A crash on any thread is raised here."""
        gc.freeze()  # a collection stops every thread, so keep each one small
        gc.set_threshold(USUAL_GC_THRESHOLD)
        loop, pipeline = self.loop, self.pipeline
        writers = self.writers
        for name in STOP_SIGNALS:
            if hasattr(signal, name):  # Windows has no SIGHUP
                loop.add_signal_handler(getattr(signal, name), self.stop)
        for source in pipeline.sources:
            source.watch(loop, self.wake)
        pipeline.outputs.on_report = lambda: loop.call_soon_threadsafe(self.wake)
        if speaker := pipeline.outputs.speaker:
            speaker.device.on_news = pipeline.outputs.on_report
        for writer in writers:
            writer.start(lambda error: loop.call_soon_threadsafe(partial(self.stop, error)))
        loop.call_soon(partial(self._feed_the_watchdog, "READY=1"))
        try:
            loop.run()
        finally:
            for writer in writers:
                writer.stop()
            loop.close()
        if self._error:
            raise self._error

    def _feed_the_watchdog(self, state: str = "WATCHDOG=1") -> None:
        """Only after a whole turn, so a table that hangs gets the box restarted."""
        self.wake()
        notify(state)
        if interval_s := watchdog_interval_s():
            self.loop.call_later(interval_s, self._feed_the_watchdog)

    def wake(self) -> None:
        wake_us = self._turn(self.pipeline.clock())
        delay_s = None if wake_us is None else (wake_us - self.pipeline.clock()) / SECOND
        self.loop.set_alarm(delay_s, self.wake)
        if self.pipeline.session.switched_off:
            self.stop()

    def stop(self, error: BaseException | None = None) -> None:
        """Ends `run`, which then raises the first error that was given, if any."""
        self._error = self._error or error
        self.loop.stop()
