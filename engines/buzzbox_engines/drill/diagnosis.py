"""What a step of a count tests, and what went wrong with it."""

from buzzbox_engines.counting import Mistake, Skill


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
    """`said` is wrong. The first that fits is given."""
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
    """Skip a number as you count them and you have one too many; repeat one, and one too few."""
    mistake = mistake_in(said, dots - 1, 1)
    telling = (Mistake.SKIPPED, Mistake.REPEATED, Mistake.REVERSED_DIGITS)
    return mistake if mistake in telling else Mistake.OTHER


def boundary_for(step: int) -> int:
    """Tens, for a count in units; hundreds, for a count in tens; and so on."""
    return int(10 ** len(str(abs(step))))


def backwards(number: int) -> int:
    """31 for 13. Nobody writes 04, so 40 stays as it is."""
    digits = int(str(abs(number))[::-1]) if number % 10 else abs(number)
    return -digits if number < 0 else digits
