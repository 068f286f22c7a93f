"""Writes the report on a class: who needs help with what, as HTML, CSV or a workbook."""

import re
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from buzzbox.classroom import classes
from buzzbox.classroom.needs import ENOUGH_ANSWERS, NEEDS, Finding, Need, findings_in, slow_skills
from buzzbox.classroom.spreadsheets import as_csv, as_workbook
from buzzbox.i18n.languages import ENGLISH, Language, Words, translate
from buzzbox.i18n.text import shortened
from buzzbox_engines.counting import Mistake, Skill

NOT_ENOUGH = "not enough yet"
LESSONS_SHOWN = 8  # as many as fit across a page
SECURE_PERCENT, SHAKY_PERCENT = 80, 60
Table = list[list[str | int]]


class Advice(NamedTuple):
    """Puts one need into a teacher's words."""

    topic: str  # "Help Ada with …"
    such_as: str
    to_try: str


def advice_on(need: Need, _: Words) -> Advice:
    advice: dict[Skill | Mistake | None, Advice] = {
        Skill.SEEING_HOW_MANY: Advice(
            # Translators: This and its like complete “Help Ada with …”, and are also headings.
            _("seeing how many"),
            _("up to six dots"),
            _(
                "Flash dice faces and fingers for two seconds, and ask how they "
                "saw it: “two and two”."
            ),
        ),
        Skill.COUNTING_OBJECTS: Advice(
            _("counting objects"),
            _("7 to 20 dots"),
            _("Move counters onto a ten-frame one at a time, with one number word for each."),
        ),
        Skill.COUNTING_ON: Advice(
            _("counting on"),
            # Translators: Write the numbers in all this advice in your language's digits.
            _("as in 24, 25, 26"),
            _("Count aloud along a number track, pointing, from a different start each time."),
        ),
        Skill.COUNTING_BACK: Advice(
            _("counting back"),
            _("as in 17, 16, 15"),
            _(
                "Count five numbers up a number line, then the same five down. "
                "Take cubes off a tower."
            ),
        ),
        Skill.CROSSING_TENS: Advice(
            _("crossing tens"),
            _("39 to 40, or 40 to 39"),
            _(
                "Count in tens first. Then count from 37 to 43 and back with "
                "straws, bundling each ten."
            ),
        ),
        Skill.CROSSING_HUNDREDS: Advice(
            _("crossing hundreds"),
            _("199 to 200, or 200 to 199"),
            _(
                "Count from 197 to 203 and back with base-ten blocks, swapping "
                "ten tens for a hundred."
            ),
        ),
        Skill.COUNTING_IN_STEPS: Advice(
            _("counting in steps"),
            _("5, 10, 15"),
            _("Take one step size at a time. Colour it on a hundred square, then count it aloud."),
        ),
        Skill.BACK_IN_STEPS: Advice(
            _("counting back in steps"),
            _("40, 30, 20"),
            _("Draw the jumps forwards on a number line, then follow the same jumps back."),
        ),
        Skill.CHANGING_DIRECTION: Advice(
            _("changing direction"),
            _("6, 7, 6"),
            _("Walk a floor number line while counting, and turn round at each end."),
        ),
        Skill.MULTIPLES: Advice(
            _("multiples"),
            _("fizz buzz"),
            _("Play with one times table only, with its multiples marked on a hundred square."),
        ),
        Skill.BELOW_ZERO: Advice(
            _("counting below zero"),
            # Translators: In right-to-left text, put U+200E before the minus sign.
            _("1, 0, -1"),
            _(
                "Count down and up an upright number line, such as a "
                "thermometer, saying zero aloud."
            ),
        ),
        Mistake.REVERSED_DIGITS: Advice(
            _("reversed digits"),
            _("31 for 13"),
            _(
                "Build 13 and 31 side by side with tens and ones, and label "
                "them with place-value cards."
            ),
        ),
        Mistake.SKIPPED: Advice(
            _("skipping numbers"),
            _("6, 7, 9"),
            _("Slow the count down, with a finger on each number as it is said."),
        ),
        Mistake.REPEATED: Advice(
            _("repeating numbers"),
            _("6, 7, 7"),
            _(
                "Check that they know the question is “what comes next?”, and "
                "move a counter each time."
            ),
        ),
        None: Advice(
            _("most of these questions"),
            _("they may be guessing"),
            _("Watch one turn, to see that they understand the keys. Then try the year below."),
        ),
    }
    return advice[need.skill or need.mistake]


