"""Holds Agent P's icons and sounds, and builds larger icons from them."""

from collections.abc import Sequence
from functools import lru_cache

from buzzbox_engines.agent_p import words
from buzzbox_engines.agent_p.things import Beast, Thing
from buzzbox_engines.views import Sound
from buzzbox_engines.widgets import Icon
from buzzbox_engines.words import Message, plain, say, side_by_side

SPLASH = Sound(((523, 40), (392, 40), (659, 60)), name="splash")
OARS = Sound(((165, 70), (0, 90), (175, 70), (0, 90), (185, 70)), name="oars")
RATTLE = Sound(((1319, 15), (0, 35), (1175, 15), (0, 45), (1397, 15)), name="dice")
CLICK = Sound(((196, 20), (0, 80), (147, 30)), name="click")
BURST = Sound(((131, 25), (0, 30)) * 6, name="shots")
CLINK = Sound(((1568, 30),), name="coins")

THINGS = dict(
    zip(
        Thing,
        Icon.sheet(
            (say("map"), plain("?"), plain("●"), plain("■"), plain("▲"), plain("+")),
            """
            ####### ..###.. ..###.. ....... ...#... ....##.
            #.###.# .##.##. .#####. .#####. ...#... ...##..
            ##.#.## ....##. ####### .#####. ..###.. ..##...
            ###.### ...##.. ####### .#####. ..###.. .#####.
            ##.#.## ...##.. ####### .#####. .#####. ...##..
            #.###.# ....... .#####. .#####. .#####. ..##...
            ####### ...##.. ..###.. ....... ####### .##....
            """,
        ),
        strict=True,
    )
)
MAP, BOLT = THINGS[Thing.MAP], THINGS[Thing.STAMINA]
SLOTS = dict(
    zip(
        (Thing.ROUND, Thing.SQUARE, Thing.PEAKED),
        Icon.sheet(
            map(plain, "○□△"),
            """
            ..###.. ....... ...#...
            .#...#. .#####. ...#...
            #.....# .#...#. ..#.#..
            #.....# .#...#. ..#.#..
            #.....# .#...#. .#...#.
            .#...#. .#####. .#...#.
            ..###.. ....... #######
            """,
        ),
        strict=True,
    )
)
PAWN, RIVAL, HAT, HEART, GEM, RELIC, YES, NO, UNDO, MORE, BLANK = Icon.sheet(
    (
        say("You"),
        say("Rival"),
        plain("P"),
        plain("♥"),
        say("gems"),
        say("relics"),
        say("Yes"),
        plain("No"),
        say("Undo"),
        say("More"),
        plain(""),
    ),
    """
    ..###.. ..###.. #####.. ....... ....... ####### ......# #.....# ..#.... ....... .......
    ..###.. ..#.#.. ##..##. .##.##. .#####. #.###.# .....## .#...#. .##.... ....... .......
    ..###.. ..###.. ##..##. ####### #.#.#.# ####### ....##. ..#.#.. ######. ....... .......
    ...#... ...#... #####.. ####### ####### .##.##. #..##.. ...#... .##..## #..#..# .......
    .#####. .#####. ##..... .#####. .#.#.#. .#####. ####... ..#.#.. ..#...# ....... .......
    ####### #.....# ##..... ..###.. ..###.. ..###.. .##.... .#...#. .....## ....... .......
    ####### ####### ##..... ...#... ...#... .#####. ....... #.....# ..####. ....... .......
    """,
)
BEASTS = dict(
    zip(
        Beast,
        Icon.sheet(
            (words.BEASTS[beast] for beast in Beast),
            """
            ............... .......#####... .....#####..... ..........###..
            .....#####..... ......###.###.# ...#########... #........##.##.
            ...#########... ......########. ####...#...#### ###......######
            ..########.###. ......###.....# #.##.#...#.##.# .#####..####...
            .#######.#.#### .......###..... ####.......#### ..##########...
            .########.##### ..###...###.... ...##.....##... ...#########...
            ##.#########... .#####...###... ...#..#.#..#... ....#######....
            #...#...#.####. ##...##..###... ...#.......#... ..########.....
            #.#.##..##..... #....#######... ...#..###..#... #####..#.#.....
            .##............ ......#####.... ....#.....#.... .......#.#.....
            ............... ............... .....#####..... ......##.##....
            """,
        ),
        strict=True,
    )
)
BIG_MAP, BIG_GEM, RATIONS, BROKEN_HEART, GUN = Icon.sheet(
    (say("map"), say("gem"), say("rations"), say("hit"), say("gun")),
    """
    ############### ...#########... .......#....... ..####...####.. ...................
    #.............# ..#..#...#..#.. ......#.##..... .######.######. ....#............#.
    #........#...## .#..#.....#..#. ...###.#.###... #######..###### ...################
    #.........#.#.# ############### ..###########.. ######..####### ###################
    #..........#..# .#..#.....#..#. .##.##########. #######..###### #############......
    #.....#.#.#.#.# ..#..#...#..#.. .#.###########. .#######..####. ###..##.####.......
    #...#....#...## ...#.#...#.#... .#############. ..#####..####.. ##...##.####.......
    #.............# ....#.#.#.#.... .#############. ...###..####... ....##..####.......
    #..#..........# .....##.##..... ..###########.. ....###.###.... ....##...##........
    #.............# ......###...... ...#########... ......#.#...... ...................
    ############### .......#....... ....###.###.... .......#....... ...................
    """,
)
AGENT = Icon.drawn(
    plain("P"),
    """
    .....#######.....
    ....####.####....
    ....#########....
    ....#.......#....
    #################
    ...#.........#...
    ...###########...
    ...#.###.###.#...
    ...#.........#...
    ..###..###..###..
    .#####.....#####.
    #######...#######
    ########.########
    """,
)
SIGNS = {
    str(sign.text): Icon(sign.text, ("." * 5,) * 3 + sign.rows + ("." * 5,) * 3)
    for sign in Icon.sheet(
        map(plain, "<=>"),
        """
        ...## ..... ##...
        ..##. ##### .##..
        .##.. ##### ..##.
        ##... ..... ...##
        .##.. ##### ..##.
        ..##. ##### .##..
        ...## ..... ##...
        """,
    )
}


