"""The chip's watchdog, with the off switch that `machine.WDT` lacks."""

import os

from machine import WDT, mem32

TIMEOUT_MS = 5000  # longer than a write to a host that has stopped reading; see port.py

CONTROL_ON_RP2040 = 0x4005_8000
CONTROL_ON_RP2350 = 0x400D_8000
CLEAR_BITS = 0x3000  # a write this far above a register clears the bits written
ENABLE = 1 << 30


class Watchdog:
    def __init__(self) -> None:
        self._control = CONTROL_ON_RP2350 if "RP2350" in os.uname().machine else CONTROL_ON_RP2040

    def start(self) -> None:
        self._timer = WDT(timeout=TIMEOUT_MS)

    def feed(self) -> None:
        self._timer.feed()

    def stop(self) -> None:
        mem32[self._control + CLEAR_BITS] = ENABLE
