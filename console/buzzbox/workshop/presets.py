"""Boxes to start from."""

from collections.abc import Callable
from typing import NamedTuple

from buzzbox.box.config import (
    FIRST_MULTIPLEXED_BUS,
    BoxConfig,
    Oled,
    SeatConfig,
    SeatOnPico,
    TableConfig,
    TableOnPico,
    Usb,
)
from buzzbox.inputs.usb import BUZZ_PADS

A_KEYS = (17, 27, 22, 23, 24, 25)
B_KEYS = (5, 6, 16, 26, 20, 21)
C_KEYS = (9, 10, 11, 12, 13, 19)


class BoxPreset(NamedTuple):
    about: str
    usual_seats: int
    most_seats: int
    build: Callable[[int], BoxConfig]


def _one_key(seats: int) -> BoxConfig:
    return BoxConfig(tuple(SeatConfig((pin,)) for pin in A_KEYS[:seats]), TableConfig(Oled()))


def _three_key(seats: int) -> BoxConfig:
    places = tuple(
        SeatConfig(pins, oled=Oled(FIRST_MULTIPLEXED_BUS + seat))
        for seat, pins in enumerate(zip(A_KEYS[:seats], B_KEYS, C_KEYS, strict=False), 1)
    )
    table = TableConfig(Oled(FIRST_MULTIPLEXED_BUS), cue_lamp=7, piezo=18, host_key=4)
    return BoxConfig(places, table)


def _buzz(seats: int) -> BoxConfig:
    places = tuple(SeatConfig(usb=Usb("buzz", pad)) for pad in range(1, seats + 1))
    return BoxConfig(places, TableConfig(Oled()))


def _pico(seats: int) -> BoxConfig:
    places = (SeatOnPico((first, first + 1, first + 2)) for first in range(0, 3 * seats, 3))
    table = TableConfig(pico=TableOnPico(host_key=18, pause_key=19))
    return BoxConfig(tuple(SeatConfig(pico=place) for place in places), table)


PRESETS = {
    "one-key": BoxPreset("one key at each seat, and one OLED", 4, len(A_KEYS), _one_key),
    "three-key": BoxPreset("three keys and an OLED at each seat", 6, len(A_KEYS), _three_key),
    "buzz": BoxPreset("USB Buzz! pads, and one OLED", BUZZ_PADS, BUZZ_PADS, _buzz),
    "pico": BoxPreset("three keys at each seat on a Pico, and the terminal", 6, 6, _pico),
}
