"""Widgets as blocks of terminal text. All words go in as `Text`, so none is taken for markup."""

import textwrap
from collections.abc import Sequence
from typing import assert_never

from rich.text import Text as Styled

from buzzbox.outputs import ink
from buzzbox.outputs.names import printable
from buzzbox.virtual.pixels import half_blocks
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

Block = list[Styled]

ACCENT = "bright_cyan"
BRIGHT = "bright_yellow"
MARKED = f"reverse bold {BRIGHT}"
STYLES = {Size.BOLD: f"bold {ACCENT}", Size.NORMAL: "", Size.SMALL: ""}


def width_of(block: Block) -> int:
    return max((line.cell_len for line in block), default=0)


def centred(block: Block, width: int, height: int = 0) -> Block:
    """As one piece: its lines keep their places against each other."""
    left, top = max(width - width_of(block), 0) // 2, max(height - len(block), 0) // 2
    lines = [Styled()] * top + block + [Styled()] * (height - top - len(block))
    return [
        Styled.assemble(" " * left, each, " " * (width - left - each.cell_len)) for each in lines
    ]


def above(blocks: Sequence[Block], gap: int = 0) -> Block:
    width = max(map(width_of, blocks), default=0)
    spaced = [line for block in blocks for line in [*centred(block, width), *[Styled()] * gap]]
    return spaced[: len(spaced) - gap]


def beside(blocks: Sequence[Block], gap: int) -> Block:
    height = max(map(len, blocks))
    columns = [centred(block, width_of(block), height) for block in blocks]
    return [Styled(" " * gap).join(parts) for parts in zip(*columns, strict=True)]


def boxed(block: Block, style: str = "", title: str = "") -> Block:
    width = max(width_of(block), len(title))
    edge = Styled("│", style)
    return [
        Styled(f"╭{title.center(width, '─')}╮", style),
        *(Styled.assemble(edge, line, edge) for line in centred(block, width)),
        Styled(f"╰{'─' * width}╯", style),
    ]


def stacked(widgets: Sequence[Widget], width: int, height: int) -> Block:
    blocks = [draw(widget, width, height) for widget in widgets]
    roomy = above(blocks, gap=1)
    return roomy if len(roomy) <= height else above(blocks)


def draw(widget: Widget, width: int, height: int) -> Block:
    match widget:
        case Text(message, size):
            return above(
                [[Styled(line, STYLES[size])] for line in textwrap.wrap(str(message), width)]
            )
        case Big(message):
            sizes = (ink.tight(str(message), font) for font in (ink.LARGE, ink.BOLD, ink.NORMAL))
            image = next((image for image in sizes if image.width <= width), None)
            lines = half_blocks(image) if image else [str(message)]
            return [Styled(line, BRIGHT) for line in lines]
        case Name(text):
            name = Styled(printable(text), STYLES[Size.BOLD])
            name.truncate(width, overflow="ellipsis")
            return [name]
        case NumberLine():
            return _number_line(widget, width)
        case Picture(icon, lean):
            art = [Styled(line) for line in half_blocks(ink.icon(icon))]
            if not lean:
                return art
            card = boxed(centred(art, width_of(art) + 2), title=f" {icon.text} ")
            return beside([[Styled("  ")], card][::lean], gap=0)
        case Tiles(tiles, shape, title):
            line = beside([_tile(tile, shape) for tile in tiles], gap=shape is not Shape.BARE)
            return above([[Styled(str(title), ACCENT)], line]) if title else line
        case Track(spaces):
            return _track(spaces, width)
        case Grid():
            return _grid(widget)
        case Row(widgets):
            return _row(widgets, width, height)
        case Column(widgets):
            return stacked(widgets, width, 0)
    assert_never(widget)


def _row(widgets: Sequence[Widget], width: int, height: int) -> Block:
    rigid = {
        at: draw(w, width, height)
        for at, w in enumerate(widgets)
        if isinstance(w, Picture | Grid | Tiles)
    }
    room = width - sum(map(width_of, rigid.values())) - 4 * (len(widgets) - 1)
    share = room // max(len(widgets) - len(rigid), 1)
    blocks = [rigid.get(at) or draw(widget, share, height) for at, widget in enumerate(widgets)]
    if isinstance(widgets[0], Grid) and not isinstance(widgets[-1], Grid):
        # A grid that leads the row stands still as its neighbour changes.
        blocks = [blocks[0], centred(beside(blocks[1:], 4), width - width_of(blocks[0]) - 4)]
    return beside(blocks, gap=4)


def _words(content: Face) -> str:
    return content.text if isinstance(content, Icon) else str(content)


def _tile(tile: Tile, kind: Shape) -> Block:
    disc = kind is Shape.DISC
    words, caption = _words(tile.face), [] if tile.caption is None else [_words(tile.caption)]
    if disc:
        shape = [Styled(f"({words})", MARKED) if tile.marked else Styled(f" {words} ", "dim")]
    elif kind is Shape.BARE:
        shape = [Styled(f"[{words}]", MARKED) if tile.marked else Styled(f" {words} ", "bold")]
    else:
        shape = boxed([Styled(words.center(9), MARKED if tile.marked else "bold")])
    return above([shape, *([Styled(line, "bright_red" if disc else "")] for line in caption)])


def _track(spaces: Sequence[Space], room: int) -> Block:
    blocks = []
    for space in spaces:
        art = [[Styled(line) for line in half_blocks(ink.icon(each))] for each in space.pieces]
        blocks.append(beside(art, gap=0) if art else [])
    height, empty = max(map(len, blocks)), sum(not space.pieces for space in spaces)
    pitch = min((room - sum(map(width_of, blocks))) // max(empty, 1), 9)
    for place, space in enumerate(spaces):
        width = max(width_of(blocks[place]), pitch)
        floor = Styled(
            ("█" if space.marked else "─") * (width - 2), "bright_red" if space.marked else ""
        )
        blocks[place] = above([centred(blocks[place], width, height), [floor]])
    return beside(blocks, gap=0)


def _number_line(line: NumberLine, room: int) -> Block:
    numbers = line.near_the_hop(2)
    pitch = min(room // len(numbers), 11)
    indent = " " * (numbers.index(min(line.origin, line.to)) * pitch + pitch // 2)
    feet = ("│", "▼") if line.origin < line.to else ("▼", "│")
    labels = [centred([Styled(f" {n} ", MARKED if n == line.to else "")], pitch) for n in numbers]
    return [
        Styled(f"{indent}╭{'─' * (pitch - 1)}╮", BRIGHT),
        Styled(indent + (" " * (pitch - 1)).join(feet), BRIGHT),
        Styled(("─" * (pitch // 2) + "┼").ljust(pitch, "─") * len(numbers)),
        *beside(labels, gap=0),
    ]


def _grid(grid: Grid) -> Block:
    cells = [[_words(content) for content in line.cells] for line in grid.lines]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    rows = ([words[0].ljust(widths[0]), *map(str.rjust, words[1:], widths[1:])] for words in cells)
    return [
        Styled(f" {'  '.join(words)} ", MARKED if line.marked else "")
        for line, words in zip(grid.lines, rows, strict=True)
    ]
