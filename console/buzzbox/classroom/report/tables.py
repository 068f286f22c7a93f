"""The report for a spreadsheet, in which no name may be taken for a formula."""

import csv
import io
import unicodedata

from buzzbox.classroom.report.advice import advice_on, evidence
from buzzbox.classroom.report.summary import NOT_ENOUGH, Score, Summary
from buzzbox.i18n.languages import Words

Table = list[list[str | int]]
_FORMULA_SIGNS = ("=", "+", "-", "@")
WIDEST_COLUMN = 45


def report_csv(summary: Summary) -> bytes:
    """One row for each pupil. Excel needs the byte order mark to know that it is UTF-8."""
    text = io.StringIO()
    for skills, progress in zip(_skills(summary), _progress(summary), strict=True):
        csv.writer(text).writerow(map(_guarded, skills + progress[1:]))
    return text.getvalue().encode("utf-8-sig")


def _guarded(cell: str | int) -> str | int:
    if not isinstance(cell, str):
        return cell
    # Where Excel splits at semicolons, it ignores our quotes and would begin a cell there.
    pieces = cell.split(";")
    starts = (unicodedata.normalize("NFKC", piece).lstrip(' "') for piece in pieces)
    guards = ("'" * start.startswith(_FORMULA_SIGNS) for start in starts)
    return ";".join(map(str.__add__, guards, pieces))


def report_xlsx(summary: Summary) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book, file = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    wrapped, bold = Alignment(wrap_text=True, vertical="top"), Font(bold=True)
    for title, make in (("Who needs help", _help), ("Skills", _skills), ("Progress", _progress)):
        sheet, table = book.create_sheet(title), make(summary)
        sheet.freeze_panes = "B2"
        for row, values in enumerate(table, 1):
            for column, value in enumerate(values, 1):
                cell = sheet.cell(row, column, value if value != "" else None)
                if isinstance(value, str) and value:
                    cell.data_type, cell.alignment = "s", wrapped  # or =1+1 would be a formula
                    cell.quotePrefix = value.startswith(_FORMULA_SIGNS)  # even once it is edited
        for column, (_, *cells) in enumerate(zip(*table, strict=True), 1):
            width = max([14, *(len(str(each)) + 2 for each in cells)])
            sheet.column_dimensions[get_column_letter(column)].width = min(width, WIDEST_COLUMN)
            sheet.cell(1, column).font = bold
    book.save(file)
    return file.getvalue()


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
    """Two for each, because Excel takes 3/10 for a date."""
    cells: list[str | int] = []
    for score in scores:
        unknown = NOT_ENOUGH if score.asked else ""
        cells += [unknown if score.percent is None else score.percent, score.asked]
    return cells
