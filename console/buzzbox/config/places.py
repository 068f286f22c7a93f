"""A box's description goes seat by seat. This regroups it by what is opened: chip, pads, Picos."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from buzzbox.core.capabilities import PIEZO, Capabilities, Output
from buzzbox.core.edges import HOST_KEY, PAUSE_KEY, Switch
from buzzbox.hardware.inputs import usb
from buzzbox_engines.events import TABLE, Key, Seat
from buzzbox_engines.words import Message, say

if TYPE_CHECKING:
    from buzzbox.config.schema import BoxConfig, Oled, TableConfig, TableOnPico, Usb


class UsbPlace(NamedTuple):
    """One device, with all the seats that it serves."""

    name: Message
    kind: usb.Kind
    port: str | None
    codes: dict[int, Switch]
    lamps: dict[Seat, int]


class BoardPlace(NamedTuple):
    """One Pico, with all the keys that it serves."""

    name: Message
    board_id: str | None
    port: str | None
    key_pins: dict[Switch, int]


def key_pins(config: BoxConfig) -> dict[Switch, int]:
    """The keys on the Pi's own pins."""
    pins: dict[Switch, int] = {}
    for seat, each in config.seats():
        pins |= _seat_keys(seat, each.keys)
    return pins | _table_keys(config.table)


def board_places(config: BoxConfig) -> list[BoardPlace]:
    """A box with one Pico needs no [[board]] section, and no board numbers."""
    boards = [(board.id and board.id.lower(), board.port) for board in config.board]
    places = []
    for number, (board_id, port) in enumerate(boards or [(None, None)], 1):
        pins: dict[Switch, int] = {}
        for seat, each in config.seats():
            if each.pico and (each.pico.board or 1) == number:
                pins |= _seat_keys(seat, each.pico.keys)
        if config.table.pico and (config.table.pico.board or 1) == number:
            pins |= _table_keys(config.table.pico)
        name = say("Pico {number}", number=number) if len(boards) > 1 else say("Pico")
        places.append(BoardPlace(name, board_id, port, pins))
    return [place for place in places if place.key_pins or boards]


def usb_places(config: BoxConfig) -> list[UsbPlace]:
    places: dict[tuple[usb.Kind, str | None], UsbPlace] = {}
    for seat, each in config.seats():
        if pad := each.usb:
            number = 1 + sum(kind == pad.kind for kind, _ in places)
            name = usb.NAMES[pad.kind]
            name = say("{kind} #{number}", kind=name, number=number) if number > 1 else name
            new = UsbPlace(name, pad.kind, pad.port, {}, {})
            place = places.setdefault((pad.kind, pad.port), new)
            place.codes.update({code: Switch(seat, key) for code, key in _codes(pad).items()})
            place.lamps.update({seat: pad.pad} if pad.pad else {})
    return list(places.values())


def lamp_pins(config: BoxConfig) -> dict[Seat, int]:
    pins = {TABLE: config.table.cue_lamp} | {seat: each.lamp for seat, each in config.seats()}
    return {viewer: pin for viewer, pin in pins.items() if pin is not None}


def oleds(config: BoxConfig) -> dict[Seat, Oled]:
    fitted = {TABLE: config.table.oled} | {seat: each.oled for seat, each in config.seats()}
    return {viewer: oled for viewer, oled in fitted.items() if oled}


def capabilities(config: BoxConfig) -> Capabilities:
    outputs = {
        *(Output("lamp", viewer) for viewer in lamp_pins(config)),
        *(Output("lamp", seat) for place in usb_places(config) for seat in place.lamps),
        *(Output("screen", viewer) for viewer in oleds(config)),
        *([] if config.table.piezo is None else [PIEZO]),
    }
    keys = {seat: each.key_count for seat, each in config.seats()}
    fitted = set(key_pins(config)).union(*(place.key_pins for place in board_places(config)))
    return Capabilities(keys, HOST_KEY in fitted, frozenset(outputs), PAUSE_KEY in fitted)


def _codes(pad: Usb) -> dict[int, Key]:
    if pad.pad:
        return usb.buzz_codes(pad.pad)
    return dict(zip(map(usb.encoder_code, pad.buttons), Key, strict=False))


def _seat_keys(seat: Seat, pins: tuple[int, ...]) -> dict[Switch, int]:
    return {Switch(seat, key): pin for key, pin in zip(Key, pins, strict=False)}


def _table_keys(table: TableConfig | TableOnPico) -> dict[Switch, int]:
    pins = {HOST_KEY: table.host_key, PAUSE_KEY: table.pause_key}
    return {switch: pin for switch, pin in pins.items() if pin is not None}
