"""Decides a race: who was first, who was last, and who is too close to call."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from buzzbox_engines.events import MS, SECOND, Seat

QUICKEST_HUMAN_US = 100 * MS
TIME_ALLOWED_US = 3 * SECOND


@dataclass(frozen=True, slots=True)
class Verdict:
    """Holds a race's result: each seat's time, and who pressed early or not at all."""

    times_us: Mapping[Seat, int]  # from the cue, handicap included, quickest first
    early: tuple[Seat, ...]
    absent: tuple[Seat, ...]
    band_us: int

    @property
    def order(self) -> tuple[Seat, ...]:
        """Lists the seats for display, equal times by seat. Rules must use `first` and `last`."""
        return tuple(self.times_us)

    @property
    def first(self) -> tuple[Seat, ...]:
        return self._level_with(min(self.times_us.values(), default=0))

    @property
    def last(self) -> tuple[Seat, ...]:
        return self._level_with(max(self.times_us.values(), default=0))

    @property
    def losers(self) -> tuple[Seat, ...]:
        return self.early or self.absent or self.last

    def gap_us(self, seat: Seat) -> int:
        return self.times_us[seat] - min(self.times_us.values())

    def too_close(self, seat: Seat) -> bool:
        return len(self._level_with(self.times_us[seat])) > 1

    def _level_with(self, time_us: int) -> tuple[Seat, ...]:
        # Measured from one press, never along a chain of near ties.
        times = self.times_us
        return tuple(seat for seat in sorted(times) if abs(times[seat] - time_us) <= self.band_us)


@dataclass(frozen=True, slots=True)
class Race:
    """Takes presses in stamp order, and keeps each seat's first."""

    seats: tuple[Seat, ...]
    cue_us: int | None = None
    earliest_us: int = 0  # after the cue; anything sooner is a false start
    latest_us: int | None = None  # after the cue; anything later does not count
    handicaps_us: Mapping[Seat, int] = field(default_factory=dict)
    stamps_us: Mapping[Seat, int] = field(default_factory=dict)
    early: tuple[Seat, ...] = ()
    band_us: int = 0

    @staticmethod
    def of_reactions(seats: tuple[Seat, ...]) -> Race:
        return Race(seats, earliest_us=QUICKEST_HUMAN_US, latest_us=TIME_ALLOWED_US)

    def cued(self, at_us: int) -> Race:
        return replace(self, cue_us=at_us)

    def waits_for(self, seat: Seat) -> bool:
        return seat in self.seats and seat not in self.stamps_us and seat not in self.early

    def pressed(self, seat: Seat, at_us: int, band_us: int, *, foul: bool = False) -> Race:
        """Adds a press. `foul` makes it a false start whenever it came: the wrong key, say."""
        if not self.waits_for(seat):
            return self
        if foul or self.cue_us is None or self.too_soon(at_us):
            return replace(self, early=tuple(sorted((*self.early, seat))))
        if self.latest_us is not None and at_us > self.cue_us + self.latest_us:
            return self
        stamps_us = {**self.stamps_us, seat: at_us}
        return replace(self, stamps_us=stamps_us, band_us=max(self.band_us, band_us))

    def too_soon(self, at_us: int) -> bool:
        return self.cue_us is None or at_us < self.cue_us + self.earliest_us

    def without(self, seats: tuple[Seat, ...]) -> Race:
        return replace(
            self,
            seats=tuple(seat for seat in self.seats if seat not in seats),
            stamps_us={seat: at for seat, at in self.stamps_us.items() if seat not in seats},
        )

    @property
    def first_known_us(self) -> int | None:
        """Returns the time from which nobody can tie for first any more."""
        return min(self.stamps_us.values()) + self.band_us + 1 if self.stamps_us else None

    @property
    def last_known_us(self) -> int | None:
        """Returns the time from which the whole order is final."""
        if self.cue_us is None:
            return None
        if not any(self.waits_for(seat) for seat in self.seats):
            return max(self.stamps_us.values(), default=self.cue_us) + self.band_us + 1
        return None if self.latest_us is None else self.cue_us + self.latest_us + 1

    @property
    def verdict(self) -> Verdict:
        times = sorted(
            (at_us - (self.cue_us or 0) + self.handicaps_us.get(seat, 0), seat)
            for seat, at_us in self.stamps_us.items()
        )
        absent = tuple(seat for seat in self.seats if self.waits_for(seat))
        times_us = {seat: time_us for time_us, seat in times}
        return Verdict(times_us, self.early, absent, self.band_us)
