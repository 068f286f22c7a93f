"""Deals a worksheet for each pupil who has a need, with numbers that suit them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from buzzbox.classroom.needs import Finding, Need
from buzzbox.classroom.summary import Standing, Summary
from buzzbox_engines.counting import Exercise, FollowUps, Skill
from buzzbox_engines.options import Value

# As many as fit a page, besides the example.
IN_FIGURES, IN_PICTURES = 11, 7
MOST_IN_PICTURES = 20  # two ten-frames
FIRST_READING_YEAR = 2


class Worksheet(NamedTuple):
    """Holds one pupil's questions on one need. The example is printed with its answer."""

    pupil: Standing
    need: Need
    rules: Mapping[str, Value]  # the options of a lesson on the same need
    is_in_pictures: bool  # things to count, or dots under each number for a young child
    example: Exercise
    questions: list[Exercise]

    @property
    def has_things(self) -> bool:
        return not self.example.shown

    @property
    def has_words(self) -> bool:
        return self.need.skill is Skill.MULTIPLES

    @property
    def most(self) -> int:
        return max(_numbers_in([self.example, *self.questions]))


def worksheets_for(summary: Summary, key: str | None, game: FollowUps) -> list[Worksheet]:
    """Covers the need with this key, or with no key every need that the report names."""
    groups = (group for group in summary.groups if key in (None, group.need.key))
    return [_dealt(pupil, finding, game) for group in groups for pupil, finding in group.pupils]


def _dealt(pupil: Standing, finding: Finding, game: FollowUps) -> Worksheet:
    need, year = finding.need, finding.year
    # Neighbours get different sheets, and a lost key can be printed again until the next lesson.
    seed = pupil.id * 1_000_000 + pupil.answers
    rules = game.options(need.key, year)
    dealt = game.worksheet(need.key, year, IN_PICTURES + 1, seed)
    is_young = year < FIRST_READING_YEAR and need.skill is not Skill.MULTIPLES
    are_few = all(0 <= number <= MOST_IN_PICTURES for number in _numbers_in(dealt))
    if not (is_in_pictures := not dealt[0].shown or (is_young and are_few)):
        dealt = game.worksheet(need.key, year, IN_FIGURES + 1, seed)
    return Worksheet(pupil, need, rules, is_in_pictures, dealt[0], [*dealt[1:]])


def _numbers_in(questions: Sequence[Exercise]) -> list[int]:
    rows = ((*each.shown, each.answer, *each.after) for each in questions)
    return [number for row in rows for number in row if isinstance(number, int)]
