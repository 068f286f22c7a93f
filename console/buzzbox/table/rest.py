"""A still picture burns into an OLED within weeks, so panels that nobody is using fade."""

from enum import Enum, auto

from buzzbox_engines.events import SECOND

DIM_AFTER_US = 5 * 60 * SECOND
DARK_AFTER_US = 30 * 60 * SECOND


class Glow(Enum):
    FULL = auto()
    DIM = auto()
    DARK = auto()


def glow_after(idle_us: int) -> Glow:
    if idle_us >= DARK_AFTER_US:
        return Glow.DARK
    return Glow.DIM if idle_us >= DIM_AFTER_US else Glow.FULL


def next_fade_us(pressed_us: int, now_us: int) -> int | None:
    times_us = (pressed_us + DIM_AFTER_US, pressed_us + DARK_AFTER_US)
    return next((at_us for at_us in times_us if at_us > now_us), None)
