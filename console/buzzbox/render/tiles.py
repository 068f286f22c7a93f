"""Rows of tiles, and tracks."""

from PIL import ImageDraw

from buzzbox.render import ink
from buzzbox.render.fonts import BOLD, NORMAL, SMALL
from buzzbox.render.ink import Bitmap, blank, first_to_fit, joined, stamp
from buzzbox.render.pen import Pen
from buzzbox_engines.widgets import Shape, Tile, Tiles, Track

FLOOR = 3


def tiles(row: Tiles, width: int, pen: Pen) -> Bitmap:
    pitch = min(width // len(row.tiles), 32)
    sizes = {Shape.DISC: (min(pitch - 1, 13),) * 2, Shape.BOX: (pitch - 2, 17), Shape.BARE: (0, 11)}
    images = [_tile(tile, sizes[row.shape], row.shape, pen) for tile in row.tiles]
    widest = max(image.width for image in images)
    pitch = max(min(pitch, widest + (4 if row.shape is Shape.BARE else 8)), widest)
    whole = blank(pitch * len(images), max(image.height for image in images))
    for place, image in enumerate(images):
        stamp(whole, image, place * pitch + (pitch - image.width) // 2, 0)
    return whole


def _tile(tile: Tile, size: tuple[int, int], shape: Shape, pen: Pen) -> Bitmap:
    fonts = (BOLD, NORMAL, SMALL) if shape is Shape.BOX else (NORMAL, SMALL)
    content = first_to_fit((pen.tight(tile.face, font) for font in fonts), size[0] - 4, size[1] - 4)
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
    stamp(box, content, x, y, dark=tile.marked)
    gap = 1 if shape is Shape.BARE else 2
    return box if tile.caption is None else joined([box, pen.tight(tile.caption, SMALL)], gap)


def track(line: Track, width: int) -> Bitmap:
    """A marked space has a thick floor."""
    groups = [[ink.icon(piece) for piece in space.pieces] for space in line.spaces]
    pitch = max(width // len(groups), *(sum(piece.width for piece in group) for group in groups))
    tallest = max((piece.height for group in groups for piece in group), default=0)
    whole = blank(pitch * len(groups), tallest + FLOOR + 1)
    for place, (space, group) in enumerate(zip(line.spaces, groups, strict=True)):
        left, foot = place * pitch, tallest + 1
        whole.paste(255, (left + 1, foot, left + pitch - 1, foot + (FLOOR if space.marked else 1)))
        x = left + (pitch - sum(piece.width for piece in group)) // 2
        for piece in group:
            stamp(whole, piece, x, tallest - piece.height)
            x += piece.width
    return whole
