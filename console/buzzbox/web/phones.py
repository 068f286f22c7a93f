"""Tracks which phone has which seat, and tells the session of those that come and go."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial

from buzzbox.core.capabilities import Capabilities
from buzzbox.hardware.inputs.phone import AWAY_AFTER_US, Phone
from buzzbox.hardware.pipeline import Pipeline
from buzzbox.session.commands import Arrive, Join, Leave
from buzzbox.session.saved_table import SavedPhone
from buzzbox_engines.events import HIGHEST_SEAT, SECOND, Seat


class Phones:
    """Holds the phones that have a seat, by the numbers that the web process gave them."""

    def __init__(self, wired: Collection[Seat], ask: Callable[[int], None]) -> None:
        self.by_number: dict[int, Phone] = {}
        self.arrivals: dict[int, Arrive] = {}  # what each said as it joined
        self.fingerprints: dict[int, str] = {}  # of their tokens
        self.pads: dict[int, int] = {}  # the place of each that is on a kiosk's touch screen
        self._seats = [Seat(number) for number in range(max(wired) + 1, HIGHEST_SEAT + 1)]
        self._ask = ask

    def restore(self, saved: Mapping[Seat, SavedPhone], now_us: int) -> None:
        """Seats the phones from before a restart, as away. Each is numbered after its seat."""
        for seat, phone in saved.items():
            self.seat(seat, seat, now_us)
            self.by_number[seat].heard_us -= max(phone.away_s * SECOND, AWAY_AFTER_US + 1)
            self.fingerprints[seat] = phone.fingerprint

    def free_seat(self, in_play: Collection[Seat], most_phones: int) -> Seat | None:
        if len(self.by_number) >= most_phones:
            return None
        taken = {*in_play, *(phone.seat for phone in self.by_number.values())}
        return next((seat for seat in self._seats if seat not in taken), None)

    def longest_gone(self, in_play: Collection[Seat], now_us: int) -> int | None:
        """Returns the phone that should make way for a newcomer: one in no game, if possible."""
        gone = {number: phone for number, phone in self.by_number.items() if phone.away(now_us)}
        return min(gone, key=lambda n: (gone[n].seat in in_play, gone[n].heard_us), default=None)

    @property
    def pad_seats(self) -> tuple[Seat, ...]:
        in_order = sorted(self.pads, key=self.pads.__getitem__)
        return tuple(self.by_number[number].seat for number in in_order)

    def number_at(self, seat: Seat) -> int | None:
        return next((n for n, phone in self.by_number.items() if phone.seat == seat), None)

    def seat(self, number: int, seat: Seat, now_us: int) -> None:
        self.by_number[number] = Phone(seat, partial(self._ask, number), now_us)

    def remove(self, number: int) -> None:
        self.by_number.pop(number).hang_up()
        self.arrivals.pop(number, None)
        self.fingerprints.pop(number, None)
        self.pads.pop(number, None)

    def swap(self, one: Seat, other: Seat, now_us: int) -> None:
        for number, seat in (self.number_at(one), other), (self.number_at(other), one):
            if number is not None:
                self.seat(number, seat, now_us)


class PhoneSeats:
    """Tells one pipeline's session of the phones that come and go."""

    def __init__(self, phones: Phones, pipeline: Pipeline) -> None:
        self.fitted: list[Phone] = []
        self.arriving: set[Seat] = set()  # the session has yet to hear their names
        self._phones, self._pipeline = phones, pipeline
        self._fitted_for: object = None
        self._known: set[int] = set()  # phones whose players have arrived
        self._away: dict[Phone, bool] = {}
        for seat in self._awaited:
            if phones.number_at(seat) is None:  # its player left the game before that was cut off
                self.fitted.append(Phone(seat, lambda: None, pipeline.clock()))

    @property
    def in_play(self) -> Collection[Seat]:
        """The seats of the match, or else of the one that may yet be resumed."""
        match = self._pipeline.session.match
        return match.state.seats if match else self._awaited

    @property
    def _awaited(self) -> Collection[Seat]:
        saved = self._pipeline.session.memory.unfinished
        return saved.phone_seats if saved else ()

    def refit(self, wired: Capabilities, now_us: int) -> None:
        """Tells the session which phones have seats, and which are away.

        A phone that was removed keeps its place, empty, until its game is over.
        """
        session = self._pipeline.session
        playing = session.people if session.match else self._awaited
        away = {each: each.away(now_us) for each in self._phones.by_number.values()}
        empty = {*playing} - {phone.seat for phone in away}
        away |= {each: True for each in self.fitted if each.seat in empty}
        if (wired, away) == self._fitted_for:
            return
        self._fitted_for, self.fitted = (wired, away), [*away]
        capabilities = replace(
            wired.with_phones([phone.seat for phone in away]),
            touch=self._phones.pad_seats,
            away=frozenset(phone.seat for phone in away if away[phone]),
        )
        self._pipeline.refit(capabilities, self.fitted)
        self._announce(away, now_us)

    def _announce(self, away: dict[Phone, bool], now_us: int) -> None:
        """A phone leaves the lobby when it goes quiet, and joins when it comes or comes back."""
        submit = self._pipeline.dispatcher.submit
        spare_pads = {*self._phones.pad_seats} - {
            *self._pipeline.session.people
        }  # a menu joins them
        for number, phone in self._phones.by_number.items():
            if number not in self._known and number in self._phones.arrivals:
                self.arriving.add(phone.seat)
                submit(self._phones.arrivals[number], phone.seat, now_us)
        for phone, is_away in away.items():
            is_spare = phone.seat in spare_pads and not is_away
            if is_away != self._away.get(phone) and not is_spare:
                submit(Leave() if is_away else Join(), phone.seat, now_us)
        self._known, self._away = set(self._phones.by_number), away
