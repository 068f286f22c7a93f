"""Drives a lamp or a relay that is lit by a low pin, through gpiod.

gpiozero makes a pin an output before it sets its level, and leaves it floating when it closes.
Either could click a relay. The kernel takes the direction, the level and a pull-up in one request.
"""

from collections.abc import Callable
from contextlib import ExitStack

import gpiod
from gpiod.line import Bias, Direction, Value

from buzzbox.hardware.inputs.kernel import CONSUMER, check_free, find_chip

LIT, DARK = Value.INACTIVE, Value.ACTIVE  # gpiod's words for low and high


def open_low_lamp(chip_label: str | None, pin: int, parts: ExitStack) -> Callable[[bool], None]:
    # The pull-up keeps it dark afterwards, on a kernel that makes a released pin an input.
    settings = gpiod.LineSettings(direction=Direction.OUTPUT, output_value=DARK, bias=Bias.PULL_UP)
    with gpiod.Chip(find_chip(chip_label)) as chip:
        check_free(chip, [pin])
        line = parts.enter_context(chip.request_lines({pin: settings}, CONSUMER))
    parts.callback(line.set_value, pin, DARK)
    return lambda lit: line.set_value(pin, LIT if lit else DARK)
