"""Watches for the long holds that pause a game."""

from typing import Generic, NamedTuple, TypeVar

from buzzbox_engines.events import HOST, SECOND, Seat

PAUSE_HOLD_US = 3 * SECOND

Moment = TypeVar("Moment")


class Hold(NamedTuple, Generic[Moment]):
    since_us: int
    before: Moment  # how things stood as the key went down, which a pause goes back to


class Pause(NamedTuple, Generic[Moment]):
    at_us: int
    first_hold: Hold[Moment]


class PauseHolds(Generic[Moment]):
    def __init__(self) -> None:
        self._holds: dict[Seat, Hold[Moment]] = {}  # oldest first

    def down(self, seat: Seat, at_us: int, before: Moment) -> None:
        self._holds[seat] = Hold(at_us, before)

    def up(self, seat: Seat) -> None:
        self._holds.pop(seat, None)

    def forget(self) -> None:
        self._holds.clear()

    def next_pause(self, people: int) -> Pause[Moment] | None:
        """The pause that will come if the keys that are down now stay down."""
        host = [hold for seat, hold in self._holds.items() if seat == HOST]
        seats = [hold for seat, hold in self._holds.items() if seat != HOST]
        groups = [(host, 1), (seats, 1 if people == 1 else 2)]
        pauses = [
            Pause(holds[needed - 1].since_us + PAUSE_HOLD_US, holds[0])
            for holds, needed in groups
            if len(holds) >= needed
        ]
        return min(pauses, key=lambda pause: pause.at_us, default=None)
