"""Holds the card faces, icons and sounds of Die fiesen 7."""

from buzzbox_engines.fiesen7.cards import Card
from buzzbox_engines.sounds import SILENCE
from buzzbox_engines.views import Sound
from buzzbox_engines.widgets import Icon
from buzzbox_engines.words import say

SHUFFLE = Sound((), name="shuffle")
RING = Sound((), name="phone")
FLICK = Sound(((587, 25),), name="card")
TAP = Sound(((880, 30),), name="tap")
NUMBER_CALLED = Sound(((1047, 110),), name=SILENCE)  # a speaker has the voice instead
SOUND_CALLED = Sound(((262, 60), (0, 30), (247, 90)), name=SILENCE)
OBJECTION = Sound(((988, 70), (0, 30), (988, 70)), name="objection")

GANGSTER = Icon.drawn(
    say("single"),
    """
    .....###.###.....
    ....#########....
    ....#########....
    ....#.......#....
    .###############.
    #################
    .................
    ....#########....
    ....#...#...#....
    ....##..#..##....
    ....#########....
    .....###..##.....
    ......#####......
    ...##.......##...
    .#####.###.#####.
    #######.#.#######
    #######.#.#######
    ######.###.######
    #######.#.#######
    ########.########
    """,
)

ON_THE_PHONE = Icon.drawn(
    say("phone"),
    """
    ...###.###......#....
    ..#########.....#....
    ..#########.....#....
    ..#.......#....######
    #############..#....#
    #############..#....#
    ...............#....#
    ..#########....######
    ..#...#...#....#.##.#
    ..##..#..##....######
    ..#########....#.##.#
    ...##...##.....######
    ....#####.......####.
    .##.......##....####.
    ####.###.####..####..
    #####.#.##########...
    #####.#.#########....
    ####.###.######......
    #####.#.#####........
    ######.######........
    """,
)

PISTOL = Icon.drawn(
    say("gun"),
    """
    ..............................
    ..............................
    ..##.....................##...
    ###########################...
    ####################.#.#.###..
    ####################.#.#.###..
    ############################..
    ..............................
    ....##########################
    ....########################..
    .............#...#..#######...
    .............#...#..#######...
    .............#..#...###.####..
    ..............#....####.####..
    ...............######.###.##..
    .....................####.###.
    .....................##.#####.
    ......................###.###.
    ......................########
    ......................########
    """,
)

CARDS = {
    Card.SINGLE: GANGSTER,
    Card.DOUBLE: GANGSTER.beside(GANGSTER, say("double")),
    Card.PHONE: ON_THE_PHONE,
    Card.DOUBLE_PHONE: ON_THE_PHONE.beside(ON_THE_PHONE, say("double phone")),
    Card.GUN: PISTOL,
}

_SMALL_HAT = Icon.drawn(
    say("single"),
    """
    ..#####..
    ..#####..
    #########
    .........
    ..#.#.#..
    ..#####..
    ...###...
    .##...##.
    ####.####
    """,
)
_SMALL_PHONE = Icon.drawn(
    say("phone"),
    """
    .#.....
    .#.....
    .#####.
    .#...#.
    .#...#.
    .#####.
    .#.#.#.
    .#####.
    .#####.
    """,
)
_SMALL_GUN = Icon.drawn(
    say("gun"),
    """
    .#.........#..
    #############.
    ##############
    ..###########.
    ......#.#.###.
    ......#...###.
    .......#######
    ..........####
    ..........####
    """,
)

SMALL_CARDS = {
    Card.SINGLE: _SMALL_HAT,
    Card.DOUBLE: _SMALL_HAT.beside(_SMALL_HAT, say("double")),
    Card.PHONE: _SMALL_PHONE,
    Card.DOUBLE_PHONE: _SMALL_PHONE.beside(_SMALL_PHONE, say("2 phones")),
    Card.GUN: _SMALL_GUN,
}
