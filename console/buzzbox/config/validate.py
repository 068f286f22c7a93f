"""Reads `box.toml`, and says where it is wrong and how to mend it.

tomllib checks the syntax and msgspec the schema. This module puts their errors into a builder's
words, and then checks that the parts could be wired together.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import msgspec
import msgspec.inspect as types

from buzzbox.config import schema, usb_keys
from buzzbox.config.devices import (
    BUTTON_OF,
    PAD_OF,
    PICO_HEADER,
    SPI_SELECTS,
    STRIP_DEVICE,
    if_physical,
    pi_header,
)
from buzzbox.config.schema import BoxConfig, SeatConfig
from buzzbox.core.capabilities import Output
from buzzbox.errors import InputError
from buzzbox.i18n.languages import language_named
from buzzbox.textfiles import quoted, read_text
from buzzbox_engines.events import MOST_SEATS, TABLE
from buzzbox_engines.words import Message, near_miss

LIMIT_MB = 1
HIGHEST_BCM_PIN = 27
I2C_PINS = (2, 3)
LONGEST_MENDED = 200  # letters in a line
# What word processors and web pages put in place of plain quotes and spaces,
# then what a Japanese keyboard types for ASCII, and a Persian one for digits.
_PLAIN = (
    str.maketrans("\u201c\u201d\u201e\u2018\u2019\u00a0\u3000", '"""\'\'  ')
    | {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
    | {0x06F0 + digit: ord("0") + digit for digit in range(10)}
)
_HOST = re.compile(r"(?ai)([\w-]{1,63}\.)*[\w-]{1,63}\.?|([0-9a-f]*:){2,7}[0-9a-f.]*")
_YES_OR_NO = dict.fromkeys(("true", "yes", "on", "default"), True)
_YES_OR_NO |= dict.fromkeys(("false", "no", "off", "none"), False)
# By how tomllib's message starts. The last one fits any message.
_SYNTAX_HINTS = {
    ("Cannot", "Duplicate"): "Say it once. Each seat starts with a [[seat]] line of its own.",
    ("Unclosed",): "Look for a missing comma, ] or }, here or on the line above.",
    ("",): 'That is not TOML, which is like keys = [17, 5, 9], address = 0x3C or lang = "ja".',
}
# Slips in a line that is not TOML, each with what was meant.
_SLIPS = {
    r"(?i)\b(?:gpio|bcm|gp) ?(\d+)\b": r"\1",
    r"(?i)(address *= *)(3[cd])\b": r"\g<1>0x\2",
    r"\[ *(\d+) *(?:-|\u2013|\.\.|:|to) *(\d+) *\]": r"[\1, \2]",
    r"(?i)(pixels *= *)(\d+) *(?:-|\u2013|\.\.|to) *(\d+)": r"\1[\2, \3]",
    r"(?i)^((?:keys|\w*pixels) *= *)(\d+(?: *, *\d+)+)": r"\1[\2]",
    r"(?i)(^|[{,] *)([a-z_]+) *: *": r"\1\2 = ",
    r"(?i)(= *)(?:true|yes|on)\b": r"\1true",
    r"(?i)(= *)(?:false|no|off)\b": r"\1false",
    r"(?i)\b((?:driver|kind|order|lang|host|id) *= *)(\w[\w.:-]*)": r'\1"\2"',
}
_SECTIONS: dict[type[schema.Section], str] = {
    BoxConfig: "at the top of the file, above the first [section]",
    SeatConfig: "under [[seat]]",
    schema.TableConfig: "under [table]",
    schema.InputConfig: "under [input]",
    schema.TimingConfig: "under [timing]",
    schema.JournalConfig: "under [journal]",
    schema.MqttConfig: "under [mqtt]",
    schema.BoardConfig: "under [[board]]",
    schema.Oled: "inside `oled = { ... }`",
    schema.Usb: "inside `usb = { ... }`",
    schema.StripConfig: "under [strip]",
}


class BoxError(Exception):
    """Says where a box's description is wrong, and why. `read_box` adds the file's name."""


