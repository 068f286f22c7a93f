"""Whether the parts that a box's description names could be wired together."""

import re
from collections.abc import Iterator

from buzzbox.config.headers import if_physical, pi_header
from buzzbox.config.schema import BoxConfig, SeatConfig
from buzzbox.core.capabilities import Output
from buzzbox.textfiles import quoted
from buzzbox_engines.events import MOST_SEATS
from buzzbox_engines.words import Message

HIGHEST_BCM_PIN = 27
I2C_PINS = (2, 3)


class BoxError(Exception):
    """It says the place and the cause, but not the file."""


def check_wiring(config: BoxConfig) -> None:
    if not 1 <= len(config.seat) <= MOST_SEATS:
        raise BoxError(f"a box has 1 to {MOST_SEATS} [[seat]] sections, not {len(config.seat)}.")
    for seat, each in config.seats():
        _check_seat(f"seat {seat}", each, config)
    _check_board_numbers(config)
    _check_boards(config)
    users: dict[str, str] = {}
    for thing, user in (*_uses(config), *_board_uses(config)):
        if thing in users:
            raise BoxError(f"{thing} is used twice: by {users[thing]} and by {user}.")
        users[thing] = user


def _check_seat(name: str, seat: SeatConfig, config: BoxConfig) -> None:
    ways = [way for way in ("keys", "usb", "pico") if getattr(seat, way)]
    if len(ways) > 1:
        raise BoxError(f"{name} has both {ways[0]} and {ways[1]}. Give it one of them.")
    if pad := seat.usb:
        if (bool(pad.pad), bool(pad.buttons)) != (pad.kind == "buzz", pad.kind == "encoder"):
            needs = "pad, and no buttons" if pad.kind == "buzz" else "buttons, and no pad"
            raise BoxError(f"{name} usb: kind {pad.kind!r} takes {needs}.")
        if pad.port is None and any(p.kind == pad.kind and p.port for p in config.usb_places):
            raise BoxError(f"{name} usb needs a port, since other seats name theirs.")
    if seat.key_count not in (1, 3):
        raise BoxError(f"{name} has {seat.key_count or 'no'} keys. A seat has one, or three.")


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
    pins = [(pin, _in_a_sentence(switch.name)) for switch, pin in config.key_pins.items()]
    pins += [(pin, _in_a_sentence(Output("lamp", at).name)) for at, pin in config.lamp_pins.items()]
    pins += [] if config.table.piezo is None else [(config.table.piezo, "the piezo")]
    on_a_pi = config.input.chip is None
    if on_a_pi and (config.multiplexer_base or any(o.bus == 1 for o in config.oleds.values())):
        pins += [(pin, "I²C bus 1") for pin in I2C_PINS]
    for pin, user in pins:
        if on_a_pi and pin > HIGHEST_BCM_PIN:
            problem = f"{user} is on GPIO{pin}, but a Pi's end at GPIO{HIGHEST_BCM_PIN}."
            raise BoxError(problem + if_physical(pin, pi_header(), HIGHEST_BCM_PIN))
        yield f"GPIO{pin}", user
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
