"""Lines of cells, in columns."""

from buzzbox.render import ink
from buzzbox.render.fonts import Font
from buzzbox.render.ink import Bitmap, blank, first_to_fit, stamp
from buzzbox.render.pen import Pen
from buzzbox_engines.widgets import Grid, Icon, Size

NARROW = 100
LEAST_GAP = 2


def grid(table: Grid, width: int, height: int, pen: Pen) -> Bitmap:
    fonts = pen.fonts(Size.NORMAL if table.size is Size.BOLD and width < NARROW else table.size)
    return first_to_fit((_drawn(table, font, width, height, pen) for font in fonts), width, height)


def _drawn(table: Grid, font: Font, width: int, height: int, pen: Pen) -> Bitmap:
    """The first column stands where a line starts, and figures where it ends."""
    cells = [[pen.line(face, font) for face in line.cells] for line in table.lines]
    widths = [max(cell.width for cell in column) for column in zip(*cells, strict=True)]
    space, spare = ink.width_of(" ", font), width - 2 - sum(widths)
    least = LEAST_GAP if pen.is_finest and width >= NARROW else space
    gap = max(min(spare // max(len(widths) - 1, 1), 2 * space), least)
    usual = ink.line("Hg", font).height
    heights = [max(usual, *(cell.height for cell in line)) for line in cells]
    for at, line in enumerate(table.lines):  # as a last resort, a taller script shares a row
        words = not any(isinstance(face, Icon) for face in line.cells)
        if pen.is_finest and sum(heights) >= height and at and words and not line.marked:
            heights[at] = usual
    padding = max(min(2, (height - 1 - sum(heights)) // len(cells)), 0)
    whole = blank(
        sum(widths) + gap * (len(widths) - 1) + 2, sum(heights) + padding * len(cells) + 1
    )
    y = 0
    for line, images, tallest in zip(table.lines, cells, heights, strict=True):
        x = 1
        if line.marked:
            whole.paste(255, (0, y, whole.width, y + tallest + max(padding, 1)))
        for place, (face, image, room) in enumerate(zip(line.cells, images, widths, strict=True)):
            left = x + (room - image.width if place else 0)
            # A lone line is a status bar, whose sides may be those of the players below it.
            left = pen.mirrored(left, image.width, whole.width) if len(cells) > 1 else left
            drop = 0 if isinstance(face, Icon) else tallest - image.height
            stamp(whole, image, left, y + 1 + drop, dark=line.marked)
            x += room + gap
        y += tallest + padding
    return whole
