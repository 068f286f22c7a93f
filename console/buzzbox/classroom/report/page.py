"""The report as one HTML file, which loads nothing and runs nothing."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined

from buzzbox.classroom.importing import counted
from buzzbox.classroom.needs import ENOUGH_ANSWERS
from buzzbox.classroom.report.advice import advice_on, evidence
from buzzbox.classroom.report.summary import NOT_ENOUGH, Summary
from buzzbox.classroom.rosters.names import shortened
from buzzbox.store.classes import RECENT_ANSWERS

LESSONS_SHOWN = 8  # as many as fit across a page
SECURE_PERCENT, SHAKY_PERCENT = 80, 60


def report_html(summary: Summary) -> str:
    environment = Environment(
        loader=PackageLoader("buzzbox.classroom.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        advice_on=advice_on,
        counted=counted,
        evidence=evidence,
        language=_language,
        shortened=shortened,
    )
    return environment.get_template("report.html").render(
        report=summary,
        shown=range(len(summary.days))[-LESSONS_SHOWN:],
        enough=ENOUGH_ANSWERS,
        recent=RECENT_ANSWERS,
        secure=SECURE_PERCENT,
        shaky=SHAKY_PERCENT,
        not_enough=NOT_ENOUGH,
    )


def _language(name: str) -> str:
    """Japanese and Chinese draw some letters differently. If in doubt, the browser picks."""
    if re.search("[\u3040-\u30ff]", name):
        return "ja"
    return "fa" if re.search("[\u067e\u0686\u0698\u06a9\u06af\u06cc]", name) else ""
