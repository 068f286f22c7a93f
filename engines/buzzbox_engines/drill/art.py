"""Holds the drill's icons and sounds, and draws its pictures of dots."""

from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

from buzzbox_engines.chance import Dice
from buzzbox_engines.views import Sound
from buzzbox_engines.widgets import Icon
from buzzbox_engines.words import plain, say

ASK = Sound(((1319, 50),), name="ask")
TICK = Sound(((988, 30),), name="tick")
NEW_STAR = Sound(TICK.notes, name="star")
CALL = Sound(((784, 90), (1047, 140)), name="your-turn")
LOOK_AGAIN = Sound(((523, 140), (440, 220)), name="try-again")  # gentle: a miss is no disgrace

BAR_LENGTH = 42

STAR = Icon.drawn(
    plain("★"),
    """
    ........#........
    .......###.......
    .......###.......
    ......#####......
    #################
    .###############.
    ..####.###.####..
    ...###########...
    ....##.###.##....
    ....###...###....
    ...###########...
    ...####...####...
    ..###.......###..
    """,
)

SMALL_STAR = Icon.drawn(
    plain("★"),
    """
    ...#...
    ..###..
    #######
    .#####.
    ..###..
    .##.##.
    .#...#.
    """,
)

UP, DOWN = Icon.sheet(
    map(plain, "▲▼"),
    """
    ....#.... ...###...
    ...###... ...###...
    ..#####.. ...###...
    .#######. ...###...
    ######### #########
    ...###... .#######.
    ...###... ..#####..
    ...###... ...###...
    ...###... ....#....
    """,
)

TALLY = Icon(plain("|"), (".##.",) * 9)  # a tap must not look like one of the dots

BUTTON = Icon.drawn(
    say("tap"),
    """
    .....###.....
    ...#######...
    ....#####....
    .....###.....
    ......#......
    .............
    ...#######...
    ..#########..
    #############
    """,
)


def goal_bar(stars: int, goal: int) -> Icon:
    """Draws a bar that fills towards a star."""
    return _bar(min(BAR_LENGTH * stars // goal, BAR_LENGTH))


@cache
def _bar(filled: int) -> Icon:
    edge, gap = "." + "#" * (BAR_LENGTH + 2) + ".", "#" + "." * (BAR_LENGTH + 2) + "#"
    inside = f"#.{'#' * filled:.<{BAR_LENGTH}}.#"
    bar = Icon(plain(""), (edge, gap, inside, inside, inside, gap, edge))
    return bar.beside(SMALL_STAR, plain(f"{100 * filled // BAR_LENGTH}%"))


# Pictures of up to 20 dots. A panel doubles them, so none is over 64 by 22


Pixels = set[tuple[int, int]]

# Each pip's place among the nine of a face, read as a page is.
FACES = ((4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))
DIE = 21
MOST_ON_DICE = 2 * len(FACES)


class Layout(NamedTuple):
    """Says in which pattern dots lie, and how many are on each die or in each ten-frame."""

    pattern: str
    groups: tuple[int, ...]


def lay_out(number: int, pattern: str, dice: Dice) -> Layout:
    if pattern == "mixed":
        pattern = dice.pick(("dice", "frames", "scattered"))
    if pattern == "scattered":
        first = number
    elif pattern == "dice" and number <= MOST_ON_DICE:
        first = number if number <= len(FACES) else dice.between(number - len(FACES), len(FACES))
    else:
        pattern, first = "frames", min(number, 10)
    return Layout(pattern, (first, number - first) if first < number else (first,))


def picture_of(layout: Layout, dice: Dice) -> Icon:
    number = sum(layout.groups)
    if layout.pattern == "scattered":
        return _icon(number, _scattered(number, dice))
    return _icon(number, _dice(layout.groups) if layout.pattern == "dice" else _ten_frames(number))


def dots_picture(number: int, pattern: str, dice: Dice) -> Icon:
    return picture_of(lay_out(number, pattern, dice), dice)


def _dice(faces: tuple[int, ...]) -> Pixels:
    lit: Pixels = set()
    for left, pips in zip((0, DIE + 4), faces, strict=False):
        lit |= _outline(left, 0, DIE) - _corners(left, 0, DIE)
        for place in FACES[pips - 1]:
            lit |= _dot(left + 3 + place % 3 * 6, 3 + place // 3 * 6, 3)
    return lit


def _ten_frames(number: int) -> Pixels:
    frames, pitch, size = (1, 10, 5) if number <= 10 else (2, 6, 3)
    lit: Pixels = set()
    for place, (frame, row, column) in enumerate(product(range(frames), range(2), range(5))):
        x, y, margin = (
            frame * (5 * pitch + 3) + column * pitch,
            row * pitch,
            (pitch + 1 - size) // 2,
        )
        lit |= _outline(x, y, pitch + 1)
        if place < number:
            lit |= _dot(x + margin, y + margin, size)
    return lit


def _scattered(number: int, dice: Dice) -> Pixels:
    """Places each dot at random within a cell of its own, so that no two touch."""
    columns = 5 if number <= len(FACES) else 8
    lit: Pixels = set()
    for column, row in dice.shuffled(tuple(product(range(columns), range(3))))[:number]:
        lit |= _dot(column * 6 + dice.below(2), row * 7 + dice.below(3), 4)
    return lit


def _square(x: int, y: int, size: int) -> Pixels:
    return set(product(range(x, x + size), range(y, y + size)))


def _outline(x: int, y: int, size: int) -> Pixels:
    return _square(x, y, size) - _square(x + 1, y + 1, size - 2)


def _corners(x: int, y: int, size: int) -> Pixels:
    return set(product((x, x + size - 1), (y, y + size - 1)))


def _dot(x: int, y: int, size: int) -> Pixels:
    return _square(x, y, size) - (_corners(x, y, size) if size > 3 else set())


def _icon(number: int, lit: Pixels) -> Icon:
    # At least half a panel high, or a lone dot would be drawn twice the size of the others.
    columns, rows = _span(x for x, _ in lit), range(max(12, *(y + 1 for _, y in lit)))
    art = ("".join("#" if (x, y) in lit else "." for x in columns) for y in rows)
    return Icon(plain("●" * number), tuple(art))


def _span(values: Iterable[int]) -> range:
    ordered = sorted(values)
    return range(ordered[0], ordered[-1] + 1)
