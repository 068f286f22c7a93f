"""Writes the report on a class: who needs help with what, as HTML, CSV or a workbook."""

from typing import NamedTuple

from buzzbox.classroom import classes
from buzzbox.classroom.advice import advice_on, change_in_words, evidence
from buzzbox.classroom.needs import ENOUGH_ANSWERS
from buzzbox.classroom.printing import filled
from buzzbox.classroom.scores import Score
from buzzbox.classroom.summary import (
    LESSONS_SHOWN,
    SECURE_PERCENT,
    SHAKY_PERCENT,
    Standing,
    Summary,
)
from buzzbox.classroom.summary import summarise as summarise
from buzzbox.i18n.languages import ENGLISH, Language, Words
from buzzbox.sheets.writing import as_csv, as_workbook

NOT_ENOUGH = "not enough yet"
Table = list[list[str | int]]


class Buttons(NamedTuple):
    """Says which box a report's buttons lead to, and which of its games plays a follow-up."""

    box_url: str
    game: str


def report_html(
    summary: Summary, language: Language = ENGLISH, buttons: Buttons | None = None
) -> str:
    """Writes one HTML file, which loads nothing and runs nothing."""
    return filled(
        "report.html",
        language,
        report=summary,
        buttons=buttons,
        shown=range(len(summary.days))[-LESSONS_SHOWN:],
        enough=ENOUGH_ANSWERS,
        recent=classes.RECENT_ANSWERS,
        secure=SECURE_PERCENT,
        shaky=SHAKY_PERCENT,
    )


# Other programs read the spreadsheets by their headings, so those stay in English.


def report_csv(summary: Summary) -> bytes:
    """Writes a row for each pupil."""
    rows = zip(_skills(summary), _progress(summary), strict=True)
    return as_csv(skills + progress[1:] for skills, progress in rows)


def report_xlsx(summary: Summary) -> bytes:
    sheets = {"Who needs help": _help, "Skills": _skills, "Progress": _progress}
    if summary.followed_up:
        sheets["Follow-ups"] = _follow_ups
    return as_workbook({title: make(summary) for title, make in sheets.items()})


def verdict_on(pupil: Standing) -> str:
    topics = "; ".join(advice_on(finding.need, Words()).topic for finding in pupil.findings)
    return topics or ("no clear need" if pupil.has_enough else NOT_ENOUGH)


def _help(summary: Summary) -> Table:
    table: Table = [["Pupil", "Needs help with", "Why", "Try"]]
    english = Words()
    for need, pupils in summary.groups:
        advice = advice_on(need, english)
        table += [
            [p.label, advice.topic, evidence(found, english), advice.to_try] for p, found in pupils
        ]
    return table + [[p.label, verdict_on(p), "", ""] for p in summary.pupils if not p.findings]


def _skills(summary: Summary) -> Table:
    skills = summary.skills
    table: Table = [["Pupil", "Needs help with", "Right but slow at", "Answers"]]
    table[0] += _headings([str(skill.label) for skill in skills])
    for pupil in summary.pupils:
        slow = "; ".join(str(skill.label).lower() for skill in pupil.slow)
        scores = _cells([pupil.skills.get(skill, Score()) for skill in skills])
        table.append([pupil.label, verdict_on(pupil), slow, pupil.answers, *scores])
    return table


def _progress(summary: Summary) -> Table:
    lessons = [f"Lesson {number} {day}".strip() for number, day in enumerate(summary.days, 1)]
    table: Table = [["Pupil", *_headings(lessons)]]
    table += [[pupil.label, *_cells(pupil.lessons)] for pupil in summary.pupils]
    if summary.has_newcomers:
        table[0] += _headings(["In another class"])
        for row, pupil in zip(table[1:], summary.pupils, strict=True):
            row += _cells([pupil.elsewhere])
    return table


def _follow_ups(summary: Summary) -> Table:
    table: Table = [["Pupil", "Need", "Right before", "Asked before", "Right since", "Asked since"]]
    table[0].append("Did it help?")
    for need, pupils in summary.followed_up.items():
        topic = advice_on(need, Words()).topic
        for pupil, change in pupils:
            verdict = change_in_words(change.verdict, Words())
            table.append([pupil.label, topic, *change.before, *change.since, verdict])
    return table


def _headings(subjects: list[str]) -> list[str]:
    return [f"{subject}: {measure}" for subject in subjects for measure in ("% right", "answers")]


def _cells(scores: list[Score]) -> list[str | int]:
    """Gives two cells for each score, because Excel takes 3/10 for a date."""
    cells: list[str | int] = []
    for score in scores:
        unknown = NOT_ENOUGH if score.asked else ""
        cells += [unknown if score.percent is None else score.percent, score.asked]
    return cells
