"""Loads the panels' bitmap fonts. Each typeface is read when a letter first needs it.

A typeface's file is zlib of a `HEADER`, and then a `glyph_record` for each code point in order.
"""

import zlib
from bisect import bisect_left
from functools import cache, lru_cache
from importlib.resources import files
from struct import Struct
from typing import NamedTuple

from PIL import Image

THIN_SPACE = "\u2009"
HEADER = Struct(">BBb")  # the widest glyph, the height, and the first row's place in the line


class Font(NamedTuple):
    """Lists the typefaces in which to look for a letter, in order, and how much to enlarge it."""

    faces: tuple[str, ...]
    zoom: int = 1

    def times(self, zoom: int) -> "Font":
        return Font(self.faces, zoom)


SMALL = Font(("fixed-5x8", "persian-8", "misaki-8"))
NORMAL = Font(("fixed-6x10", "persian-10", "mplus-10"))
BOLD = Font(("fixed-7x13B", "vazirmatn-14", "mplus-12"))
LARGE = Font(("fixed-9x18B", "vazirmatn-18", "unifont-jp"))
ANY_NAME = Font(("unifont", "unifont-jp"))


class Glyph(NamedTuple):
    """Holds one letter's image, and the row of the line at which it starts."""

    image: Image.Image  # as wide as its advance
    top: int


def glyph_record(width: int, height: int) -> Struct:
    """Returns the format of one glyph in a file: its code point, its own width, and its rows."""
    return Struct(f">IB{-(-width // 8) * height}s")


def covers(font: Font, text: str) -> bool:
    """Tells whether the font has every letter of the text."""
    return all(glyph(letter, font.faces) for letter in text)


@lru_cache(maxsize=4096)
def glyph(letter: str, faces: tuple[str, ...]) -> Glyph | None:
    return next(filter(None, (_look_up(ord(letter), _face(name)) for name in faces)), None)


def _look_up(wanted: int, face: bytes) -> Glyph | None:
    widest, height, top = HEADER.unpack_from(face)
    record = glyph_record(widest, height)
    starts = range(HEADER.size, len(face), record.size)
    at = bisect_left(starts, wanted, key=lambda start: record.unpack_from(face, start)[0])
    code, width, rows = record.unpack_from(face, starts[min(at, len(starts) - 1)])
    return Glyph(Image.frombytes("1", (width, height), rows), top) if code == wanted else None


@cache
def _face(name: str) -> bytes:
    return zlib.decompress((files(__name__) / f"{name}.bin").read_bytes())