def read_box(path: Path) -> BoxConfig:
    text = re.sub(r"\b0X(?=[0-9A-Fa-f])", "0x", read_text(path, LIMIT_MB).translate(_PLAIN))
    text = re.sub(r"(?m)^```\w* *$", "", text)  # copied along with an example
    try:
        settings = _normalised(tomllib.loads(text))
        config = msgspec.convert(settings, BoxConfig)
        if config.mqtt:
            _check_mqtt(config.mqtt)
        if not config.is_only_mqtt:
            check_wiring(config)
        return msgspec.structs.replace(config, lang=language_named(config.lang).code)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {_syntax_error(text, error)}") from None
    except msgspec.ValidationError as error:
        raise InputError(f"{path}: {_schema_error(settings, error)}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path}: a value is too long or too deeply nested.") from None
    except BoxError as error:
        raise InputError(f"{path}: {error}") from None
    except InputError as error:
        raise InputError(f"{path}: lang: {error}") from None


def _syntax_error(text: str, error: tomllib.TOMLDecodeError) -> str:
    lines = text.rstrip().split("\n")
    at = re.search(r"at line (\d+)", str(error))
    number = min(int(at[1]), len(lines)) if at else len(lines)
    reason = str(error).partition(" (at ")[0]
    line = lines[number - 1].strip()
    if meant := _mended(line):
        return f"line {number} is not TOML. Did you mean `{meant}`?"
    hint = next(hint for start, hint in _SYNTAX_HINTS.items() if reason.startswith(start))
    return f"line {number} is {quoted(line)}. {reason}. {hint}"


def _mended(line: str) -> str | None:
    """Returns the line as TOML, if it has only the usual slips. It is offered, and never used."""
    if len(line) > LONGEST_MENDED or not line.isprintable() or _is_toml(line):
        return None
    line = line.partition("#")[0].rstrip()
    for slip, meant in _SLIPS.items():
        line = re.sub(slip, meant, line)
    return line if _is_toml(line) else None


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _normalised(value: Any, name: str = "") -> Any:
    """Forgives capitals, hyphens in names, and a single key without its brackets."""
    if isinstance(value, dict):
        names = [written.lower().replace("-", "_") for written in value]
        if twice := [each for each, count in Counter(names).items() if count > 1]:
            raise BoxError(f"{quoted(twice[0])} is written in two ways. Keep to small letters.")
        return {n: _normalised(v, n) for n, v in zip(names, value.values(), strict=True)}
    if isinstance(value, list):
        return [_normalised(each) for each in value]
    if name in ("keys", "buttons", "pixels", "cue_pixels"):
        return [value]
    if name in ("driver", "kind", "order", "pin_factory"):
        return str(value).lower()
    if name == "speaker" and isinstance(value, str):
        return _YES_OR_NO.get(value.strip().lower(), value)
    return value


def _schema_error(settings: dict[str, Any], error: msgspec.ValidationError) -> str:
    """Follows msgspec's path, such as `$.seat[0].oled`, to the value and what was expected."""
    # An unknown key is quoted in the message, and might itself look like a path.
    at = re.fullmatch(r"(?s)(?:[^`]|`[^`]*`)* - at `\$([\w.\[\]]*)`", str(error))
    place = ""
    value: Any = settings
    expected: Any = types.type_info(BoxConfig)
    for step in re.findall(r"\w+", at[1] if at else ""):
        if step.isdigit():
            value, expected = value[int(step)], expected.item_type
            if isinstance(expected, types.StructType):
                place += f" {int(step) + 1}"
        else:
            value, expected = value[step], next(f.type for f in expected.fields if f.name == step)
            place = f"{place} {step}".strip()
        if isinstance(expected, types.UnionType):  # an optional setting
            expected = expected.types[0]
    if isinstance(expected, types.StructType) and isinstance(value, dict):
        known = [field.name for field in expected.fields]
        if unknown := [name for name in value if name not in known]:
            return f"{place}: {_unknown_key(unknown[0], known)}".removeprefix(": ")
        return f"{place} has no {known[0]}."  # only a table's first setting is ever required
    written = str(value).lower() if isinstance(value, bool) else str(value)
    if place.endswith("address") and type(value) is int:
        written = hex(value)
    return f"{place} is {quoted(written)}, but must be {_wanted(place, value, expected)}"


