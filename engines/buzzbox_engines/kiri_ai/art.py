"""Holds the duel's icons and sounds."""

from buzzbox_engines.kiri_ai.duel import SIDES, Card, Field, Stance
from buzzbox_engines.views import Sound
from buzzbox_engines.widgets import Icon, Space, Track
from buzzbox_engines.words import say

DRUM = Sound(((131, 90),), name="drum")
FOOTSTEP = Sound(((196, 30), (0, 70), (196, 30)), name="footsteps")
SWISH = Sound(((880, 30), (698, 30), (523, 40)), name="swish")
CLANG = Sound(((2093, 40), (2637, 120)), name="swords")
CUT = Sound(((1175, 30), (233, 220)), name="cut")

_CLASSIC = Icon.sheet(
    (
        # Translators: a card: a cut at the head. So too "side" and "leg".
        say("head"),
        # Translators: a card: a cut at the side of the body.
        say("side"),
        say("leg"),
        # Translators: a card: the block against a cut at the head.
        say("stop head"),
        say("stop side"),
        say("stop leg"),
        # Translators: a card: a noun.
        say("move"),
        say("lightning"),
        say("dodge"),
    ),
    """
    ......#.. ......... ......... ######### ######### ######### ......... ....####. ...###...
    ######### ......... ......... ######### #.......# #.......# ..#...#.. ...####.. .##...##.
    ......#.. ......... ......... ######### #.......# #.......# .##...##. ..####... .#.....#.
    ......... ......#.. ......... #.......# ######### #.......# ######### .#######. #.......#
    ......... ######### ......... #.......# ######### #.......# ######### ....###.. #.......#
    ......... ......#.. ......... .#.....#. .#######. .#.....#. .##...##. ...###... #.....###
    ......... ......... ......#.. .#.....#. .#.....#. .#######. ..#...#.. ..###.... #......#.
    #.#.#.#.# #.#.#.#.# ######### ..#...#.. ..#...#.. ..#####.. ......... ..##..... .........
    ......... ......... ......#.. ...###... ...###... ...###... ......... .#....... .........
    """,
)
_STANCES = Icon.sheet(
    (
        say("stride"),
        say("rush"),
        # Translators: a card: the high cut.
        say("high"),
        # Translators: a card: the low cut.
        say("low"),
        # Translators: a card: the level cut.
        say("balanced"),
        say("kesa"),
        say("zan-tetsu"),
        # Translators: a card: a counter-attack.
        say("counter"),
    ),
    """
    ......... ......... .......## ##....... ....#.... ##.....## ......... ..#......
    ......... #...#.... ......### .##...... ....#.... ###...### ######### .######..
    ..#...#.. ##..##... .....###. ####..... ....#.... .###.###. ######### #######..
    .#.....#. .##..##.. ....###.. #.###.... ....#.... ..#####.. .....###. .##...##.
    ######### ..##..##. #..###... ...###... ....#.... ...###... ...###... ..#....##
    .#.....#. .##..##.. #####.... ....###.. ....#.... ..#####.. .###..... .......##
    ..#...#.. ##..##... .###..... .....###. .#######. .###.###. ######### ......##.
    ......... #...#.... .###..... ......### ...###... ###...### ######### #######..
    ......... ......... #..##.... .......## ...###... ##.....## ......... #####....
    """,
)
ICONS = dict(zip(Card, _CLASSIC + _STANCES, strict=True))

_FIGURES = Icon.sheet(
    # Translators: a samurai in the Heaven stance, or next the Earth stance.
    (say("on guard"), say("in heaven"), say("in earth"), say("fallen")),
    """
    ......... ......#.# ......... .........
    ......... .##..#.#. ......... .........
    .##...... .##.#.#.. ......... .........
    .##.....# ....##... .##...... .........
    .......#. .####.... .##...... .........
    ####..#.. ####..... ......... .........
    ######... ###...... ####..... .........
    ###...... ###...... #####.... ......##.
    ####..... ####..... ###.##... ...##.##.
    ##.##.... ##.##.... ####.##.. ..####...
    #...#.... #...#.... ##.#..##. .######..
    #...##... #...##... #..##..## ######.##
    """,
)
FIGURES: dict[Stance | None, Icon] = dict(zip((None, *Stance), _FIGURES, strict=False))
FALLEN = _FIGURES[-1]
DUEL = _FIGURES[1].beside(_FIGURES[2].mirrored(), say("duel"))


def track(field: Field, marked: frozenset[int] = frozenset()) -> Track:
    figures = []
    for side in SIDES:
        figure = FIGURES[field.stances[side] if field.stances else None]
        figure = figure if field.lives[side] else FALLEN
        figures.append(figure.mirrored() if side else figure)
    spaces = (
        Space(tuple(figures[side] for side in SIDES if field.places[side] == at), at in marked)
        for at in range(1, field.size + 1)
    )
    return Track(tuple(spaces))
