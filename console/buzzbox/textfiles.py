"""Reads text as people's programs save it."""

import codecs
from pathlib import Path

from buzzbox.errors import InputError

MB = 1_000_000
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_bytes(path: Path, limit_mb: int) -> bytes:
    too_big = InputError(f"{path}: the file is over the limit of {limit_mb} MB.")
    try:
        if path.stat().st_size > limit_mb * MB:
            raise too_big
        with path.open("rb") as file:
            data = file.read(limit_mb * MB + 1)  # a pipe has no size to ask for
    except OSError as error:
        raise InputError(f"{path}: {(error.strerror or 'cannot be read').lower()}.") from None
    if len(data) > limit_mb * MB:
        raise too_big
    return data


def read_text(path: Path, limit_mb: int) -> str:
    data = read_bytes(path, limit_mb)
    if data.startswith(_WORKBOOKS):
        raise InputError(f"{path}: this is a workbook or an archive. Save it as plain text or CSV.")
    # All that our files mean is ASCII, so any code page will do for titles and comments.
    text = plain_lines(data.decode(unicode_encoding(data) or "cp1252", errors="replace"))
    if "\0" in text:
        raise InputError(f"{path}: this is not a text file.")
    return text


def plain_lines(text: str) -> str:
    """Lines end in a plain newline, whatever they ended in."""
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def unicode_encoding(data: bytes) -> str | None:
    """None for text in some code page."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:200:2], data[1:200:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return None
    return "utf-8"


def quoted(text: str) -> str:
    """A piece of someone's file, cut short and made safe to print."""
    return repr(text if len(text) <= 40 else f"{text[:40]}…")
