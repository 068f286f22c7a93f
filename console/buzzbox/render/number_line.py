"""A number line, with one hop along it."""

from PIL import ImageDraw

from buzzbox.i18n.languages import Language
from buzzbox.render import ink
from buzzbox.render.fonts import BOLD, NORMAL, SMALL, Font
from buzzbox.render.ink import Bitmap, blank, first_to_fit, stamp
from buzzbox_engines.widgets import NumberLine

HOP_HEIGHT = 11
MOST_HEIGHT = 35
TICK = 2
PADDING = 2


def number_line(line: NumberLine, width: int, language: Language) -> Bitmap:
    """Large figures matter more than many of them."""
    ways = ((2, BOLD), (1, BOLD), (1, NORMAL), (0, BOLD), (0, SMALL))
    images = (_drawn(line, reach, font, width, language) for reach, font in ways)
    return first_to_fit(images, width, MOST_HEIGHT)


def _drawn(line: NumberLine, reach: int, font: Font, width: int, language: Language) -> Bitmap:
    numbers = line.near_the_hop(reach)
    labels = [ink.tight(language.figures(number), font) for number in numbers]
    pitch = max(width // len(labels), *(label.width + 2 * PADDING + 1 for label in labels))
    top = HOP_HEIGHT + TICK + 2
    image = blank(pitch * len(labels), top + max(label.height for label in labels) + 2 * PADDING)
    pen = ImageDraw.Draw(image)
    pen.line((0, HOP_HEIGHT, image.width, HOP_HEIGHT), 255)
    xs = {number: place * pitch + pitch // 2 for place, number in enumerate(numbers)}
    for (number, x), label in zip(xs.items(), labels, strict=True):
        left = x - label.width // 2
        pen.line((x, HOP_HEIGHT - TICK, x, HOP_HEIGHT + TICK), 255)
        if number == line.to:
            box = (left - PADDING, top, left + label.width + PADDING - 1, image.height - 1)
            pen.rounded_rectangle(box, 2, 255)
        stamp(image, label, left, top + PADDING, dark=number == line.to)
    left, right = sorted((xs[line.origin], xs[line.to]))
    pen.arc((left, 0, right, 2 * HOP_HEIGHT - 6), 180, 360, 255)
    tip, foot = xs[line.to], HOP_HEIGHT - TICK
    pen.polygon(((tip - 4, foot - 5), (tip + 3, foot - 5), (tip, foot)), 255)
    return image
