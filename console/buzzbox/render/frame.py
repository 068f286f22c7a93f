"""Draws one 128 x 64 frame: the view or its open menu above, and a legend of the keys below."""

from contextlib import suppress
from functools import lru_cache

from PIL import ImageDraw

from buzzbox.core.display import Screen
from buzzbox.core.gestures import BAR_STEPS
from buzzbox.core.menus import Page
from buzzbox.render import bitmaps
from buzzbox.render.bitmaps import (
    HEIGHT,
    WIDTH,
    Bitmap,
    TextStyle,
    blank,
    first_to_fit,
    fits,
    join_vertically,
    paste,
)
from buzzbox.render.fonts import BOLD, LARGE, NORMAL, SMALL
from buzzbox.render.names import named_first
from buzzbox.render.widgets import paragraph, shortened_stack, stack
from buzzbox_engines.events import Key
from buzzbox_engines.views import BACK, Binding, Gesture
from buzzbox_engines.widgets import Icon, Size, Widget, heading
from buzzbox_engines.words import Message, say

PITCH = 11
SCROLL_BAR = 3
LABEL_WIDTH = WIDTH - SCROLL_BAR - 3

LEGEND_HEIGHT = 9
LARGE_LEGEND_HEIGHT = 19


class OverflowingError(Exception):
    """A view does not fit the panel unless it is shortened."""


@lru_cache(maxsize=32)
def frame(screen: Screen, *, strict: bool = False) -> Bitmap:
    """Draws any screen within the panel: wrapped, in smaller type, or at last with an ellipsis.

    With `strict`, it raises instead of that last resort. Tests draw every view that way.
    """
    *named, numbered = named_first(screen)
    for each in named:
        with suppress(OverflowingError):
            return _unshortened(each)
    try:
        return _unshortened(numbered)
    except OverflowingError:
        if strict:
            raise
        return _shortened(screen)


def _unshortened(screen: Screen) -> Bitmap:
    legend = key_legend(screen)
    body = _body(screen, HEIGHT - legend.height)
    if (strip := notice_legend(screen)) and not screen.view.large_labels:
        smaller = body if legend.height else _body(screen, HEIGHT - strip.height)
        if smaller.height + strip.height <= HEIGHT:
            body, legend = smaller, strip
    room = HEIGHT - legend.height
    if legend.width > WIDTH or not fits(body, WIDTH, room):
        raise OverflowingError(f"{body.size} above {legend.size}: {screen}")
    image = _placed(screen, body, room)
    if screen.view.badge and image.crop(_badge_box(screen.view.badge)).getbbox():
        raise OverflowingError(f"the badge covers something: {screen}")
    return finished(screen, image, legend)


def _shortened(screen: Screen) -> Bitmap:
    notice = None if screen.view.large_labels else notice_legend(screen, shorten=True)
    legend = notice or key_legend(screen, shorten=True)
    room = HEIGHT - legend.height
    image = _placed(screen, _shortened_body(screen, room), room)
    if (badge := screen.view.badge) and image.crop(_badge_box(badge)).getbbox():
        top = len(badge.rows) + 1
        image = _placed(screen, _shortened_body(screen, room - top), room - top, top)
    return finished(screen, image, legend)


def _placed(screen: Screen, body: Bitmap, room: int, top: int = 0) -> Bitmap:
    image = blank(WIDTH, HEIGHT)
    x, y = position(body, room, 0 if screen.view.badge else screen.drift)
    paste(image, body, x, top + y)
    return image


def _badge_box(badge: Icon) -> tuple[int, int, int, int]:
    return WIDTH - len(badge.rows[0]), 0, WIDTH, len(badge.rows)


def finished(screen: Screen, image: Bitmap, legend: Bitmap) -> Bitmap:
    """Adds the badge and the legend, and inverts what should be."""
    if screen.view.badge:
        image.paste(bitmaps.icon(screen.view.badge), _badge_box(screen.view.badge))
    if screen.view.inverted:
        image = bitmaps.inverted(image)
    if legend.height:
        swapped = screen.view.inverted != bool(screen.drift % 2)
        top = image.height - legend.height
        image.paste(bitmaps.inverted(legend) if swapped else legend, (0, top))
    return image


