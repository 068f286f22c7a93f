"""Drives a strip of WS2812 pixels from the data pin of an SPI bus.

A WS2812 has no clock. It reads a short high pulse as 0 and a long one as 1, and shows what it has
read once the wire has been low for 280 µs. So each of its bits is sent as four of SPI's, 1000 or
1100. Every byte then ends low, and a pause between two bytes cannot lengthen a pulse.
"""

from collections.abc import Mapping
from contextlib import ExitStack, suppress
from functools import cache

from buzzbox.config.devices import STRIP_DEVICE
from buzzbox.config.schema import BoxConfig
from buzzbox.core.display import Brightness, Display
from buzzbox.hardware.outputs.spi import SpiPort, open_spi
from buzzbox_engines.events import TABLE, Seat
from buzzbox_engines.words import plain

STRIP = plain("WS2812")
SPEED_HZ = 3_125_000  # 320 ns a bit. Core clocks of 200, 250, 400 and 500 MHz all divide to it
ZERO, ONE = 0b1000, 0b1100
# 307 µs of low. It also takes any frame past 96 bytes, from which a Pi sends by DMA, with no gaps.
RESET = bytes(120)
GAMMA = 2.8  # the players' colours are pale, and would all look white on an LED without this
WHITE = "#ffffff"
LIT, GLOWING = 1.0, 0.1

Light = tuple[str, float]  # a colour such as #ff7264, and its share of the strip's brightness


class Strip:
    """Lights the runs of pixels that belong to the seats and the table."""

    def __init__(self, port: SpiPort, config: BoxConfig) -> None:
        self.runs = config.pixel_runs
        self._port, self._settings, self._length = port, config.strip, config.strip_length

    def lights_for(self, display: Display, colours: Mapping[Seat, str]) -> dict[Seat, Light]:
        """A run is lit with its seat's lamp, and otherwise glows while someone sits there."""
        lights: dict[Seat, Light] = {}
        brightness = display.levels.brightness
        seated = (*display.people, *display.bots) if brightness is Brightness.FULL else ()
        for viewer in self.runs if brightness is not Brightness.DARK else ():
            colour = WHITE if viewer == TABLE else colours.get(viewer, WHITE)
            if display.screens[viewer].view.lamp:
                lights[viewer] = (colour, LIT)
            elif viewer in seated:
                lights[viewer] = (colour, GLOWING)
        return lights

    def show(self, lights: Mapping[Seat, Light]) -> bool:
        """Lights these runs and no others. Returns whether it could, once the strip shows them."""
        pixels = [self._pixel(WHITE, 0)] * self._length
        for viewer, light in lights.items():
            run = self.runs[viewer]
            pixels[run.start : run.stop] = [self._pixel(*light)] * len(run)
        with suppress(OSError):
            self._port.writebytes2(b"".join([RESET, *pixels, RESET]))
            return True
        return False

    def _pixel(self, colour: str, share: float) -> bytes:
        levels = dict(zip("rgb", bytes.fromhex(colour[1:]), strict=True))
        most = 255 * share * self._settings.brightness / 100
        ordered = (levels[channel] for channel in self._settings.order)
        return b"".join(_pulses(int(most * (level / 255) ** GAMMA)) for level in ordered)


@cache
def _pulses(level: int) -> bytes:
    """Encodes one channel's eight bits, highest first."""
    return sum((ONE if level >> bit & 1 else ZERO) << 4 * bit for bit in range(8)).to_bytes(4)


def open_strip(config: BoxConfig, parts: ExitStack) -> Strip:
    """Opens the strip and blanks it, as closing `parts` does. Pixels keep their last colour."""
    strip = Strip(open_spi(STRIP, STRIP_DEVICE, SPEED_HZ, parts), config)
    strip.show({})
    parts.callback(strip.show, {})
    return strip