def _wanted(place: str, value: Any, expected: types.Type) -> str:
    match expected:
        case types.IntType() if place.endswith("address"):
            return "an I2C address, such as 0x3C, without quotes. A board marked 0x78 is at 0x3C."
        case types.IntType() if place.endswith("oled cs"):
            return "0 for CE0, 1 for CE1 or 2 for CE2, and not the number of a GPIO."
        case types.IntType(le=schema.HIGHEST_LINE):
            return "a GPIO's number alone, without quotes. For GPIO17, write 17."
        case types.IntType(ge=int(low), le=int(high)):
            is_pico_pin = " pico " in place and "key" in place and type(value) is int
            hint = if_physical(value, PICO_HEADER, high) if is_pico_pin else ""
            return f"a whole number from {low} to {high}.{hint}"
        case _ if place == "table speaker":
            return 'true, or part of a sound device\'s name in quotes, such as "USB".'
        case types.BoolType():
            return "true or false, in small letters and without quotes."
        case _ if place.endswith("height"):
            return "64 or 32, without quotes."
        case _ if place == "strip order" and "w" in str(value):
            return 'three colours, such as "grb". RGBW strips do not work.'
        case types.LiteralType(values=words):
            return f"a name that Buzzbox knows. {near_miss(value, map(str, words))}"
        case types.VarTupleType():
            return f"written [[{place}]], with double brackets, above each {place}."
        case types.StructType() if " " not in place:
            return f"written [{place}] once, with single brackets, above its settings."
        case types.StructType(fields=(first, *_)):
            return f"settings in braces: `{{ {first.name} = ... }}`."
    return "text in quotes."


def _unknown_key(name: str, known: list[str]) -> str:
    """Explains a key that is misspelt, in the wrong section, or both."""
    if known == [*schema.StripConfig.__struct_fields__] and re.search("pin|gpio|din|data", name):
        return f"there is no {quoted(name)} to choose. A strip's DIN is always on GPIO10."
    own = re.sub("^(relay|led|light)", "lamp", name.removeprefix("cue_"))
    if alike := [each for each in (own, f"cue_{own}") if each in known]:
        return f"unknown key {quoted(name)}. Did you mean {alike[0]!r}?"
    names = {each for section in _SECTIONS for each in section.__struct_fields__}
    meant = next(iter(get_close_matches(name, names, n=1)), None)
    if meant is None or meant in known:
        return f"unknown key {quoted(name)}. {near_miss(name, known)}"
    homes = [where for section, where in _SECTIONS.items() if meant in section.__struct_fields__]
    hint = f"{meant} goes {', or '.join(homes)}."
    return hint if meant == name else f"unknown key {quoted(name)}. Did you mean {meant!r}? {hint}"


def _check_mqtt(mqtt: schema.MqttConfig) -> None:
    if not _HOST.fullmatch(mqtt.host):
        wanted = 'a name or an address alone, such as "192.168.1.5". A port goes in `port`'
        raise BoxError(f"mqtt host is {quoted(mqtt.host)}, but must be {wanted}.")
    if not (re.fullmatch(r"[^#+$/][^#+]{0,199}", mqtt.topic) and mqtt.topic.isprintable()):
        wanted = 'a short name with no # or +, such as "buzzbox"'
        raise BoxError(f"mqtt topic is {quoted(mqtt.topic)}, but must be {wanted}.")
    if mqtt.password is not None and not mqtt.username:
        raise BoxError("mqtt has a password, but no username.")


def check_wiring(config: BoxConfig) -> None:
    """Refuses a box whose parts could not be wired together."""
    if not 1 <= len(config.seat) <= MOST_SEATS:
        raise BoxError(f"a box has 1 to {MOST_SEATS} [[seat]] sections, not {len(config.seat)}.")
    for seat, each in config.seats():
        _check_seat(f"seat {seat}", each, config)
    _check_tables_usb(config)
    _check_lights(config)
    for viewer, oled in config.oleds.items():
        _check_oled(f"seat {viewer} oled" if viewer > 0 else "table oled", oled)
    _check_board_numbers(config)
    _check_boards(config)
    users: dict[str, str] = {}
    for thing, user in (*_uses(config), *_usb_uses(config), *_board_uses(config)):
        if thing in users:
            raise BoxError(f"{thing} is used twice: by {users[thing]} and by {user}.")
        users[thing] = user


def _check_seat(name: str, seat: SeatConfig, config: BoxConfig) -> None:
    ways = [way for way in ("keys", "usb", "pico") if getattr(seat, way)]
    if len(ways) > 1:
        raise BoxError(f"{name} has both {ways[0]} and {ways[1]}. Give it one of them.")
    if usb := seat.usb:
        if not (usb.kind or usb.id):
            raise BoxError(f"{name} usb has no kind or id. `buzzbox init --learn` finds them.")
        needed = {"buzz": "pad", "encoder": "buttons", None: "keys"}[usb.kind]
        if usb.kind and usb.id:
            raise BoxError(f"{name} usb has both a kind and an id. Give it one of them.")
        if [each for each in ("pad", "buttons", "keys") if getattr(usb, each)] != [needed]:
            what = f"kind {usb.kind!r}" if usb.kind else "an id"
            others = " or ".join(each for each in ("pad", "buttons", "keys") if each != needed)
            raise BoxError(f"{name} usb: {what} takes {needed}, and no {others}.")
        _check_usb(name, usb, usb.keys, config)
    if seat.key_count not in (1, 3):
        raise BoxError(f"{name} has {seat.key_count or 'no'} keys. A seat has one, or three.")


