"""Lists the languages, and translates the box's messages and the pages' sentences into them."""

import gettext
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO
from typing import Literal, NamedTuple

from buzzbox.errors import InputError
from buzzbox_engines.words import Message, listed

Domain = Literal["box", "pages"]

WESTERN_DIGITS = "0123456789"
LEFT_TO_RIGHT_MARK = "\u200e"
ISOLATE, END_ISOLATE = "\u2068", "\u2069"


class Language(NamedTuple):
    """Describes a language that the box speaks, with its direction and its digits."""

    code: str
    name: str  # in the language itself
    right_to_left: bool = False
    digits: str = WESTERN_DIGITS
    rewording: Callable[[Message], Message] | None = None  # which puts in the players' names

    def spell(self, message: Message) -> str:
        if self.rewording:
            return _spelt(self.rewording(message), self._replace(rewording=None))
        return _spelt(message, self)

    def figures(self, value: int | str) -> str:
        """Writes a number in this language's digits. Text with letters in it stays as it is."""
        text = str(value)
        if self.digits == WESTERN_DIGITS or any(map(str.isalpha, text)):
            return text
        if self.right_to_left and text.startswith(("+", "-")):
            text = LEFT_TO_RIGHT_MARK + text  # or the sign would cross to the number's other side
        return text.translate(str.maketrans(WESTERN_DIGITS, self.digits))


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
    """Finds a language by its code, or by a locale's name such as ja_JP.UTF-8."""
    if language := LANGUAGES.get(re.split(r"[-_.]", name.strip().lower())[0]):
        return language
    known = listed(f"{each.code} ({each.name})" for each in LANGUAGES.values())
    raise InputError(f"there is no language {name[:40]!r}. Choose from: {known}.")


@lru_cache(maxsize=1024)
def _spelt(message: Message, language: Language) -> str:
    own = message.translation(language.code)
    template = own.written if own else translate(message.template, language, "box")
    arguments = {
        name: _spelt(value, language) if isinstance(value, Message) else language.figures(value)
        for name, value in message.args
    }
    return template.format_map(arguments)


def translate(english: str, language: Language, domain: Domain) -> str:
    if language == ENGLISH or not english:  # gettext answers "" with the catalogue's header
        return english
    return _catalogue(language, domain).gettext(english)


@cache
def _catalogue(language: Language, domain: Domain) -> gettext.GNUTranslations:
    return gettext.GNUTranslations(BytesIO(_compiled(language, f"{domain}.mo")))


def _compiled(language: Language, name: str) -> bytes:
    from importlib.resources import files  # slow to import, and English needs none

    return (files(__package__) / language.code / name).read_bytes()


def isolated(text: str, language: Language) -> str:
    """Keeps a name or a run of figures in its own order, and out of its sentence's."""
    if text.startswith(ISOLATE):  # a list, which runs as its sentence does
        return text
    if language.right_to_left or any(unicodedata.bidirectional(c) in ("AL", "R") for c in text):
        return f"{ISOLATE}{text}{END_ISOLATE}"
    return text


@dataclass
class Words:
    """Translates the sentences of the pages and the report, as `words.js` does in the browser.

    Call it `_`, and give it literals, or they will not reach the translators.
    """

    language: Language = ENGLISH

    @property
    def sentences(self) -> Mapping[str, str]:
        """Every translation by its English sentence, for a page's scripts."""
        if self.language == ENGLISH:
            return {}
        # gettext cannot list a catalogue, so `make words` also writes this one as JSON.
        return dict(json.loads(_compiled(self.language, "pages.json")))

    def __call__(self, english: str, /, **values: int | str) -> str:
        shown = {name: self.value(value) for name, value in values.items()}
        return translate(english, self.language, "pages").format_map(shown)

    def value(self, value: int | str) -> str:
        figures = self.language.figures(value)
        return figures if isinstance(value, int) else isolated(figures, self.language)

    def listed(self, names: Iterable[str]) -> str:
        _ = self
        # Translators: Between the entries of a list. Mind the space.
        return _(", ").join(isolated(name, self.language) for name in names)
