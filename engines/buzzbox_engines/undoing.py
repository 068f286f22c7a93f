"""Says what a quiz's Undo would take back."""

from buzzbox_engines.events import Seat
from buzzbox_engines.seats import seat_name
from buzzbox_engines.words import Message, say


def a_mark(seat: Seat, change: int = 0, *, right: bool) -> Message:
    who = seat_name(seat)
    words = say("Undo: {who} right", who=who) if right else say("Undo: {who} wrong", who=who)
    return _with_points(words, change) if change else words


def points(seat: Seat, change: int) -> Message:
    return _with_points(say("Undo: {who}", who=seat_name(seat)), change)


def a_team(seat: Seat) -> Message:
    return say("Undo: {who}'s team", who=seat_name(seat))


def _with_points(words: Message, change: int) -> Message:
    if change < 0:
        return say("{what}, -{points}", what=words, points=-change)
    return say("{what}, +{points}", what=words, points=change)
