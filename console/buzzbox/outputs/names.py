"""A person's name, in any script, shortened to fit. The font and shaper load on first use."""

import unicodedata
import zlib
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from struct import Struct

from PIL import Image

from buzzbox.outputs import ink
from buzzbox.outputs.ink import BOLD, LARGE, NORMAL, Bitmap, blank, first_to_fit, stamp

FONT_FILE = "names.bin"
RECORD = Struct(">IB32s")  # in order of code point: that, a width of 8 or 16, and 16 rows
GLYPH_HEIGHT = 16
MOST_LETTERS = 80  # more than any screen has room for
NON_JOINER = "\u200c"
UNKNOWN = "\ufffd"


def printable(name: str) -> str:
    """One line, with nothing that could steer a terminal or turn its neighbours round."""
    kept = (
        letter
        for letter in unicodedata.normalize("NFC", " ".join(name.split()))
        if (letter.isprintable() or letter == NON_JOINER)
        and "VARIATION SELECTOR" not in unicodedata.name(letter, "")
    )
    return "".join(kept).strip()[:MOST_LETTERS] or "?"


@lru_cache(maxsize=64)
def name(text: str, width: int, height: int) -> Bitmap:
    return first_to_fit(_largest_first(printable(text), width, height), width, height)


def _largest_first(text: str, width: int, height: int) -> Iterator[Bitmap]:
    if max(text) <= "\xff":
        yield from (ink.line(text, font) for font in (BOLD._replace(zoom=2), LARGE, BOLD, NORMAL))
        yield ink.line(f"{text[: width // NORMAL.advance - 3].rstrip()}...", NORMAL)
        return
    whole = _line(text)
    if 2 * whole.width <= width and 2 * whole.height <= height:
        # Not Scale2x, which would fill in the gaps between a kanji's strokes.
        yield whole.resize((2 * whole.width, 2 * whole.height))
    yield whole
    yield from (_line(f"{text[:kept].rstrip()}…") for kept in reversed(range(len(text))))


def left_to_right(text: str) -> str:
    """The glyphs in the order in which they stand, with Arabic and Persian letters joined up."""
    if any(unicodedata.bidirectional(letter) in ("AL", "R") for letter in text):
        text = _shaper()(text)
    return text.replace(NON_JOINER, "")


@cache
def _shaper() -> Callable[[str], str]:
    from arabic_reshaper import ArabicReshaper
    from bidi import get_display

    reshaper = ArabicReshaper({"ARABIC LIGATURE ALLAH": False})  # a blot at 16 pixels

    def shaped(text: str) -> str:
        # The reshaper drops vowel marks, and would take the hamza of a heh for one.
        joined = reshaper.reshape(text.replace("\u0647\u0654", "\u06c0"))
        return str(get_display(joined))

    return shaped


def _line(text: str) -> Bitmap:
    line, x = blank(2 * GLYPH_HEIGHT * len(text), GLYPH_HEIGHT), 0
    for letter in left_to_right(text):
        glyph = _glyph(letter)
        if unicodedata.combining(letter):  # an accent goes over the letter before it
            x = max(x - glyph.width, 0)
        stamp(line, glyph, x, 0)
        x += glyph.width
    return line.crop(line.getbbox() or (0, 0, 1, 1))


def _glyph(letter: str) -> Bitmap:
    font = _font()
    starts = range(0, len(font), RECORD.size)
    at = bisect_left(starts, ord(letter), key=lambda start: RECORD.unpack_from(font, start)[0])
    code, width, rows = RECORD.unpack_from(font, starts[min(at, len(starts) - 1)])
    if code != ord(letter):
        return _glyph(UNKNOWN)
    return Image.frombytes("1", (width, GLYPH_HEIGHT), rows)


@cache
def _font() -> bytes:
    return zlib.decompress((files("buzzbox.outputs") / "fonts" / FONT_FILE).read_bytes())
