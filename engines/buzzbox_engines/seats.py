"""Names seats in words. Use only these, since a page puts a player's name in their place."""

from collections.abc import Sequence

from buzzbox_engines.events import Seat
from buzzbox_engines.widgets import (
    Big,
    Widget,
    heading,
)
from buzzbox_engines.words import (
    Message,
    SeatLabel,
    SeatList,
    SeatName,
    SeatWord,
    in_a_list,
    plain,
    say,
)

SEAT_WORD = say("Seat")


def seat_name(seat: Seat | str) -> Message:
    if isinstance(seat, str):
        return plain(seat)
    if seat > 99:  # a panel's lines have no room for the word and a third digit
        return seat_tag(seat)
    return say("Seat {seat}", seat=seat).that_means(SeatName(seat))


def seat_number(seat: Seat) -> Message:
    return say("{seat}", seat=seat).that_means(SeatName(seat))


def seat_label(seat: Seat) -> Message:
    """A tile's face that stays a number on a page, with the player's name under it."""
    return plain(seat).that_means(SeatLabel(seat))


def seat_tag(seat: Seat) -> Message:
    # Translators: a seat's number, where there is room for only two or three letters.
    return say("#{seat}", seat=seat).that_means(SeatName(seat))


def big_seat(seat: Seat) -> tuple[Widget, Widget]:
    return heading(SEAT_WORD.that_means(SeatWord(seat))), Big(seat_number(seat))


def seat_numbers(seats: Sequence[Seat | str]) -> Message:
    return in_a_list(plain(each) if isinstance(each, str) else seat_number(each) for each in seats)


def seat_names(seats: Sequence[Seat | str]) -> Message:
    if len(seats) == 1:
        return seat_name(seats[0])
    if len(seats) > 3:
        return say("{count} seats", count=len(seats))
    numbers = seat_numbers(seats)
    return say("Seats {seats}", seats=numbers).that_means(SeatList(tuple(seats), numbers))
