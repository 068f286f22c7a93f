"""Defines what a quiz is started with: a pack's questions, dealt for the box that will ask them."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from buzzbox_engines.events import Action, Seat

MOST_CHOICES = 6
LONGEST_TYPED = 60
LONGEST_PAPER = 200  # questions
CLIPS = (".mp3", ".m4a", ".ogg", ".wav")
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")

_GROUPED = re.compile(r"-?\d{1,3}(?:([, '])\d{3})(?:\1\d{3})*(?:\.\d+)?")
_PLAIN = re.compile(r"-?(?:\d+(?:[.,]\d*)?|[.,]\d+)")
_SIGNS = str.maketrans("\u066b\u066c\u2212\u2019", ".,-'")  # Persian marks, a minus, an apostrophe


class Style(StrEnum):
    """Names a way of playing a pack. Each is a preset of the same name."""

    EVERYONE = "everyone"
    BUZZ = "buzz"
    CLOSEST = "closest"
    LAST_ONE_OUT = "last-one-out"


@dataclass(frozen=True, slots=True)
class Question:
    """Holds one question. With `choices`, each of its `answers` is one of them."""

    text: str
    answers: tuple[str, ...]  # any one of them is right
    choices: tuple[str, ...] = ()
    round: str = ""
    points: int = 1
    seconds: int = 20
    media: str = ""  # the file name of a picture or a sound clip
    margin: str = ""  # how far a number may be out, and still be right

    @property
    def number(self) -> Fraction | None:
        """The answer, if it is a number that must be guessed and not chosen."""
        return None if self.choices else number_in(self.answers[0])


@dataclass(frozen=True)
class Paper:
    """Holds the questions of one game, in order, and how its seats can answer them."""

    pack: str
    questions: tuple[Question, ...]
    left_out: int = 0  # of the rounds that were chosen, because this box cannot ask them
    keys: Mapping[Seat, int] = field(default_factory=dict)  # of each seat that is not a phone
    hosted: bool = False  # someone has a host's page, where alone an answer can be seen early
    pupils: Mapping[int, str] = field(default_factory=dict)  # names by id, if a class is playing
    on_panels: bool = False  # there can be no TV, so people on keys must wait for pages to turn
    screenless: tuple[Seat, ...] = ()  # the seats that have only the table's screen to read


class TypedAnswer(NamedTuple):
    """Carries what someone typed, with the console's opinion of it, as an action."""

    number: int  # of the question, from 1
    text: str
    right: bool
    rude: bool = False

    @property
    def action(self) -> Action:
        return Action("typed", f"{self.number} {self.right:d}{self.rude:d} {self.text}")

    @staticmethod
    def of(action: Action) -> "TypedAnswer":
        number, flags, text = str(action.value).split(" ", 2)
        return TypedAnswer(int(number), text, flags[0] == "1", flags[1] == "1")


def number_in(text: str) -> Fraction | None:
    """Reads digits of any script. A comma before just three digits groups thousands."""
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS).strip()
    if len(text) > LONGEST_TYPED:
        return None
    if (grouped := _GROUPED.fullmatch(text)) and int(text.partition(grouped[1])[0]):
        return Fraction(text.replace(grouped[1], ""))
    return Fraction(text.replace(",", ".")) if _PLAIN.fullmatch(text) else None


def is_near_enough(text: str, question: Question) -> bool:
    """Tells whether a number is one of the answers, or within the question's margin of one."""
    guess, margin = number_in(text), number_in(question.margin) or 0
    answers = (number for number in map(number_in, question.answers) if number is not None)
    return guess is not None and any(abs(guess - answer) <= margin for answer in answers)
