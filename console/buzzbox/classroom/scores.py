"""Counts a pupil's answers on a need. The report's words and its tables all count through this."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from statistics import median_low
from typing import NamedTuple

from buzzbox.classroom.needs import ENOUGH_ANSWERS, Answer, Finding, Need, could_make, sequences_in

HIGHEST_OF_EACH_YEAR = (10, 100, 120, 1000)  # but the last


class Score(NamedTuple):
    """Counts right answers, out of those asked."""

    right: int = 0
    asked: int = 0

    @property
    def percent(self) -> int | None:
        """Gives the share that was right, or None while luck could explain it."""
        return round(100 * self.right / self.asked) if self.asked >= ENOUGH_ANSWERS else None

    @property
    def missed(self) -> int:
        return self.asked - self.right

    def reaches(self, percent: int) -> bool:
        return 100 * self.right >= percent * self.asked


def total(scores: Iterable[Score]) -> Score:
    return Score(*map(sum, zip(*scores, strict=True)))


def score_on(need: Need, answers: Sequence[Answer]) -> Score:
    chances = _chances(need, answers)
    return Score(sum(not _is_a_miss(need, answer) for answer in chances), len(chances))


def recounted(finding: Finding, answers: Sequence[Answer]) -> Finding:
    """Counts a finding's misses again, in these answers alone.

    Other skills' questions can help to show a need, but its figures are those of its column.
    """
    need, chances = finding.need, _chances(finding.need, answers)
    misses = [answer for answer in reversed(chances) if _is_a_miss(need, answer)]
    example = max(
        misses,
        key=lambda miss: (miss.mistake is need.mistake, miss.said is not None),
        default=finding.example,
    )
    return Finding(need, len(misses), len(chances), example, _year_of(misses or [example]))


def _year_of(misses: Sequence[Answer]) -> int:
    """Gives the year of the middle miss. Old answers have none, so there the numbers tell."""
    if years := [miss.year for miss in misses if miss.year is not None]:
        return median_low(years)
    highest = max((int(a.expected) for a in misses if a.expected.isdecimal()), default=0)
    return bisect_left(HIGHEST_OF_EACH_YEAR, highest)


def _chances(need: Need, answers: Sequence[Answer]) -> list[Answer]:
    if need.skill:
        return [answer for answer in answers if answer.skill is need.skill]
    return [a for a in sequences_in(answers) if not need.mistake or could_make(need.mistake, a)]


def _is_a_miss(need: Need, answer: Answer) -> bool:
    """A habit is one mistake, so no other counts against it."""
    is_a_habit = need.mistake and not need.skill
    return answer.mistake is need.mistake if is_a_habit else not answer.grade.right
