"""Lets code that knows no language, such as a file's reader, say what a page can translate."""

from collections.abc import Iterable, Mapping

from buzzbox.i18n.languages import Words, translate


class Phrase(str):
    """Is an English text that remembers its template.

    Import it as `_`, and give it literals, or they will not reach the translators.
    """

    template: str
    values: Mapping[str, int | str]

    def __new__(cls, template: str, /, **values: int | str) -> "Phrase":
        phrase = super().__new__(cls, template.format_map(values))
        phrase.template, phrase.values = template, values
        return phrase


def joined(separator: str, parts: Iterable[int | str]) -> Phrase:
    """Joins as `str.join` does, but the phrases among them can still be translated."""
    values = {f"part{at}": part for at, part in enumerate(parts)}
    template = "{separator}".join(f"{{{name}}}" for name in values)
    return Phrase(template, separator=separator, **values)


def message_of(error: Exception) -> str:
    """Gives an error's message, as the phrase that it may be."""
    return next((each for each in error.args if isinstance(each, Phrase)), str(error))


def translated(text: str, words: Words) -> str:
    """Text that is no phrase stays as it is."""
    if not isinstance(text, Phrase):
        return text
    values = {
        name: translated(value, words) if isinstance(value, Phrase) else words.value(value)
        for name, value in text.values.items()
    }
    return translate(text.template, words.language, "pages").format_map(values)
