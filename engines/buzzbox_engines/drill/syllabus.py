"""Says what each year practises, and what a mistake shows."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from buzzbox_engines.chance import Dice
from buzzbox_engines.counting import Mistake, Skill
from buzzbox_engines.drill.options import Kind, Options

MOST_DOTS = 20
SEEN_AT_A_GLANCE = 6
FEWEST_STEPS = 12  # as in a times table


class Topic(NamedTuple):
    """Describes one thing to practise: a skill, its steps and range, and its share of a lesson."""

    share: int
    skill: Skill
    steps: tuple[int, ...]
    low: int
    high: int
    lure: Mistake | None = None  # a mistake that its questions must make room for
    is_ahead: bool = False  # it is the next year's, for a pupil who has been moved on


# Counting on is where reversed digits show, so it mostly starts at the teens.
YEARS = (
    (
        Topic(4, Skill.COUNTING_ON, (1,), 1, 20),
        Topic(3, Skill.COUNTING_BACK, (-1,), 1, 10),
        Topic(1, Skill.CROSSING_TENS, (1,), 1, 20),
    ),
    (
        Topic(5, Skill.COUNTING_ON, (1,), 11, 100),
        Topic(4, Skill.COUNTING_BACK, (-1,), 1, 100),
        Topic(4, Skill.CROSSING_TENS, (1, -1), 1, 100),
        Topic(2, Skill.COUNTING_IN_STEPS, (2, 5, 10), 1, 60),
    ),
    (
        Topic(4, Skill.COUNTING_ON, (1,), 11, 99),
        Topic(4, Skill.COUNTING_BACK, (-1,), 11, 99),
        Topic(4, Skill.CROSSING_TENS, (1, -1), 11, 120),
        Topic(2, Skill.COUNTING_IN_STEPS, (2, 3, 5, 10), 1, 100),
        Topic(1, Skill.BACK_IN_STEPS, (-2, -5, -10), 1, 100),
    ),
    (
        Topic(4, Skill.COUNTING_ON, (1,), 11, 999),
        Topic(3, Skill.COUNTING_BACK, (-1,), 11, 999),
        Topic(3, Skill.CROSSING_TENS, (1, -1), 11, 999),
        Topic(2, Skill.CROSSING_HUNDREDS, (1, -1, 10, -10), 11, 1000),
        Topic(1, Skill.COUNTING_IN_STEPS, (3, 4, 8), 1, 100),
        Topic(1, Skill.COUNTING_IN_STEPS, (5, 10, 50, 100), 1, 1000),
        Topic(2, Skill.BACK_IN_STEPS, (-5, -10, -50, -100), 1, 1000),
    ),
    (
        Topic(5, Skill.COUNTING_IN_STEPS, (6, 7, 9), 1, 110),
        Topic(1, Skill.COUNTING_IN_STEPS, (25,), 1, 1000),
        Topic(1, Skill.COUNTING_IN_STEPS, (1000,), 1, 10_000),
        Topic(3, Skill.BACK_IN_STEPS, (-6, -7, -9, -25), 1, 150),
        Topic(2, Skill.CROSSING_TENS, (1, -1), 101, 2000),
        Topic(4, Skill.CROSSING_HUNDREDS, (1, -1, 10, -10), 101, 2000),
    ),
)
HIGHEST = (20, 100, 120, 1000, 2000)


def most_dots(options: Options) -> int:
    return min(options.limit or (MOST_DOTS if options.year else 10), MOST_DOTS)


def topics_for(options: Options) -> tuple[Topic, ...]:
    if options.kind == Kind.DOTS:
        most = most_dots(options)
        few = Topic(1, Skill.SEEING_HOW_MANY, (), 1, min(most, SEEN_AT_A_GLANCE))
        many = Topic(1 + (most > 10), Skill.COUNTING_OBJECTS, (), SEEN_AT_A_GLANCE + 1, most)
        return (few, many) if most > SEEN_AT_A_GLANCE else (few,)
    return _with_step(options.step, options.year) if options.step else YEARS[options.year]


@lru_cache(maxsize=8)
def _with_step(step: int, year: int) -> tuple[Topic, ...]:
    high = max(HIGHEST[year], FEWEST_STEPS * abs(step))
    crossings = (Skill.CROSSING_TENS, Skill.CROSSING_HUNDREDS)
    topics = (Topic(1 if skill in crossings else 6, skill, (step,), 1, high) for skill in Skill)
    return tuple(topic for topic in topics if places(topic, step))


@lru_cache(maxsize=256)
def places(topic: Topic, step: int) -> tuple[int, ...]:
    """Returns the numbers from which this step tests the topic, with room for two each side."""
    size = abs(step)
    return tuple(
        last
        for last in range((topic.low // size - 1) * size, topic.high + 1, size)
        if covers(topic, last, step) and (topic.low < 0 or min(last - step, last + 2 * step) > 0)
    )


def covers(topic: Topic, last: int, step: int) -> bool:
    if topic.lure is Mistake.REVERSED_DIGITS and backwards(last + step) == last + step:
        return False
    within = topic.low <= last + step <= topic.high
    return within and step in topic.steps and skill_in(last, step) is topic.skill


def pick(debts: Mapping[Topic, int], dice: Dice) -> Topic:
    roll = dice.below(sum(debts.values()))
    return next(topic for topic, debt in debts.items() if (roll := roll - debt) < 0)


# What a step of a count tests, and what went wrong with it


def skill_in(last: int, step: int) -> Skill:
    right = last + step
    if min(last, right) < 0:
        return Skill.BELOW_ZERO
    if abs(step) in (1, 10) and last // 100 != right // 100:
        return Skill.CROSSING_HUNDREDS
    if abs(step) > 1:
        return Skill.COUNTING_IN_STEPS if step > 0 else Skill.BACK_IN_STEPS
    if last // 10 != right // 10:
        return Skill.CROSSING_TENS
    return Skill.COUNTING_ON if step > 0 else Skill.COUNTING_BACK


def mistake_in(said: int, last: int, step: int) -> Mistake:
    """Returns the first kind of mistake that explains the wrong answer `said`."""
    right, unit = last + step, boundary_for(step)
    if said == right + step:
        return Mistake.SKIPPED
    if said == last:
        return Mistake.REPEATED
    if said == last - step:
        return Mistake.WRONG_DIRECTION
    if abs(last) // unit != abs(right) // unit and (said - right) % unit == 0:
        return Mistake.BOUNDARY
    if said == backwards(right):
        return Mistake.REVERSED_DIGITS
    return Mistake.WRONG_STEP if (said - last) * step > 0 else Mistake.OTHER


def mistake_in_dots(said: int, dots: int) -> Mistake:
    """Explains a wrong count of dots: a skipped number gives one too many, a repeat too few."""
    mistake = mistake_in(said, dots - 1, 1)
    telling = (Mistake.SKIPPED, Mistake.REPEATED, Mistake.REVERSED_DIGITS)
    return mistake if mistake in telling else Mistake.OTHER


def boundary_for(step: int) -> int:
    """Returns 10 for a count in units, 100 for a count in tens, and so on."""
    return int(10 ** len(str(abs(step))))


def backwards(number: int) -> int:
    """Reverses the digits: 31 for 13. Nobody writes 04, so 40 stays as it is."""
    digits = int(str(abs(number))[::-1]) if number % 10 else abs(number)
    return -digits if number < 0 else digits
