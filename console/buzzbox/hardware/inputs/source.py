"""Defines what a source of key edges must offer, and how another device's clock is tied to ours."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Protocol, runtime_checkable

from buzzbox.core.debounce import Settling
from buzzbox.core.edges import Batch, Bound, Switch
from buzzbox.hardware.event_loop import EventLoop
from buzzbox_engines.words import Message

# Two crystals differ by under 100 ppm. The rest is for NTP, which slews the monotonic clock.
MOST_DRIFT_PPM = 500
ROUNDING_US = 1  # both clocks are read in whole microseconds


class Source(Protocol):
    """Reads the keys of one device, as edges that are stamped on the box's clock."""

    name: Message
    switches: Collection[Switch]
    bound: Bound
    caveat: str | None = None  # what its owner should be told at the start
    is_debounced: bool = False  # whether the device reports only presses that it is sure of
    due_us: int | None = None  # when it needs a read although nothing has come

    def read(self, now_us: int) -> Batch:
        """Returns all that has come since the last read. It never blocks.

        A key that is closed when the source opens gives an edge then.
        """

    def watch(self, loop: EventLoop, wake: Callable[[], None]) -> None:
        """Arranges for `wake` to be called on the loop whenever there is something to read."""

    def close(self) -> None: ...


@runtime_checkable
class OnRequest(Protocol):
    """Marks a source that has to ask its device for a fresh watermark, and is quiet otherwise."""

    def hurry(self, up_to_us: int) -> None:
        """Asks the device, as the table waits to hear up to this time. The answer wakes it."""


def settling_for(source: Source, usual: Settling) -> Settling:
    """Some USB buttons report a press and its release together, which is not noise or hum."""
    return replace(usual, press_us=0, hum_us=0) if source.is_debounced else usual


def drift_us(span_us: int) -> int:
    """Returns the most that two clocks can drift apart in this time, rounded up."""
    return -(-abs(span_us) * MOST_DRIFT_PPM // 1_000_000)


class ClockOffset:
    """Keeps the range in which the offset of another device's clock is certain to lie.

    The offset is the box's time less the device's. The device reads its clock after a ping was sent
    and before the answer arrives, so each ping brackets the offset, however lopsided the two delays
    are. When the device's clock read `device_us`, the offset was from `low_us` to `high_us`.
    """

    def __init__(self, device_us: int, sent_us: int, heard_us: int, slack_us: int) -> None:
        self._margin_us = slack_us + ROUNDING_US
        self.device_us = device_us
        self.low_us = sent_us - device_us - self._margin_us
        self.high_us = heard_us - device_us + self._margin_us

    def at(self, device_us: int) -> tuple[int, int]:
        """Returns the range at another time, widened by as much as the clocks can have drifted."""
        since_us = drift_us(device_us - self.device_us)
        return self.low_us - since_us, self.high_us + since_us

    def narrow(self, device_us: int, sent_us: int | None, heard_us: int) -> bool:
        """Narrows the range by one reading. One that no ping asked for bounds only the top.

        Returns False, and stays as it was, if no steady clock could have given this reading.
        """
        low_us, high_us = self.at(device_us)
        high_us = min(high_us, heard_us - device_us + self._margin_us)
        if sent_us is not None:
            low_us = max(low_us, sent_us - device_us - self._margin_us)
        if low_us <= high_us:
            self.device_us, self.low_us, self.high_us = device_us, low_us, high_us
        return low_us <= high_us
