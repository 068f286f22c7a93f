"""The date on the wall. It labels things, and never orders or times them: it may jump."""

from typing import NamedTuple, Protocol


class LocalTime(NamedTuple):
    year: int
    month: int
    day: int
    hour: int
    minute: int

    @property
    def date(self) -> str:
        return f"{self.year:04}-{self.month:02}-{self.day:02}"

    def __str__(self) -> str:
        return f"{self.date} {self.hour:02}:{self.minute:02}"


class Calendar(Protocol):
    def now(self) -> LocalTime: ...

    def set(self, time: LocalTime) -> None: ...


class StoppedCalendar:
    def __init__(self) -> None:
        self._time = LocalTime(2026, 1, 1, 12, 0)

    def now(self) -> LocalTime:
        return self._time

    def set(self, time: LocalTime) -> None:
        self._time = time
