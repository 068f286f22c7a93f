"""The report as one HTML file, which loads nothing and runs nothing."""

import re
from functools import partial

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from buzzbox.classroom.classes import RECENT_ANSWERS
from buzzbox.classroom.needs import ENOUGH_ANSWERS
from buzzbox.classroom.report.advice import advice_on, evidence
from buzzbox.classroom.report.summary import Summary
from buzzbox.i18n.languages import ENGLISH, Language, Words, translate
from buzzbox.i18n.text import shortened

LESSONS_SHOWN = 8  # as many as fit across a page
SECURE_PERCENT, SHAKY_PERCENT = 80, 60


def report_html(summary: Summary, language: Language = ENGLISH) -> str:
    words = Words(language)
    environment = Environment(
        loader=PackageLoader("buzzbox.classroom.report", "."),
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
        recent=RECENT_ANSWERS,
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
    """Japanese and Chinese draw some letters differently. If in doubt, the browser picks."""
    if re.search("[\u3040-\u30ff]", name):
        return "ja"
    return "fa" if re.search("[\u067e\u0686\u0698\u06a9\u06af\u06cc]", name) else ""
