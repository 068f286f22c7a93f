"""Puts players' and teams' names into a message, in place of their numbers."""

from collections.abc import Callable
from dataclasses import dataclass

from buzzbox_engines.words import Message, SeatList, SeatName, SeatWord, TeamName, plain


@dataclass(frozen=True, slots=True)
class Naming:
    """Rewords messages for a panel, a page or a voice. Where a name is None, the number stays."""

    of_seat: Callable[[int], Message | None]
    of_team: Callable[[int], Message | None]
    of_value: Callable[[int | str], int | str] = lambda value: value  # a page hides secrets by it

    def __call__(self, message: Message) -> Message:
        match message.meaning:
            case SeatName(seat) if name := self.of_seat(seat):
                return name
            case TeamName(team) if name := self.of_team(team):
                return name
            case SeatWord(seat) if self.of_seat(seat):
                return plain("")
            case SeatList(seats, without_the_word) if any(
                self.of_seat(seat) for seat in seats if isinstance(seat, int)
            ):
                return self(without_the_word)
        return message.with_args(
            (key, self(value) if isinstance(value, Message) else self.of_value(value))
            for key, value in message.args
        )
