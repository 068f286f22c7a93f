"""Screens and sounds that every game shares, so that they mean the same in all of them."""

from collections.abc import Sequence

from buzzbox_engines.events import Seat
from buzzbox_engines.views import Sound, View
from buzzbox_engines.widgets import Big, Icon, Picture, Text, column, heading, row
from buzzbox_engines.words import Message, listed, plain, say

MOST_WINNERS_LISTED = 8

GO = Sound(((1760, 250),))
GOOD = Sound(((1047, 80), (1568, 160)))
BAD = Sound(((311, 160), (233, 320)))
FANFARE = Sound(((784, 120), (1047, 120), (1319, 120), (0, 40), (1568, 400)))

CUP = Icon.drawn(
    "cup",
    """
    ...#############...
    ###################
    #..##.##########..#
    #..##.##########..#
    #..##.##########..#
    .#.##.##########.#.
    ..####.##########..
    ....###########....
    .....#########.....
    .......#####.......
    ........###........
    ........###........
    .......#####.......
    .....#########.....
    .....#########.....
    """,
)


def seat_name(seat: Seat) -> Message:
    return say("Seat {seat}", seat=seat)


def seat_names(seats: Sequence[Seat]) -> Message:
    if len(seats) == 1:
        return seat_name(seats[0])
    if len(seats) > 3:
        return say("{count} seats", count=len(seats))
    return say("Seats {seats}", seats=",".join(map(str, seats)))


def winners_view(winners: Sequence[Seat], viewer: Seat, name: Message | None = None) -> View:
    """`name` is what to call the winners, if not by their seats."""
    if not winners:
        return View((Big(say("No winner")),))
    if len(winners) == 1 and name is None:
        words = column(heading(say("Seat")), Big(plain(winners[0])), heading(say("wins!")))
    else:
        summed_up = name or len(winners) > MOST_WINNERS_LISTED
        who = Big(name or seat_names(winners)) if summed_up else heading(plain(listed(winners)))
        words = column(heading(say("Winners")), who)
    return View((row(Picture(CUP), words),), lamp=viewer in winners, sound=FANFARE)


def void_view(reason: Message) -> View:
    return View((heading(say("No verdict")), Text(reason), Text(say("Once more!"))))
