"""Gives each player a colour and a shape, so that nobody is told apart by colour alone."""

from collections.abc import Collection
from itertools import count
from typing import Literal, NamedTuple

from buzzbox_engines.words import Message, say

Shape = Literal["star", "moon", "drop", "flower", "square", "triangle", "diamond", "ring"]

# All are light, so that dark ink reads on each. Neighbours in the list differ most.
COLOURS = {
    "#ff7264": say("Red"),
    "#35d6c3": say("Teal"),
    "#ffa24a": say("Orange"),
    "#b99aff": say("Purple"),
    "#ff8cc0": say("Pink"),
    "#5cc4ff": say("Blue"),
    "#ffd83f": say("Yellow"),
    "#6fe07f": say("Green"),
    "#f1eeff": say("White"),
    "#d4b08a": say("Brown"),
}
SHAPES: dict[Shape, Message] = {
    "star": say("Star"),
    "moon": say("Moon"),
    "drop": say("Drop"),
    "flower": say("Flower"),
    "square": say("Square"),
    "triangle": say("Triangle"),
    "diamond": say("Diamond"),
    "ring": say("Ring"),
}


class Look(NamedTuple):
    """Holds a player's colour and shape. Once all are taken, a number tells their twins apart."""

    colour: str
    shape: Shape
    number: int = 1

    @property
    def name(self) -> Message:
        # Translators: the name of a player who has given none, such as Blue Star.
        name = say("{colour} {shape}", colour=COLOURS[self.colour], shape=SHAPES[self.shape])
        # Translators: the second player to be called Blue Star is Blue Star 2.
        return say("{name} {number}", name=name, number=self.number) if self.number > 1 else name


# Stepping through both lists together repeats after 40, so the second 40 are one shape along.
LOOKS = tuple(
    Look([*COLOURS][at % len(COLOURS)], [*SHAPES][(at + at // 40) % len(SHAPES)])
    for at in range(len(COLOURS) * len(SHAPES))
)


def free_look(seat: int, taken: Collection[Look]) -> Look:
    """Returns the seat's own look, or the next if someone has taken that to another seat."""
    own = (seat - 1) % len(LOOKS)
    in_turn = LOOKS[own:] + LOOKS[:own]
    looks = (Look(colour, shape, number) for number in count(1) for colour, shape, _ in in_turn)
    return next(each for each in looks if each not in taken)
