"""Letters and icons as 1-bit images, each cut close so that layouts can centre it."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product

from PIL import Image, ImageChops

from buzzbox.i18n.text import left_to_right, runs_right_to_left
from buzzbox.render.fonts import THIN_SPACE, Font, Glyph, glyph
from buzzbox_engines.widgets import Icon

Bitmap = Image.Image

WIDTH, HEIGHT = 128, 64
UNKNOWN = "\ufffd"
ELLIPSIS = "…"


def blank(width: int, height: int) -> Bitmap:
    return Image.new("1", (width, height))


def inverted(image: Bitmap) -> Bitmap:
    return ImageChops.logical_xor(image, Image.new("1", image.size, 255))


def stamp(onto: Bitmap, image: Bitmap, x: int, y: int, *, dark: bool = False) -> None:
    if image.width and image.height:
        onto.paste(0 if dark else 255, (x, y), image)


def fits(image: Bitmap, width: int, height: int) -> bool:
    return image.width <= width and image.height <= height


def first_to_fit(images: Iterable[Bitmap], width: int, height: int) -> Bitmap:
    for image in images:
        if fits(image, width, height):
            break
    return image


def dots() -> Bitmap:
    """An ellipsis that is one pixel high, for where a line of type has no room."""
    return Image.frombytes("1", (5, 1), bytes([0b10101000]))


def cut(image: Bitmap, width: int, height: int) -> Bitmap:
    """For what has no words to shorten: as much as fits, with an ellipsis where the rest was."""
    if fits(image, width, height):
        return image
    mark = dots()
    whole = blank(min(max(image.width, mark.width), width), min(image.height, height))
    if not fits(mark, *whole.size):
        return whole
    too_wide, too_tall = image.width > width, image.height > height
    kept_width = max(width - mark.width - 2, 0) if too_wide else image.width
    kept_height = max(height - mark.height - 1, 0) if too_tall else image.height
    stamp(whole, image.crop((0, 0, kept_width, kept_height)), 0, 0)
    x = (whole.width - mark.width) // (1 if too_wide else 2)
    stamp(whole, mark, x, (whole.height - mark.height) // (1 if too_tall else 2))
    return whole


def joined(images: Sequence[Bitmap], gap: int) -> Bitmap:
    """One above the other, centred."""
    height = max(sum(image.height + gap for image in images) - gap, 0)
    whole, y = blank(max((image.width for image in images), default=0), height), 0
    for image in images:
        stamp(whole, image, (whole.width - image.width) // 2, y)
        y += image.height + gap
    return whole


@lru_cache(maxsize=512)
def line(text: str, font: Font) -> Bitmap:
    """At least from the top of a capital to the foot of a "g", so that lines share a baseline."""
    placed, x = [], 0
    for letter in _letters(text):
        image, top = _glyph(letter, font)
        if unicodedata.combining(letter):  # an accent goes over the letter before it
            x = max(x - image.width, 0)
        placed.append((image, x, top))
        x += image.width
    inked = [_glyph(letter, font) for letter in f"Hg{_letters(text)}" if not letter.isspace()]
    first = min(top + _ink(image)[1] for image, top in inked)
    last = max(top + _ink(image)[3] for image, top in inked)
    whole = blank(x, last - first if text.strip() else 0)
    for image, left, top in placed:
        stamp(whole, image, left, top - first)
    return whole


def width_of(text: str, font: Font) -> int:
    return sum(_glyph(letter, font).image.width for letter in _letters(text))


def letters_that_fit(text: str, font: Font, width: int) -> int:
    """How many of the first letters of `text` are no wider than `width`."""
    counts = range(1, min(len(text), WIDTH) + 1)
    return bisect_right(counts, width, key=lambda count: width_of(text[:count], font))


def shortened(text: str, font: Font, width: int) -> str:
    """All of `text` if that fits, or else its start and an ellipsis."""
    if width_of(text, font) <= width:
        return text
    for kept in range(letters_that_fit(text, font, width), 0, -1):
        if width_of(short := text[:kept].rstrip() + ELLIPSIS, font) <= width:
            return short
    return ELLIPSIS


def tight(text: str, font: Font) -> Bitmap:
    image = line(text, font)
    return image.crop(_ink(image))


@lru_cache(maxsize=256)
def icon(picture: Icon, zoom: int = 1) -> Bitmap:
    if zoom > 1:
        return doubled(icon(picture, zoom // 2))
    image = blank(len(picture.rows[0]), len(picture.rows))
    image.putdata([255 if pixel == "#" else 0 for row in picture.rows for pixel in row])
    return image


def doubled(image: Bitmap) -> Bitmap:
    """Twice the size by the Scale2x rule, which rounds a diagonal instead of making stairs."""
    width, height = image.size
    larger, differ, both = (
        blank(2 * width, 2 * height),
        ImageChops.logical_xor,
        ImageChops.logical_and,
    )

    def neighbours(dx: int, dy: int) -> Bitmap:
        return image.crop((dx, dy, width + dx, height + dy))

    for dx, dy in product((-1, 1), (-1, 1)) if width and height else ():  # each pixel's quarters
        beside, above = neighbours(dx, 0), neighbours(0, dy)
        edges = both(differ(beside, neighbours(-dx, 0)), differ(above, neighbours(0, -dy)))
        quarter = Image.composite(beside, image, both(edges, inverted(differ(beside, above))))
        rows = [bytes([byte]) * -(-width // 4) for byte in (0xAA if dx < 0 else 0x55, 0)]
        places = Image.frombytes("1", larger.size, b"".join(rows[::-dy]) * height)
        larger.paste(quarter.resize(larger.size), mask=places)
    return larger


def _letters(text: str) -> str:
    """Joined letters are narrow, and a monospaced space would gape between them."""
    letters = left_to_right(text)
    return letters.replace(" ", THIN_SPACE) if runs_right_to_left(text) else letters


def _ink(image: Bitmap) -> tuple[int, int, int, int]:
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
