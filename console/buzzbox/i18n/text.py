"""Handles text in any script: cleans what people typed, and wraps, shapes and shortens it.

A browser wraps and shapes text by itself. A panel or a terminal needs it done here.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from buzzbox.i18n.languages import LEFT_TO_RIGHT_MARK
from buzzbox_engines.words import MAY_BREAK

LONGEST_NAME = 16
NON_JOINER = "\u200c"
_UNSEEN = str.maketrans("", "", NON_JOINER + LEFT_TO_RIGHT_MARK)

_HIRAGANA = "\u3041-\u3096"
_STOPS = "、。\uff01\uff1f\uff1a」\uff09"
_NO_START = f"{_STOPS}ー・ぁぃぅぇぉっゃゅょァィゥェォッャュョ!?:,.)"  # no line begins with one
# Japanese has no spaces. A phrase mostly ends at a stop, or where a run of hiragana does,
# unless that is a polite prefix.
_PHRASE_END = re.compile(
    f"(?:(?<=[ {_STOPS}])|(?<=[{_HIRAGANA}])(?<![おご])(?![{_HIRAGANA}]))(?![ {_NO_START}])"
)
_LETTER_END = f"(?<=[\u3001-\u300b\u300d-\u9fff])(?![ {_NO_START}])"  # slow to compile
_TERMINAL_CODE = re.compile(r"\x1b(\[[0-9;?]*[A-Za-z]|\][^\x07\x1b]{0,200}(\x07|\x1b\\))")
JOINERS = "\u200c\u200d"  # invisible, but Persian and Indic names are misspelt without them


def wrapped(text: str, fits: Callable[[str], bool]) -> list[str]:
    """Breaks text into lines. A word too long for any line stays whole, for the caller to see."""
    lines = [""]
    for piece in _pieces(text, fits):
        if lines[-1] and not fits((lines[-1] + piece).rstrip()):
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines if line.strip()]


def _pieces(text: str, fits: Callable[[str], bool]) -> Iterator[str]:
    for part in text.split(MAY_BREAK):
        for phrase in _PHRASE_END.split(part):
            yield from [phrase] if fits(phrase.rstrip()) else re.split(_LETTER_END, phrase)


def runs_right_to_left(line: str) -> bool:
    return not line.isascii() and any(unicodedata.bidirectional(c) in ("AL", "R") for c in line)


@lru_cache(maxsize=1024)
def left_to_right(line: str) -> str:
    """Puts the glyphs in the order in which they stand, and joins Arabic and Persian letters."""
    if runs_right_to_left(line):
        line = _shaper()(line)
    return line.translate(_UNSEEN)


@cache
def _shaper() -> Callable[[str], str]:
    from arabic_reshaper import ArabicReshaper
    from bidi.algorithm import get_display  # unlike `bidi.get_display`, it mirrors brackets

    reshaper = ArabicReshaper({"ARABIC LIGATURE ALLAH": False})  # a blot at 16 pixels

    def shaped(text: str) -> str:
        # The reshaper drops vowel marks, and would take the hamza of a heh for one.
        joined = reshaper.reshape(text.replace("\u0647\u0654", "\u06c0"))
        return str(get_display(joined, base_dir="R"))  # even if it starts with a Latin name

    return shaped


def tidy(text: str) -> str:
    """Makes one line, with nothing that could command a terminal or reverse the text beside it."""
    if not text.isprintable():
        text = " ".join(_TERMINAL_CODE.sub("", text).split())
        text = "".join(c for c in text if c in JOINERS or _is_visible(c))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def as_a_name(typed: str) -> str:
    """Makes what a player typed into the name that the pages show."""
    name = tidy(typed)
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1].rstrip()}\u2026"


def _is_visible(character: str) -> bool:
    never = unicodedata.category(character) in ("Cc", "Cf", "Cs")
    return not never and character not in "\ufffe\uffff"


def shortened(name: str, width: int = 32) -> str:
    """Cuts a long name in the middle, because the end is what tells two long names apart."""
    letters: list[str] = []
    for character in name:  # an accent stays with its letter
        if letters and (unicodedata.category(character)[0] == "M" or character in JOINERS):
            letters[-1] += character
        else:
            letters.append(character)
    wide = sum(unicodedata.east_asian_width(letter[0]) in "WF" for letter in letters)
    if len(letters) + wide <= width:
        return name
    room = (width - 1) * len(letters) // (len(letters) + wide)
    head, tail = letters[: room - room // 3], letters[-(room // 3) :]
    return f"{''.join(head).rstrip()}…{''.join(tail).lstrip()}"
