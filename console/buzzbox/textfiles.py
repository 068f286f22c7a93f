"""Reads the text files that people give us, in whatever encoding they were saved."""

import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from buzzbox.errors import InputError

MB = 1_000_000
PIECE_CHARACTERS = 65_536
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


class TextFile:
    """Holds one of our own kinds of file, a `box.toml` or a capture, and decodes it in pieces.

    Decoded whole, a large file could take four times its size, and as much again for each copy.
    """

    def __init__(self, path: Path, limit_mb: int) -> None:
        self._data = read_bytes(path, limit_mb)
        if self._data.startswith(_WORKBOOKS):
            raise InputError(
                f"{path}: this is a workbook or an archive. Save it as plain text or CSV."
            )
        self._encoding = "utf-8"
        if not self._is_utf8():  # so that a box seldom waits for chardet, or holds its 35 MB
            # All that our files mean is ASCII, so any code page will do for titles and comments.
            self._encoding = detect_encoding(self._data, ["cp1252"])
            if any("\0" in piece for piece in self.pieces()):
                raise InputError(f"{path}: this is not a text file.")

    def pieces(self, errors: str = "replace") -> Iterator[str]:
        """Yields the text as `plain_lines` gives it, some whole lines at a time."""
        line_end = "\n" if b"\n" in self._data else "\r"
        with io.TextIOWrapper(io.BytesIO(self._data), self._encoding, errors, line_end) as file:
            yield plain_lines(file.readline())
            while piece := file.read(PIECE_CHARACTERS) + file.readline():
                yield _plain_ends(piece)

    def _is_utf8(self) -> bool:
        with suppress(UnicodeDecodeError):
            return not any("\0" in piece for piece in self.pieces("strict"))
        return False


def read_text(path: Path, limit_mb: int) -> str:
    return "".join(TextFile(path, limit_mb).pieces())


def plain_lines(text: str) -> str:
    """Ends each line in a plain newline, and drops the marks at the file's start and end."""
    return _plain_ends(text.lstrip("\ufeff"))


def _plain_ends(text: str) -> str:
    return text.rstrip("\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def detect_encoding(data: bytes, code_pages: Iterable[str]) -> str:
    """Names the likeliest of the Unicode encodings and these code pages."""
    import chardet

    allowed = [*_UNICODE.split(), *code_pages]
    found = chardet.detect(data, max_bytes=5 * MB, include_encodings=allowed, compat_names=False)
    return found["encoding"] or "latin-1"  # it is no text, which the caller will find and say


def quoted(text: str) -> str:
    """Quotes a piece of someone's file, cut short and made safe to print."""
    return repr(text if len(text) <= 40 else f"{text[:40]}…")
