"""Draws widgets into the room they are given. What cannot fit comes back too large, never cut."""

import textwrap
from collections.abc import Sequence
from typing import assert_never

from PIL import ImageDraw

from buzzbox.outputs import ink
from buzzbox.outputs.ink import (
    BOLD,
    NORMAL,
    SMALL,
    Bitmap,
    Font,
    blank,
    first_to_fit,
    joined,
    stamp,
)
from buzzbox.outputs.names import GLYPH_HEIGHT, name
from buzzbox.outputs.number_line import number_line
from buzzbox.outputs.tiles import tiles, track
from buzzbox_engines.widgets import (
    Big,
    Column,
    Face,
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
FONTS = {Size.BOLD: (BOLD, NORMAL, SMALL), Size.NORMAL: (NORMAL, SMALL), Size.SMALL: (SMALL,)}


def draw(widget: Widget, width: int, height: int) -> Bitmap:
    match widget:
        case Text(message, size):
            return _text(str(message), size, width, height)
        case Big(message):
            sizes = (ink.tight(str(message), font) for font in ink.LARGEST_FIRST)
            return first_to_fit(sizes, width - 2 * GAP, height)
        case Name(text):
            return name(text, width, max(height, GLYPH_HEIGHT))
        case NumberLine():
            return number_line(widget, width)
        case Picture(icon, lean):
            zooms = (zoom for zoom in (4, 2, 1) if zoom == 1 or zoom * len(icon.rows) <= height)
            return first_to_fit((_picture(icon, zoom, lean) for zoom in zooms), width, height)
        case Tiles():
            return tiles(widget, width)
        case Track():
            return track(widget, width)
        case Grid():
            fonts = FONTS[Size.NORMAL if widget.size is Size.BOLD and width < 100 else widget.size]
            grids = (_grid(widget, font, width, height) for font in fonts)
            return first_to_fit(grids, width, height)
        case Row(widgets):
            return _row(widgets, width, height)
        case Column(widgets):
            return stack(widgets, width, height)
    assert_never(widget)


def stack(widgets: Sequence[Widget], width: int, height: int) -> Bitmap:
    """Tiles and words take what they need. Whatever can grow shares the rest."""
    room, images = height - GAP * (len(widgets) - 1), {}
    order = sorted(range(len(widgets)), key=lambda at: _height_greed(widgets[at]))
    for done, place in enumerate(order):
        left = len(widgets) - done
        share = room // left if _height_greed(widgets[place]) > 2 else room - 7 * (left - 1)
        images[place] = draw(widgets[place], width, share)
        room -= images[place].height
    spare = max(min(room // (len(widgets) + 1), 4), 1 - GAP)
    return joined([images[place] for place in sorted(images)], GAP + spare)


def _height_greed(widget: Widget) -> int:
    if isinstance(widget, Text):
        return 1 if widget.size is Size.BOLD else 2
    return 0 if isinstance(widget, Tiles | Track | NumberLine) else 3


def _row(widgets: Sequence[Widget], width: int, height: int) -> Bitmap:
    """Grids and pictures take their share first, and leave what they do not use to the words."""
    room, images = width - 2 * GAP * (len(widgets) - 1), {}
    greed = {Grid: 0, Tiles: 0, Picture: 1}
    order = sorted(range(len(widgets)), key=lambda at: greed.get(type(widgets[at]), 2))
    for done, place in enumerate(order):
        images[place] = draw(widgets[place], room // (len(widgets) - done), height)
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


def _text(words: str, size: Size, width: int, height: int) -> Bitmap:
    def wrapped(font: Font) -> Bitmap:
        lines = textwrap.wrap(words, max(width // font.advance, 1), break_long_words=False)
        return joined([ink.line(line, font) for line in lines], 1)

    one_line = [ink.line(words, font) for font in FONTS[size][:2]] if size is Size.BOLD else []
    return first_to_fit([*one_line, *map(wrapped, FONTS[size])], width, height)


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


def _grid(grid: Grid, font: Font, width: int, height: int) -> Bitmap:
    """The first column stands to the left, and figures to the right."""
    cells = [[_cell(content, font) for content in line.cells] for line in grid.lines]
    widths = [max(cell.width for cell in column) for column in zip(*cells, strict=True)]
    tallest, spare = ink.line("Hg", font).height, width - 2 - sum(widths)
    gap = max(min(spare // max(len(widths) - 1, 1), 2 * font.advance), font.advance)
    pitch = max(min(tallest + 2, (height - 1) // len(cells)), tallest)
    whole = blank(sum(widths) + gap * (len(widths) - 1) + 2, pitch * len(cells) + 1)
    for number, (line, images) in enumerate(zip(grid.lines, cells, strict=True)):
        x, y = 1, number * pitch
        if line.marked:
            whole.paste(255, (0, y, whole.width, y + pitch + (pitch == tallest)))
        for place, (image, room) in enumerate(zip(images, widths, strict=True)):
            indent, drop = room - image.width if place else 0, max((pitch - tallest + 2) // 2, 1)
            stamp(whole, image, x + indent, y + drop, dark=line.marked)
            x += room + gap
    return whole


def _cell(content: Face, font: Font) -> Bitmap:
    return ink.icon(content) if isinstance(content, Icon) else ink.line(str(content), font)
