"""An open menu: the chosen item's preview, or else a list."""

from buzzbox.core.menus import Page
from buzzbox.render.ink import WIDTH, Bitmap, blank, first_to_fit, joined, stamp
from buzzbox.render.layout import stack
from buzzbox.render.pen import Pen
from buzzbox.render.shorten import shortened_stack
from buzzbox_engines.views import BACK
from buzzbox_engines.widgets import Size, Widget, heading

PITCH = 11
SCROLL_BAR = 3
LABEL_WIDTH = WIDTH - SCROLL_BAR - 3


def open_menu(
    page: Page, body: tuple[Widget, ...], height: int, pen: Pen, *, shorten: bool
) -> Bitmap:
    """The view's `body` stands above a list that has no title."""
    stacked = shortened_stack if shorten else stack
    if page.item.preview or (page.item is BACK and all(item.preview for item in page.items[:-1])):
        preview = page.item.preview or (heading(page.item.label),)
        return _preview(page, stacked(preview, WIDTH, height - SCROLL_BAR - 2, pen), height)
    title = stacked((heading(page.title),) if page.title else body, WIDTH, height - 2 * PITCH, pen)
    pen = pen._replace(widest=LABEL_WIDTH) if shorten else pen
    return joined([title, _list(page, height - title.height, pen)], 0)


def _preview(page: Page, preview: Bitmap, height: int) -> Bitmap:
    whole = blank(max(WIDTH, preview.width), max(height, preview.height + SCROLL_BAR + 1))
    stamp(whole, _place_marks(page), 0, 0)
    y = (whole.height + SCROLL_BAR - preview.height) // 2
    stamp(whole, preview, (whole.width - preview.width) // 2, y)
    return whole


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


def _list(page: Page, height: int, pen: Pen) -> Bitmap:
    count = len(page.items)
    rows = max(min(height // PITCH, count), 1)
    first = max(min(page.selected - rows + 2, count - rows, page.selected), 0)
    height = max(height, PITCH)
    top, labels = min(height - rows * PITCH, 4), []
    for row, item in enumerate(page.items[first : first + rows]):
        sizes = (pen.line(item.label, font) for font in pen.fonts(Size.NORMAL))
        to_the_foot = height - (top + row * PITCH + 1)
        labels.append(first_to_fit(sizes, LABEL_WIDTH, min(PITCH, to_the_foot)))
    width = max(WIDTH, *(label.width + WIDTH - LABEL_WIDTH for label in labels))
    whole = blank(width, height)
    for row, label in enumerate(labels):
        y, selected = top + row * PITCH, first + row == page.selected
        if selected:
            left = pen.mirrored(0, WIDTH - SCROLL_BAR, WIDTH)
            whole.paste(
                255, (left, y, left + WIDTH - SCROLL_BAR, y + max(label.height + 1, PITCH - 1))
            )
        stamp(whole, label, pen.mirrored(2, label.width, width), y + 1, dark=selected)
    if count > rows:
        span = rows * PITCH - 2
        x, y = pen.mirrored(WIDTH - 1, 1, WIDTH), top + span * first // count
        whole.paste(255, (x, y, x + 1, y + max(span * rows // count, 2)))
    return whole
