"""Makes and combines the 1-bit images of text and icons from which a frame is built."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageChops

from buzzbox.i18n.languages import Language
from buzzbox.i18n.text import left_to_right, runs_right_to_left, tidy
from buzzbox.render.fonts import (
    ANY_NAME,
    BOLD,
    LARGE,
    NORMAL,
    SMALL,
    THIN_SPACE,
    Font,
    Glyph,
    covers,
    glyph,
)
from buzzbox_engines.widgets import Face, Icon, Size
from buzzbox_engines.words import Message

Bitmap = Image.Image

WIDTH, HEIGHT = 128, 64
SHORT_HEIGHT = 32
UNKNOWN = "\ufffd"
ELLIPSIS = "…"

NAME_HEIGHT = 16  # what any script needs
MOST_LETTERS = 80  # more than any screen has room for
_VARIANT = re.compile("[\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")

FONTS = {Size.BOLD: (BOLD, NORMAL, SMALL), Size.NORMAL: (NORMAL, SMALL), Size.SMALL: (SMALL,)}


def blank(width: int, height: int) -> Bitmap:
    return Image.new("1", (width, height))


def inverted(image: Bitmap) -> Bitmap:
    return ImageChops.logical_xor(image, Image.new("1", image.size, 255))


def paste(onto: Bitmap, image: Bitmap, x: int, y: int, *, dark: bool = False) -> None:
    """Draws the lit pixels of `image` onto another: lit, or unlit if `dark`."""
    if image.width and image.height:
        onto.paste(0 if dark else 255, (x, y), image)


def fits(image: Bitmap, width: int, height: int) -> bool:
    return image.width <= width and image.height <= height


def first_to_fit(images: Iterable[Bitmap], width: int, height: int) -> Bitmap:
    """Returns the first image that fits, or else the last."""
    for image in images:
        if fits(image, width, height):
            break
    return image


def dots() -> Bitmap:
    """Returns an ellipsis that is one pixel high, for where a line of type has no room."""
    return Image.frombytes("1", (5, 1), bytes([0b10101000]))


def cut(image: Bitmap, width: int, height: int) -> Bitmap:
    """Crops an image to fit, with an ellipsis where the rest was."""
    if fits(image, width, height):
        return image
    mark = dots()
    whole = blank(min(max(image.width, mark.width), width), min(image.height, height))
    if not fits(mark, *whole.size):
        return whole
    too_wide, too_tall = image.width > width, image.height > height
    kept_width = max(width - mark.width - 2, 0) if too_wide else image.width
    kept_height = max(height - mark.height - 1, 0) if too_tall else image.height
    paste(whole, image.crop((0, 0, kept_width, kept_height)), 0, 0)
    x = (whole.width - mark.width) // (1 if too_wide else 2)
    paste(whole, mark, x, (whole.height - mark.height) // (1 if too_tall else 2))
    return whole


def join_vertically(images: Sequence[Bitmap], gap: int) -> Bitmap:
    """Puts images one above the other, centred."""
    height = max(sum(image.height + gap for image in images) - gap, 0)
    whole, y = blank(max((image.width for image in images), default=0), height), 0
    for image in images:
        paste(whole, image, (whole.width - image.width) // 2, y)
        y += image.height + gap
    return whole


@lru_cache(maxsize=256)
def text_line(text: str, font: Font) -> Bitmap:
    """Draws one line, at least as tall as "Hg", so that lines share a baseline."""
    placed, x = [], 0
    for letter in _letters(text):
        image, top = _glyph(letter, font)
        if unicodedata.combining(letter):  # an accent goes over the letter before it
            x = max(x - image.width, 0)
        placed.append((image, x, top))
        x += image.width
    visible = [_glyph(letter, font) for letter in f"Hg{_letters(text)}" if not letter.isspace()]
    first = min(top + _bounds(image)[1] for image, top in visible)
    last = max(top + _bounds(image)[3] for image, top in visible)
    whole = blank(x, last - first if text.strip() else 0)
    for image, left, top in placed:
        paste(whole, image, left, top - first)
    return whole


@lru_cache(maxsize=1024)  # wrapping measures the same words at every drawing
def width_of(text: str, font: Font) -> int:
    return sum(_glyph(letter, font).image.width for letter in _letters(text))


def letters_that_fit(text: str, font: Font, width: int) -> int:
    """Returns how many of the first letters of `text` are no wider than `width`."""
    counts = range(1, min(len(text), WIDTH) + 1)
    return bisect_right(counts, width, key=lambda count: width_of(text[:count], font))


def shortened(text: str, font: Font, width: int) -> str:
    """Returns all of `text` if that fits, or else its start and an ellipsis."""
    if width_of(text, font) <= width:
        return text
    for kept in range(letters_that_fit(text, font, width), 0, -1):
        if width_of(short := text[:kept].rstrip() + ELLIPSIS, font) <= width:
            return short
    return ELLIPSIS


@lru_cache(maxsize=256)
def cropped_text(text: str, font: Font) -> Bitmap:
    """Draws one line with no margin at all, so that it can be centred."""
    image = text_line(text, font)
    return image.crop(_bounds(image))


@lru_cache(maxsize=256)
def icon(picture: Icon, zoom: int = 1) -> Bitmap:
    if zoom > 1:
        return doubled(icon(picture, zoom // 2))
    image = blank(len(picture.rows[0]), len(picture.rows))
    image.putdata([255 if pixel == "#" else 0 for row in picture.rows for pixel in row])
    return image


def doubled(image: Bitmap) -> Bitmap:
    """Enlarges an image by the Scale2x rule, which rounds a diagonal instead of making stairs."""
    width, height = image.size
    larger = blank(2 * width, 2 * height)
    if not (width and height):
        return larger
    differ, both = ImageChops.logical_xor, ImageChops.logical_and

    def neighbours(dx: int, dy: int) -> Bitmap:
        return image.crop((dx, dy, width + dx, height + dy))

    for dx, dy in product((-1, 1), (-1, 1)):  # each pixel's quarters
        beside, above = neighbours(dx, 0), neighbours(0, dy)
        edges = both(differ(beside, neighbours(-dx, 0)), differ(above, neighbours(0, -dy)))
        quarter = Image.composite(beside, image, both(edges, inverted(differ(beside, above))))
        row = bytes([0xAA if dx < 0 else 0x55]) * ceil(width / 4)  # every other pixel
        two_rows = row + bytes(len(row)) if dy < 0 else bytes(len(row)) + row
        places = Image.frombytes("1", larger.size, two_rows * height)
        larger.paste(quarter.resize(larger.size), mask=places)
    return larger


def _letters(text: str) -> str:
    """Returns the letters in drawing order. A full space would gape between joined letters."""
    letters = left_to_right(text)
    return letters.replace(" ", THIN_SPACE) if runs_right_to_left(text) else letters


def _bounds(image: Bitmap) -> tuple[int, int, int, int]:
    return image.getbbox() or (0, 0, 0, 0)


@lru_cache(maxsize=2048)
def _glyph(letter: str, font: Font) -> Glyph:
    if font.zoom == 1:
        missing = " " if letter.isspace() else "?" if letter == UNKNOWN else UNKNOWN
        return glyph(letter, font.faces) or _glyph(missing, font)
    image, top = _glyph(letter, font.times(font.zoom // 2))
    # Scale2x would fill in between a kanji's strokes, and round off the ends of joined letters.
    if unicodedata.east_asian_width(letter) == "W" or unicodedata.bidirectional(letter) == "AL":
        return Glyph(image.resize((2 * image.width, 2 * image.height)), 2 * top)
    return Glyph(doubled(image), 2 * top)


def printable(name: str) -> str:
    """Cleans a name for drawing, and drops the marks that only choose a glyph's variant."""
    return _VARIANT.sub("", tidy(name)).strip()[:MOST_LETTERS] or "?"


