"""Stands in for the spidev library, so that the real drivers of SPI parts run with no Pi."""

import errno
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from types import ModuleType

from gpiozero import Pin

from buzzbox.config.devices import SpiDevice
from buzzbox.hardware.outputs.spi import MOST_BYTES
from buzzbox.hardware.virtual.fakes import DATA, FakePanel

Receiver = Callable[[bytes, int], object]  # hears one transfer, and its clock rate in hertz


class FakeSpiDev:
    """Stands in for `spidev.SpiDev`, and hands each transfer to whatever is wired to the device."""

    def __init__(self, wired: Mapping[SpiDevice, Receiver]) -> None:
        self.mode, self.max_speed_hz = 0, 125_000_000  # as a Pi's device starts
        self._wired = wired
        self._receiver: Receiver | None = None

    def open(self, bus: int, select: int) -> None:
        self._receiver = self._wired.get(SpiDevice(bus, select))
        if self._receiver is None:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory")

    def writebytes2(self, data: bytes) -> None:
        if self._receiver is None:
            raise OSError(errno.EBADF, "Bad file descriptor")
        for start in range(0, len(data), MOST_BYTES):
            self._receiver(bytes(data[start : start + MOST_BYTES]), self.max_speed_hz)

    def close(self) -> None:
        self._receiver = None


def panel_receiver(panel: FakePanel, dc: Pin) -> Receiver:
    """Wires a panel to SPI. It takes bytes for pixels while its DC pin is high."""

    def receive(data: bytes, hertz: int) -> None:
        with suppress(OSError):  # as on real SPI, nobody learns that it did not hear
            panel.write(DATA if dc.state else 0, data)

    return receive


@contextmanager
def fake_spi(wired: Mapping[SpiDevice, Receiver]) -> Iterator[None]:
    """Puts these receivers on the SPI devices that are opened meanwhile. There are no others."""
    # patch.dict would also forget every module that is first imported meanwhile.
    real, fake = sys.modules.pop("spidev", None), ModuleType("spidev")
    vars(fake)["SpiDev"] = lambda: FakeSpiDev(wired)
    sys.modules["spidev"] = fake
    try:
        yield
    finally:
        del sys.modules["spidev"]
        if real:
            sys.modules["spidev"] = real
