"""Works out all that the report and the parents' notes say about a class."""

import re
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from buzzbox.classroom import classes
from buzzbox.classroom.dates import believed
from buzzbox.classroom.follow_ups import Change, changes_in
from buzzbox.classroom.needs import NEEDS, Finding, Need, findings_in, slow_skills
from buzzbox.classroom.scores import Score, recounted, score_on, total
from buzzbox.errors import InputError
from buzzbox.textfiles import quoted
from buzzbox_engines.counting import Skill
from buzzbox_engines.words import listed

LESSONS_SHOWN = 8  # as many as fit across a page
SECURE_PERCENT, SHAKY_PERCENT = 80, 60
FEWEST_TO_DO_WELL = 8  # answers: one Reception lesson. A guesser gets seven 1 time in 386


@dataclass(frozen=True)
class Standing:
    """Holds all that the report says about one pupil."""

    id: int
    name: str
    label: str
    badge: int
    findings: list[Finding]
    slow: list[Skill]
    skills: dict[Skill, Score]  # recent answers only
    lessons: list[Score]  # one for each of the class's
    elsewhere: Score  # over the lessons that they had in other classes
    changes: list[Change]  # since each of their follow-ups

    @property
    def answers(self) -> int:
        return sum(score.asked for score in self.lessons) + self.elsewhere.asked

    @property
    def is_doing_well(self) -> bool:
        """Tells whether their answers are secure as a whole, with no skill that lags."""
        scores = self.skills.values()
        lags = any(score.missed > 1 and not score.reaches(SHAKY_PERCENT) for score in scores)
        whole = total(scores)
        is_secure = whole.asked >= FEWEST_TO_DO_WELL and whole.reaches(SECURE_PERCENT)
        return is_secure and not (lags or self.findings or self.slow)

    @property
    def has_enough(self) -> bool:
        """Tells whether there are answers enough to say anything about them."""
        has_a_share = any(score.percent is not None for score in self.skills.values())
        return has_a_share or self.is_doing_well or bool(self.findings)


class Group(NamedTuple):
    """Lists the pupils who share a need."""

    need: Need
    pupils: list[tuple[Standing, Finding]]

    @property
    def year(self) -> int:
        """Gives the year for a lesson that they share, which must be too hard for none."""
        return min(finding.year for _, finding in self.pupils)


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
    def has_newcomers(self) -> bool:
        """Tells whether any pupil has brought answers from another class."""
        return any(pupil.elsewhere.asked for pupil in self.pupils)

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
        return total(pupil.skills.get(skill, Score()) for pupil in self.pupils)


def summarise(db: sqlite3.Connection, group: classes.Class) -> Summary:
    lessons = classes.lessons_of(db, group.id)
    present = (member for member in classes.members_of(db, group.id) if not member.has_left)
    days = believed(
        db, {lesson.id: lesson.day for lesson in lessons if lesson.class_id == group.id}
    )
    pupils = [_standing(db, member, group.id, lessons) for member in present]
    return Summary(group.id, group.name, [*days.values()], pupils)


def _standing(
    db: sqlite3.Connection, member: classes.Member, class_id: int, lessons: Sequence[classes.Lesson]
) -> Standing:
    answers = classes.recent_answers(db, member.id)
    scores = {skill: score_on(Need(skill), answers) for skill in Skill}
    theirs = [each for each in lessons if each.class_id == class_id or member.id in each.scores]
    marks = [(each.class_id == class_id, Score(*each.scores.get(member.id, ()))) for each in theirs]
    return Standing(
        id=member.id,
        name=member.name,
        label=member.label,
        badge=member.badge,
        findings=[recounted(finding, answers) for finding in findings_in(answers)],
        slow=slow_skills(answers),
        skills={skill: score for skill, score in scores.items() if score.asked},
        lessons=[score for is_here, score in marks if is_here],
        elsewhere=total(score for is_here, score in marks if not is_here),
        changes=changes_in(db, member.id, theirs[-LESSONS_SHOWN:][0].id) if theirs else [],
    )
