"""Fills in the templates of the pages that a teacher prints."""

import re
from functools import cache, partial

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from buzzbox.classroom.advice import advice_on, as_said, change_in_words, evidence, how_often
from buzzbox.classroom.badges import badge_svg
from buzzbox.i18n.languages import Language, Words, translate
from buzzbox.i18n.text import shortened


def filled(template: str, language: Language, **values: object) -> str:
    return _environment(language).get_template(template).render(values)


@cache
def _environment(language: Language) -> Environment:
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
        as_said=partial(as_said, _=words),
        badge=lambda number: Markup(badge_svg(number)),
        change_in_words=partial(change_in_words, _=words),
        evidence=partial(evidence, _=words),
        how_often=partial(how_often, _=words),
        figures=language.figures,
        spelt=language.spell,
        language=_language,
        shortened=shortened,
    )
    translated = partial(_with_markup, words)
    environment.globals.update(language=language, _=translated)
    return environment


def _with_markup(words: Words, english: str, **values: int | str) -> Markup:
    """The sentence is escaped, and so is each value that the template has not made itself."""
    shown = {name: v if isinstance(v, Markup) else words.value(v) for name, v in values.items()}
    return Markup.escape(translate(english, words.language, "pages")).format(**shown)


def _language(name: str) -> str:
    """Guesses a name's language, since Japanese and Chinese draw some letters differently."""
    if re.search("[\u3040-\u30ff]", name):
        return "ja"
    return "fa" if re.search("[\u067e\u0686\u0698\u06a9\u06af\u06cc]", name) else ""
