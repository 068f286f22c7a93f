"""Boxes to start from."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from buzzbox.config.devices import BUZZ_PADS
from buzzbox.config.schema import (
    MULTIPLEXER_BASE,
    BoxConfig,
    Oled,
    SeatConfig,
    SeatOnPico,
    TableConfig,
    TableOnPico,
    Usb,
)
from buzzbox.errors import InputError
from buzzbox.setup.wording import counted
from buzzbox_engines.words import near_miss

A_KEYS = (17, 27, 22, 23, 24, 25)
B_KEYS = (5, 6, 16, 26, 20, 21)
C_KEYS = (9, 10, 11, 12, 13, 19)
PICO_KEYS = 18  # from GP0; the host's and the pause key come next


class BoxPreset(NamedTuple):
    about: str
    keys: int
    usual_seats: int
    most_seats: int
    build: Callable[[int], BoxConfig]


def _one_key(seats: int) -> BoxConfig:
    return BoxConfig(tuple(SeatConfig((pin,)) for pin in A_KEYS[:seats]), TableConfig(Oled()))


def _three_key(seats: int) -> BoxConfig:
    places = tuple(
        SeatConfig(pins, oled=Oled(MULTIPLEXER_BASE + seat))
        for seat, pins in enumerate(zip(A_KEYS[:seats], B_KEYS, C_KEYS, strict=False), 1)
    )
    table = TableConfig(Oled(MULTIPLEXER_BASE), cue_lamp=7, piezo=18, host_key=4)
    return BoxConfig(places, table)


def _buzz(seats: int) -> BoxConfig:
    places = tuple(SeatConfig(usb=Usb("buzz", pad)) for pad in range(1, seats + 1))
    return BoxConfig(places, TableConfig(Oled()))


def _pico(keys: int, seats: int) -> BoxConfig:
    pins = (tuple(range(first, first + keys)) for first in range(0, keys * seats, keys))
    table = TableConfig(pico=TableOnPico(host_key=PICO_KEYS, pause_key=PICO_KEYS + 1))
    return BoxConfig(tuple(SeatConfig(pico=SeatOnPico(each)) for each in pins), table)


PRESETS = {
    "one-key": BoxPreset("one key at each seat, and one OLED", 1, 4, len(A_KEYS), _one_key),
    "three-key": BoxPreset("three keys and an OLED at each seat", 3, 6, len(A_KEYS), _three_key),
    "buzz": BoxPreset("USB Buzz! pads, and one OLED", 3, BUZZ_PADS, BUZZ_PADS, _buzz),
    "pico": BoxPreset(
        "three keys at each seat, on a Pico", 3, 6, PICO_KEYS // 3, partial(_pico, 3)
    ),
}
ONE_KEY_PICO = BoxPreset("one key at each seat, on a Pico", 1, 6, PICO_KEYS, partial(_pico, 1))


def preset_for(written: str, seats: int | None, keys: int | None) -> BoxPreset:
    if (name := written.lower()) not in PRESETS:
        raise InputError(f"there is no preset {written!r}. {near_miss(name, PRESETS)}")
    preset = ONE_KEY_PICO if (name, keys) == ("pico", 1) else PRESETS[name]
    if keys and keys != preset.keys:
        others = "`--preset one-key`" if keys == 1 else "`--preset three-key`"
        problem = f"the {name} preset has {counted(preset.keys, 'key')} at each seat, not {keys}."
        raise InputError(f"{problem} Try {others}, or `--preset pico --keys {keys}`.")
    if seats and seats > preset.most_seats:
        more = f" `--preset pico --keys 1` has up to {PICO_KEYS}." if seats <= PICO_KEYS else ""
        raise InputError(
            f"the {name} preset has up to {preset.most_seats} seats, not {seats}.{more}"
        )
    return preset
