"""Spells messages out in a language. Only renderers do that, and only then is a catalogue read."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from buzzbox.errors import InputError
from buzzbox_engines.words import Message, listed

Domain = Literal["box", "pages"]

WESTERN_DIGITS = "0123456789"
LEFT_TO_RIGHT_MARK = "\u200e"


class Language(NamedTuple):
    code: str
    name: str  # its own
    right_to_left: bool = False
    digits: str = WESTERN_DIGITS

    def spell(self, message: Message) -> str:
        return _spelt(message, self)

    def figures(self, value: int | str) -> str:
        """In this language's digits. Anything with letters, such as an address, stays as it is."""
        text = str(value)
        if self.digits == WESTERN_DIGITS or any(map(str.isalpha, text)):
            return text
        # Without the mark, a sign would cross to the other side of its number.
        mark = LEFT_TO_RIGHT_MARK * (self.right_to_left and text.startswith(("+", "-")))
        return mark + text.translate(str.maketrans(WESTERN_DIGITS, self.digits))


ENGLISH = Language("en", "English")
LANGUAGES = {
    language.code: language
    for language in (
        ENGLISH,
        Language("ja", "日本語"),
        Language("fa", "فارسی", right_to_left=True, digits="۰۱۲۳۴۵۶۷۸۹"),
    )
}


def language_named(name: str) -> Language:
    """By its code, or by a locale's name such as ja_JP.UTF-8."""
    if language := LANGUAGES.get(re.split(r"[-_.]", name.strip().lower())[0]):
        return language
    known = listed(f"{each.code} ({each.name})" for each in LANGUAGES.values())
    raise InputError(f"there is no language {name[:40]!r}. Choose from: {known}.")


@lru_cache(maxsize=1024)
def _spelt(message: Message, language: Language) -> str:
    template = catalogue(language, "box").get(message.template, message.template)
    arguments = {
        name: _spelt(value, language) if isinstance(value, Message) else language.figures(value)
        for name, value in message.args
    }
    return template.format_map(arguments)


@cache
def catalogue(language: Language, domain: Domain) -> Mapping[str, str]:
    """By the English."""
    if language == ENGLISH:
        return {}
    from gettext import GNUTranslations
    from importlib.resources import files

    with (files(__package__) / language.code / f"{domain}.mo").open("rb") as file:
        entries: dict[str, str] = vars(GNUTranslations(file))["_catalog"]
    return {english: words for english, words in entries.items() if english}  # "" is the header
