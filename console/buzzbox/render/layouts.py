"""Finds the ways to arrange widgets on a panel of 32 rows, where a plain stack seldom fits.

Each widget has a few layouts: in each size of type, on fewer or more lines. Neighbours are put
above or beside each other, always in their order, and the best layout that fits is painted.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import product
from math import ceil
from typing import NamedTuple

from PIL import Image

from buzzbox.i18n.text import left_to_right, wrapped
from buzzbox.render import bitmaps
from buzzbox.render.bitmaps import (
    FONTS,
    NAME_HEIGHT,
    SHORT_HEIGHT,
    WIDTH,
    Bitmap,
    TextStyle,
    blank,
    join_vertically,
    paste,
)
from buzzbox.render.fonts import BOLD, LARGE, NORMAL, SMALL, Font, covers
from buzzbox.render.widgets import draw
from buzzbox_engines.widgets import (
    Big,
    Column,
    Grid,
    Name,
    NumberLine,
    Picture,
    Row,
    Shape,
    Size,
    Text,
    Tile,
    Tiles,
    Widget,
)
from buzzbox_engines.words import plain

BESIDE, ABOVE = 5, 1  # the fewest pixels between neighbours
WIDEST_GAP = 13
MARGIN = 2  # at each side, for a scroll bar
WIDTHS = (WIDTH, 116, 104, 92, 80, 68, 56, 44, 32)  # at which words are wrapped
BIG_FONTS = (LARGE.times(2), BOLD.times(2), LARGE, BOLD, NORMAL, SMALL)
TILE_PITCH = 14  # enough for a disc
CARD_EDGE = 2  # rows of a card's outline, above and below its picture

# A layout's merit is the sum of its parts'. A `Big` has a point for each row of its height,
# and more for each row until it is `LEGIBLE`.
LEGIBLE = 12
FONT_MERITS = {BOLD: 6, NORMAL: 4, SMALL: 0}
LARGER = 5  # for a picture at twice its size, or tiles that keep their outlines
TIGHT = -4  # for leaving no gap above the legend, or no margin
REARRANGED = -12  # for putting beside each other what was meant to be stacked, or the reverse


class Layout(NamedTuple):
    """Holds one way to draw something. Most are never painted."""

    width: int
    height: int
    merit: int
    paint: Callable[[int], Bitmap]  # is given the width that it may spread over


@dataclass(frozen=True)
class Drawn:
    """Stands among widgets for a picture that is ready, such as one line of a long text."""

    size: tuple[int, int]
    pixels: bytes

    @staticmethod
    def of(image: Bitmap) -> "Drawn":
        return Drawn(image.size, image.tobytes())

    @property
    def image(self) -> Bitmap:
        return Image.frombytes("1", self.size, self.pixels)


Piece = Widget | Drawn


def best_layout(
    pieces: tuple[Piece, ...], width: int, height: int, style: TextStyle
) -> Layout | None:
    """Returns the best way to show all the pieces at once in this room, if there is one."""
    layouts = _arrangements(pieces, False, style)
    fitting = (each for each in layouts if each.width <= width and each.height <= height)

    def merit(layout: Layout) -> int:
        is_tight = layout.height == height < SHORT_HEIGHT or layout.width > WIDTH - 2 * MARGIN
        return layout.merit + TIGHT * is_tight

    return max(fitting, key=merit, default=None)


@lru_cache(maxsize=512)
def _arrangements(pieces: tuple[Piece, ...], is_a_row: bool, style: TextStyle) -> list[Layout]:
    """Returns the layouts of a stack or a row that are worth having, best first."""
    if not pieces:
        return [_ready(blank(0, 0))]
    if len(pieces) == 1:
        return _worth_having(_layouts(pieces[0], style))
    found = []
    for cut in range(1, len(pieces)):
        if not (firsts := _arrangements(pieces[:cut], is_a_row, style)):
            break
        for one, other in product(firsts, _arrangements(pieces[cut:], is_a_row, style)):
            merit = one.merit + other.merit
            if (height := one.height + ABOVE + other.height) <= SHORT_HEIGHT:
                width, paint = max(one.width, other.width), partial(_stacked, one, other)
                found.append(Layout(width, height, merit + REARRANGED * is_a_row, paint))
            if (width := one.width + BESIDE + other.width) <= WIDTH:
                # A row keeps its sides in any language. What was on top goes where a line starts.
                is_mirrored = style.language.right_to_left and not is_a_row
                left, right = (other, one) if is_mirrored else (one, other)
                paint = partial(_side_by_side, left, right, divided=not is_a_row)
                height = max(one.height, other.height)
                found.append(Layout(width, height, merit + REARRANGED * (not is_a_row), paint))
    return _worth_having(found)


def _worth_having(layouts: Iterable[Layout]) -> list[Layout]:
    """Drops those that are too large, or for which another is as small and as good."""
    kept: list[Layout] = []
    narrowest = [WIDTH + 1] * (SHORT_HEIGHT + 1)  # of those kept that are at most so high
    for each in sorted(layouts, key=lambda each: (-each.merit, each.height, each.width)):
        if each.height <= SHORT_HEIGHT and each.width < narrowest[each.height]:
            kept.append(each)
            narrowest[each.height :] = [min(w, each.width) for w in narrowest[each.height :]]
    return kept


def _stacked(upper: Layout, lower: Layout, room: int) -> Bitmap:
    return join_vertically([upper.paint(room), lower.paint(room)], ABOVE)


def _side_by_side(left: Layout, right: Layout, room: int, *, divided: bool) -> Bitmap:
    """A dotted line divides what was meant to be stacked, or it would be read as one line."""
    gap = min(max((room - left.width - right.width) // 2, BESIDE), WIDEST_GAP)
    one = left.paint(room - gap - right.width)
    other = right.paint(room - gap - one.width)
    whole = blank(one.width + gap + other.width, max(one.height, other.height))
    paste(whole, one, 0, (whole.height - one.height) // 2)
    paste(whole, other, one.width + gap, (whole.height - other.height) // 2)
    for y in range(0, whole.height, 2) if divided else ():
        whole.putpixel((one.width + gap // 2, y), 255)
    return whole


def _ready(image: Bitmap, merit: int = 0) -> Layout:
    return Layout(*image.size, merit, lambda room: image)


def _trimmed(image: Bitmap, merit: int = 0) -> Layout:
    return _ready(image.crop(image.getbbox() or (0, 0, 0, 0)), merit)


def _layouts(piece: Piece, style: TextStyle) -> Iterator[Layout]:
    match piece:
        case Drawn():
            yield _ready(piece.image)
        case Text(message, size):
            for font in FONTS[size]:
                yield from _paragraphs(style.spell(message), font)
        case Big(message):
            for font in BIG_FONTS:
                if bitmaps.width_of(style.spell(message), font) <= WIDTH + 2 * font.zoom:
                    image = style.cropped_text(message, font)
                    yield _ready(image, image.height + 3 * min(image.height, LEGIBLE))
        case Name(text):
            whole = bitmaps.name_bitmap(text, WIDTH, NAME_HEIGHT)
            yield _trimmed(whole, whole.width // 4)
            for width in WIDTHS[1::2]:  # in smaller type, or shortened as on any panel
                image = bitmaps.name_bitmap(text, width, NAME_HEIGHT)
                yield _trimmed(image, image.width // 4)
            if covers(SMALL, left_to_right(name := bitmaps.printable(text))):
                yield _trimmed(bitmaps.text_line(name, SMALL))
        case Picture(icon, lean):
            for zoom in 2, 1:
                image = draw(piece, WIDTH, zoom * len(icon.rows), style)
                yield _ready(image, LARGER * zoom)
            if lean:  # the card's sides are enough to show which way it leans
                yield _ready(image.crop((0, CARD_EDGE, image.width, image.height - CARD_EDGE)))
        case Tiles():
            yield from _tiles(piece, style)
        case NumberLine():
            yield _ready(draw(piece, WIDTH, SHORT_HEIGHT, style), 4 * LARGER)
            yield from _tiles(_as_tiles(piece), style)
        case Grid():
            yield from _grids(piece, style)
        case Row(widgets) | Column(widgets):
            yield from _arrangements(widgets, isinstance(piece, Row), style)
        case _:
            yield _ready(draw(piece, WIDTH, SHORT_HEIGHT, style))


def _paragraphs(words: str, font: Font) -> Iterator[Layout]:
    def paint(lines: list[str], room: int) -> Bitmap:
        return join_vertically([bitmaps.text_line(line, font) for line in lines], ABOVE)

    widest = WIDTH + 1
    for width in WIDTHS:
        if width < widest:
            lines = lines_of(words, font, width)
            if len(lines) > SHORT_HEIGHT // 8:
                return
            images = [bitmaps.text_line(line, font) for line in lines]
            widest = max((image.width for image in images), default=0)
            height = max(sum(image.height + ABOVE for image in images) - ABOVE, 0)
            yield Layout(widest, height, FONT_MERITS[font] - 2 * len(lines), partial(paint, lines))


def lines_of(words: str, font: Font, width: int) -> list[str]:
    return wrapped(words, lambda line: bitmaps.width_of(line, font) <= width)


def _tiles(tiles: Tiles, style: TextStyle) -> Iterator[Layout]:
    for shape in dict.fromkeys((tiles.shape, Shape.BARE)):
        shaped, count = replace(tiles, shape=shape), len(tiles.tiles)
        touching = draw(shaped, min(TILE_PITCH * count, WIDTH), SHORT_HEIGHT, style).width
        narrow = touching + BESIDE * count if touching > TILE_PITCH * count else touching
        for width in WIDTH, min(narrow, WIDTH):
            image = draw(shaped, width, SHORT_HEIGHT, style)
            merit = LARGER * (shape is tiles.shape) + (width == WIDTH)
            # Trimming a row would move it about as its mark goes from tile to tile.
            yield _trimmed(image, merit) if len(tiles.tiles) == 1 else _ready(image, merit)


def _as_tiles(line: NumberLine) -> Tiles:
    """Shows a number line's hop as a sign between two of its numbers."""
    numbers = line.near_the_hop(1 if max(map(abs, line.numbers)) < 100 else 0)
    tiles = [Tile(plain(number), marked=number == line.to) for number in numbers]
    sign = Tile(plain(">" if line.to > line.origin else "<"))
    tiles.insert(numbers.index(max(line.origin, line.to)), sign)
    return Tiles(tuple(tiles), Shape.BARE)


def _grids(grid: Grid, style: TextStyle) -> Iterator[Layout]:
    """Yields a grid in each size of type, whole and folded into two columns."""
    half = ceil(len(grid.lines) / 2)
    for size in Size:
        if size.value > grid.size.value:
            break
        sized, merit = style._replace(largest=size), FONT_MERITS[FONTS[size][0]]
        image = draw(grid, WIDTH, 2 * SHORT_HEIGHT, sized)  # room enough to keep to this size
        yield _trimmed(image, merit + 2)
        if size is Size.SMALL:  # with its lines, and then its cells too, as close as they can be
            yield from (_trimmed(draw(grid, width, 0, sized), bool(width)) for width in (WIDTH, 0))
        if len(grid.lines) > 2 and size is Size.SMALL:
            halves = [replace(grid, lines=ls) for ls in (grid.lines[:half], grid.lines[half:])]
            images = [draw(each, 0, 0, sized) for each in halves]
            whole = blank(sum(i.width for i in images) + BESIDE, max(i.height for i in images))
            for x, image in zip((0, images[0].width + BESIDE), images, strict=True):
                paste(whole, image, style.mirrored(x, image.width, whole.width), 0)
            yield _ready(whole, merit + REARRANGED)