def evidence(finding: Finding, _: Words) -> str:
    need, misses, chances, answer = finding
    if need.mistake and not need.skill:
        how_often = _("{misses} times in {chances} chances.", misses=misses, chances=chances)
    else:
        how_often = _("Missed {misses} of {chances}.", misses=misses, chances=chances)
    if answer.said is None or answer.kind == "spot":
        return how_often
    # Translators: What a child says in place of a number in the game of fizz buzz.
    words = {"fizz": _("fizz"), "buzz": _("buzz"), "fizzbuzz": _("fizzbuzz")}
    said, right = (words.get(each, each) for each in (answer.said, answer.expected))
    if shown := ", ".join(answer.shown[-2:]):
        example = _(
            "After “{shown}” they said {said}, not {right}.", shown=shown, said=said, right=right
        )
    else:
        example = _("Counting dots, they said {said}, not {right}.", said=said, right=right)
    return f"{how_often} {example}"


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

    @property
    def verdict(self) -> str:
        """Sums the pupil up for a spreadsheet, and so in English."""
        topics = "; ".join(advice_on(finding.need, Words()).topic for finding in self.findings)
        return topics or ("no clear need" if self.has_enough else NOT_ENOUGH)


class Group(NamedTuple):
    """Lists the pupils who share a need."""

    need: Need
    pupils: list[tuple[Standing, Finding]]


@dataclass(frozen=True)
class Summary:
    """Holds all that a report says, before it is given a format."""

    class_name: str
    days: list[str]  # of the lessons, first to last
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
    return Summary(group.name, [lesson.day for lesson in lessons], pupils)


def report_html(summary: Summary, language: Language = ENGLISH) -> str:
    """Writes one HTML file, which loads nothing and runs nothing."""
    words = Words(language)
    environment = Environment(
        loader=PackageLoader("buzzbox.classroom"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        advice_on=partial(advice_on, _=words),
        evidence=partial(evidence, _=words),
        figures=language.figures,
        spelt=language.spell,
        language=_language,
        shortened=shortened,
    )
    return environment.get_template("report.html").render(
        report=summary,
        shown=range(len(summary.days))[-LESSONS_SHOWN:],
        enough=ENOUGH_ANSWERS,
        recent=classes.RECENT_ANSWERS,
        secure=SECURE_PERCENT,
        shaky=SHAKY_PERCENT,
        language=language,
        _=partial(_with_markup, words),
    )


def _with_markup(words: Words, english: str, **values: int | str) -> Markup:
    """The sentence is escaped, and so is each value that the template has not made itself."""
    shown = {name: v if isinstance(v, Markup) else words.value(v) for name, v in values.items()}
    return Markup.escape(translate(english, words.language, "pages")).format(**shown)


def _language(name: str) -> str:
    """Guesses a name's language, since Japanese and Chinese draw some letters differently."""
    if re.search("[\u3040-\u30ff]", name):
        return "ja"
    return "fa" if re.search("[\u067e\u0686\u0698\u06a9\u06af\u06cc]", name) else ""


def report_csv(summary: Summary) -> bytes:
    """Writes a row for each pupil."""
    rows = zip(_skills(summary), _progress(summary), strict=True)
    return as_csv(skills + progress[1:] for skills, progress in rows)


def report_xlsx(summary: Summary) -> bytes:
    sheets = {"Who needs help": _help, "Skills": _skills, "Progress": _progress}
    return as_workbook({title: make(summary) for title, make in sheets.items()})


def _help(summary: Summary) -> Table:
    table: Table = [["Pupil", "Needs help with", "Why", "Try"]]
    english = Words()
    for need, pupils in summary.groups:
        advice = advice_on(need, english)
        table += [
            [p.label, advice.topic, evidence(found, english), advice.to_try] for p, found in pupils
        ]
    return table + [[p.label, p.verdict, "", ""] for p in summary.pupils if not p.findings]


def _skills(summary: Summary) -> Table:
    skills = summary.skills
    table: Table = [["Pupil", "Needs help with", "Right but slow at", "Answers"]]
    table[0] += _headings([str(skill.label) for skill in skills])
    for pupil in summary.pupils:
        slow = "; ".join(str(skill.label).lower() for skill in pupil.slow)
        scores = _cells([pupil.skills.get(skill, Score()) for skill in skills])
        table.append([pupil.label, pupil.verdict, slow, pupil.answers, *scores])
    return table


def _progress(summary: Summary) -> Table:
    lessons = [f"Lesson {number} {day}".strip() for number, day in enumerate(summary.days, 1)]
    table: Table = [["Pupil", *_headings(lessons)]]
    return table + [[pupil.label, *_cells(pupil.lessons)] for pupil in summary.pupils]


def _headings(subjects: list[str]) -> list[str]:
    return [f"{subject}: {measure}" for subject in subjects for measure in ("% right", "answers")]


def _cells(scores: list[Score]) -> list[str | int]:
    """Gives two cells for each score, because Excel takes 3/10 for a date."""
    cells: list[str | int] = []
    for score in scores:
        unknown = NOT_ENOUGH if score.asked else ""
        cells += [unknown if score.percent is None else score.percent, score.asked]
    return cells


# Other programs read the spreadsheets by their headings, so those stay in English.
FORMATS: dict[str, Callable[[Summary, Language], bytes]] = {
    ".html": lambda summary, language: report_html(summary, language).encode(),
    ".csv": lambda summary, _: report_csv(summary),
    ".xlsx": lambda summary, _: report_xlsx(summary),
}
