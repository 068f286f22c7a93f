"""Describes the devices that a `box.toml` can name: the Pi's header, the Pico and USB pads."""

from functools import cache
from typing import Literal, NamedTuple

from buzzbox.core.capabilities import COLOURED_BUTTONS
from buzzbox_engines.events import Key
from buzzbox_engines.words import Message, plain, say

CONFIG_TXT = "/boot/firmware/config.txt"  # where a Pi's buses are switched on
Kind = Literal["buzz", "encoder"]

KINDS = {"054c:0002": "buzz", "054c:1000": "buzz", "0079:0006": "encoder"}
NAMES = {"buzz": say("Buzz! pads"), "encoder": say("Encoder")}
BUZZ_PADS = 4
_FIRST_BUZZ_CODE = 704
_BUZZ_BUTTONS = (Key.A, None, Key.C, Key.B, Key.A)  # red, yellow, green, orange, blue
ENCODER_BUTTONS = 12
_FIRST_ENCODER_CODE = 288

PICO_GPIOS = 23  # GP0 to GP22
ANY_40_PIN_PI = 0xA02082
# From pin 1, down the left side and up the right, with the USB socket at the top.
_PICO_PINS = (
    "GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15 "
    "GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 VREF 3V3 3V3_EN GND "
    "VSYS VBUS"
)
PICO_HEADER = dict(enumerate(_PICO_PINS.split(), 1))

# By bus: the GPIOs of its data and its clock, of the input that no part uses, and of its selects.
SPI_MOSI, SPI_SCLK, SPI_MISO = (10, 20), (11, 21), (9, 19)
SPI_SELECTS = ((8, 7), (18, 17, 16))


class SpiDevice(NamedTuple):
    """Names a place on one of a Pi's two SPI buses: the bus, and which chip select."""

    bus: int
    select: int = 0

    @property
    def path(self) -> str:
        return f"/dev/spidev{self.bus}.{self.select}"

    @property
    def boot_line(self) -> str:
        """The line of config.txt that makes it. A bus needs only that of its highest select."""
        return f"dtoverlay=spi1-{self.select + 1}cs" if self.bus else "dtparam=spi=on"

    @property
    def pins(self) -> tuple[int, ...]:
        """Every GPIO that the kernel takes for that line, wired or not."""
        selects = SPI_SELECTS[self.bus][: self.select + 1 if self.bus else None]
        return (SPI_MOSI[self.bus], SPI_SCLK[self.bus], SPI_MISO[self.bus], *selects)


STRIP_DEVICE = SpiDevice(0)  # bus 1 has no DMA, so it cannot keep a WS2812's time
MOST_PIXELS = 300  # a frame has to fit in one SPI transfer


def usb_name(kind: str) -> Message:
    """Names a kind of USB device. One that Buzzbox does not know goes by its id."""
    return NAMES.get(kind) or plain(f"USB {kind}")


def buzz_codes(pad: int) -> dict[int, Key]:
    first = _FIRST_BUZZ_CODE + (pad - 1) * len(_BUZZ_BUTTONS)
    return {code: key for code, key in enumerate(_BUZZ_BUTTONS, first) if key}


def colour_codes(pad: int) -> dict[int, int]:
    """Gives each coloured button's place from the top: blue, orange, green, yellow."""
    blue = _FIRST_BUZZ_CODE + pad * len(_BUZZ_BUTTONS) - 1
    return {blue - place: place for place in range(COLOURED_BUTTONS)}


def encoder_code(button: int) -> int:
    return _FIRST_ENCODER_CODE + button - 1


# By a key's code: which Buzz! pad it is on, or which button of an encoder it is.
PAD_OF = {code: pad for pad in range(1, BUZZ_PADS + 1) for code in buzz_codes(pad)}
BUTTON_OF = {encoder_code(button): button for button in range(1, ENCODER_BUTTONS + 1)}


@cache
def pi_header() -> dict[int, str]:
    """Names the Pi's pins by their places on its header."""
    from gpiozero.pins.pi import PiBoardInfo  # slow to import, and a sound box.toml needs none

    pins = PiBoardInfo.from_revision(ANY_40_PIN_PI).headers["J8"].pins
    return {number: pin.name for number, pin in pins.items()}


def pins_named(name: str, header: dict[int, str]) -> list[int]:
    return sorted(pin for pin, each in header.items() if each == name)


def if_physical(number: int, header: dict[int, str], highest: int) -> str:
    """Gives a hint for a pin number that may have been counted along the header."""
    if (name := header.get(number)) is None:
        return ""
    gpio = name.removeprefix("GPIO").removeprefix("GP")
    if gpio.isdigit() and int(gpio) <= highest:
        return f" Header pin {number} is {name}: for that one, write {gpio}."
    return f" Header pin {number} is {name}, which cannot be used."
