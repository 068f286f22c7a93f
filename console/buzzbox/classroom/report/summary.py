"""All that a report says, before it is given a format."""

import sqlite3
from dataclasses import dataclass
from typing import NamedTuple

from buzzbox.classroom.classes import Class, lessons_of, members_of, practice_in, recent_answers
from buzzbox.classroom.needs import ENOUGH_ANSWERS, NEEDS, Finding, Need, findings_in, slow_skills
from buzzbox.classroom.report.advice import advice_on
from buzzbox.i18n.languages import Words
from buzzbox_engines.counting import Skill

NOT_ENOUGH = "not enough yet"


class Score(NamedTuple):
    right: int = 0
    asked: int = 0

    @property
    def percent(self) -> int | None:
        """None while luck could explain it."""
        return round(100 * self.right / self.asked) if self.asked >= ENOUGH_ANSWERS else None


@dataclass(frozen=True)
class Standing:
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
        """Whether any skill has been asked about often enough to show a need."""
        return bool(self.findings) or any(s.percent is not None for s in self.skills.values())

    @property
    def verdict(self) -> str:
        """For a spreadsheet, and so in English."""
        topics = "; ".join(advice_on(finding.need, Words()).topic for finding in self.findings)
        return topics or ("no clear need" if self.has_enough else NOT_ENOUGH)


class Group(NamedTuple):
    need: Need
    pupils: list[tuple[Standing, Finding]]


@dataclass(frozen=True)
class Summary:
    class_name: str
    days: list[str]  # of the lessons, first to last
    pupils: list[Standing]

    @property
    def skills(self) -> list[Skill]:
        return [skill for skill in Skill if any(skill in pupil.skills for pupil in self.pupils)]

    @property
    def groups(self) -> list[Group]:
        """The pupils who share each need, the largest group first."""
        found = [(pupil, finding) for pupil in self.pupils for finding in pupil.findings]
        groups = (Group(n, [p for p in found if p[1].need == n]) for n in NEEDS)
        return sorted((g for g in groups if g.pupils), key=lambda group: -len(group.pupils))

    def whole_class(self, skill: Skill) -> Score:
        scores = [pupil.skills.get(skill, Score()) for pupil in self.pupils]
        return Score(sum(s.right for s in scores), sum(s.asked for s in scores))


def summarise(db: sqlite3.Connection, group: Class) -> Summary:
    lessons, pupils = lessons_of(db, group.id), []
    for member in members_of(db, group.id):
        if not member.has_left:
            answers = recent_answers(db, member.id)
            skills = {skill: Score(*tally) for skill, tally in practice_in(answers).items()}
            progress = [Score(*lesson.scores.get(member.id, ())) for lesson in lessons]
            found, slow = findings_in(answers), slow_skills(answers)
            pupils.append(Standing(member.name, member.label, found, slow, skills, progress))
    return Summary(group.name, [lesson.day for lesson in lessons], pupils)
