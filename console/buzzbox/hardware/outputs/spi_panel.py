"""Opens an OLED panel on SPI. luma's own interface needs RPi.GPIO, which fails on a Pi 5."""

from collections.abc import Sequence
from contextlib import ExitStack, closing

from gpiozero import OutputDevice

from buzzbox.config.schema import Oled
from buzzbox.errors import PartError
from buzzbox.hardware.outputs.panel import Panel
from buzzbox.hardware.outputs.spi import SpiPort
from buzzbox_engines.words import Message

SPEED_HZ = 4_000_000  # half of luma's, for the sake of long jumper wires. A frame takes 2 ms


class PanelSpi:
    """Sends commands with the DC pin low, and pixels with it high."""

    def __init__(self, port: SpiPort, dc: OutputDevice) -> None:
        self._port, self._dc = port, dc

    def command(self, *codes: int) -> None:
        self._dc.off()
        self._port.writebytes2(bytes(codes))

    def data(self, data: Sequence[int]) -> None:
        self._dc.on()
        self._port.writebytes2(bytes(data))

    def says_off(self) -> bool:
        """No wire comes back from the panel, so it never says anything."""
        return False


def open_spi_panel(name: Message, oled: Oled, wire: PanelSpi, parts: ExitStack) -> Panel:
    """Sets a panel up. That succeeds even if none is wired."""
    try:
        return parts.enter_context(closing(Panel(oled.driver, wire, oled.height)))
    except OSError as error:
        problem = f"{name}: SPI bus {oled.spi} took no data: {error.strerror}."
        raise PartError(problem, "Stop any other program that uses it, or reboot.") from None
