"""Holds the card icons, gestures and sounds of The Poli Have Come."""

from buzzbox_engines.common import signs
from buzzbox_engines.events import Key
from buzzbox_engines.poli.cards import KINDS, NAMES, Card, Cards
from buzzbox_engines.views import Sound
from buzzbox_engines.widgets import Icon, Tiles
from buzzbox_engines.words import say

CHORDS = {Card.DOG: (Key.A, Key.B), Card.POLI: (Key.A, Key.C), Card.BOSS: (Key.B, Key.C)}

SIREN = Sound(((988, 160), (740, 160)) * 3, name="siren")
KNOCK = Sound(((147, 50), (0, 110)) * 3, name="knock")
BARK = Sound(((392, 50), (262, 70), (0, 90)) * 2, name="dog")
CLINK = Sound(((1568, 30),), name="card")
YOUR_TURN = Sound(((784, 50), (1047, 70)), name="your-turn")

_SPICES = Icon.sheet(
    (NAMES[card] for card in KINDS[:7]),
    """
    .......## ...###... ..#####.. ....#.... #.#.#.#.# ......... .##....#.
    ......#.. ...###... .#..#..#. ....#.... .#######. ######### .##...###
    .....###. ...###... #.#.#.#.# ...#.#... .#######. ######### .###.###.
    ....####. ......... #..###..# ..#...#.. ..#####.. ......... ..#####..
    ....####. ......... ######### .#.....#. ...###... ######### ..####...
    ...####.. ......... #..###..# .#.....#. ....#.... ######### .#######.
    ..####... ###...### #.#.#.#.# .#.....#. ....#.##. ......... ####..###
    #####.... ###...### .#..#..#. ..#...#.. ....##... ######### ###....##
    ###...... ###...### ..#####.. ...###... ....#.... ######### .#.......
    """,
)
_OTHERS = Icon.sheet(
    (NAMES[card] for card in KINDS[7:]),
    """
    ......... ....#.... ......#.. #...#...#
    ..#####.. ....#.... ......### #...#...#
    .#.....#. ...###... #.....### ##.###.##
    #..###..# ######### #.....##. #########
    #.#...#.# .#######. .#######. #########
    #.#.#.#.# ..#####.. .#######. #.##.##.#
    #.#.#.#.# ..#####.. .##...##. #########
    #.#.#.#.# .###.###. .#.....#. .........
    ......... .#.....#. .#.....#. #########
    """,
)
ICONS = dict(zip(KINDS, _SPICES + _OTHERS, strict=True))

END_TURN = Icon.drawn(
    say("end turn"),
    """
    .........
    #.....##.
    ###...##.
    ####..##.
    #####.##.
    ####..##.
    ###...##.
    #.....##.
    .........
    """,
)


def icons(cards: Cards) -> Tiles:
    return signs(*(ICONS[card] for card in cards))