def position(body: Bitmap, room: int, drift: int) -> tuple[int, int]:
    """Centres the body, or moves it about as `drift` grows, so that it does not burn in."""
    spare_x, spare_y = WIDTH - body.width, room - body.height
    if not drift:
        return spare_x // 2, spare_y // 2
    return spare_x * (drift * 3 % 11) // 10, spare_y * (drift * 2 % 7) // 6


def _body(screen: Screen, height: int) -> Bitmap:
    styles = (TextStyle(screen.language, size) for size in (Size.BOLD, Size.NORMAL, Size.SMALL))
    return first_to_fit((_body_in_style(screen, height, style) for style in styles), WIDTH, height)


def _shortened_body(screen: Screen, height: int) -> Bitmap:
    if fits(body := _body(screen, height), WIDTH, height):
        return body  # only the legend was too long
    style = TextStyle(screen.language, Size.SMALL)
    return bitmaps.cut(_body_in_style(screen, height, style, shorten=True), WIDTH, height)


def _body_in_style(
    screen: Screen, height: int, style: TextStyle, *, shorten: bool = False
) -> Bitmap:
    if screen.page and screen.body is None:
        return _menu(screen.page, screen.view.body, height, style, shorten=shorten)
    stacked = shortened_stack if shorten else stack
    return stacked(screen.body or (), WIDTH, height, style)


def _menu(
    page: Page, body: tuple[Widget, ...], height: int, style: TextStyle, *, shorten: bool
) -> Bitmap:
    """Draws the chosen item's preview, or else a list under its title or the view's `body`."""
    stacked = shortened_stack if shorten else stack
    if preview := preview_of(page):
        return _preview(page, stacked(preview, WIDTH, height - SCROLL_BAR - 2, style), height)
    title = stacked(
        (heading(page.title),) if page.title else body, WIDTH, height - 2 * PITCH, style
    )
    style = style._replace(widest=LABEL_WIDTH) if shorten else style
    return join_vertically([title, _menu_list(page, height - title.height, style)], 0)


def preview_of(page: Page) -> tuple[Widget, ...]:
    """Returns what fills the panel in place of a list, if anything does."""
    is_among_previews = page.item is BACK and all(item.preview for item in page.items[:-1])
    return page.item.preview or ((heading(page.item.label),) if is_among_previews else ())


