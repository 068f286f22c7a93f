"""Declares and checks a game's options: a frozen dataclass whose fields are made by `option`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from buzzbox_engines.events import HIGHEST_SEAT, Seat
from buzzbox_engines.words import Message, listed, near_miss, plain

Value = bool | int | str | tuple[int, ...]
V = TypeVar("V", bound=Value)

_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}


class SetupError(ValueError):
    """A game cannot start as asked. The message is for the person who asked."""

    def __init__(self, problem: str = "", why: Message | None = None) -> None:
        """`problem` names options as they are typed. `why` says it in the lobby's words."""
        super().__init__(problem)
        self.why = why or plain(problem)


@dataclass(frozen=True)
class Option:
    """Describes one option: its default, its label in the lobby, and the values that it allows."""

    default: Value
    label: Message
    about: str
    steps: tuple[int | str, ...] = ()  # what the lobby offers; a word's only values
    limits: tuple[int, int] = (0, 0)  # with a word for a default, it takes that word or a number
    zero: Message | None = None  # what 0 means, where it is allowed below the limits
    words: Mapping[str, Message] = field(default_factory=dict)  # for the values that are words
    rare: bool = False
    is_a_seat: bool = False  # so the box may fill in a phone's, which can be past the limits

    @property
    def per_seat(self) -> bool:
        return isinstance(self.default, tuple)

    @property
    def allowed(self) -> str:
        if isinstance(self.default, bool):
            return "true or false"
        if isinstance(self.default, str) and any(self.limits):
            return "{} to {}, or {}".format(*self.limits, self.default)
        if isinstance(self.default, str):
            return f"{listed(self.steps[:-1])} or {self.steps[-1]}"
        span = "{} to {}".format(*self.limits) + (f", or 0 for {self.zero}" if self.zero else "")
        return f"a number for each seat, with commas between: {span}" if self.per_seat else span

    def read(self, name: str, given: object) -> Value:
        """Takes a value, or the text that someone typed for it."""
        parts = given if isinstance(given, list | tuple) else [given]
        text = ",".join(map(str, parts)).strip().lower()
        problem = f"{name} cannot be {given!r}."
        if isinstance(self.default, str) and (text == self.default or not any(self.limits)):
            if text not in self.steps:
                raise SetupError(f"{problem} {near_miss(text, map(str, self.steps))}")
            return text
        try:
            if isinstance(self.default, bool):
                return _TRUTH[text]
            if self.per_seat:
                return tuple(self._number(part) for part in text.split(",")) if text else ()
            return self._number(text)
        except (KeyError, ValueError):
            raise SetupError(f"{problem} It takes {self.allowed}.") from None

    def _number(self, text: str) -> int:
        number = int(text)
        highest = HIGHEST_SEAT if self.is_a_seat else self.limits[1]
        if self.limits[0] <= number <= highest or (number == 0 and self.zero):
            return number
        raise ValueError(text)


def option(default: V, label: Message, about: str, **details: Any) -> V:
    details.setdefault("steps", tuple(details.get("words", ())))
    return field(default=default, metadata={"option": Option(default, label, about, **details)})


def options_of(declared: type) -> Mapping[str, Option]:
    return {each.name: each.metadata["option"] for each in fields(declared)}


def of_seat(values: tuple[int, ...], seat: Seat) -> int:
    """Returns a seat's value of a per-seat option, or 0 if the list is too short to reach it."""
    return values[seat - 1] if 1 <= seat <= len(values) else 0


def check_per_seat(name: str, values: tuple[int, ...], seats: tuple[Seat, ...]) -> None:
    """Refuses a per-seat option that gives a value to a seat past the last one playing."""
    if any(values[max(seats) :]):
        raise SetupError(f"{name} goes past seat {max(seats)}, the last one playing.")
