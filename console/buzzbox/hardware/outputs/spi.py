"""Opens a device on an SPI bus, through spidev, for a panel or a strip of lights."""

from contextlib import ExitStack
from typing import Protocol

from buzzbox.config.devices import CONFIG_TXT, SpiDevice
from buzzbox.errors import PartError, join_group
from buzzbox.extras import missing_library

MOST_BYTES = 4096  # in one transfer: the kernel's `spidev.bufsiz`, unless it has been raised


class SpiPort(Protocol):
    """Sends bytes, or raises `OSError`. Nothing answers on SPI, so a loose wire raises nothing."""

    def writebytes2(self, data: bytes, /) -> None:
        """Sends the data, as several transfers with pauses between if it is over `MOST_BYTES`."""


def open_spi(name: object, device: SpiDevice, speed_hz: int, parts: ExitStack) -> SpiPort:
    """Opens a device in mode 0, or raises a `PartError` that names the part and its cure."""
    try:
        from spidev import SpiDev
    except ImportError:
        raise missing_library("spidev", str(name)) from None
    spi = SpiDev()
    try:
        spi.open(device.bus, device.select)
        parts.callback(spi.close)
        spi.mode, spi.max_speed_hz = 0, speed_hz
    except PermissionError:
        raise PartError(
            f"{name}: no permission to open {device.path}.", join_group("spi")
        ) from None
    except OSError as error:
        fix = f"Add `{device.boot_line}` to {CONFIG_TXT}, and reboot."
        raise PartError(f"{name}: {device.path} cannot be opened: {error.strerror}.", fix) from None
    port: SpiPort = spi
    return port
