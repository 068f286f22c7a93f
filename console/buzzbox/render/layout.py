"""Draws widgets into the room they are given. What cannot fit comes back too large, never cut.

`frame.py` then tries smaller type, and at last `shorten.py`.
"""

from collections.abc import Sequence
from itertools import chain
from typing import assert_never

from PIL import ImageDraw

from buzzbox.i18n.text import wrapped
from buzzbox.render import ink
from buzzbox.render.fonts import BOLD, LARGE, NORMAL, SMALL, Font
from buzzbox.render.grid import grid
from buzzbox.render.ink import Bitmap, blank, first_to_fit, joined, stamp
from buzzbox.render.names import NAME_HEIGHT, name
from buzzbox.render.number_line import number_line
from buzzbox.render.pen import Pen
from buzzbox.render.tiles import tiles, track
from buzzbox_engines.widgets import (
    Big,
    Column,
    Grid,
    Icon,
    Name,
    NumberLine,
    Picture,
    Row,
    Size,
    Text,
    Tiles,
    Track,
    Widget,
)

GAP = 2
LARGEST_FIRST = (*(font.times(zoom) for zoom in (4, 2, 1) for font in (LARGE, BOLD)), NORMAL, SMALL)


def draw(widget: Widget, width: int, height: int, pen: Pen) -> Bitmap:
    match widget:
        case Text(message, size):
            return _text(pen.spell(message), size, width, height, pen)
        case Big(message):
            sizes = (pen.tight(message, font) for font in LARGEST_FIRST)
            return first_to_fit(sizes, width - 2 * GAP, height)
        case Name(text):
            return name(text, width, max(height, NAME_HEIGHT))
        case NumberLine():
            return number_line(widget, width, pen.language)
        case Picture(icon, lean):
            zooms = (zoom for zoom in (4, 2, 1) if zoom == 1 or zoom * len(icon.rows) <= height)
            return first_to_fit((_picture(icon, zoom, lean) for zoom in zooms), width, height)
        case Tiles():
            return tiles(widget, width, pen)
        case Track():
            return track(widget, width)
        case Grid():
            return grid(widget, width, height, pen)
        case Row(widgets):
            return _row(widgets, width, height, pen)
        case Column(widgets):
            return stack(widgets, width, height, pen)
    assert_never(widget)


def stack(widgets: Sequence[Widget], width: int, height: int, pen: Pen) -> Bitmap:
    """Tiles and words take what they need. Whatever can grow shares the rest."""
    room, images = height - GAP * (len(widgets) - 1), {}
    order = sorted(range(len(widgets)), key=lambda at: _height_greed(widgets[at]))
    for done, place in enumerate(order):
        left = len(widgets) - done
        share = room // left if _height_greed(widgets[place]) > 2 else room - 7 * (left - 1)
        images[place] = draw(widgets[place], width, share, pen)
        room -= images[place].height
    spare = max(min(room // (len(widgets) + 1), 4), 1 - GAP)
    if pen.is_finest and room < spare * (len(widgets) - 1):
        spare = -GAP  # Persian lines are a pixel taller, and may have to touch
    return joined([images[place] for place in sorted(images)], GAP + spare)


def _height_greed(widget: Widget) -> int:
    if isinstance(widget, Text):
        return 1 if widget.size is Size.BOLD else 2
    return 0 if isinstance(widget, Tiles | Track | NumberLine) else 3


def _row(widgets: Sequence[Widget], width: int, height: int, pen: Pen) -> Bitmap:
    """Grids and pictures take their share first, and leave what they do not use to the words."""
    room, images = width - 2 * GAP * (len(widgets) - 1), {}
    greed = {Grid: 0, Tiles: 0, Picture: 1}
    order = sorted(range(len(widgets)), key=lambda at: greed.get(type(widgets[at]), 2))
    for done, place in enumerate(order):
        images[place] = draw(widgets[place], room // (len(widgets) - done), height, pen)
        room -= images[place].width
    whole, x = blank(max(width, width - room), max(i.height for i in images.values())), 0
    # A grid that leads the row stays at the edge, so that it stands still as its neighbour changes.
    anchored = isinstance(widgets[0], Grid) and not isinstance(widgets[-1], Grid)
    spare = max(room, 0) // (len(widgets) + (not anchored))
    for place in sorted(images):
        x += 0 if anchored and place == 0 else spare
        stamp(whole, images[place], x, (whole.height - images[place].height) // 2)
        x += images[place].width + 2 * GAP
    return whole


def _text(words: str, size: Size, width: int, height: int, pen: Pen) -> Bitmap:
    def in_lines(font: Font) -> Bitmap:
        lines = wrapped(words, lambda line: ink.width_of(line, font) <= width)
        return joined([ink.line(line, font) for line in lines], 1)

    fonts = pen.fonts(size)
    one_line = [ink.line(words, f) for f in fonts if size is Size.BOLD and f is not SMALL]
    return first_to_fit(chain(one_line, map(in_lines, fonts)), width, height)


def _picture(icon: Icon, zoom: int, lean: int) -> Bitmap:
    image = ink.icon(icon, zoom)
    if not lean:
        return image
    card = blank(image.width + 9, image.height + 4)
    left = 3 if lean > 0 else 0
    pen = ImageDraw.Draw(card)
    pen.rounded_rectangle((3 - left, 2, card.width - 1 - left, card.height - 3), 2, outline=255)
    pen.rounded_rectangle((left, 0, card.width - 4 + left, card.height - 1), 2, 0, 255)
    stamp(card, image, left + 3, 2)
    return card
