"""Works out all that the report and the parents' notes say about a class."""

import sqlite3
from dataclasses import dataclass
from typing import NamedTuple

from buzzbox.classroom import classes
from buzzbox.classroom.dates import believed
from buzzbox.classroom.needs import ENOUGH_ANSWERS, NEEDS, Finding, Need, findings_in, slow_skills
from buzzbox_engines.counting import Skill


class Score(NamedTuple):
    """Counts right answers, out of those asked."""

    right: int = 0
    asked: int = 0

    @property
    def percent(self) -> int | None:
        """Gives the share that was right, or None while luck could explain it."""
        return round(100 * self.right / self.asked) if self.asked >= ENOUGH_ANSWERS else None


@dataclass(frozen=True)
class Standing:
    """Holds all that the report says about one pupil."""

    name: str
    label: str
    findings: list[Finding]
    slow: list[Skill]
    skills: dict[Skill, Score]  # recent answers only
    lessons: list[Score]  # one for each of the class's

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


@dataclass(frozen=True)
class Summary:
    """Holds all that a report says, before it is given a format."""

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

    def whole_class(self, skill: Skill) -> Score:
        scores = [pupil.skills.get(skill, Score()) for pupil in self.pupils]
        return Score(sum(s.right for s in scores), sum(s.asked for s in scores))


def summarise(db: sqlite3.Connection, group: classes.Class) -> Summary:
    lessons, pupils = classes.lessons_of(db, group.id), []
    for member in classes.members_of(db, group.id):
        if not member.has_left:
            answers = classes.recent_answers(db, member.id)
            skills = {skill: Score(*tally) for skill, tally in classes.practice_in(answers).items()}
            progress = [Score(*lesson.scores.get(member.id, ())) for lesson in lessons]
            found, slow = findings_in(answers), slow_skills(answers)
            pupils.append(Standing(member.name, member.label, found, slow, skills, progress))
    days = believed(db, {lesson.id: lesson.day for lesson in lessons})
    return Summary(group.name, [*days.values()], pupils)
