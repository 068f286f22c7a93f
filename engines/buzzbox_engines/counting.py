"""Defines the terms that the drill and the teacher's report share. Their values are stored, so
they must never change.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Protocol

from buzzbox_engines.options import Value
from buzzbox_engines.words import Message, say


class Grade(StrEnum):
    """Says how well a question was answered."""

    FLUENT = "fluent"
    SLOW = "slow"  # right, but after the teacher's limit
    WRONG = "wrong"
    NONE = "none"  # no answer in time

    @property
    def right(self) -> bool:
        return self in (Grade.FLUENT, Grade.SLOW)


class Mistake(StrEnum):
    """Names a kind of miscount. An answer is given the first of these that fits."""

    SKIPPED = "skipped"
    REPEATED = "repeated"
    WRONG_DIRECTION = "wrong_direction"
    BOUNDARY = "boundary"
    REVERSED_DIGITS = "reversed_digits"
    WRONG_STEP = "wrong_step"
    OTHER = "other"

    @property
    def label(self) -> Message:
        return _MISTAKES[self]


class Skill(StrEnum):
    """Names what a question tests. The skills are in the order in which they are taught."""

    SEEING_HOW_MANY = "seeing_how_many"  # up to 6 dots
    COUNTING_OBJECTS = "counting_objects"  # 7 to 20 dots
    COUNTING_ON = "counting_on"  # in ones, within a ten
    COUNTING_BACK = "counting_back"  # in ones, within a ten
    CROSSING_TENS = "crossing_tens"  # in ones, either way: 39 to 40, 40 to 39
    CROSSING_HUNDREDS = "crossing_hundreds"  # in ones or tens, either way: 199 to 200, 190 to 200
    COUNTING_IN_STEPS = "counting_in_steps"  # on, by 2 or more
    BACK_IN_STEPS = "back_in_steps"  # back, by 2 or more
    CHANGING_DIRECTION = "changing_direction"  # the turn at either end of a bounce
    MULTIPLES = "multiples"  # fizz buzz
    BELOW_ZERO = "below_zero"  # any step to or from a negative number

    @property
    def label(self) -> Message:
        return _SKILLS[self]


# A need's key is a skill, one of these mistakes, or EVERYTHING.
HABITS = (Mistake.REVERSED_DIGITS, Mistake.SKIPPED, Mistake.REPEATED)
EVERYTHING = "everything"


@dataclass(frozen=True, slots=True)
class Plan:
    """Says how a pupil's next lesson should differ from the usual. It is made between lessons."""

    in_doubt: tuple[Skill, ...] = ()  # may be weak, so more answers are wanted
    due: tuple[Skill, ...] = ()  # went badly, and it is time to come back to them
    mastered: Mapping[Skill, int] = field(default_factory=dict, hash=False)  # with that year
    may_move_on: bool = False  # nothing stands in the way, once enough is mastered


@dataclass(frozen=True, slots=True)
class Pupil:
    """Describes a pupil. `name` is only for views; `practice` is each skill's (right, asked)."""

    id: int
    name: str
    practice: Mapping[Skill, tuple[int, int]] = field(default_factory=dict, hash=False)
    reading: str = ""  # how the name is said, if the class list tells
    badge: int = 0  # the number of their animal, which no classmate has
    plan: Plan = Plan()


class Exercise(Protocol):
    """Describes a worksheet's question: a row with a gap, or with no row, things to count."""

    @property
    def shown(self) -> tuple[int, ...]: ...

    @property
    def answer(self) -> int | str: ...

    @property
    def after(self) -> tuple[int, ...]: ...


class FollowUps(NamedTuple):
    """Says how a game practises one need. Each function takes the need's key and a year first."""

    options: Callable[[str, int], Mapping[str, Value]]
    worksheet: Callable[[str, int, int, int], Sequence[Exercise]]  # and then a count and a seed


_MISTAKES = {
    Mistake.SKIPPED: say("Skipping a number"),
    Mistake.REPEATED: say("Repeating a number"),
    Mistake.WRONG_DIRECTION: say("Going the wrong way"),
    Mistake.BOUNDARY: say("The wrong ten or hundred"),
    Mistake.REVERSED_DIGITS: say("Reversing digits"),
    Mistake.WRONG_STEP: say("The wrong size of step"),
    Mistake.OTHER: say("Other mistakes"),
}

_SKILLS = {
    Skill.SEEING_HOW_MANY: say("Seeing how many"),
    Skill.COUNTING_OBJECTS: say("Counting objects"),
    Skill.COUNTING_ON: say("Counting on"),
    Skill.COUNTING_BACK: say("Counting back"),
    Skill.CROSSING_TENS: say("Crossing tens"),
    Skill.CROSSING_HUNDREDS: say("Crossing hundreds"),
    Skill.COUNTING_IN_STEPS: say("Counting in steps"),
    Skill.BACK_IN_STEPS: say("Counting back in steps"),
    Skill.CHANGING_DIRECTION: say("Changing direction"),
    Skill.MULTIPLES: say("Multiples"),
    Skill.BELOW_ZERO: say("Counting below zero"),
}
