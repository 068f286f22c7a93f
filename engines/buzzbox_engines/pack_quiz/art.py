"""Holds the icons and sounds of a quiz with a pack."""

from buzzbox_engines.widgets import Icon
from buzzbox_engines.words import say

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
