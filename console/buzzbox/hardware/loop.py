"""Runs a pipeline in real time, sleeping between its turns."""

import asyncio
import gc
import selectors
import signal
import time
from collections.abc import Callable
from contextlib import suppress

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
        # epoll would round every sleep up to a whole millisecond.
        self.loop = asyncio.SelectorEventLoop(selectors.SelectSelector())
        self.pipeline, self._turn = pipeline, turn
        self.writers = [*pipeline.outputs.writers]
        self._finished: asyncio.Future[None] = self.loop.create_future()
        self._timer: asyncio.TimerHandle | None = None

    def run(self) -> None:
        """Until it is switched off, stopped or signalled. A crash on any thread is raised here."""
        gc.freeze()  # a collection stops every thread, so keep each one small
        gc.set_threshold(USUAL_GC_THRESHOLD)
        loop, pipeline = self.loop, self.pipeline
        writers = self.writers
        loop.set_exception_handler(lambda _, context: self.stop(context.get("exception")))
        for name in STOP_SIGNALS:
            with suppress(AttributeError, NotImplementedError):  # Windows lacks most of this
                loop.add_signal_handler(getattr(signal, name), self.stop)
        for source in pipeline.sources:
            source.watch(loop, self.wake)
        pipeline.outputs.on_report = lambda: loop.call_soon_threadsafe(self.wake)
        if speaker := pipeline.outputs.speaker:
            speaker.device.on_news = pipeline.outputs.on_report
        for writer in writers:
            writer.start(lambda error: loop.call_soon_threadsafe(self.stop, error))
        loop.call_soon(self._feed_the_watchdog, "READY=1")
        try:
            loop.run_until_complete(self._finished)
        finally:
            for writer in writers:
                writer.stop()
            loop.close()

    def _feed_the_watchdog(self, state: str = "WATCHDOG=1") -> None:
        """Only after a whole turn, so a table that hangs gets the box restarted."""
        self.wake()
        notify(state)
        if interval_s := watchdog_interval_s():
            self.loop.call_later(interval_s, self._feed_the_watchdog)

    def wake(self) -> None:
        if self._timer:
            self._timer.cancel()
        wake_us = self._turn(self.pipeline.clock())
        if self.pipeline.session.switched_off:
            self.stop()
        elif wake_us is not None:
            self._timer = self.loop.call_later(
                (wake_us - self.pipeline.clock()) / SECOND, self.wake
            )

    def stop(self, error: BaseException | None = None) -> None:
        if self._finished.done():
            return
        if error:
            self._finished.set_exception(error)
        else:
            self._finished.set_result(None)
