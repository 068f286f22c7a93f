"""Letters and icons as 1-bit images, each cut close so that layouts can centre it."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import product
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFont

from buzzbox_engines.widgets import Icon

Bitmap = Image.Image


class Font(NamedTuple):
    name: str
    cell_width: int
    cell_height: int
    zoom: int = 1

    @property
    def advance(self) -> int:
        return self.cell_width * self.zoom


SMALL = Font("5x8", 5, 8)
NORMAL = Font("6x10", 6, 10)
BOLD = Font("7x13B", 7, 13)
LARGE = Font("9x18B", 9, 18)
LARGEST_FIRST = (
    LARGE._replace(zoom=4),
    BOLD._replace(zoom=4),
    LARGE._replace(zoom=2),
    BOLD._replace(zoom=2),
    LARGE,
    BOLD,
    NORMAL,
    SMALL,
)


def blank(width: int, height: int) -> Bitmap:
    return Image.new("1", (width, height))


def inverted(image: Bitmap) -> Bitmap:
    return ImageChops.logical_xor(image, Image.new("1", image.size, 255))


def stamp(onto: Bitmap, image: Bitmap, x: int, y: int, *, dark: bool = False) -> None:
    if image.width and image.height:
        onto.paste(0 if dark else 255, (x, y), image)


def first_to_fit(images: Iterable[Bitmap], width: int, height: int) -> Bitmap:
    for image in images:
        if image.width <= width and image.height <= height:
            break
    return image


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
    """From the top of a capital to the foot of a "g", so that lines share a baseline."""
    glyphs = blank(len(text) * font.advance, font.cell_height * font.zoom)
    for place, letter in enumerate(text):
        stamp(glyphs, _glyph(letter, font), place * font.advance, 0)
    top = min(_ink(glyphs)[1], _ink(_glyph("H", font))[1]) if text.strip() else 0
    bottom = max(_ink(glyphs)[3], _ink(_glyph("g", font))[3]) if text.strip() else 0
    return glyphs.crop((0, top, glyphs.width, bottom))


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


def _ink(image: Bitmap) -> tuple[int, int, int, int]:
    return image.getbbox() or (0, 0, 0, 0)


@cache
def _glyph(letter: str, font: Font) -> Bitmap:
    if font.zoom > 1:
        return doubled(_glyph(letter, font._replace(zoom=font.zoom // 2)))
    image = blank(font.cell_width, font.cell_height)
    ImageDraw.Draw(image).text((0, 0), letter, fill=255, font=_face(font))
    return image


@cache
def _face(font: Font) -> ImageFont.FreeTypeFont:
    file = BytesIO((files("buzzbox.outputs") / "fonts" / f"{font.name}.bdf").read_bytes())
    return ImageFont.FreeTypeFont(file, font.cell_height, layout_engine=ImageFont.Layout.BASIC)
