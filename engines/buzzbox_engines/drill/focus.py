"""Plans a short lesson on one need: its kind of question, and three levels that get harder."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from buzzbox_engines.counting import EVERYTHING, Mistake, Skill
from buzzbox_engines.drill.options import ANY, GENTLE, NO_FOCUS, Kind, Options
from buzzbox_engines.drill.syllabus import Topic
from buzzbox_engines.options import Value

LEVELS = 3
QUESTIONS = 12
# For each year: the first number, the step and the turning point of a bounce, and what is fizz.
BOUNCES = ((1, 1, 5), (6, 1, 10), (18, 1, 22), (10, 10, 50), (25, 25, 125))
DIVISORS = ((2, 0), (2, 0), (5, 0), (3, 0), (3, 5))


class Level(NamedTuple):
    """Describes the numbers of one level, and the first year that is ready for them."""

    year: int
    steps: tuple[int, ...]
    low: int
    high: int


def _ladder(*levels: tuple[int, tuple[int, ...], int, int]) -> tuple[Level, ...]:
    return tuple(Level(*level) for level in levels)


def _either_way(*steps: int) -> tuple[int, ...]:
    return (*steps, *(-step for step in steps))


_ON, _BACK, _BOTH = (1,), (-1,), _either_way(1)
_COUNTING_ON = _ladder(
    (0, _ON, 1, 6), (0, _ON, 5, 10), (0, _ON, 11, 20),
    (1, _ON, 21, 50), (1, _ON, 51, 100), (3, _ON, 101, 999), (4, _ON, 1001, 2000),
)  # fmt: skip
LADDERS: Mapping[str, tuple[Level, ...]] = {
    Skill.SEEING_HOW_MANY: _ladder((0, (), 1, 3), (0, (), 2, 5), (0, (), 4, 6)),
    Skill.COUNTING_OBJECTS: _ladder(
        (0, (), 7, 8), (0, (), 7, 9), (0, (), 8, 10), (1, (), 11, 15), (1, (), 15, 20),
    ),
    Skill.COUNTING_ON: _COUNTING_ON,
    Skill.COUNTING_BACK: _ladder(
        (0, _BACK, 1, 4), (0, _BACK, 3, 6), (0, _BACK, 5, 9),
        (1, _BACK, 10, 20), (1, _BACK, 21, 100), (3, _BACK, 101, 999), (4, _BACK, 1001, 2000),
    ),
    Skill.CROSSING_TENS: _ladder(
        (0, _ON, 1, 20), (0, _BOTH, 1, 20), (0, _BOTH, 19, 30),
        (1, _ON, 31, 99), (1, _BOTH, 41, 99), (3, _BOTH, 101, 999), (4, _BOTH, 1001, 2000),
    ),
    Skill.CROSSING_HUNDREDS: _ladder(
        (0, _ON, 1, 200), (0, _BOTH, 1, 200), (0, _either_way(1, 10), 101, 300),
        (3, _BOTH, 301, 1000), (3, _either_way(1, 10), 501, 1000),
        (4, _either_way(1, 10), 1001, 2000),
    ),
    Skill.COUNTING_IN_STEPS: _ladder(
        (0, (2,), 1, 14), (0, (2, 10), 11, 50), (0, (5,), 21, 60), (2, (3, 5), 31, 99),
        (3, (4, 8), 31, 100), (4, (6, 7, 9), 41, 110),
    ),
    Skill.BACK_IN_STEPS: _ladder(
        (0, (-2,), 1, 12), (0, (-2, -10), 11, 50), (0, (-5,), 21, 90),
        (3, (-5, -10, -50), 101, 500), (4, (-6, -7, -9, -25), 21, 150),
    ),
    Skill.CHANGING_DIRECTION: _ladder(
        (0, _BACK, 3, 8), (0, _BOTH, 3, 12), (0, _BOTH, 8, 20),
        (2, _BOTH, 21, 99), (3, _either_way(10), 30, 200), (4, _either_way(25), 75, 500),
    ),
    Skill.MULTIPLES: _ladder(
        (0, _ON, 2, 8), (0, _ON, 7, 14), (0, _ON, 13, 20), (2, _ON, 21, 50), (4, _ON, 51, 100),
    ),
    Skill.BELOW_ZERO: _ladder(
        (0, _BACK, -4, 0), (0, _BOTH, -10, 0), (0, _either_way(1, 2), -20, -5),
        (4, _either_way(2, 5, 10), -50, -10),
    ),
    Mistake.REVERSED_DIGITS: _ladder(
        (0, _ON, 12, 14), (0, _ON, 13, 17), (0, _ON, 16, 19),
        (1, _ON, 21, 50), (1, _ON, 51, 99), (3, _ON, 101, 999),
    ),
    Mistake.SKIPPED: _COUNTING_ON,
    Mistake.REPEATED: _COUNTING_ON,
}  # fmt: skip


def levels_of(focus: str, year: int) -> tuple[Topic, ...]:
    """Returns the three hardest levels that a year is ready for, the easiest first."""
    if focus == EVERYTHING:  # the basics of the year below, if there is one
        basics = (Skill.COUNTING_ON, Skill.COUNTING_BACK, Skill.CROSSING_TENS)
        return tuple(levels_of(skill, max(year - 1, 0))[at] for at, skill in enumerate(basics))
    ready = [level for level in LADDERS[focus] if level.year <= year]
    return tuple(_topic(focus, level) for level in ready[-LEVELS:])


def _topic(focus: str, level: Level) -> Topic:
    if focus in tuple(Skill):
        return Topic(1, Skill(focus), level.steps, level.low, level.high)
    return Topic(1, Skill.COUNTING_ON, level.steps, level.low, level.high, lure=Mistake(focus))


def kinds_for(focus: str, year: int) -> tuple[Kind, ...]:
    """Lists the kinds of question that can practise a need, the best first."""
    match levels_of(focus, year)[0].skill:
        case Skill.SEEING_HOW_MANY | Skill.COUNTING_OBJECTS:
            return (Kind.DOTS,)
        case Skill.CHANGING_DIRECTION:
            return (Kind.BOUNCE,)
        case Skill.MULTIPLES:
            return (Kind.FIZZ,)
    best = (Kind.COUNT, Kind.MISSING) if year < 2 else (Kind.MISSING, Kind.COUNT)
    return (*best, Kind.SPOT)


def fitted(options: Options) -> Options:
    """Lets a focus overrule a kind that cannot practise it, and any numbers that were set."""
    if options.focus == NO_FOCUS:
        return options
    kinds = kinds_for(options.focus, options.year)
    kind = options.kind if options.kind in kinds else kinds[0].value
    if kind == Kind.BOUNCE:
        start, step, limit = BOUNCES[options.year]
        return replace(options, kind=kind, start=start, step=step, limit=limit)
    return replace(options, kind=kind, start=ANY, step=0, limit=0)


def lesson_on(focus: str, year: int) -> dict[str, Value]:
    """Returns the drill's options for a short, untimed lesson on the need with this key."""
    kind, (fizz, buzz) = kinds_for(focus, year)[0], DIVISORS[year]
    return {
        "focus": str(focus),
        "kind": kind.value,
        "year": year,
        "each": QUESTIONS,
        "fluent_s": 0,
        "answer_s": 0,
        **GENTLE,
        **({"fizz": fizz, "buzz": buzz} if kind is Kind.FIZZ else {}),
    }
