"""An SSD1306 or SH1106 panel, through luma."""

from contextlib import suppress
from typing import Literal

from luma.core.error import Error as LumaError
from luma.core.interface.serial import i2c
from luma.oled.device import sh1106, ssd1306

from buzzbox.outputs.ink import Bitmap

Controller = Literal["ssd1306", "sh1106"]
WIRE_FAULTS = (LumaError, OSError)  # luma lets most I²C errors through as they are


class Panel:
    def __init__(self, controller: Controller, bus: int, address: int) -> None:
        """Raises one of `WIRE_FAULTS` if it is not there."""
        driver = sh1106 if controller == "sh1106" else ssd1306
        self._device = driver(i2c(port=bus, address=address))
        self._showing: Bitmap | None = None

    def show(self, image: Bitmap) -> bool:
        """Returns whether the image got there. A loose wire must not stop the game."""
        if image != self._showing:
            self._showing = None
            try:
                self._device.display(image)
            except WIRE_FAULTS:
                return False
            self._showing = image
        return True

    def close(self) -> None:
        """Blanks it: a panel would keep its last picture, and burn it in."""
        with suppress(*WIRE_FAULTS):
            self._device.cleanup()
