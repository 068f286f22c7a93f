"""Writes a box's description as a `box.toml` that a person would want to edit."""

import json

from msgspec import Struct
from msgspec.structs import asdict

from buzzbox.config.schema import BoxConfig, InputConfig, Oled, TimingConfig
from buzzbox.i18n.languages import LANGUAGES
from buzzbox_engines.words import listed

INTRODUCTION = "# A Buzzbox. 17 means GPIO17, not the header's pin 17. `buzzbox doctor` checks it."
ON_A_PICO = "# Inside `pico`, 5 means the Pico's GP5."


def box_text(config: BoxConfig) -> str:
    sections = [f"{INTRODUCTION}\n{ON_A_PICO}" if config.board_places else INTRODUCTION]
    sections.append(f'lang = "{config.lang}"  # one of {listed(LANGUAGES)}')
    sections += [_section("[[board]]", board) for board in config.board]
    sections += [_section(f"[[seat]]  # seat {number}", seat) for number, seat in config.seats()]
    sections.append(_section("[table]", config.table))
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
        return (
            f'{{ bus = {value.bus}, address = 0x{value.address:02X}, driver = "{value.driver}" }}'
        )
    return f"{{ {', '.join(_pairs(value))} }}" if isinstance(value, Struct) else json.dumps(value)
