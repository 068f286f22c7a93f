"""Who has which seat, and what they are called. Names live here alone, and are never stored."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from buzzbox.core.capabilities import Capabilities, Output
from buzzbox.hardware.inputs.phone import Phone
from buzzbox.i18n.text import tidy
from buzzbox_engines.events import HIGHEST_SEAT, MOST_SEATS, Key, Seat

LONGEST_NAME = 16


def tidied(name: str) -> str:
    name = tidy(name)
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1].rstrip()}\u2026"


class Party:
    def __init__(self, wired: Collection[Seat], ask: Callable[[int], None]) -> None:
        self.phones: dict[int, Phone] = {}  # by the web process's ids
        self.names: dict[Seat, str] = {}  # replaced, never changed: another thread reads it
        self._seats = [Seat(number) for number in range(max(wired) + 1, HIGHEST_SEAT + 1)]
        self._ask = ask

    def free_seats(self, in_play: Collection[Seat]) -> list[Seat]:
        taken = {*in_play, *(phone.seat for phone in self.phones.values())}
        return [seat for seat in self._seats if seat not in taken]

    @property
    def is_full(self) -> bool:
        return len(self.phones) >= MOST_SEATS

    def longest_gone(self, in_play: Collection[Seat], now_us: int) -> int | None:
        """The phone that should make way for a newcomer: one that is in no game, if possible."""
        gone = {number: phone for number, phone in self.phones.items() if phone.away(now_us)}
        return min(gone, key=lambda n: (gone[n].seat in in_play, gone[n].heard_us), default=None)

    def remove(self, number: int) -> None:
        phone = self.phones.pop(number)
        phone.hang_up()
        self.name(phone.seat, "")

    def phone_at(self, seat: Seat) -> int | None:
        return next((number for number, phone in self.phones.items() if phone.seat == seat), None)

    def seat(self, number: int, seat: Seat, now_us: int) -> None:
        self.phones[number] = Phone(seat, partial(self._ask, number), now_us)

    def name(self, seat: Seat, name: str) -> None:
        """Two of one name get their seats' numbers after it."""
        others = {each: theirs for each, theirs in self.names.items() if each != seat}
        name = f"{tidied(name)} {seat}" if tidied(name) in others.values() else tidied(name)
        self.names = others | ({seat: name} if name else {})

    def swap(self, one: Seat, other: Seat, now_us: int) -> bool:
        """Returns whether both were seats for phones."""
        if one not in self._seats or other not in self._seats:
            return False
        moves = {one: other, other: one}
        for number, phone in list(self.phones.items()):
            if phone.seat in moves:
                self.seat(number, moves[phone.seat], now_us)
        self.names = {moves.get(seat, seat): name for seat, name in self.names.items()}
        return True

    def fitted_to(self, wired: Capabilities, phones: Collection[Phone]) -> Capabilities:
        seats = sorted(phone.seat for phone in phones)
        return replace(
            wired,
            keys={**wired.keys, **dict.fromkeys(seats, len(Key))},
            outputs=wired.outputs | {Output("screen", seat) for seat in seats},
            guests=frozenset(seats),
        )
