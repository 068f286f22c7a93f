"""One 128 x 64 frame: the view or its open menu above, and what the keys do below."""

from functools import lru_cache

from PIL import ImageDraw

from buzzbox.controls.gestures import BAR_STEPS
from buzzbox.controls.menus import Page
from buzzbox.outputs import ink
from buzzbox.outputs.ink import (
    BOLD,
    LARGE,
    NORMAL,
    SMALL,
    Bitmap,
    blank,
    first_to_fit,
    joined,
    stamp,
)
from buzzbox.outputs.layout import stack
from buzzbox.table.scene import Screen
from buzzbox_engines.events import Key
from buzzbox_engines.views import Binding, Gesture
from buzzbox_engines.widgets import Widget, heading
from buzzbox_engines.words import Message, say

WIDTH, HEIGHT = 128, 64
LEGEND_HEIGHT = 9
LARGE_LEGEND_HEIGHT = 19
MENU_PITCH = 11
SCROLL_BAR = 3


class OverflowingError(Exception):
    """A view does not fit the panel."""


@lru_cache(maxsize=64)
def frame(screen: Screen, *, strict: bool = False) -> Bitmap:
    """With `strict`, raises where it would have to clip. Tests draw every view that way."""
    legend = _legend(screen)
    body = _body(screen, HEIGHT - legend.height)
    if screen.notice and not screen.view.large_labels and body.height <= HEIGHT - LEGEND_HEIGHT:
        legend = _strip([say("! {notice}", notice=screen.notice)], LEGEND_HEIGHT)
    room = HEIGHT - legend.height
    if strict and (max(body.width, legend.width) > WIDTH or body.height > room):
        raise OverflowingError(f"{body.size} above {legend.size}: {screen}")
    image = blank(WIDTH, HEIGHT)
    stamp(image, body, *_place(body, room, 0 if screen.view.badge else screen.drift))
    if screen.view.badge:
        badge = ink.icon(screen.view.badge)
        corner = (WIDTH - badge.width, 0, WIDTH, badge.height)
        if strict and image.crop(corner).getbbox():
            raise OverflowingError(f"the badge covers something: {screen}")
        image.paste(badge, corner)
    if screen.view.inverted:
        image = ink.inverted(image)
    image.paste(legend, (0, room))
    if legend.height and screen.view.inverted != bool(screen.drift % 2):
        image.paste(ink.inverted(legend), (0, room))
    return image


def _place(body: Bitmap, room: int, drift: int) -> tuple[int, int]:
    """In the middle, or anywhere that leaves it whole."""
    spare_x, spare_y = WIDTH - body.width, room - body.height
    if not drift:
        return spare_x // 2, spare_y // 2
    return spare_x * (drift * 3 % 11) // 10, spare_y * (drift * 2 % 7) // 6


