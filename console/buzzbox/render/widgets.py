"""Draws widgets as bitmaps, in the room that they are given.

`draw` and `stack` never cut: what cannot fit comes back too large, and `frame.py` then tries
smaller type. Its last resort is `shortened_stack`, which always fits, and marks what it left out
with an ellipsis.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain
from typing import assert_never

from PIL import ImageDraw

from buzzbox.i18n.languages import Language
from buzzbox.i18n.text import wrapped
from buzzbox.render import bitmaps
from buzzbox.render.bitmaps import (
    ELLIPSIS,
    NAME_HEIGHT,
    Bitmap,
    TextStyle,
    blank,
    first_to_fit,
    fits,
    join_vertically,
    name_bitmap,
    paste,
    printable,
)
from buzzbox.render.fonts import BOLD, LARGE, NORMAL, SMALL, Font
from buzzbox_engines.widgets import (
    Big,
    Column,
    Grid,
    Icon,
    Name,
    NumberLine,
    Picture,
    Row,
    Shape,
    Size,
    Text,
    Tile,
    Tiles,
    Track,
    Widget,
    note,
)
from buzzbox_engines.words import Message, plain

GAP = 2
LARGEST_FIRST = (*(font.times(zoom) for zoom in (4, 2, 1) for font in (LARGE, BOLD)), NORMAL, SMALL)

NARROW = 100
LEAST_GAP = 2

FLOOR = 3

HOP_HEIGHT = 11
MOST_HEIGHT = 35
TICK = 2
PADDING = 2

LINE_HEIGHT = 9  # of the smallest type, in any of our languages
NARROWEST = 13  # a kanji and an ellipsis
MORE = note(plain(ELLIPSIS))  # stands for the widgets that there was no room for


@lru_cache(maxsize=64)  # from one frame to the next, most widgets stay
def draw(widget: Widget, width: int, height: int, style: TextStyle) -> Bitmap:
    """Draws one widget as large as fits."""
    match widget:
        case Text(message, size):
            return _text(style.spell(message), size, width, height, style)
        case Big(message):
            return _big(message, width - 2 * GAP, height, style)
        case Name(text):
            return name_bitmap(text, width, max(height, NAME_HEIGHT))
        case NumberLine():
            return _number_line(widget, width, style.language)
        case Picture(icon, lean):
            zooms = (zoom for zoom in (4, 2, 1) if zoom == 1 or zoom * len(icon.rows) <= height)
            return first_to_fit((_picture(icon, zoom, lean) for zoom in zooms), width, height)
        case Tiles():
            return _tiles(widget, width, style)
        case Track():
            return _track(widget, width)
        case Grid():
            return _grid(widget, width, height, style)
        case Row(widgets):
            return _row(widgets, width, height, style)
        case Column(widgets):
            return stack(widgets, width, height, style)
    assert_never(widget)


def stack(widgets: Sequence[Widget], width: int, height: int, style: TextStyle) -> Bitmap:
    """Draws widgets one above the other. Those that can grow share what the others leave."""
    room, images = height - GAP * (len(widgets) - 1), {}
    order = sorted(range(len(widgets)), key=lambda at: _height_order(widgets[at]))
    for done, place in enumerate(order):
        left = len(widgets) - done
        share = room // left if _height_order(widgets[place]) > 2 else room - 7 * (left - 1)
        images[place] = draw(widgets[place], width, share, style)
        room -= images[place].height
    spare = max(min(room // (len(widgets) + 1), 4), 1 - GAP)
    if style.is_smallest and room < spare * (len(widgets) - 1):
        spare = -GAP  # Persian lines are a pixel taller, and may have to touch
    return join_vertically([images[place] for place in sorted(images)], GAP + spare)


def _height_order(widget: Widget) -> int:
    """Returns a widget's turn to take its height. Those that can grow go last."""
    if isinstance(widget, Text):
        return 1 if widget.size is Size.BOLD else 2
    return 0 if isinstance(widget, Tiles | Track | NumberLine) else 3


