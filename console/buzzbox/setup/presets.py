"""Defines the boxes that `buzzbox init` starts from, and writes a box as a `box.toml`."""

import json
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from buzzbox.config.devices import BUZZ_PADS
from buzzbox.config.schema import (
    MULTIPLEXER_BASE,
    BoxConfig,
    InputConfig,
    Oled,
    SeatConfig,
    SeatOnPico,
    StripConfig,
    TableConfig,
    TableOnPico,
    TimingConfig,
    Usb,
)
from buzzbox.errors import InputError
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.setup.stdio import counted
from buzzbox_engines.words import listed, near_miss

A_KEYS = (17, 27, 22, 23, 24, 25)
B_KEYS = (5, 6, 16, 26, 20, 21)
C_KEYS = (9, 10, 11, 12, 13, 19)
PICO_KEYS = 18  # from GP0; the host's and the pause key come next

INTRODUCTION = "# A Buzzbox. 17 means GPIO17, not the header's pin 17. `buzzbox doctor` checks it."
ON_A_PICO = "# Inside `pico`, 5 means the Pico's GP5."


class BoxPreset(NamedTuple):
    """Describes a ready-made box, and builds its configuration for a number of seats."""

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


def _touch(seats: int) -> BoxConfig:
    """A box has at least one seat. A key that is not wired up is merely never pressed."""
    return BoxConfig(tuple(SeatConfig((pin,)) for pin in A_KEYS[:seats]), TableConfig(host_key=4))


PRESETS = {
    "one-key": BoxPreset("one key at each seat, and one OLED", 1, 4, len(A_KEYS), _one_key),
    "three-key": BoxPreset("three keys and an OLED at each seat", 3, 6, len(A_KEYS), _three_key),
    "buzz": BoxPreset("USB Buzz! pads, and one OLED", 3, BUZZ_PADS, BUZZ_PADS, _buzz),
    "pico": BoxPreset(
        "three keys at each seat, on a Pico", 3, 6, PICO_KEYS // 3, partial(_pico, 3)
    ),
    "touch": BoxPreset("for a touch screen, so no key need be wired", 1, 1, len(A_KEYS), _touch),
}
ONE_KEY_PICO = BoxPreset("one key at each seat, on a Pico", 1, 6, PICO_KEYS, partial(_pico, 1))


def preset_for(written: str, seats: int | None, keys: int | None) -> BoxPreset:
    """Returns the preset with this name, or raises `InputError` if it cannot fit the request."""
    if (name := written.lower()) not in PRESETS:
        raise InputError(f"there is no preset {written!r}. {near_miss(name, PRESETS)}")
    preset = ONE_KEY_PICO if (name, keys) == ("pico", 1) else PRESETS[name]
    if keys and keys != preset.keys:
        others = "`--preset one-key`" if keys == 1 else "`--preset three-key`"
        problem = f"the {name} preset has {counted(preset.keys, 'key')} at each seat, not {keys}."
        raise InputError(f"{problem} Try {others}, or `--preset pico --keys {keys}`.")
    if seats and seats > preset.most_seats:
        more = f" `--preset pico --keys 1` has up to {PICO_KEYS}." if seats <= PICO_KEYS else ""
        problem = f"the {name} preset has up to {preset.most_seats} seats, not {seats}."
        raise InputError(problem + more)
    return preset


def box_text(config: BoxConfig) -> str:
    """Returns the text of a `box.toml`, laid out for a person to edit."""
    sections = [f"{INTRODUCTION}\n{ON_A_PICO}" if config.board_places else INTRODUCTION]
    sections.append(f'lang = "{config.lang}"  # one of {listed(LANGUAGES)}')
    sections += [_section("[[board]]", board) for board in config.board]
    sections += [_section(f"[[seat]]  # seat {number}", seat) for number, seat in config.seats()]
    sections.append(_section("[table]", config.table))
    if config.strip != StripConfig():
        sections.append(_section("[strip]", config.strip))
    if config.input != InputConfig():
        sections.append(_section("[input]", config.input))
    if config.timing != TimingConfig():
        sections.append(_section("[timing]", config.timing))
    return "\n\n".join(sections) + "\n"


def _section(title: str, settings: Struct) -> str:
    return "\n".join([title, *_pairs(settings)])


def _pairs(settings: Struct) -> list[str]:
    return [
        f"{name} = {_value(value)}"
        for name, value in asdict(settings).items()
        if value not in (None, ())
    ]


def _value(value: object) -> str:
    if isinstance(value, Oled):
        address = f"0x{value.address:02X}"
        return f'{{ bus = {value.bus}, address = {address}, driver = "{value.driver}" }}'
    return f"{{ {', '.join(_pairs(value))} }}" if isinstance(value, Struct) else json.dumps(value)
