"""Finds what a translated game would still show in English, as after a sentence was reworded."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass

from buzzbox.i18n.languages import ENGLISH, LANGUAGES, translate
from buzzbox_engines.words import Message, listed


def messages_in(value: object) -> Iterator[Message]:
    """Yields every message in a view, a game or any other nest of tuples and dataclasses."""
    if isinstance(value, Message):
        yield value
        yield from messages_in(value.args)
    elif isinstance(value, Mapping):
        yield from messages_in([*value.values()])
    elif isinstance(value, tuple | list):
        for each in value:
            yield from messages_in(each)
    elif is_dataclass(value) and not isinstance(value, type):
        yield from messages_in([getattr(value, field.name) for field in fields(value)])


def gaps_in_translations(messages: set[Message]) -> Iterator[str]:
    """Yields a complaint for each language that has some of these sentences, but not all."""
    codes = {each.language for message in messages for each in message.translations}
    for code in sorted(codes - {ENGLISH.code}):
        if (language := LANGUAGES.get(code)) is None:
            yield f"Its words for {code!r} are never shown. The languages are {listed(LANGUAGES)}."
            continue
        missing = {
            message.template
            for message in messages
            if _has_words(message.template)
            and not message.translation(code)
            and translate(message.template, language, "box") == message.template
        }
        if missing:
            yield f"In {code}, these are shown in English: {listed(map(repr, sorted(missing)))}."


def _has_words(template: str) -> bool:
    return any(map(str.isalpha, re.sub(r"\{.*?\}", "", template)))
