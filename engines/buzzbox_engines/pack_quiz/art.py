"""Holds the icons and sounds of a quiz with a pack."""

from buzzbox_engines.sounds import SILENCE
from buzzbox_engines.views import Sound
from buzzbox_engines.widgets import Icon
from buzzbox_engines.words import plain, say

JINGLE = Sound(((659, 100), (784, 100), (1047, 100), (784, 100), (1047, 240)), name="jingle")
ASK = Sound(((784, 70), (988, 110)), name="ask")
LOCKED_IN = Sound(((1319, 45),), name="locked")
HURRY = Sound(((880, 35),), name=SILENCE)  # a speaker has the clock's music instead
TIME_UP = Sound(((440, 350),), name="time-up")

CARD = Icon.drawn(
    say("question"),
    """
    .#################.
    #######.....#######
    ######..###..######
    ######..###..######
    ##########...######
    #########...#######
    ########...########
    ########..#########
    ###################
    ########..#########
    .#################.
    ...####............
    ...##..............
    """,
)

CROSS = Icon.drawn(
    plain("✗"),
    """
    .##.....##.
    ####...####
    #####.#####
    .#########.
    ..#######..
    ...#####...
    ..#######..
    .#########.
    #####.#####
    ####...####
    .##.....##.
    """,
)

PADLOCK = Icon.drawn(
    say("padlock"),
    """
    ...#####...
    ..##...##..
    ..#.....#..
    ..#.....#..
    ###########
    ###########
    ####...####
    ####...####
    #####.#####
    #####.#####
    ###########
    """,
)

TARGET = Icon.drawn(
    say("target"),
    """
    ....#####....
    ..##.....##..
    .#.........#.
    .#...###...#.
    #...#...#...#
    #..#..#..#..#
    #..#.###.#..#
    #..#..#..#..#
    #...#...#...#
    .#...###...#.
    .#.........#.
    ..##.....##..
    ....#####....
    """,
)

SMALL_TICK, ERASE, CLOCK = Icon.sheet(
    (plain("✓"), plain("←"), plain("◷")),
    """
    ......#  .......  ..###..
    .....##  ..#....  .#.#.#.
    ....##.  .##....  #..#..#
    #..##..  #######  #..##.#
    ####...  .##....  #.....#
    .##....  ..#....  .#...#.
    .......  .......  ..###..
    """,
)


def page_marks(number: int, pages: int) -> Icon:
    """Draws a dot for each page, and a larger one for the one that is shown."""
    shown = [at == number for at in range(pages)]
    edge = ".".join("####" if is_shown else "...." for is_shown in shown)
    middle = ".".join("####" if is_shown else ".##." for is_shown in shown)
    gap = "." * len(edge)
    text = "".join("●" if is_shown else "○" for is_shown in shown)
    return Icon(plain(text), (gap, edge, middle, middle, edge))
