"""Draws widgets as blocks of terminal text."""

from collections.abc import Sequence
from functools import lru_cache
from typing import assert_never

from rich.cells import cell_len
from rich.text import Text as Styled

from buzzbox.i18n.languages import Language
from buzzbox.i18n.text import left_to_right, wrapped
from buzzbox.render import ink
from buzzbox.render.fonts import BOLD, LARGE, NORMAL
from buzzbox.render.names import printable
from buzzbox.terminal.blocks import (
    ACCENT,
    BRIGHT,
    MARKED,
    Block,
    above,
    beside,
    boxed,
    centred,
    padded,
    width_of,
    written,
)
from buzzbox.terminal.pixels import half_blocks
from buzzbox_engines.widgets import (
    Big,
    Column,
    Grid,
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

STYLES = {Size.BOLD: f"bold {ACCENT}", Size.NORMAL: "", Size.SMALL: ""}
BIGGEST = 16  # pixels, which are eight lines


def stacked(widgets: Sequence[Widget], width: int, height: int, language: Language) -> Block:
    blocks = [draw(widget, width, height, language) for widget in widgets]
    roomy = above(blocks, gap=1)
    return roomy if len(roomy) <= height else above(blocks)


@lru_cache(maxsize=128)  # from one picture to the next, most widgets stay
def draw(widget: Widget, width: int, height: int, language: Language) -> Block:
    match widget:
        case Text(message, size):
            lines = wrapped(language.spell(message), lambda line: cell_len(line) <= width)
            return above([[Styled(left_to_right(line), STYLES[size])] for line in lines])
        case Big(message):
            sizes = (ink.tight(language.spell(message), font) for font in (LARGE, BOLD, NORMAL))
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
            art = [Styled(line) for line in half_blocks(ink.icon(icon))]
            if not lean:
                return art
            card = boxed(centred(art, width_of(art) + 2), title=f" {written(icon, language)} ")
            return beside([[Styled("  ")], card][::lean], gap=0)
        case Tiles(tiles, shape, title):
            line = beside(
                [_tile(tile, shape, language) for tile in tiles], gap=shape is not Shape.BARE
            )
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
    blocks = [
        rigid.get(at) or draw(widget, share, height, language) for at, widget in enumerate(widgets)
    ]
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
    rows = ([*map(padded, words, widths, sides)][:: -1 if mirrored else 1] for words in cells)
    return [
        Styled(f" {'  '.join(words)} ", MARKED if line.marked else "")
        for line, words in zip(grid.lines, rows, strict=True)
    ]
