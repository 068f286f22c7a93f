"""Judges a typed answer, forgiving case, accents, punctuation and one slip of the thumb."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace

from buzzbox_engines.questions import Question, is_near_enough, number_in

SHORTEST_WITH_A_SLIP = 5  # below that, one letter is most often another word: cat and car
_ARTICLE = re.compile(r"^(the|an?) (?=\w)")
_COUNTS = re.compile(r"\d+|\b[ivx]+$")  # Henry VII is no slip for Henry VIII
_OR = "or |\u06cc\u0627 |または ?"  # in English, Persian and Japanese
_ASIDE = re.compile(rf" ?\((?:(?:{_OR})([^()]+)|[^()]*)\)| [-\u2013\u2014] [^\W\d].*")
_EITHER = re.compile(r"(?<!\d) / ")
_READING = re.compile(r"(?<=[\u4e00-\u9fff々]) ?\(([ぁ-ゖー ]+)\)$")  # hiragana after kanji
_FULL_WIDTH = str.maketrans({"\uff08": "(", "\uff09": ")", "\uff0f": " / ", "\u3000": " "})
_VOICING = "\u3099\u309a"  # in Japanese these are no accents, but make other letters
_LOOKALIKES = str.maketrans(
    {"\u064a": "\u06cc", "\u0649": "\u06cc", "\u0643": "\u06a9", "&": " and "}  # Arabic for Persian
    | {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\u0131": "i"}
    | {chr(katakana): chr(katakana - 0x60) for katakana in range(0x30A1, 0x30F7)}
)


def is_right(typed: str, question: Question) -> bool:
    """Judges a typed answer. A number must be exact, or within the question's margin."""
    question = replace(question, answers=tuple(_forms_of(question.answers)))
    if is_near_enough(typed, question):
        return True
    words = (answer for answer in question.answers if number_in(answer) is None)
    return any(_is_close(_plain(typed), _plain(answer)) or typed == answer for answer in words)


def _forms_of(answers: Iterable[str]) -> Iterator[str]:
    """Quizmasters write "Ceylon / Sri Lanka", "Everest (or Sagarmatha)" and "No - it is a fish"."""
    for written in answers:
        yield written
        answer = written.translate(_FULL_WIDTH)
        yield from _READING.findall(answer)
        yield from filter(None, _ASIDE.findall(answer))
        yield from filter(None, _EITHER.split(_ASIDE.sub("", answer)))


def _is_close(typed: str, answer: str) -> bool:
    from rapidfuzz.distance import OSA

    if not typed or _COUNTS.findall(typed) != _COUNTS.findall(answer):
        return False
    typed, answer = typed.replace(" ", ""), answer.replace(" ", "")
    slips = len(answer) >= SHORTEST_WITH_A_SLIP and answer.isalnum()
    return bool(OSA.distance(typed, answer) <= slips)


def _plain(text: str) -> str:
    """Keeps letters, digits, and signs such as those of C++ and C#."""
    letters = []
    for letter in unicodedata.normalize("NFKD", text.casefold()).translate(_LOOKALIKES):
        kind = unicodedata.category(letter)
        if kind == "Nd":
            letters.append(str(unicodedata.digit(letter)))
        elif kind[0] in "LNS" or letter in f"#{_VOICING}":
            letters.append(letter)
        elif kind[0] != "M":
            letters.append(" ")
    return _ARTICLE.sub("", " ".join(unicodedata.normalize("NFC", "".join(letters)).split()))