# Larger icons made of small ones: counts, dice, areas and relics


NO_TEXT = plain("")
_FIGURES = dict(
    zip(
        "0123456789?x",
        Icon.sheet(
            map(plain, "0123456789?x"),
            """
            .... .... .... .... .... .... .... .... .... .... .... ....
            .##. ..#. .##. ###. ..#. #### .##. #### .##. .##. .##. ....
            #..# .##. #..# ...# .##. #... #... ...# #..# #..# #..# #..#
            #..# ..#. ...# .##. #.#. ###. ###. ..#. .##. #..# ..#. .##.
            #..# ..#. .##. ...# #### ...# #..# ..#. #..# .### .#.. .##.
            #..# ..#. #... #..# ..#. #..# #..# .#.. #..# ...# .... #..#
            .##. .### #### .##. ..#. .##. .##. .#.. .##. .##. .#.. ....
            """,
        ),
        strict=True,
    )
)
_PIPS = ("4", "08", "048", "0268", "02468", "023568")  # on a 3 x 3 grid, counted from 0
_D4 = """
    .......#.......
    ......#.#......
    .....#...#.....
    .....#...#.....
    ....#.....#....
    ...#.......#...
    ...#.......#...
    ..#.........#..
    .#...........#.
    .#...........#.
    #.............#
    #.............#
    ###############
    """


def in_a_row(icons: Sequence[Icon], text: Message = NO_TEXT, gap: int = 1) -> Icon:
    return Icon(text, tuple(map(("." * gap).join, zip(*(i.rows for i in icons), strict=True))))


def figures(value: int | str) -> Icon:
    return in_a_row([_FIGURES[figure] for figure in str(value)], plain(value))


def counted(icon: Icon, value: int | str, word: Message | None = None) -> Icon:
    return in_a_row((icon, figures(value)), side_by_side((word or icon.text, plain(value))))


def d6(pips: int) -> Icon:
    def lit(x: int, y: int) -> bool:
        if {x, y} <= {0, 11}:
            return False
        on_a_pip = x % 3 != 1 and y % 3 != 1 and 1 < min(x, y) <= max(x, y) < 10
        return not (on_a_pip and str((y - 2) // 3 * 3 + (x - 2) // 3) in _PIPS[pips - 1])

    rows = ["".join("#" if lit(x, y) else "." for x in range(12)) for y in range(12)]
    return Icon(plain(f"d6: {pips}"), ("." * 12, *rows))


def d4(value: int) -> Icon:
    rows = _D4.split()
    for y, figure in enumerate(figures(value).rows[1:], 5):
        rows[y] = rows[y][:5] + figure + rows[y][9:]
    return Icon(plain(f"d4: {value}"), tuple(rows))


@lru_cache(maxsize=256)
def area_icon(label: int | str, things: tuple[Thing, ...]) -> Icon:
    """Draws an area's number, and up to four things in a square."""
    icons = [THINGS[thing] for thing in things]
    text = side_by_side([plain(f"{label}:"), *(icon.text for icon in icons)])
    icons += [BLANK] * (4 - len(icons))
    upper = in_a_row([figures(label), *icons[:2]]).rows
    lower = ("." * 5 + row for row in in_a_row(icons[2:]).rows)
    edge = "." * len(upper[0])
    return Icon(text, (edge, *upper, edge, *lower, edge))


def relic_icon(beast: Beast, slots: Sequence[Thing]) -> Icon:
    edge = ("." * 7,) * 2
    holes = [Icon(NO_TEXT, (*edge, *SLOTS[slot].rows, *edge)) for slot in slots]
    return in_a_row([BEASTS[beast], *holes], BEASTS[beast].text)
