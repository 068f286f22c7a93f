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


def read_text(path: Path, limit_mb: int) -> str:
    """Lines end in a plain newline, whatever they ended in."""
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
    if data.startswith(_WORKBOOKS):
        raise InputError(f"{path}: this is a workbook or an archive. Save it as plain text or CSV.")
    text = _decode(data).lstrip("\ufeff").rstrip("\x1a")
    if "\0" in text:
        raise InputError(f"{path}: this is not a text file.")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    even, odd = data[:200:2], data[1:200:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return data.decode("utf-16-le", errors="replace")
    if even.count(0) > len(even) / 2 > odd.count(0):
        return data.decode("utf-16-be", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        # All that our files mean is ASCII, so any code page will do for titles and comments.
        return data.decode("cp1252", errors="replace")


def quoted(text: str) -> str:
    """A piece of someone's file, cut short and made safe to print."""
    return repr(text if len(text) <= 40 else f"{text[:40]}…")
