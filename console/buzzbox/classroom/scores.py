"""Counts a pupil's answers on a need. The report's words and its tables all count through this."""

from collections.abc import Sequence
from typing import NamedTuple

from buzzbox.classroom.needs import ENOUGH_ANSWERS, Answer, Finding, Need, could_make


class Score(NamedTuple):
    """Counts right answers, out of those asked."""

    right: int = 0
    asked: int = 0

    @property
    def percent(self) -> int | None:
        """Gives the share that was right, or None while luck could explain it."""
        return round(100 * self.right / self.asked) if self.asked >= ENOUGH_ANSWERS else None


def score_on(need: Need, answers: Sequence[Answer]) -> Score:
    chances = _chances(need, answers)
    return Score(sum(not _is_a_miss(need, answer) for answer in chances), len(chances))


def recounted(finding: Finding, answers: Sequence[Answer]) -> Finding:
    """Other skills' questions can help to show a need, but its figures are those of its column."""
    need, chances = finding.need, _chances(finding.need, answers)
    misses = [answer for answer in reversed(chances) if _is_a_miss(need, answer)]
    example = max(
        misses,
        key=lambda miss: (miss.mistake is need.mistake, miss.said is not None),
        default=finding.example,
    )
    return finding._replace(misses=len(misses), chances=len(chances), example=example)


def _chances(need: Need, answers: Sequence[Answer]) -> list[Answer]:
    if need.skill:
        return [answer for answer in answers if answer.skill is need.skill]
    return [answer for answer in answers if not need.mistake or could_make(need.mistake, answer)]


def _is_a_miss(need: Need, answer: Answer) -> bool:
    """A habit is one mistake, so no other counts against it."""
    is_a_habit = need.mistake and not need.skill
    return answer.mistake is need.mistake if is_a_habit else not answer.grade.right
