"""One 128 x 64 frame: the view or its open menu above, and what the keys do below."""

from functools import lru_cache

from buzzbox.core.display import Screen
from buzzbox.render import ink
from buzzbox.render.ink import HEIGHT, WIDTH, Bitmap, blank, first_to_fit, fits, stamp
from buzzbox.render.layout import stack
from buzzbox.render.legend import key_legend, notice_legend
from buzzbox.render.menu import open_menu
from buzzbox.render.pen import Pen
from buzzbox.render.shorten import shortened_stack
from buzzbox_engines.widgets import Icon, Size


class OverflowingError(Exception):
    """A view does not fit the panel unless it is shortened."""


@lru_cache(maxsize=64)
def frame(screen: Screen, *, strict: bool = False) -> Bitmap:
    """Draws any screen within the panel: wrapped, in smaller type, or at last with an ellipsis.

    With `strict`, it raises instead of that last resort. Tests draw every view that way.
    """
    try:
        return _whole(screen)
    except OverflowingError:
        if strict:
            raise
        return _shortened(screen)


def _whole(screen: Screen) -> Bitmap:
    legend = key_legend(screen)
    body = _body(screen, HEIGHT - legend.height)
    if (strip := notice_legend(screen)) and not screen.view.large_labels:
        smaller = body if legend.height else _body(screen, HEIGHT - strip.height)
        body, legend = (
            (smaller, strip) if smaller.height + strip.height <= HEIGHT else (body, legend)
        )
    room = HEIGHT - legend.height
    if legend.width > WIDTH or not fits(body, WIDTH, room):
        raise OverflowingError(f"{body.size} above {legend.size}: {screen}")
    image = _placed(screen, body, room)
    if screen.view.badge and image.crop(_corner(screen.view.badge)).getbbox():
        raise OverflowingError(f"the badge covers something: {screen}")
    return _finished(screen, image, legend)


def _shortened(screen: Screen) -> Bitmap:
    notice = None if screen.view.large_labels else notice_legend(screen, shorten=True)
    legend = notice or key_legend(screen, shorten=True)
    room = HEIGHT - legend.height
    image = _placed(screen, _shortened_body(screen, room), room)
    if (badge := screen.view.badge) and image.crop(_corner(badge)).getbbox():
        top = len(badge.rows) + 1
        image = _placed(screen, _shortened_body(screen, room - top), room - top, top)
    return _finished(screen, image, legend)


def _placed(screen: Screen, body: Bitmap, room: int, top: int = 0) -> Bitmap:
    image = blank(WIDTH, HEIGHT)
    x, y = _place(body, room, 0 if screen.view.badge else screen.drift)
    stamp(image, body, x, top + y)
    return image


def _corner(badge: Icon) -> tuple[int, int, int, int]:
    return WIDTH - len(badge.rows[0]), 0, WIDTH, len(badge.rows)


def _finished(screen: Screen, image: Bitmap, legend: Bitmap) -> Bitmap:
    if screen.view.badge:
        image.paste(ink.icon(screen.view.badge), _corner(screen.view.badge))
    if screen.view.inverted:
        image = ink.inverted(image)
    if legend.height:
        swapped = screen.view.inverted != bool(screen.drift % 2)
        image.paste(ink.inverted(legend) if swapped else legend, (0, HEIGHT - legend.height))
    return image


def _place(body: Bitmap, room: int, drift: int) -> tuple[int, int]:
    """In the middle, or anywhere that leaves it whole."""
    spare_x, spare_y = WIDTH - body.width, room - body.height
    if not drift:
        return spare_x // 2, spare_y // 2
    return spare_x * (drift * 3 % 11) // 10, spare_y * (drift * 2 % 7) // 6


def _body(screen: Screen, height: int) -> Bitmap:
    pens = (Pen(screen.language, size) for size in (Size.BOLD, Size.NORMAL, Size.SMALL))
    return first_to_fit((_drawn(screen, height, pen) for pen in pens), WIDTH, height)


def _shortened_body(screen: Screen, height: int) -> Bitmap:
    if fits(body := _body(screen, height), WIDTH, height):
        return body  # only the legend was too long
    pen = Pen(screen.language, Size.SMALL)
    return ink.cut(_drawn(screen, height, pen, shorten=True), WIDTH, height)


def _drawn(screen: Screen, height: int, pen: Pen, *, shorten: bool = False) -> Bitmap:
    if screen.page and screen.body is None:
        return open_menu(screen.page, screen.view.body, height, pen, shorten=shorten)
    return (shortened_stack if shorten else stack)(screen.body or (), WIDTH, height, pen)
