"""Turns messages into the text that a voice is given.

A sentence that the box's voice would spell out or misread is skipped. It is on screen anyway.
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from buzzbox.i18n import kana
from buzzbox.i18n.languages import ENGLISH, Language, translate
from buzzbox.i18n.text import NON_JOINER
from buzzbox_engines.words import Message

LONGEST_SENTENCE = 1000  # characters, as for a pack's question
READINGS = "readings.toml"  # in a language's folder

# The letters that each voice has rules for. The Persian one reads Latin words as English.
_LATIN = "a-zA-Z\u00c0-\u017f"
_LETTERS = {"en": f"{_LATIN}π", "ja": "ぁ-ゖー", "fa": f"{_LATIN}\u0621-\u06d5"}
_STOPS = ".,!?:;'-"
_AS_STOPS = str.maketrans(
    "、。،؛؟\u2019\u2013\u2014()\u2212\u066b\u066c\u066a", ",.,;?'-,,,-.,%", "\u0640\u00ad"
)

_SIGN_WORDS = (
    ("negative", "minus", "マイナス", "منفی"),
    ("minus", "minus", "ひく", "منهای"),
    ("+", "plus", "たす", "به‌علاوهٔ"),
    ("\u00d7", "times", "かける", "ضرب در"),
    ("÷", "divided by", "わる", "تقسیم بر"),
    ("=", "equals", "イコール", "مساوی"),
    ("<", "is less than", "しょうなり", "کمتر از"),
    (">", "is more than", "だいなり", "بیشتر از"),
    ("≤", "is at most", "しょうなりイコール", "کمتر یا مساوی"),
    ("≥", "is at least", "だいなりイコール", "بیشتر یا مساوی"),
    ("/", "over", "スラッシュ", "روی"),
    ("%", "percent", "パーセント", "درصد"),
    ("°", "degrees", "ど", "درجه"),
    ("&", "and", "アンド", "و"),
)
_SIGNS = {
    code: {row[0]: row[column] for row in _SIGN_WORDS}
    for column, code in enumerate(("en", "ja", "fa"), 1)
}
# Roots, powers and fractions: a sum would be another sum without them.
_UNSAYABLE_MATHS = re.compile(
    r"[\u00b1-\u00b3\u00b9\u00bc-\u00be\u2070-\u209f\u2150-\u215f\u2200-\u2211\u2213-\u2263]|\d\^"
)


def can_be_read(message: Message, language: Language) -> bool:
    """Whether the box's own voice could say it."""
    return bool(_for_the_box(message, language))


def for_the_box(sentences: Iterable[Message], language: Language) -> list[str]:
    """Gives the sentences that the box's own voice can read, as it is to be given them."""
    return [text for each in sentences if (text := _for_the_box(each, language))]


def for_a_browser(sentences: Iterable[Message], language: Language) -> list[str]:
    """Gives them for a browser's own voice, which can read kanji, but would name each emoji."""
    spelt = (language.spell(each).replace("\u200b", " ") for each in sentences)
    texts = (" ".join("".join(filter(_is_heard, text)).split()) for text in spelt)
    return [text for text in texts if any(map(str.isalnum, text))]


@cache
def readings(language: Language) -> Mapping[str, str]:
    """Loads what is said in place of a translation, by its English template."""
    if language == ENGLISH:
        return {}
    from importlib.resources import files  # slow to import, and English needs none

    path = files(__package__) / language.code / READINGS
    return tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}


@lru_cache(maxsize=512)
def _for_the_box(message: Message, language: Language) -> str:
    """Returns nothing for a sentence that is to be skipped."""
    text, code = _reading(message, language), language.code
    if code not in _LETTERS or len(text) > LONGEST_SENTENCE or _UNSAYABLE_MATHS.search(text):
        return ""
    text = unicodedata.normalize("NFKC", text.replace("\u200b", " ")).translate(_AS_STOPS)
    text = "".join(map(_simplified, filter(_is_heard, text)))
    text = _signs_in_words(text, code)
    if code == "ja":
        text = kana.as_it_sounds(text)
    kept = _STOPS + NON_JOINER + ("$£€" if code == "en" else "")
    text = "".join(c if c in kept or unicodedata.category(c)[0] in "LMN" else " " for c in text)
    text = re.sub(r" (?=[,!?:;]|\.(?!\d))", "", " ".join(text.split())).strip(", ")
    is_foreign = re.search(f"[^{_LETTERS[code]}0-9 {re.escape(kept)}]", text)
    is_sayable = any(map(str.isalnum, text)) and len(text) <= LONGEST_SENTENCE
    return text if is_sayable and not is_foreign else ""


def _reading(message: Message, language: Language) -> str:
    english = message.template
    template = readings(language).get(english) or translate(english, language, "box")
    if own := message.translation(language.code):
        template = own.spoken
    if language.code == "ja":
        template = kana.particles_as_said(template)  # but not in a name, such as ことは
    arguments = {
        name: _reading(value, language) if isinstance(value, Message) else value
        for name, value in message.args
    }
    return template.format_map(arguments)


def _is_heard(character: str) -> bool:
    """Whether it is neither an emoji, nor part of one, nor an invisible mark."""
    if character in f"{NON_JOINER}°℃\n\t":
        return True
    kind = unicodedata.category(character)
    return kind[0] != "C" and kind not in ("So", "Sk", "Me") and character not in "\ufe0e\ufe0f"


def _simplified(character: str) -> str:
    """Makes any digit a Western one, and takes rare accents off: Nguyễn would be spelt out."""
    if character.isdecimal():
        return str(int(character))
    if "\u0180" <= character <= "\u024f" or "\u1e00" <= character <= "\u1eff":
        return unicodedata.normalize("NFD", character)[0]
    return character


def _signs_in_words(text: str, code: str) -> str:
    """Only the English voice knows the signs, and it takes a minus for a dash."""
    words = _SIGNS[code]
    text = text.replace("<=", "≤").replace(">=", "≥")
    text = re.sub(r"(?<=\d) ?\* ?(?=\d)|(?<=\d) x (?=\d)", "\u00d7", text)
    text = re.sub(r"(?<=\d) - (?=[-\d])|(?<=\d)-(?=\d+ ?[=?])", f" {words['minus']} ", text)
    text = re.sub(r"(?<![0-9A-Za-z])-(?=\d)", f" {words['negative']} ", text)
    if code != "en":
        text = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text)
    if code == "fa":
        text = re.sub(r"(?<=\d)\.(?=\d)", " ممیز ", text)
    if code == "ja":
        text = re.sub(r"(\d+)/(\d+)", r"\2ぶんの\1", text)
    signs = r"[+\u00d7÷=≤≥%°&]|(?<=\d)/(?=\d)|(?<=\d) ?[<>](?= ?\d)| [<>] "
    return re.sub(signs, lambda found: f" {words[found[0].strip()]} ", text)
