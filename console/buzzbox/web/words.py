"""The pages' and the report's own sentences. `static/words.js` is its twin in the browser."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from buzzbox.i18n.languages import ENGLISH, Language, catalogue

ISOLATE, END_ISOLATE = "\u2068", "\u2069"


def isolated(text: str, language: Language) -> str:
    """Keeps a name or a run of figures in its own order, and out of its sentence's."""
    if text.startswith(ISOLATE):  # a list, which runs as its sentence does
        return text
    if language.right_to_left or any(unicodedata.bidirectional(c) in ("AL", "R") for c in text):
        return f"{ISOLATE}{text}{END_ISOLATE}"
    return text


@dataclass
class Words:
    """Call it `_`, and give it literals, or they will not reach the translators."""

    language: Language = ENGLISH

    @property
    def sentences(self) -> Mapping[str, str]:
        return catalogue(self.language, "pages")

    def __call__(self, english: str, /, **values: int | str) -> str:
        shown = {name: self.value(value) for name, value in values.items()}
        return self.sentences.get(english, english).format_map(shown)

    def value(self, value: int | str) -> str:
        figures = self.language.figures(value)
        return figures if isinstance(value, int) else isolated(figures, self.language)

    def listed(self, names: Iterable[str]) -> str:
        _ = self
        # Translators: Between the entries of a list. Mind the space.
        return _(", ").join(isolated(name, self.language) for name in names)