def _check_usb(
    name: str, usb: schema.Usb | schema.TableOnUsb, keys: Iterable[str], config: BoxConfig
) -> None:
    if usb.id is not None and not re.fullmatch("[0-9a-f]{4}:[0-9a-f]{4}", usb.id.strip().lower()):
        wanted = 'a vendor and a product as `lsusb` prints them, such as "046d:c31c"'
        raise BoxError(f"{name} usb id is {quoted(usb.id)}, but must be {wanted}.")
    for key in keys:
        if usb_keys.code_of(key) is None:
            close = get_close_matches(key.lower()[:40].removeprefix("key_"), usb_keys.CODES, n=1)
            hint = f"Did you mean {close[0]!r}?" if close else "`buzzbox init --learn` finds names."
            raise BoxError(f"{name} usb: no key is called {quoted(key)}. {hint}")
    if usb.port is None and any(p.kind == usb.device[0] and p.port for p in config.usb_places):
        raise BoxError(f"{name} usb needs a port, since other seats name theirs.")


def _check_tables_usb(config: BoxConfig) -> None:
    if (usb := config.table.usb) is None:
        return
    if not usb.key_names:
        raise BoxError("table usb needs a host_key or a pause_key.")
    _check_usb("table", usb, usb.key_names.values(), config)
    for switch in usb.key_names:
        if switch in config.key_pins or any(switch in p.key_pins for p in config.board_places):
            raise BoxError(f"the {_in_a_sentence(switch.name)} is on both a pin and a USB device.")


def _usb_uses(config: BoxConfig) -> Iterator[tuple[str, str]]:
    def key_of(usb: schema.Usb | schema.TableOnUsb, code: int) -> str:
        kind, port = usb.device
        key = f"key {usb_keys.name_of(code)}"
        if kind == "buzz" and code in PAD_OF:
            key = f"pad {PAD_OF[code]}"
        elif kind == "encoder" and code in BUTTON_OF:
            key = f"button {BUTTON_OF[code]}"
        return f"{key} of the {kind} device" + (f" at {quoted(port)}" if port else "")

    for seat, each in config.seats():
        if usb := each.usb:
            codes = usb.codes[:1] if usb.pad else usb.codes
            yield from ((key_of(usb, code), f"seat {seat}") for code, _ in codes)
    if table := config.table.usb:
        yield from ((key_of(table, code), _in_a_sentence(key.name)) for code, key in table.codes)


def _check_lights(config: BoxConfig) -> None:
    table = config.table
    owners = [(f"seat {n}", "", s.lamp, s.lamp_active_low, s.pixels) for n, s in config.seats()]
    owners.append(("table", "cue_", table.cue_lamp, table.cue_lamp_active_low, table.cue_pixels))
    for name, cue, pin, is_low, pixels in owners:
        if is_low and pin is None:
            raise BoxError(f"{name} has {cue}lamp_active_low, but no {cue}lamp. Give it a pin.")
        if len(pixels) > 2:
            wanted = "only the first and the last of a run, such as [1, 8]"
            raise BoxError(f"{name} {cue}pixels has {len(pixels)} numbers, but takes {wanted}.")
    if config.strip != schema.StripConfig() and not config.pixel_runs:
        raise BoxError("[strip] has no pixels to light. Give a seat some: `pixels = [1, 8]`.")
    if config.pixel_runs and any(oled.spi == STRIP_DEVICE.bus for oled in config.oleds.values()):
        problem = "the strip needs SPI bus 0 to itself, as it has no chip select."
        raise BoxError(f"{problem} Move the OLED to `spi = 1`.")


def _check_oled(name: str, oled: schema.Oled) -> None:
    usual = schema.Oled()
    if oled.height != usual.height and oled.driver != "ssd1306":
        raise BoxError(f'{name}: a panel of {oled.height} rows needs driver = "ssd1306".')
    if oled.spi is None:
        if oled.dc is not None or oled.cs:
            raise BoxError(f"{name}: dc and cs are for SPI. Add `spi = 0`, or leave them out.")
    elif (oled.bus, oled.address) != (usual.bus, usual.address):
        raise BoxError(f"{name}: bus and address are for I2C. On SPI, give `spi` and `cs`.")
    elif oled.dc is None:
        raise BoxError(f"{name} is on SPI, so it needs the GPIO of its DC pin, such as `dc = 24`.")
    elif oled.cs >= len(SPI_SELECTS[oled.spi]):
        raise BoxError(f"{name}: SPI bus 0 has only `cs = 0` on GPIO8 and `cs = 1` on GPIO7.")