@lru_cache(maxsize=64)
def name_bitmap(text: str, width: int, height: int) -> Bitmap:
    """Draws a person's name, in any script, as large as fits, and shortened if it must be."""
    return first_to_fit(_largest_first(printable(text)), width, height)


def _largest_first(text: str) -> Iterator[Bitmap]:
    fonts = [f for f in (BOLD.times(2), LARGE, BOLD, NORMAL) if covers(f, left_to_right(text))]
    fonts = fonts if NORMAL in fonts else [ANY_NAME.times(2), ANY_NAME]
    yield from (text_line(text, font) for font in fonts)
    for kept in reversed(range(len(text))):
        yield text_line(f"{text[:kept].rstrip()}…", fonts[-1])


class TextStyle(NamedTuple):
    """Draws messages in one language, within a limit on their size."""

    language: Language
    largest: Size = Size.BOLD  # a view that does not fit is drawn again in smaller type
    widest: int | None = None  # as a last resort, a longer line is shortened to this many pixels

    @property
    def is_smallest(self) -> bool:
        return self.largest is Size.SMALL

    def fonts(self, size: Size) -> tuple[Font, ...]:
        """Returns the fonts to try for text of this size, largest first."""
        return min(FONTS[size], FONTS[self.largest], key=len)

    def text_line(self, face: Face, font: Font) -> Bitmap:
        if isinstance(face, Icon):
            return icon(face)
        return text_line(self._spell_to_fit(face, font), font)

    def cropped_text(self, face: Face, font: Font) -> Bitmap:
        if isinstance(face, Icon):
            return icon(face)
        return cropped_text(self._spell_to_fit(face, font), font)

    def spell(self, message: Message) -> str:
        return self.language.spell(message)

    def mirrored(self, x: int, width: int, room: int) -> int:
        """Returns `x`, or its mirror image in `room` if the language runs from the right."""
        return room - x - width if self.language.right_to_left else x

    def _spell_to_fit(self, message: Message, font: Font) -> str:
        words = self.spell(message)
        return words if self.widest is None else shortened(words, font, self.widest)
