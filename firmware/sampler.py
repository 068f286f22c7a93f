"""Starts the PIO program, and ties its counter to a clock that Python can read."""

from time import ticks_add, ticks_diff, ticks_us

import machine
from machine import Pin
from program import CYCLES_PER_SAMPLE, stamp_changes
from ring import Ring
from rp2 import StateMachine

KEYS = 23
PIO_HZ = CYCLES_PER_SAMPLE * 1_000_000
SAFE_SYSTEM_HZ = 125_000_000
COUNT_MASK = (1 << 30) - 1
FIFO_WORDS = 8

# 1 µs each for the grain of `ticks_us`, halving the start's bracket, the grain of the samples,
# and a record's way into the ring.
FIXED_SLACK_US = 4


class Sampler:
    def __init__(self) -> None:
        # The PIO and `ticks_us` share a crystal, so they keep in step if the divider is exact.
        # It is at the usual 125, 150 and 200 MHz.
        if machine.freq() % PIO_HZ:
            machine.freq(SAFE_SYSTEM_HZ)
        # Keys close to ground, since the RP2350's pull-downs latch (erratum E9).
        keys = [Pin(number, Pin.IN, Pin.PULL_UP) for number in range(KEYS)]
        self._machine = StateMachine(0, stamp_changes, freq=PIO_HZ, in_base=keys[0])
        self.ring = Ring(self._machine)

        # Reading the PIO's counter would cost it a cycle, so note when it started instead.
        before = ticks_us()
        self._machine.active(1)
        bracket_us = ticks_diff(ticks_us(), before)
        self._started = ticks_add(before, bracket_us // 2)
        self.slack_us = bracket_us // 2 + FIXED_SLACK_US

    def now(self) -> int:
        """The sampler's count, give or take `slack_us`. Both clocks wrap at 2**30."""
        return ticks_diff(ticks_us(), self._started) & COUNT_MASK

    def settled(self) -> int:
        """A count such that every earlier record has reached the ring."""
        return (self.now() - self.slack_us) & COUNT_MASK

    def check(self) -> None:
        """A full FIFO stops the counter, and no stamp after that could be trusted."""
        if self._machine.rx_fifo() == FIFO_WORDS:
            raise RuntimeError("DMA has stopped draining the sampler")

    def stop(self) -> None:
        self._machine.active(0)
        self.ring.close()
