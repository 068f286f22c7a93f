"""Reads the text files that people give us, in whatever encoding they were saved."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from buzzbox.errors import InputError

MB = 1_000_000
_UNICODE = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be"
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
    """Reads one of our own kinds of file: a `box.toml` or a capture."""
    data = read_bytes(path, limit_mb)
    if data.startswith(_WORKBOOKS):
        raise InputError(f"{path}: this is a workbook or an archive. Save it as plain text or CSV.")
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:  # so that a box seldom waits for chardet, or holds its 35 MB
            return plain_lines(data.decode())
    # All that our files mean is ASCII, so any code page will do for titles and comments.
    text = plain_lines(data.decode(detect_encoding(data, ["cp1252"]), errors="replace"))
    if "\0" in text:
        raise InputError(f"{path}: this is not a text file.")
    return text


def plain_lines(text: str) -> str:
    """Ends each line in a plain newline, and drops the marks at the file's start and end."""
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def detect_encoding(data: bytes, code_pages: Iterable[str]) -> str:
    """Names the likeliest of the Unicode encodings and these code pages."""
    import chardet

    allowed = [*_UNICODE.split(), *code_pages]
    found = chardet.detect(data, max_bytes=5 * MB, include_encodings=allowed, compat_names=False)
    return found["encoding"] or "latin-1"  # it is no text, which the caller will find and say


def quoted(text: str) -> str:
    """Quotes a piece of someone's file, cut short and made safe to print."""
    return repr(text if len(text) <= 40 else f"{text[:40]}…")
