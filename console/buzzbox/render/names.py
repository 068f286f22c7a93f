"""A person's name, in any script, shortened to fit."""

import re
from collections.abc import Iterator
from functools import lru_cache

from buzzbox.i18n.text import left_to_right, tidy
from buzzbox.render import ink
from buzzbox.render.fonts import ANY_NAME, BOLD, LARGE, NORMAL, covers
from buzzbox.render.ink import Bitmap, first_to_fit

NAME_HEIGHT = 16  # what any script needs
MOST_LETTERS = 80  # more than any screen has room for
_VARIANT = re.compile("[\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def printable(name: str) -> str:
    """Without the marks that only choose between a glyph's variants."""
    return _VARIANT.sub("", tidy(name)).strip()[:MOST_LETTERS] or "?"


@lru_cache(maxsize=64)
def name(text: str, width: int, height: int) -> Bitmap:
    return first_to_fit(_largest_first(printable(text)), width, height)


def _largest_first(text: str) -> Iterator[Bitmap]:
    fonts = [f for f in (BOLD.times(2), LARGE, BOLD, NORMAL) if covers(f, left_to_right(text))]
    fonts = fonts if NORMAL in fonts else [ANY_NAME.times(2), ANY_NAME]
    yield from (ink.line(text, font) for font in fonts)
    for kept in reversed(range(len(text))):
        yield ink.line(f"{text[:kept].rstrip()}…", fonts[-1])