def _check_board_numbers(config: BoxConfig) -> None:
    users = {f"seat {seat}": each.pico for seat, each in config.seats()}
    for name, pico in {**users, "table": config.table.pico}.items():
        if pico and pico.board is None and len(config.board) > 1:
            raise BoxError(f"{name} pico needs a board number, since the box has several.")
        if pico and (pico.board or 1) > max(len(config.board), 1):
            problem = f"{name} pico is on board {pico.board}"
            raise BoxError(f"{problem}. Write a [[board]] section for each board, in order.")


def _check_boards(config: BoxConfig) -> None:
    places = config.board_places
    for number, place in enumerate(places, 1):
        if place.board_id is not None and not re.fullmatch("[0-9a-f]+", place.board_id):
            problem = f"board {number} id is {quoted(place.board_id)}"
            raise BoxError(f'{problem}, but must be hex digits, such as "e6614c311b7e6f35".')
        if place.port == "":
            raise BoxError(f"board {number} port is empty. Leave it out, and the board is found.")
        if len(places) > 1 and not (place.board_id or place.port):
            raise BoxError(f"board {number} needs an id or a port, since the box has several.")
        if not place.key_pins:
            example = f"pico = {{ keys = [0], board = {number} }}"
            raise BoxError(f"board {number} has no keys. Give a seat `{example}`, or remove it.")


def _board_uses(config: BoxConfig) -> Iterator[tuple[str, str]]:
    for number, place in enumerate(config.board_places, 1):
        for what, value in (("id", place.board_id), ("port", place.port)):
            if value:
                yield f"the {what} {quoted(value)}", f"board {number}"
        for switch, pin in place.key_pins.items():
            if switch in config.key_pins:
                raise BoxError(f"the {_in_a_sentence(switch.name)} is on both a pin and a Pico.")
            yield f"GP{pin} of board {number}", _in_a_sentence(switch.name)


def _uses(config: BoxConfig) -> Iterator[tuple[str, str]]:
    """Yields each pin, button and address that is taken, with the part that takes it."""
    pins = [(pin, _in_a_sentence(switch.name)) for switch, pin in config.key_pins.items()]
    pins += [(pin, _in_a_sentence(Output("lamp", at).name)) for at, pin in config.lamp_pins.items()]
    if config.table.piezo is not None:
        pins.append((config.table.piezo, "the piezo"))
    for (name, pin), viewers in config.oled_pins.items():
        # Each bus has a thread of its own, so two buses would fight over one DC pin.
        sharers = {name == "DC" and config.oleds[at].spi: at for at in viewers}.values()
        pins += [(pin, f"{name} of {_in_a_sentence(Output('screen', at).name)}") for at in sharers]
    on_a_pi = config.input.chip is None
    if on_a_pi and (config.multiplexer_base or any(o.bus == 1 for o in config.i2c_oleds.values())):
        pins += [(pin, "I²C bus 1") for pin in I2C_PINS]
    if on_a_pi:
        taken = {pin: f"SPI bus {each.bus}" for each in config.spi_devices for pin in each.pins}
        pins += taken.items()
    for pin, user in pins:
        if on_a_pi and pin > HIGHEST_BCM_PIN:
            problem = f"{user} is on GPIO{pin}, but a Pi's end at GPIO{HIGHEST_BCM_PIN}."
            raise BoxError(problem + if_physical(pin, pi_header(), HIGHEST_BCM_PIN))
        yield f"GPIO{pin}", user
    for viewer, run in config.pixel_runs.items():
        user = "the table" if viewer == TABLE else f"seat {viewer}"
        yield from ((f"pixel {at + 1}", user) for at in run)
    for viewer, oled in config.oleds.items():
        user = _in_a_sentence(Output("screen", viewer).name)
        if oled.spi is None:
            yield f"address {oled.address:#04x} on I²C bus {oled.bus}", user
        else:
            yield f"cs {oled.cs} of SPI bus {oled.spi}", user


def _in_a_sentence(name: Message) -> str:
    return str(name)[0].lower() + str(name)[1:]