def _row(widgets: Sequence[Widget], width: int, height: int, style: TextStyle) -> Bitmap:
    """Draws widgets side by side. Grids and pictures go first, and leave the rest to the words."""
    room, images = width - 2 * GAP * (len(widgets) - 1), {}
    turns = {Grid: 0, Tiles: 0, Picture: 1}
    order = sorted(range(len(widgets)), key=lambda at: turns.get(type(widgets[at]), 2))
    for done, place in enumerate(order):
        images[place] = draw(widgets[place], room // (len(widgets) - done), height, style)
        room -= images[place].width
    whole, x = blank(max(width, width - room), max(i.height for i in images.values())), 0
    # A grid that leads the row stays at the edge, so that it stands still as its neighbour changes.
    anchored = isinstance(widgets[0], Grid) and not isinstance(widgets[-1], Grid)
    spare = max(room, 0) // (len(widgets) if anchored else len(widgets) + 1)
    for place in sorted(images):
        x += 0 if anchored and place == 0 else spare
        paste(whole, images[place], x, (whole.height - images[place].height) // 2)
        x += images[place].width + 2 * GAP
    return whole


def _text(words: str, size: Size, width: int, height: int, style: TextStyle) -> Bitmap:
    def in_lines(font: Font) -> Bitmap:
        lines = wrapped(words, lambda line: bitmaps.width_of(line, font) <= width)
        return join_vertically([bitmaps.text_line(line, font) for line in lines], 1)

    fonts = style.fonts(size)
    one_line = [bitmaps.text_line(words, f) for f in fonts if size is Size.BOLD and f is not SMALL]
    return first_to_fit(chain(one_line, map(in_lines, fonts)), width, height)


def _picture(icon: Icon, zoom: int, lean: int) -> Bitmap:
    """Draws an icon, and if it leans, puts it on a card with another behind it."""
    image = bitmaps.icon(icon, zoom)
    if not lean:
        return image
    card = blank(image.width + 9, image.height + 4)
    left = 3 if lean > 0 else 0
    canvas = ImageDraw.Draw(card)
    canvas.rounded_rectangle((3 - left, 2, card.width - 1 - left, card.height - 3), 2, outline=255)
    canvas.rounded_rectangle((left, 0, card.width - 4 + left, card.height - 1), 2, 0, 255)
    paste(card, image, left + 3, 2)
    return card


def _grid(table: Grid, width: int, height: int, style: TextStyle) -> Bitmap:
    fonts = style.fonts(Size.NORMAL if table.size is Size.BOLD and width < NARROW else table.size)
    return first_to_fit(
        (_grid_in_font(table, font, width, height, style) for font in fonts), width, height
    )


def _grid_in_font(table: Grid, font: Font, width: int, height: int, style: TextStyle) -> Bitmap:
    """Draws a grid with its first column where a line starts, and figures where it ends."""
    cells = [[style.text_line(face, font) for face in line.cells] for line in table.lines]
    widths = [max(cell.width for cell in column) for column in zip(*cells, strict=True)]
    space, spare = bitmaps.width_of(" ", font), width - 2 - sum(widths)
    least = LEAST_GAP if style.is_smallest and width >= NARROW else space
    gap = max(min(spare // max(len(widths) - 1, 1), 2 * space), least)
    usual = bitmaps.text_line("Hg", font).height
    heights = [max(usual, *(cell.height for cell in line)) for line in cells]
    for at, line in enumerate(table.lines):  # as a last resort, a taller script shares a row
        words = not any(isinstance(face, Icon) for face in line.cells)
        if style.is_smallest and sum(heights) >= height and at and words and not line.marked:
            heights[at] = usual
    padding = max(min(2, (height - 1 - sum(heights)) // len(cells)), 0)
    whole_width = sum(widths) + gap * (len(widths) - 1) + 2
    whole = blank(whole_width, sum(heights) + padding * len(cells) + 1)
    y = 0
    for line, images, tallest in zip(table.lines, cells, heights, strict=True):
        x = 1
        if line.marked:
            whole.paste(255, (0, y, whole.width, y + tallest + max(padding, 1)))
        for place, (face, image, room) in enumerate(zip(line.cells, images, widths, strict=True)):
            left = x + (room - image.width if place else 0)
            # A lone line is a status bar, whose sides may be those of the players below it.
            left = style.mirrored(left, image.width, whole.width) if len(cells) > 1 else left
            drop = 0 if isinstance(face, Icon) else tallest - image.height
            paste(whole, image, left, y + 1 + drop, dark=line.marked)
            x += room + gap
        y += tallest + padding
    return whole


def _tiles(row: Tiles, width: int, style: TextStyle) -> Bitmap:
    pitch = min(width // len(row.tiles), 32)
    sizes = {Shape.DISC: (min(pitch - 1, 13),) * 2, Shape.BOX: (pitch - 2, 17), Shape.BARE: (0, 11)}
    images = [_tile(tile, sizes[row.shape], row.shape, style) for tile in row.tiles]
    widest = max(image.width for image in images)
    pitch = max(min(pitch, widest + (4 if row.shape is Shape.BARE else 8)), widest)
    whole = blank(pitch * len(images), max(image.height for image in images))
    for place, image in enumerate(images):
        paste(whole, image, place * pitch + (pitch - image.width) // 2, 0)
    return whole


def _big(message: Message, width: int, height: int, style: TextStyle) -> Bitmap:
    def may_fit(font: Font) -> bool:
        """Enlarging letters is slow, and their usual size tells what it would give."""
        if font.zoom == 1 or style.widest is not None:  # where each size is shortened differently
            return True
        usual = style.cropped_text(message, font.times(1))
        return fits(usual, width // font.zoom, height // font.zoom)

    sizes = (style.cropped_text(message, font) for font in LARGEST_FIRST if may_fit(font))
    return first_to_fit(sizes, width, height)


@lru_cache(maxsize=128)  # a row that changes keeps most of its tiles
def _tile(tile: Tile, size: tuple[int, int], shape: Shape, style: TextStyle) -> Bitmap:
    fonts = (BOLD, NORMAL, SMALL) if shape is Shape.BOX else (NORMAL, SMALL)
    content = first_to_fit(
        (style.cropped_text(tile.face, font) for font in fonts), size[0] - 4, size[1] - 4
    )
    box = blank(max(size[0], content.width + 2), max(size[1], content.height + 2))
    corners, fill = (0, 0, box.width - 1, box.height - 1), 255 if tile.marked else 0
    # The ends of a long oval would bite off the first and last letters.
    if shape is Shape.DISC and box.width <= 2 * box.height:
        ImageDraw.Draw(box).ellipse(corners, fill, 255)
    elif shape is not Shape.BARE:
        ImageDraw.Draw(box).rounded_rectangle(corners, 2, fill, 255)
    else:
        box.paste(fill, (0, 0, *box.size))
    x, y = (box.width - content.width + 1) // 2, (box.height - content.height) // 2
    paste(box, content, x, y, dark=tile.marked)
    gap = 1 if shape is Shape.BARE else 2
    return (
        box
        if tile.caption is None
        else join_vertically([box, style.cropped_text(tile.caption, SMALL)], gap)
    )


def _track(line: Track, width: int) -> Bitmap:
    """Draws a row of spaces with their pieces. A marked space has a thick floor."""
    groups = [[bitmaps.icon(piece) for piece in space.pieces] for space in line.spaces]
    pitch = max(width // len(groups), *(sum(piece.width for piece in group) for group in groups))
    tallest = max((piece.height for group in groups for piece in group), default=0)
    whole = blank(pitch * len(groups), tallest + FLOOR + 1)
    for place, (space, group) in enumerate(zip(line.spaces, groups, strict=True)):
        left, foot = place * pitch, tallest + 1
        whole.paste(255, (left + 1, foot, left + pitch - 1, foot + (FLOOR if space.marked else 1)))
        x = left + (pitch - sum(piece.width for piece in group)) // 2
        for piece in group:
            paste(whole, piece, x, tallest - piece.height)
            x += piece.width
    return whole


def _number_line(line: NumberLine, width: int, language: Language) -> Bitmap:
    """Draws a number line with one hop. Large figures matter more than many of them."""
    ways = ((2, BOLD), (1, BOLD), (1, NORMAL), (0, BOLD), (0, SMALL))
    images = (_number_line_in_font(line, reach, font, width, language) for reach, font in ways)
    return first_to_fit(images, width, MOST_HEIGHT)


def _number_line_in_font(
    line: NumberLine, reach: int, font: Font, width: int, language: Language
) -> Bitmap:
    numbers = line.near_the_hop(reach)
    labels = [bitmaps.cropped_text(language.figures(number), font) for number in numbers]
    pitch = max(width // len(labels), *(label.width + 2 * PADDING + 1 for label in labels))
    top = HOP_HEIGHT + TICK + 2
    image = blank(pitch * len(labels), top + max(label.height for label in labels) + 2 * PADDING)
    canvas = ImageDraw.Draw(image)
    canvas.line((0, HOP_HEIGHT, image.width, HOP_HEIGHT), 255)
    xs = {number: place * pitch + pitch // 2 for place, number in enumerate(numbers)}
    for (number, x), label in zip(xs.items(), labels, strict=True):
        left = x - label.width // 2
        canvas.line((x, HOP_HEIGHT - TICK, x, HOP_HEIGHT + TICK), 255)
        if number == line.to:
            box = (left - PADDING, top, left + label.width + PADDING - 1, image.height - 1)
            canvas.rounded_rectangle(box, 2, 255)
        paste(image, label, left, top + PADDING, dark=number == line.to)
    left, right = sorted((xs[line.origin], xs[line.to]))
    canvas.arc((left, 0, right, 2 * HOP_HEIGHT - 6), 180, 360, 255)
    tip, foot = xs[line.to], HOP_HEIGHT - TICK
    canvas.polygon(((tip - 4, foot - 5), (tip + 3, foot - 5), (tip, foot)), 255)
    return image


def shortened_stack(widgets: Sequence[Widget], width: int, height: int, style: TextStyle) -> Bitmap:
    """Makes a stack fit. Pictures cannot wrap, so go first, and leave each other widget a line."""
    if fits(whole := stack(widgets, width, height, style), width, height):
        return whole
    widgets = _at_most(widgets, (height + 1) // (LINE_HEIGHT + 1))
    needs = [_least_height(widget, width, height, style) for widget in widgets]
    order = sorted(range(len(widgets)), key=lambda at: (not _is_rigid(widgets[at]), needs[at]))
    room, images = height - (len(widgets) - 1), {}
    for done, place in enumerate(order):
        left = len(widgets) - done
        share = room - LINE_HEIGHT * (left - 1) if _is_rigid(widgets[place]) else room // left
        share = min(share, needs[place]) if left > 1 else share
        images[place] = _shortened(widgets[place], width, share, style)
        room -= images[place].height
    return join_vertically([images[place] for place in sorted(images)], 1)


def paragraph(words: str, width: int, height: int) -> Bitmap:
    """Wraps in the smallest type, even within a word, and shortens the last line that fits."""
    lines = wrapped(words, lambda line: bitmaps.width_of(line, SMALL) <= width)
    images: list[Bitmap] = []
    while lines:
        line = lines.pop(0)
        kept = max(bitmaps.letters_that_fit(line, SMALL, width), 1)
        if line[kept:]:
            lines.insert(0, line[kept:])
        images.append(bitmaps.text_line(line[:kept], SMALL))
        if (
            lines
            and join_vertically([*images, bitmaps.text_line(lines[0], SMALL)], 1).height > height
        ):
            images[-1] = bitmaps.text_line(
                bitmaps.shortened(line[:kept] + ELLIPSIS, SMALL, width), SMALL
            )
            break
    return bitmaps.cut(join_vertically(images, 1), width, height)


def _shortened(widget: Widget, width: int, height: int, style: TextStyle) -> Bitmap:
    if fits(image := draw(widget, width, height, style), width, height):
        return image
    match widget:
        case Text(message) | Big(message):
            return paragraph(style.spell(message), width, height)
        case Name(text):
            return paragraph(printable(text), width, min(height, LINE_HEIGHT))
        case NumberLine(_, origin, to):
            hop = f"{style.language.figures(origin)} > {style.language.figures(to)}"
            return paragraph(hop, width, height)
        case Column(widgets):
            return shortened_stack(widgets, width, height, style)
        case Row(widgets):
            return _shortened_row(widgets, width, height, style)
        case Grid():
            image = first_to_fit(_fewer_lines(widget, width, height, style), width, height)
        case Tiles():
            image = _narrowed(partial(draw, widget, width, height), width, style)
    return bitmaps.cut(image, width, height)


def _shortened_row(widgets: Sequence[Widget], width: int, height: int, style: TextStyle) -> Bitmap:
    """Makes a row fit. The narrowest goes first, and leaves what it does not use to the others."""
    gap = 2 * GAP
    widgets = _at_most(widgets, (width + gap) // (NARROWEST + gap))
    needs = [draw(widget, 0, height, style).width for widget in widgets]
    room, images = width - gap * (len(widgets) - 1), {}
    for done, place in enumerate(sorted(range(len(widgets)), key=needs.__getitem__)):
        images[place] = _shortened(widgets[place], room // (len(widgets) - done), height, style)
        room -= images[place].width
    whole, x = blank(width - room, max(image.height for image in images.values())), 0
    for place in sorted(images):
        paste(whole, images[place], x, (whole.height - images[place].height) // 2)
        x += images[place].width + gap
    return whole


def _fewer_lines(grid: Grid, width: int, height: int, style: TextStyle) -> Iterator[Bitmap]:
    for count in range(min(len(grid.lines), max(height // (LINE_HEIGHT - 2), 1)), 0, -1):
        top = replace(grid, lines=grid.lines[:count])
        image = _narrowed(partial(draw, top, width, height), width, style)
        image = bitmaps.cut(image, width, image.height)
        yield image if top == grid else join_vertically([image, bitmaps.dots()], 1)


def _narrowed(drawn: Callable[[TextStyle], Bitmap], width: int, style: TextStyle) -> Bitmap:
    """Shortens the longest of a widget's words, no more than it must for the widget to fit."""
    limits = range(max(width, NARROWEST), NARROWEST - 1, -1)
    at = bisect_left(limits, True, key=lambda px: drawn(style._replace(widest=px)).width <= width)
    return drawn(style._replace(widest=limits[min(at, len(limits) - 1)]))


def _at_most(widgets: Sequence[Widget], count: int) -> Sequence[Widget]:
    return widgets if len(widgets) <= max(count, 1) else (*widgets[: max(count - 1, 0)], MORE)


def _is_rigid(widget: Widget) -> bool:
    return isinstance(widget, Name | NumberLine | Picture | Tiles | Track)


def _least_height(widget: Widget, width: int, height: int, style: TextStyle) -> int:
    if _is_rigid(widget):
        return max(draw(widget, width, 0, style).height, LINE_HEIGHT)
    if isinstance(widget, Text | Big):
        return paragraph(style.spell(widget.message), width, height).height
    return height
