"""Works out all that the report and the parents' notes say about a class."""

import re
import sqlite3
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from buzzbox.classroom import classes
from buzzbox.classroom.dates import believed
from buzzbox.classroom.follow_ups import Change, changes_in
from buzzbox.classroom.needs import NEEDS, Answer, Finding, Need, findings_in, slow_skills
from buzzbox.classroom.scores import Score, recounted, score_on
from buzzbox.errors import InputError
from buzzbox.textfiles import quoted
from buzzbox_engines.counting import Skill
from buzzbox_engines.words import listed

LESSONS_SHOWN = 8  # as many as fit across a page
SECURE_PERCENT, SHAKY_PERCENT = 80, 60
HIGHEST_OF_EACH_YEAR = (10, 100, 120, 1000)  # but the last


@dataclass(frozen=True)
class Standing:
    """Holds all that the report says about one pupil."""

    id: int
    name: str
    label: str
    badge: int
    year: int  # whose numbers suit them, from 0
    findings: list[Finding]
    slow: list[Skill]
    skills: dict[Skill, Score]  # recent answers only
    lessons: list[Score]  # one for each of the class's
    changes: list[Change]  # since each of their follow-ups

    @property
    def answers(self) -> int:
        return sum(score.asked for score in self.lessons)

    @property
    def has_enough(self) -> bool:
        """Tells whether any skill has been asked about often enough to show a need."""
        return bool(self.findings) or any(s.percent is not None for s in self.skills.values())


class Group(NamedTuple):
    """Lists the pupils who share a need."""

    need: Need
    pupils: list[tuple[Standing, Finding]]

    @property
    def year(self) -> int:
        """Gives the year for a lesson that they share, which must be too hard for none."""
        return min(pupil.year for pupil, _ in self.pupils)


@dataclass(frozen=True)
class Summary:
    """Holds all that a report says, before it is given a format."""

    class_id: int
    class_name: str
    days: list[str]  # of the lessons, first to last. One that is in doubt is empty
    pupils: list[Standing]

    @property
    def skills(self) -> list[Skill]:
        return [skill for skill in Skill if any(skill in pupil.skills for pupil in self.pupils)]

    @property
    def groups(self) -> list[Group]:
        """Groups the pupils by need, the largest group first."""
        found = [(pupil, finding) for pupil in self.pupils for finding in pupil.findings]
        groups = (Group(n, [p for p in found if p[1].need == n]) for n in NEEDS)
        return sorted((g for g in groups if g.pupils), key=lambda group: -len(group.pupils))

    @property
    def followed_up(self) -> dict[Need, list[tuple[Standing, Change]]]:
        found = [(pupil, change) for pupil in self.pupils for change in pupil.changes]
        return {n: theirs for n in NEEDS if (theirs := [p for p in found if p[1].need == n])}

    def group_with(self, need: str | None) -> Group:
        """Finds a need as a teacher would type it, or else the one that most pupils have."""
        groups = {group.need.key: group for group in self.groups}
        if not groups:
            raise InputError(f"the report on {self.class_name} names no need so far.")
        key = re.sub(r"[\s-]+", "_", need.strip().lower()) if need else next(iter(groups))
        if key not in groups:
            problem = f"the report on {self.class_name} names no need {quoted(need or '')}."
            raise InputError(f"{problem} Choose from: {listed(groups)}.")
        return groups[key]

    def whole_class(self, skill: Skill) -> Score:
        scores = [pupil.skills.get(skill, Score()) for pupil in self.pupils]
        return Score(sum(s.right for s in scores), sum(s.asked for s in scores))


def summarise(db: sqlite3.Connection, group: classes.Class) -> Summary:
    lessons = classes.lessons_of(db, group.id)
    present = (member for member in classes.members_of(db, group.id) if not member.has_left)
    days = believed(db, {lesson.id: lesson.day for lesson in lessons})
    pupils = [_standing(db, member, lessons) for member in present]
    return Summary(group.id, group.name, [*days.values()], pupils)


def _standing(
    db: sqlite3.Connection, member: classes.Member, lessons: Sequence[classes.Lesson]
) -> Standing:
    answers = classes.recent_answers(db, member.id)
    scores = {skill: score_on(Need(skill), answers) for skill in Skill}
    return Standing(
        id=member.id,
        name=member.name,
        label=member.label,
        badge=member.badge,
        year=_year_of(answers),
        findings=[recounted(finding, answers) for finding in findings_in(answers)],
        slow=slow_skills(answers),
        skills={skill: score for skill, score in scores.items() if score.asked},
        lessons=[Score(*lesson.scores.get(member.id, ())) for lesson in lessons],
        changes=changes_in(db, member.id, lessons[-LESSONS_SHOWN:][0].id) if lessons else [],
    )


def _year_of(answers: Sequence[Answer]) -> int:
    """Gives the year of their last lesson. Old answers have none, so there the numbers tell."""
    if answers and answers[-1].year is not None:
        return answers[-1].year
    highest = max((int(a.expected) for a in answers if a.expected.isdecimal()), default=0)
    return bisect_left(HIGHEST_OF_EACH_YEAR, highest)
