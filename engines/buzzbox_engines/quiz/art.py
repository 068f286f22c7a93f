"""Holds the quiz's icons and sounds."""

from buzzbox_engines.views import Sound
from buzzbox_engines.widgets import Icon
from buzzbox_engines.words import say

DING = Sound(((1319, 110), (1047, 220)))

BELL = Icon.drawn(
    say("bell"),
    """
    .#......###......#.
    #........#........#
    #.#....#####....#.#
    #.#..#########..#.#
    ....##..#######....
    ...##.##########...
    ...#.###########...
    ..##.############..
    ..###############..
    ..###############..
    ...................
    .#################.
    ###################
    """,
)
