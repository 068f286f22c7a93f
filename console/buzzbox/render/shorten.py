"""The last resort, for widgets that are too large even in the smallest type.

Everything here returns a picture that is within the room it was given. Whatever had to be left
out to get there is marked by an ellipsis.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from buzzbox.i18n.text import wrapped
from buzzbox.render import ink
from buzzbox.render.fonts import SMALL
from buzzbox.render.ink import ELLIPSIS, Bitmap, blank, first_to_fit, fits, joined, stamp
from buzzbox.render.layout import GAP, draw, stack
from buzzbox.render.names import printable
from buzzbox.render.pen import Pen
from buzzbox_engines.widgets import (
    Big,
    Column,
    Grid,
    Name,
    NumberLine,
    Picture,
    Row,
    Text,
    Tiles,
    Track,
    Widget,
    note,
)
from buzzbox_engines.words import plain

LINE_HEIGHT = 9  # of the smallest type, in any of our languages
NARROWEST = 13  # a kanji and an ellipsis
MORE = note(plain(ELLIPSIS))  # stands for the widgets that there was no room for


def shortened_stack(widgets: Sequence[Widget], width: int, height: int, pen: Pen) -> Bitmap:
    """Pictures cannot wrap, so they go first, and leave a line for each of the other widgets."""
    if fits(whole := stack(widgets, width, height, pen), width, height):
        return whole
    widgets = _at_most(widgets, (height + 1) // (LINE_HEIGHT + 1))
    needs = [_least_height(widget, width, height, pen) for widget in widgets]
    order = sorted(range(len(widgets)), key=lambda at: (not _is_rigid(widgets[at]), needs[at]))
    room, images = height - (len(widgets) - 1), {}
    for done, place in enumerate(order):
        left = len(widgets) - done
        share = room - LINE_HEIGHT * (left - 1) if _is_rigid(widgets[place]) else room // left
        share = min(share, needs[place]) if left > 1 else share
        images[place] = _shortened(widgets[place], width, share, pen)
        room -= images[place].height
    return joined([images[place] for place in sorted(images)], 1)


def paragraph(words: str, width: int, height: int) -> Bitmap:
    """Wraps in the smallest type, even within a word, and shortens the last line that fits."""
    lines = wrapped(words, lambda line: ink.width_of(line, SMALL) <= width)
    images: list[Bitmap] = []
    while lines:
        line = lines.pop(0)
        kept = max(ink.letters_that_fit(line, SMALL, width), 1)
        lines[:0] = [line[kept:]] if line[kept:] else []
        images.append(ink.line(line[:kept], SMALL))
        if lines and joined([*images, ink.line(lines[0], SMALL)], 1).height > height:
            images[-1] = ink.line(ink.shortened(line[:kept] + ELLIPSIS, SMALL, width), SMALL)
            break
    return ink.cut(joined(images, 1), width, height)


def _shortened(widget: Widget, width: int, height: int, pen: Pen) -> Bitmap:
    if fits(image := draw(widget, width, height, pen), width, height):
        return image
    match widget:
        case Text(message) | Big(message):
            return paragraph(pen.spell(message), width, height)
        case Name(text):
            return paragraph(printable(text), width, min(height, LINE_HEIGHT))
        case NumberLine(_, origin, to):
            hop = f"{pen.language.figures(origin)} > {pen.language.figures(to)}"
            return paragraph(hop, width, height)
        case Column(widgets):
            return shortened_stack(widgets, width, height, pen)
        case Row(widgets):
            return _row(widgets, width, height, pen)
        case Grid():
            image = first_to_fit(_fewer_lines(widget, width, height, pen), width, height)
        case Tiles():
            image = _narrowed(partial(draw, widget, width, height), width, pen)
    return ink.cut(image, width, height)


def _row(widgets: Sequence[Widget], width: int, height: int, pen: Pen) -> Bitmap:
    """The narrowest goes first, and leaves what it does not use to the others."""
    gap = 2 * GAP
    widgets = _at_most(widgets, (width + gap) // (NARROWEST + gap))
    needs = [draw(widget, 0, height, pen).width for widget in widgets]
    room, images = width - gap * (len(widgets) - 1), {}
    for done, place in enumerate(sorted(range(len(widgets)), key=needs.__getitem__)):
        images[place] = _shortened(widgets[place], room // (len(widgets) - done), height, pen)
        room -= images[place].width
    whole, x = blank(width - room, max(image.height for image in images.values())), 0
    for place in sorted(images):
        stamp(whole, images[place], x, (whole.height - images[place].height) // 2)
        x += images[place].width + gap
    return whole


def _fewer_lines(grid: Grid, width: int, height: int, pen: Pen) -> Iterator[Bitmap]:
    for count in range(min(len(grid.lines), max(height // (LINE_HEIGHT - 2), 1)), 0, -1):
        top = replace(grid, lines=grid.lines[:count])
        image = _narrowed(partial(draw, top, width, height), width, pen)
        image = ink.cut(image, width, image.height)
        yield image if top == grid else joined([image, ink.dots()], 1)


def _narrowed(drawn: Callable[[Pen], Bitmap], width: int, pen: Pen) -> Bitmap:
    """Shortens the longest of a widget's words, no more than it must for the widget to fit."""
    limits = range(max(width, NARROWEST), NARROWEST - 1, -1)
    at = bisect_left(limits, True, key=lambda px: drawn(pen._replace(widest=px)).width <= width)
    return drawn(pen._replace(widest=limits[min(at, len(limits) - 1)]))


def _at_most(widgets: Sequence[Widget], count: int) -> Sequence[Widget]:
    return widgets if len(widgets) <= max(count, 1) else (*widgets[: max(count - 1, 0)], MORE)


def _is_rigid(widget: Widget) -> bool:
    return isinstance(widget, Name | NumberLine | Picture | Tiles | Track)


def _least_height(widget: Widget, width: int, height: int, pen: Pen) -> int:
    if _is_rigid(widget):
        return max(draw(widget, width, 0, pen).height, LINE_HEIGHT)
    if isinstance(widget, Text | Big):
        return paragraph(pen.spell(widget.message), width, height).height
    return height