def _preview(page: Page, preview: Bitmap, height: int) -> Bitmap:
    whole = blank(max(WIDTH, preview.width), max(height, preview.height + SCROLL_BAR + 1))
    paste(whole, _page_marks(page), 0, 0)
    y = (whole.height + SCROLL_BAR - preview.height) // 2
    paste(whole, preview, (whole.width - preview.width) // 2, y)
    return whole


def _page_marks(page: Page) -> Bitmap:
    """Draws a dash for each page, and a thick one for the page that is shown."""
    marks, pitch = blank(WIDTH, SCROLL_BAR - 1), min(WIDTH // len(page.items), 10)
    for place in range(len(page.items)):
        x = (WIDTH - pitch * len(page.items)) // 2 + place * pitch + 1
        if place == page.selected:
            marks.paste(255, (x, 0, x + pitch - 2, marks.height))
        else:
            marks.paste(255, (x + pitch // 2 - 2, 1, x + pitch // 2, 2))
    return marks


def _menu_list(page: Page, height: int, style: TextStyle) -> Bitmap:
    count = len(page.items)
    rows = max(min(height // PITCH, count), 1)
    first = max(min(page.selected - rows + 2, count - rows, page.selected), 0)
    height = max(height, PITCH)
    top, labels = min(height - rows * PITCH, 4), []
    for row, item in enumerate(page.items[first : first + rows]):
        sizes = (style.text_line(item.label, font) for font in style.fonts(Size.NORMAL))
        to_the_foot = height - (top + row * PITCH + 1)
        labels.append(first_to_fit(sizes, LABEL_WIDTH, min(PITCH, to_the_foot)))
    width = max(WIDTH, *(label.width + WIDTH - LABEL_WIDTH for label in labels))
    whole = blank(width, height)
    for row, label in enumerate(labels):
        y, selected = top + row * PITCH, first + row == page.selected
        if selected:
            left = style.mirrored(0, WIDTH - SCROLL_BAR, WIDTH)
            bottom = y + max(label.height + 1, PITCH - 1)
            whole.paste(255, (left, y, left + WIDTH - SCROLL_BAR, bottom))
        paste(whole, label, style.mirrored(2, label.width, width), y + 1, dark=selected)
    if count > rows:
        span = rows * PITCH - 2
        x, y = style.mirrored(WIDTH - 1, 1, WIDTH), top + span * first // count
        whole.paste(255, (x, y, x + 1, y + max(span * rows // count, 2)))
    return whole


def key_legend(screen: Screen, *, shorten: bool = False) -> Bitmap:
    """Draws the strip that says what the keys do. Long labels overflow, unless it may `shorten`.

    Each label is over its key, whichever way the language runs.
    """
    if not (labels := key_labels(screen)):
        return blank(0, 0)
    height = LARGE_LEGEND_HEIGHT if screen.view.large_labels else LEGEND_HEIGHT
    return with_the_bar(_strip(labels, height, shorten), screen.bar)


def key_labels(screen: Screen) -> tuple[str, ...]:
    keys = tuple(key for key in screen.keys if key.gesture is not Gesture.CHORD)
    return tuple(map(screen.language.spell, _labels(keys))) if keys else ()


def with_the_bar(strip: Bitmap, steps: int) -> Bitmap:
    """Fills a legend as far as a hold has got."""
    if steps:
        strip, filled = strip.copy(), (0, 0, WIDTH * steps // BAR_STEPS, strip.height)
        strip.paste(bitmaps.inverted(strip.crop(filled)), filled)
        ImageDraw.Draw(strip).line((0, 0, WIDTH, 0), 255)
    return strip


def notice_legend(screen: Screen, *, shorten: bool = False) -> Bitmap | None:
    """Draws the screen's notice or hint as a strip, if it has one."""
    words = say("! {notice}", notice=screen.notice) if screen.notice else screen.hint
    return words and _strip((screen.language.spell(words),), LEGEND_HEIGHT, shorten)


def _labels(keys: tuple[Binding, ...]) -> list[Message]:
    """Returns one label for each key, or for each way to use the only one."""
    if any(binding.gesture is Gesture.HOLD for binding in keys) or len(keys) == 1:
        ways = [binding for binding in keys if binding.key == Key.A]
        if len(ways) == 1 and ways[0].gesture is Gesture.PRESS:
            return [ways[0].label]
        return [
            say("hold: {label}", label=way.label)
            if way.gesture is Gesture.HOLD
            else say("tap: {label}", label=way.label)
            for way in ways
        ]
    words = [binding.label for binding in keys]
    return words[:1] if len(set(words)) == 1 else words


@lru_cache(maxsize=32)
def _strip(words: tuple[str, ...], height: int, shorten: bool) -> Bitmap:
    room = (WIDTH + 1) // len(words) - 1
    images = [_label(word, room - 1, height) for word in words]
    for place, word in enumerate(words):
        if shorten and not fits(images[place], room, height):
            one_line = bitmaps.text_line(bitmaps.shortened(word, SMALL, room), SMALL)
            small = one_line if height == LEGEND_HEIGHT else paragraph(word, room, height)
            images[place] = bitmaps.cut(small, room, height)
    room = max(room, *(image.width for image in images))
    width = max(WIDTH, (room + 1) * len(words) - 1)
    strip = bitmaps.inverted(blank(width, max(height, *(image.height for image in images))))
    for place, image in enumerate(images):
        left = place * (room + 1)
        x, y = left + (room - image.width + 1) // 2, (strip.height - image.height + 1) // 2
        paste(strip, image, x, y, dark=True)
        if place:
            strip.paste(0, (left - 1, 0, left, strip.height))
    return strip


def _label(words: str, width: int, height: int) -> Bitmap:
    if height == LEGEND_HEIGHT:
        return bitmaps.text_line(words, SMALL)
    one_line = [bitmaps.cropped_text(words, font) for font in (LARGE, BOLD)]
    word_by_word = [
        join_vertically([bitmaps.cropped_text(w, f) for w in words.split()], 2)
        for f in (NORMAL, SMALL)
    ]
    return first_to_fit([*one_line, *word_by_word], width, height - 2)