def _body(screen: Screen, height: int) -> Bitmap:
    page, body = screen.page, screen.body
    if page is None or body is not None:
        return stack(body or (), WIDTH, height)
    if page.item.preview:
        preview = stack(page.item.preview, WIDTH, height - SCROLL_BAR - 2)
        whole = blank(max(WIDTH, preview.width), max(height, preview.height + SCROLL_BAR + 1))
        stamp(whole, _place_marks(page), 0, 0)
        y = (whole.height + SCROLL_BAR - preview.height) // 2
        stamp(whole, preview, (whole.width - preview.width) // 2, y)
        return whole
    above: tuple[Widget, ...] = (heading(page.title),) if page.title else screen.view.body
    title = stack(above, WIDTH, height - 2 * MENU_PITCH)
    return joined([title, _list(page, height - title.height)], 0)


def _place_marks(page: Page) -> Bitmap:
    """A dash for each page, and a thick one for this."""
    marks, pitch = blank(WIDTH, SCROLL_BAR - 1), min(WIDTH // len(page.items), 10)
    for place in range(len(page.items)):
        x = (WIDTH - pitch * len(page.items)) // 2 + place * pitch + 1
        if place == page.selected:
            marks.paste(255, (x, 0, x + pitch - 2, marks.height))
        else:
            marks.paste(255, (x + pitch // 2 - 2, 1, x + pitch // 2, 2))
    return marks


def _list(page: Page, height: int) -> Bitmap:
    count, rows = len(page.items), min((height - 1) // MENU_PITCH, len(page.items))
    rows = max(rows, min(height // MENU_PITCH, count))
    first = max(min(page.selected - rows + 2, count - rows, page.selected), 0)
    room = WIDTH - SCROLL_BAR - 3
    labels = [
        first_to_fit((ink.line(str(item.label), font) for font in (NORMAL, SMALL)), room, height)
        for item in page.items[first : first + rows]
    ]
    whole = blank(max(WIDTH, *(label.width + WIDTH - room for label in labels)), height)
    top = min(height - rows * MENU_PITCH, 4)
    for row, label in enumerate(labels):
        y, selected = top + row * MENU_PITCH, first + row == page.selected
        if selected:
            corners = (0, y, WIDTH - SCROLL_BAR - 1, y + MENU_PITCH - 2)
            ImageDraw.Draw(whole).rectangle(corners, 255)
        stamp(whole, label, 2, y + 1, dark=selected)
    if count > rows:
        span = rows * MENU_PITCH - 2
        y = top + span * first // count
        whole.paste(255, (WIDTH - 1, y, WIDTH, y + max(span * rows // count, 2)))
    return whole


def _legend(screen: Screen) -> Bitmap:
    keys = tuple(key for key in screen.keys if key.gesture is not Gesture.CHORD)
    if not keys:
        return blank(0, 0)
    height = LARGE_LEGEND_HEIGHT if screen.view.large_labels else LEGEND_HEIGHT
    strip = _strip(labels(keys), height)
    if screen.bar:
        filled = (0, 0, WIDTH * screen.bar // BAR_STEPS, height)
        strip.paste(ink.inverted(strip.crop(filled)), filled)
        ImageDraw.Draw(strip).line((0, 0, WIDTH, 0), 255)
    return strip


def labels(keys: tuple[Binding, ...]) -> list[Message]:
    """One label for each key, or for each way to use the only one."""
    if any(binding.gesture is Gesture.HOLD for binding in keys) or len(keys) == 1:
        ways = [binding for binding in keys if binding.key == Key.A]
        if len(ways) == 1 and ways[0].gesture is Gesture.PRESS:
            return [ways[0].label]
        hold, tap = say("hold"), say("tap")
        return [
            say("{way}: {label}", way=hold if way.gesture is Gesture.HOLD else tap, label=way.label)
            for way in ways
        ]
    words = [binding.label for binding in keys]
    return words[:1] if len(set(words)) == 1 else words


def _strip(words: list[Message], height: int) -> Bitmap:
    room = (WIDTH + 1) // len(words) - 1
    images = [_label(str(word), room - 1, height) for word in words]
    room = max(room, *(image.width for image in images))
    width = max(WIDTH, (room + 1) * len(words) - 1)
    strip = ink.inverted(blank(width, max(height, *(image.height for image in images))))
    for place, image in enumerate(images):
        left = place * (room + 1)
        x, y = left + (room - image.width + 1) // 2, (strip.height - image.height + 1) // 2
        stamp(strip, image, x, y, dark=True)
        if place:
            strip.paste(0, (left - 1, 0, left, strip.height))
    return strip


def _label(words: str, width: int, height: int) -> Bitmap:
    if height == LEGEND_HEIGHT:
        return ink.line(words, SMALL)
    one_line = [ink.tight(words, font) for font in (LARGE, BOLD)]
    word_by_word = [joined([ink.tight(w, f) for w in words.split()], 2) for f in (NORMAL, SMALL)]
    return first_to_fit([*one_line, *word_by_word], width, height - 2)
