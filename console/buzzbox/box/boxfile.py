"""Reads `box.toml`, and says where and why when it cannot."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
import msgspec.inspect as types

from buzzbox.box.config import FIRST_MULTIPLEXED_BUS, BoxConfig, SeatConfig
from buzzbox.errors import InputError
from buzzbox.fittings import Output
from buzzbox.textfiles import quoted, read_text
from buzzbox_engines.events import MOST_SEATS
from buzzbox_engines.words import Message, near_miss

LIMIT_MB = 1
HIGHEST_BCM_PIN = 27
I2C_PINS = (2, 3)
# What word processors and web pages put in place of plain quotes and spaces.
_PLAIN = str.maketrans("\u201c\u201d\u201e\u2018\u2019\u00a0\u3000", '"""\'\'  ')


class _BoxError(Exception):
    pass


def read_box(path: Path) -> BoxConfig:
    text = re.sub(r"\b0X(?=[0-9A-Fa-f])", "0x", read_text(path, LIMIT_MB).translate(_PLAIN))
    try:
        settings = _checked(tomllib.loads(text), types.type_info(BoxConfig), "")
        config = msgspec.convert(settings, BoxConfig)
        _check_wiring(config)
    except tomllib.TOMLDecodeError as error:
        number = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1] if number else text.strip().split("\n")[-1]
        raise InputError(f"{path}: this is not TOML: {error}: {quoted(line.strip())}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path}: a value is too long or too deeply nested.") from None
    except _BoxError as error:
        raise InputError(f"{path}: {error}") from None
    return config


def _checked(value: Any, expected: types.Type, place: str) -> Any:
    """msgspec would refuse all this too, but without the near miss, and counting seats from 0."""
    match expected:
        case types.UnionType(types=(optional, *_)):
            return _checked(value, optional, place)
        case types.StructType() if isinstance(value, dict):
            return _checked_table(value, expected, place)
        case types.VarTupleType(item_type=types.StructType() as kind):
            if isinstance(value, list):
                return [_checked(each, kind, f"{place} {n}") for n, each in enumerate(value, 1)]
            raise _BoxError(f"write [[{place}]], with double brackets, above each {place}.")
        case types.VarTupleType(item_type=kind):
            values = value if isinstance(value, list) else [value]
            return [_checked(each, kind, place) for each in values]
        case types.LiteralType(values=words):
            if (word := str(value).lower()) in words:
                return word
            hint = near_miss(word, map(str, words))
            raise _BoxError(f"{place} cannot be {quoted(str(value))}. {hint}")
        case types.IntType(ge=int(low), le=int(high)):
            if type(value) is int and low <= value <= high:
                return value
            if place.endswith("address") and value in (0x78, 0x7A):  # as printed on the board
                raise _BoxError(f"{place} is {value:#x}, its 8-bit form. Write {value >> 1:#x}.")
            quotes = ", without quotes" if isinstance(value, str) else ""
            wanted = f"a whole number from {low} to {high}{quotes}"
        case types.StrType():
            if isinstance(value, str):
                return value
            wanted = "text in quotes"
        case _:
            wanted = "a table of settings"
    raise _BoxError(f"{place} is {quoted(str(value))}, but must be {wanted}.")


def _checked_table(table: dict[str, Any], expected: types.StructType, place: str) -> dict[str, Any]:
    fields, checked = {field.name: field for field in expected.fields}, {}
    where = f"{place}: " if place else ""
    for written, value in table.items():
        name = written.lower().replace("-", "_")
        if name not in fields:
            raise _BoxError(f"{where}unknown key {quoted(written)}. {near_miss(name, fields)}")
        if name in checked:
            raise _BoxError(f"{where}{name} is written in two ways. Keep to small letters.")
        checked[name] = _checked(value, fields[name].type, f"{place} {name}".strip())
    for field in fields.values():
        if field.required and field.name not in checked:
            raise _BoxError(f"{place} has no {field.name}.")
    return checked


def _check_wiring(config: BoxConfig) -> None:
    if not 1 <= len(config.seat) <= MOST_SEATS:
        raise _BoxError(f"a box has 1 to {MOST_SEATS} [[seat]] sections, not {len(config.seat)}.")
    for seat, each in config.seats():
        _check_seat(f"seat {seat}", each, config)
    users: dict[str, str] = {}
    for thing, user in _uses(config):
        if thing in users:
            raise _BoxError(f"{thing} is used twice: by {users[thing]} and by {user}.")
        users[thing] = user


def _check_seat(name: str, seat: SeatConfig, config: BoxConfig) -> None:
    if pad := seat.usb:
        if seat.keys:
            raise _BoxError(f"{name} has both keys and usb. Give it one of them.")
        if (bool(pad.pad), bool(pad.buttons)) != (pad.kind == "buzz", pad.kind == "encoder"):
            needs = "pad, and no buttons" if pad.kind == "buzz" else "buttons, and no pad"
            raise _BoxError(f"{name} usb: kind {pad.kind!r} takes {needs}.")
        if pad.port is None and any(p.kind == pad.kind and p.port for p in config.usb_places):
            raise _BoxError(f"{name} usb needs a port, since other seats name theirs.")
    if seat.key_count not in (1, 3):
        raise _BoxError(f"{name} has {seat.key_count or 'no'} keys. A seat has one, or three.")


def _uses(config: BoxConfig) -> Iterator[tuple[str, str]]:
    pins = [(pin, _in_a_sentence(switch.name)) for switch, pin in config.key_pins.items()]
    pins += [(pin, _in_a_sentence(Output("lamp", at).name)) for at, pin in config.lamp_pins.items()]
    pins += [] if config.table.piezo is None else [(config.table.piezo, "the piezo")]
    on_a_pi = config.input.chip is None
    if on_a_pi and any(
        oled.bus == 1 or oled.bus >= FIRST_MULTIPLEXED_BUS for oled in config.oleds.values()
    ):
        pins += [(pin, "I²C bus 1") for pin in I2C_PINS]
    for pin, user in pins:
        if on_a_pi and pin > HIGHEST_BCM_PIN:
            raise _BoxError(f"{user} is on pin {pin}, but BCM numbers end at {HIGHEST_BCM_PIN}.")
        yield f"pin {pin}", user
    for seat, each in config.seats():
        if pad := each.usb:
            things = [f"pad {pad.pad}"] if pad.pad else [f"button {n}" for n in pad.buttons]
            device = f"the {pad.kind} device" + (f" at {quoted(pad.port)}" if pad.port else "")
            yield from ((f"{thing} of {device}", f"seat {seat}") for thing in things)
    for viewer, oled in config.oleds.items():
        user = _in_a_sentence(Output("screen", viewer).name)
        yield f"address {oled.address:#04x} on I²C bus {oled.bus}", user


def _in_a_sentence(name: Message) -> str:
    return str(name)[0].lower() + str(name)[1:]
