"""The protocol as docs/reference/firmware.md gives it, sharing no code with either end."""

import re
from binascii import crc_hqx
from collections import namedtuple

WRAP = 1 << 30

Hello = namedtuple("Hello", "version board boot session slack")
Record = namedtuple("Record", "kind session seq count pins")
Watermark = namedtuple("Watermark", "session token seq count")


def line(fields):
    fields = fields.encode() if isinstance(fields, str) else fields
    return b"%s*%04x\n" % (fields, crc_hqx(fields, 0xFFFF))


def parse(data):
    """Every line must be whole and sound."""
    return [_message(text) for text in data.splitlines(keepends=True)]


def only(kind, messages):
    return [message for message in messages if isinstance(message, kind)]


def _message(text):
    assert re.fullmatch(rb"[HELW]( [0-9a-f]+)+\*[0-9a-f]{4}\n", text), text
    assert text == line(text[:-6])
    assert len(text) <= 64
    kind, *fields = text[:-6].decode().split(" ")
    numbers = [int(field, 16) for field in fields]
    if kind == "H":
        return Hello(numbers[0], fields[1], *numbers[2:])
    return Watermark(*numbers) if kind == "W" else Record(kind, *numbers)
