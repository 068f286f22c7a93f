"""Bitmaps as characters."""

from buzzbox.render.ink import Bitmap

_HALVES = " ▀▄█"
_BRAILLE = 0x2800
_BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def half_blocks(image: Bitmap) -> list[str]:
    """Two pixels to a character, one above the other."""
    return ["".join(_HALVES[cell] for cell in row) for row in _cells(image, 1, 2, ((0, 0), (0, 1)))]


def braille(image: Bitmap) -> list[str]:
    """Eight pixels to a character."""
    return [
        "".join(chr(_BRAILLE + cell) for cell in row) for row in _cells(image, 2, 4, _BRAILLE_DOTS)
    ]


def _cells(
    image: Bitmap, across: int, down: int, dots: tuple[tuple[int, int], ...]
) -> list[list[int]]:
    width, height = -(-image.width // across) * across, -(-image.height // down) * down
    lit = image.crop((0, 0, width, height)).convert("L").tobytes()
    return [
        [
            sum(1 << bit for bit, (dx, dy) in enumerate(dots) if lit[(y + dy) * width + x + dx])
            for x in range(0, width, across)
        ]
        for y in range(0, height, down)
    ]
