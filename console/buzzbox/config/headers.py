"""The names of the Pi's and the Pico's pins, by their physical numbers."""

from functools import cache

ANY_40_PIN_PI = 0xA02082
# From pin 1, down the left side and up the right, with the USB socket at the top.
_PICO_PINS = (
    "GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15 "
    "GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 VREF 3V3 3V3_EN GND "
    "VSYS VBUS"
)
PICO_HEADER = dict(enumerate(_PICO_PINS.split(), 1))


@cache
def pi_header() -> dict[int, str]:
    from gpiozero.pins.pi import PiBoardInfo  # slow to import, and a sound box.toml needs none

    pins = PiBoardInfo.from_revision(ANY_40_PIN_PI).headers["J8"].pins
    return {number: pin.name for number, pin in pins.items()}


def pins_named(name: str, header: dict[int, str]) -> list[int]:
    return sorted(pin for pin, each in header.items() if each == name)


def if_physical(number: int, header: dict[int, str], highest: int) -> str:
    """The end of a complaint about a number that may have been counted along the header."""
    if (name := header.get(number)) is None:
        return ""
    gpio = name.removeprefix("GPIO").removeprefix("GP")
    if gpio.isdigit() and int(gpio) <= highest:
        return f" Header pin {number} is {name}: for that one, write {gpio}."
    return f" Header pin {number} is {name}, which cannot be used."
