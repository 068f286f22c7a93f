"""Turns messages into the text that a voice is given."""

import re
from collections.abc import Iterable

from buzzbox.i18n.languages import Language
from buzzbox_engines.words import Message

_KANJI = re.compile("[\u3400-\u9fff]")


def can_be_read(message: Message, language: Language) -> bool:
    """Whether the box's own voice could say it."""
    return not _KANJI.search(language.spell(message))


def for_the_box(sentences: Iterable[Message], language: Language) -> list[str]:
    """Gives the sentences that the box's own voice can read, as it is to be given them."""
    return [language.spell(each) for each in sentences if can_be_read(each, language)]


def for_a_browser(sentences: Iterable[Message], language: Language) -> list[str]:
    """Gives them for a browser's own voice, which can read kanji."""
    return [language.spell(each) for each in sentences]
