"""Words as templates with arguments. Games choose them, and only the console spells them out."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import reduce
from typing import Literal, NamedTuple

SeenOn = Literal["no page", "unlocked pages"]

MAY_BREAK = "\N{ZERO WIDTH SPACE}"  # a line of `Text` may end here


class Secret(str):
    """Marks an argument that the box's screens show, and pages hide unless `seen_on` allows."""

    seen_on: SeenOn

    def __new__(cls, text: str, seen_on: SeenOn = "no page") -> Secret:
        secret = super().__new__(cls, text)
        secret.seen_on = seen_on
        return secret


@dataclass(frozen=True, slots=True)
class SeatName:
    """The message names this seat, so its player's name may be shown instead."""

    seat: int


@dataclass(frozen=True, slots=True)
class SeatLabel:
    """The message is this seat's number on a tile, and its player's name may go under it."""

    seat: int


@dataclass(frozen=True, slots=True)
class SeatWord:
    """The message is the word before this seat's number, which a name does not need."""

    seat: int


@dataclass(frozen=True, slots=True)
class SeatList:
    """The message lists these seats after the word "Seats", which names do not need."""

    seats: tuple[int | str, ...]
    without_the_word: Message


@dataclass(frozen=True, slots=True)
class TeamName:
    """The message names this team, so the name that it has tonight may be shown instead."""

    team: int


Meaning = SeatName | SeatLabel | SeatWord | SeatList | TeamName


class Translation(NamedTuple):
    """Holds a template in another language, as it is written and as the box's voice is given it."""

    language: str
    written: str
    spoken: str


class Message(NamedTuple):
    """Holds an English template with its arguments. Functions in seats.py give it a `meaning`."""

    template: str
    args: tuple[tuple[str, int | str | Message], ...] = ()
    meaning: Meaning | None = None
    translations: tuple[Translation, ...] = ()  # a plug-in's own, which no catalogue has

    def that_means(self, meaning: Meaning) -> Message:
        return Message(self.template, self.args, meaning, self.translations)

    def with_args(self, args: Iterable[tuple[str, int | str | Message]]) -> Message:
        """Returns the same words round other arguments, and without their `meaning`."""
        return Message(self.template, tuple(args), None, self.translations)

    def translation(self, language: str) -> Translation | None:
        return next((each for each in self.translations if each.language == language), None)

    def __str__(self) -> str:
        return self.template.format_map({name: str(value) for name, value in self.args})


def say(template: str, **args: int | str | Message) -> Message:
    """The template must be a literal, or it would not reach the translators."""
    return Message(template, tuple(args.items()))


def plain(value: int | str) -> Message:
    """A number or a name, which no language changes."""
    return say("{value}", value=value)


def in_a_list(parts: Iterable[Message]) -> Message:
    return reduce(lambda some, more: say("{some}, {more}", some=some, more=more), parts)


def side_by_side(parts: Iterable[Message]) -> Message:
    return reduce(lambda one, two: say("{one} {two}", one=one, two=two), parts)


def listed(values: Iterable[int | str]) -> str:
    return ", ".join(map(str, values))


def exact_milliseconds(span_us: int) -> str:
    return "{}.{:03}".format(*divmod(span_us, 1000))


def milliseconds(span_us: int) -> str:
    """To a tenth of a millisecond, or to the microsecond where less than one is at stake."""
    whole, rest = divmod(span_us, 1000)
    return f"{whole}.{rest // 100}" if whole else exact_milliseconds(span_us)


def near_miss(word: str, known: Iterable[str]) -> str:
    """The end of a complaint about `word`: what was probably meant, or else all there is."""
    names = list(known)
    if close := get_close_matches(word.lower(), names, n=1):
        return f"Did you mean {close[0]!r}?"
    return f"Choose from: {listed(names)}."
