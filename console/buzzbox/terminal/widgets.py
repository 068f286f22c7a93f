"""Draws widgets and bitmaps as blocks of terminal text. A `Block` is a list of styled lines.

All words go in as rich's `Text`, so that none is taken for markup.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import assert_never

from rich.cells import cell_len
from rich.text import Text as Styled

from buzzbox.i18n.languages import Language
from buzzbox.i18n.text import left_to_right, wrapped
from buzzbox.render import bitmaps
from buzzbox.render.bitmaps import Bitmap, printable
from buzzbox.render.fonts import BOLD, LARGE, NORMAL
from buzzbox_engines.widgets import (
    Big,
    Column,
    Face,
    Grid,
    Icon,
    Name,
    NumberLine,
    Picture,
    Row,
    Shape,
    Size,
    Space,
    Text,
    Tile,
    Tiles,
    Track,
    Widget,
)
from buzzbox_engines.words import plain

Block = list[Styled]

ACCENT = "bright_cyan"
BRIGHT = "bright_yellow"
MARKED = f"reverse bold {BRIGHT}"
STYLES = {Size.BOLD: f"bold {ACCENT}", Size.NORMAL: "", Size.SMALL: ""}
BIGGEST = 16  # pixels, which are eight lines

_HALVES = " ▀▄█"
_BRAILLE = 0x2800
_BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def written(face: Face, language: Language) -> str:
    """Spells a message or icon, shaped and in drawing order: the terminal reorders nothing."""
    return left_to_right(language.spell(face.text if isinstance(face, Icon) else face))


def padded(words: str, width: int, side: str = "^", fill: str = " ") -> str:
    """Pads words as `format` would, but knows that a kanji takes two cells."""
    letters = width - cell_len(words) + len(words)
    return f"{words:{fill}{side}{letters}}" if letters > 0 else words


def width_of(block: Block) -> int:
    return max((line.cell_len for line in block), default=0)


def centred(block: Block, width: int, height: int = 0) -> Block:
    """Centres a block as one piece, so that its lines keep their places against each other."""
    widths = [line.cell_len for line in block]
    left, top = max(width - max(widths, default=0), 0) // 2, max(height - len(block), 0) // 2
    blank = Styled(" " * width)
    lines = [
        _between(left, line, width - left - own) for line, own in zip(block, widths, strict=True)
    ]
    return [blank] * top + lines + [blank] * (height - top - len(block))


def _between(left: int, line: Styled, right: int) -> Styled:
    if not left and right <= 0:
        return line
    spans = [span.move(left) for span in line.spans]
    return Styled(f"{' ' * left}{line.plain}{' ' * right}", line.style, spans=spans)


def above(blocks: Sequence[Block], gap: int = 0) -> Block:
    """Puts blocks one above the other, centred."""
    width = max(map(width_of, blocks), default=0)
    spaced = [line for block in blocks for line in [*centred(block, width), *[Styled()] * gap]]
    return spaced[: len(spaced) - gap]


def beside(blocks: Sequence[Block], gap: int) -> Block:
    """Puts blocks side by side, centred."""
    height = max(map(len, blocks))
    columns = [centred(block, width_of(block), height) for block in blocks]
    return [Styled(" " * gap).join(parts) for parts in zip(*columns, strict=True)]


def boxed(block: Block, style: str = "", title: str = "") -> Block:
    """Draws a border round a block, with a title in its top edge."""
    width = max(width_of(block), cell_len(title))
    edge = Styled("│", style)
    return [
        Styled(f"╭{padded(title, width, fill='─')}╮", style),
        *(Styled.assemble(edge, line, edge) for line in centred(block, width)),
        Styled(f"╰{'─' * width}╯", style),
    ]


def half_blocks(image: Bitmap) -> list[str]:
    """Draws an image with two pixels to a character, one above the other."""
    return ["".join(_HALVES[cell] for cell in row) for row in _cells(image, 1, 2, ((0, 0), (0, 1)))]


def braille(image: Bitmap) -> list[str]:
    """Draws an image with eight pixels to a character."""
    rows = _cells(image, 2, 4, _BRAILLE_DOTS)
    return ["".join(chr(_BRAILLE + cell) for cell in row) for row in rows]


def _cells(
    image: Bitmap, across: int, down: int, dots: tuple[tuple[int, int], ...]
) -> list[list[int]]:
    """Cuts an image into cells, each a number with one bit for each of its lit `dots`."""
    width, height = ceil(image.width / across) * across, ceil(image.height / down) * down
    lit = image.crop((0, 0, width, height)).convert("L").tobytes()
    return [
        [
            sum(1 << bit for bit, (dx, dy) in enumerate(dots) if lit[(y + dy) * width + x + dx])
            for x in range(0, width, across)
        ]
        for y in range(0, height, down)
    ]


def stacked(widgets: Sequence[Widget], width: int, height: int, language: Language) -> Block:
    """Draws widgets one above the other, with blank lines between them if there is room."""
    blocks = [draw(widget, width, height, language) for widget in widgets]
    is_roomy = sum(map(len, blocks)) + len(blocks) - 1 <= height
    return above(blocks, gap=1 if is_roomy else 0)


@lru_cache(maxsize=128)  # from one picture to the next, most widgets stay
def draw(widget: Widget, width: int, height: int, language: Language) -> Block:
    match widget:
        case Text(message, size):
            lines = wrapped(language.spell(message), lambda line: cell_len(line) <= width)
            return above([[Styled(left_to_right(line), STYLES[size])] for line in lines])
        case Big(message):
            sizes = (
                bitmaps.cropped_text(language.spell(message), font)
                for font in (LARGE, BOLD, NORMAL)
            )
            image = next((i for i in sizes if i.width <= width and i.height <= BIGGEST), None)
            lines = half_blocks(image) if image else [written(message, language)]
            return [Styled(line, BRIGHT) for line in lines]
        case Name(text):
            name = Styled(printable(text), STYLES[Size.BOLD])
            name.truncate(width, overflow="ellipsis")
            return [Styled(left_to_right(name.plain), name.style)]
        case NumberLine():
            return _number_line(widget, width, language)
        case Picture(icon, lean):
            art = [Styled(line) for line in half_blocks(bitmaps.icon(icon))]
            if not lean:
                return art
            card = boxed(centred(art, width_of(art) + 2), title=f" {written(icon, language)} ")
            margin = [Styled("  ")]
            return beside([margin, card] if lean > 0 else [card, margin], gap=0)
        case Tiles(tiles, shape, title):
            gap = 0 if shape is Shape.BARE else 1
            line = beside([_tile(tile, shape, language) for tile in tiles], gap)
            return above([[Styled(written(title, language), ACCENT)], line]) if title else line
        case Track(spaces):
            return _track(spaces, width)
        case Grid():
            return _grid(widget, language)
        case Row(widgets):
            return _row(widgets, width, height, language)
        case Column(widgets):
            return stacked(widgets, width, 0, language)
    assert_never(widget)


def _row(widgets: Sequence[Widget], width: int, height: int, language: Language) -> Block:
    rigid = {
        at: draw(w, width, height, language)
        for at, w in enumerate(widgets)
        if isinstance(w, Picture | Grid | Tiles)
    }
    room = width - sum(map(width_of, rigid.values())) - 4 * (len(widgets) - 1)
    share = room // max(len(widgets) - len(rigid), 1)
    blocks = [rigid.get(at) or draw(w, share, height, language) for at, w in enumerate(widgets)]
    if isinstance(widgets[0], Grid) and not isinstance(widgets[-1], Grid):
        # A grid that leads the row stands still as its neighbour changes.
        blocks = [blocks[0], centred(beside(blocks[1:], 4), width - width_of(blocks[0]) - 4)]
    return beside(blocks, gap=4)


def _tile(tile: Tile, kind: Shape, language: Language) -> Block:
    disc = kind is Shape.DISC
    words = written(tile.face, language)
    caption = [] if tile.caption is None else [written(tile.caption, language)]
    if disc:
        shape = [Styled(f"({words})", MARKED) if tile.marked else Styled(f" {words} ", "dim")]
    elif kind is Shape.BARE:
        shape = [Styled(f"[{words}]", MARKED) if tile.marked else Styled(f" {words} ", "bold")]
    else:
        shape = boxed([Styled(padded(words, 9), MARKED if tile.marked else "bold")])
    return above([shape, *([Styled(line, "bright_red" if disc else "")] for line in caption)])


def _track(spaces: Sequence[Space], room: int) -> Block:
    blocks = []
    for space in spaces:
        art = [[Styled(line) for line in half_blocks(bitmaps.icon(each))] for each in space.pieces]
        blocks.append(beside(art, gap=0) if art else [])
    height, empty = max(map(len, blocks)), sum(not space.pieces for space in spaces)
    pitch = min((room - sum(map(width_of, blocks))) // max(empty, 1), 9)
    for place, space in enumerate(spaces):
        width = max(width_of(blocks[place]), pitch)
        mark, style = ("█", "bright_red") if space.marked else ("─", "")
        floor = Styled(mark * (width - 2), style)
        blocks[place] = above([centred(blocks[place], width, height), [floor]])
    return beside(blocks, gap=0)


def _number_line(line: NumberLine, room: int, language: Language) -> Block:
    numbers = line.near_the_hop(2)
    pitch = min(room // len(numbers), 11)
    indent = " " * (numbers.index(min(line.origin, line.to)) * pitch + pitch // 2)
    feet = ("│", "▼") if line.origin < line.to else ("▼", "│")
    labels = [
        centred([Styled(f" {written(plain(n), language)} ", MARKED if n == line.to else "")], pitch)
        for n in numbers
    ]
    return [
        Styled(f"{indent}╭{'─' * (pitch - 1)}╮", BRIGHT),
        Styled(indent + (" " * (pitch - 1)).join(feet), BRIGHT),
        Styled(("─" * (pitch // 2) + "┼").ljust(pitch, "─") * len(numbers)),
        *beside(labels, gap=0),
    ]


def _grid(grid: Grid, language: Language) -> Block:
    cells = [[written(face, language) for face in line.cells] for line in grid.lines]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    mirrored = language.right_to_left and len(cells) > 1  # as on a panel
    sides = (">" + "<" * len(widths)) if mirrored else ("<" + ">" * len(widths))
    rows = [list(map(padded, words, widths, sides)) for words in cells]
    if mirrored:
        rows = [row[::-1] for row in rows]
    return [
        Styled(f" {'  '.join(words)} ", MARKED if line.marked else "")
        for line, words in zip(grid.lines, rows, strict=True)
    ]
