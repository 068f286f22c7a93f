"""Holds the file's names and values against the schema.

msgspec would refuse all this too, but with no cure, and counting seats from 0.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, NamedTuple

import msgspec.inspect as types

from buzzbox.config.headers import PICO_HEADER, if_physical
from buzzbox.config.schema import HIGHEST_LINE, BoxConfig
from buzzbox.config.sense import BoxError
from buzzbox.textfiles import quoted
from buzzbox_engines.words import listed, near_miss

SCHEMA = types.type_info(BoxConfig)
AT_THE_TOP = "at the top of the file, above the first [section]"


class Home(NamedTuple):
    name: str
    where: str
    kind: types.Type


def vetted(value: Any, expected: types.Type = SCHEMA, place: str = "") -> Any:
    match expected:
        case types.UnionType(types=(optional, *_)):
            return vetted(value, optional, place)
        case types.StructType() if isinstance(value, dict):
            return _vetted_table(value, expected, place)
        case types.StructType() if " " not in place:
            raise BoxError(f"write [{place}] once, with single brackets, above its settings.")
        case types.StructType(fields=(first, *_)):
            wanted = f"settings in braces: `{place.split()[-1]} = {{ {first.name} = ... }}`"
        case types.VarTupleType(item_type=types.StructType() as kind):
            if isinstance(value, list):
                return [vetted(each, kind, f"{place} {n}") for n, each in enumerate(value, 1)]
            raise BoxError(f"write [[{place}]], with double brackets, above each {place}.")
        case types.VarTupleType(item_type=kind):
            values = value if isinstance(value, list) else [value]
            return [vetted(each, kind, place) for each in values]
        case types.LiteralType(values=words):
            if (word := str(value).lower()) in words:
                return word
            hint = near_miss(word, map(str, words))
            raise BoxError(f"{place} cannot be {quoted(str(value))}. {hint}")
        case types.IntType(ge=int(low), le=int(high)):
            return _vetted_number(value, low, high, place)
        case _:
            if isinstance(value, str):
                return value
            wanted = "text in quotes"
    raise BoxError(f"{place} is {quoted(str(value))}, but must be {wanted}.")


def _vetted_number(value: Any, low: int, high: int, place: str) -> int:
    if type(value) is int and low <= value <= high:
        return value
    wanted, cure = f"a whole number from {low} to {high}", ""
    if place.endswith("address"):
        if value in (0x78, 0x7A):  # as printed on the board
            raise BoxError(f"{place} is {value:#x}, its 8-bit form. Write {value >> 1:#x}.")
        wanted = "an I2C address, such as 0x3C, without quotes"
    elif isinstance(value, str):
        number = re.fullmatch(r"\s*(?:GPIO|BCM|GP)?[ _]?0*([0-9]{1,9})\s*", value, re.IGNORECASE)
        cure = f" Write {number[1]}, without quotes." if number else " It takes no quotes."
    elif " pico " in place and "key" in place and type(value) is int:
        cure = if_physical(value, PICO_HEADER, high)
    if high == HIGHEST_LINE:
        wanted = "a GPIO's number alone"
        cure = cure if "Write" in cure else " For GPIO17, write 17."
    raise BoxError(f"{place} is {quoted(str(value))}, but must be {wanted}.{cure}")


def _vetted_table(table: dict[str, Any], expected: types.StructType, place: str) -> dict[str, Any]:
    fields, checked = {field.name: field for field in expected.fields}, {}
    where = f"{place}: " if place else ""
    for written, value in table.items():
        name = written.lower().replace("-", "_")
        if name not in fields:
            raise BoxError(where + _stray(name, value, list(fields)))
        if name in checked:
            raise BoxError(f"{where}{name} is written in two ways. Keep to small letters.")
        checked[name] = vetted(value, fields[name].type, f"{place} {name}".strip())
    for field in fields.values():
        if field.required and field.name not in checked:
            raise BoxError(f"{place} has no {field.name}.")
    return checked


def _stray(name: str, value: Any, here: list[str]) -> str:
    """It may be misspelt, in the wrong section, or both."""
    homes, unknown = list(_homes()), f"unknown key {quoted(name)}."
    meant = next(iter(get_close_matches(name, {home.name for home in homes}, n=1)), None)
    longer = [each for each in here if each.endswith(f"_{name}")]
    if meant is None or meant in here or (longer and meant != name):
        return f"{unknown} {near_miss(name, here) if meant else f'Choose from: {listed(here)}.'}"
    homes = [home for home in homes if home.name == meant]
    homes = [home for home in homes if _fits(value, home.kind)] or homes
    goes = "goes " + ", or ".join(dict.fromkeys(home.where for home in homes))
    if meant != name:
        return f"{unknown} Did you mean {meant!r}? That {goes}."
    return f"{name} {goes}." + (f" Or did you mean {longer[0]!r}?" if longer else "")


def _homes(table: types.Type = SCHEMA, where: str = AT_THE_TOP) -> Iterator[Home]:
    for field in table.fields if isinstance(table, types.StructType) else ():
        kind, title = field.type, f"[{field.name}]"
        if isinstance(kind, types.UnionType):
            kind = kind.types[0]
        elif isinstance(kind, types.VarTupleType):
            kind, title = kind.item_type, f"[{title}]"
        if table is SCHEMA and isinstance(kind, types.StructType):
            yield Home(field.name, f"in a section of its own, {title}", field.type)
            yield from _homes(kind, f"under {title}")
        else:
            yield Home(field.name, where, field.type)
            yield from _homes(kind, f"inside `{field.name} = {{ ... }}`")


def _fits(value: Any, kind: types.Type) -> bool:
    try:
        vetted(value, kind)
    except BoxError:
        return False
    return True
