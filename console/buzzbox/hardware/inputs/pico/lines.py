"""Reads and writes the protocol's lines: `FIELDS*CRC`, with numbers in hex."""

import re
from binascii import crc_hqx
from typing import NamedTuple

from buzzbox.config.devices import PICO_GPIOS

VERSION = 1
LONGEST_LINE = 64
COUNTS = 1 << 30
SEQUENCE_NUMBERS = 1 << 16


class Hello(NamedTuple):
    """A board says who it is, as a session begins."""

    board: str
    boot: int
    session: int
    slack_us: int  # how far the clock that answers pings may be from the sampler's


class OtherVersion(NamedTuple):
    """A board says hello in another version of the protocol. Only the number can be read."""

    version: int


class Record(NamedTuple):
    """Holds the pins' levels at one change, as a board sampled them."""

    session: int
    seq: int
    count_us: int
    pins: int  # bit n is set while GPn is closed
    follows_a_loss: bool


class Heartbeat(NamedTuple):
    """A board says that it is alive, and how far its sampling has got."""

    session: int
    token: int  # of the ping that it answers, or 0
    seq: int  # of the first record that may be stamped after `count_us`, less the slack
    count_us: int


Line = Hello | OtherVersion | Record | Heartbeat

_WORD, _LONG = rb" ([0-9a-f]{1,4})", rb" ([0-9a-f]{1,8})"
_RECORD = re.compile(rb"[EL]" + _WORD + _WORD + _LONG + _LONG)
_HEARTBEAT = re.compile(rb"W" + _WORD + _WORD + _WORD + _LONG)
_ANY_HELLO = re.compile(rb"H" + _LONG + rb"( .*)?")
_HELLO = re.compile(rb" ([0-9a-f]+)" + _LONG + _WORD + _WORD)


def encode(kind: str, *numbers: int) -> bytes:
    fields = " ".join([kind, *(f"{number:x}" for number in numbers)]).encode()
    return fields + _check(fields) + b"\n"


def decode(line: bytes) -> Line | None:
    """None for a line that is damaged or makes no sense. The protocol recovers from its loss."""
    fields = line[:-5]
    if len(line) > LONGEST_LINE or line[-5:] != _check(fields):
        return None
    if found := _RECORD.fullmatch(fields):
        session, seq, count_us, pins = [int(field, 16) for field in found.groups()]
        if count_us < COUNTS and pins < 1 << PICO_GPIOS:
            return Record(session, seq, count_us, pins, fields.startswith(b"L"))
    elif found := _HEARTBEAT.fullmatch(fields):
        beat = Heartbeat(*[int(field, 16) for field in found.groups()])
        return beat if beat.count_us < COUNTS else None
    elif found := _ANY_HELLO.fullmatch(fields):
        if (version := int(found[1], 16)) != VERSION:
            return OtherVersion(version)
        if rest := _HELLO.fullmatch(found[2] or b""):
            return Hello(rest[1].decode(), *[int(field, 16) for field in rest.groups()[1:]])
    return None


def _check(fields: bytes) -> bytes:
    return b"*%04x" % crc_hqx(fields, 0xFFFF)


class LineReader:
    """Takes bytes in pieces of any size, and never keeps more than one line's worth."""

    def __init__(self) -> None:
        self._unfinished = b""

    def feed(self, data: bytes) -> list[Line]:
        *whole, rest = (self._unfinished + data).split(b"\n")
        self._unfinished = rest[: LONGEST_LINE + 2]  # enough to be refused as too long
        return [line for each in whole if (line := decode(each.removesuffix(b"\r")))]
