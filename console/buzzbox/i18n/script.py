"""What a panel or a terminal must do itself, and a browser would: shape, order and break lines."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from buzzbox.i18n.languages import LEFT_TO_RIGHT_MARK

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


def wrapped(text: str, fits: Callable[[str], bool]) -> list[str]:
    """A word that is too long for any line stays whole, so that the caller can see that it is."""
    lines = [""]
    for piece in _pieces(text, fits):
        if lines[-1] and not fits((lines[-1] + piece).rstrip()):
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines if line.strip()]


def _pieces(text: str, fits: Callable[[str], bool]) -> Iterator[str]:
    for phrase in _PHRASE_END.split(text):
        yield from [phrase] if fits(phrase.rstrip()) else re.split(_LETTER_END, phrase)


def runs_right_to_left(line: str) -> bool:
    return not line.isascii() and any(unicodedata.bidirectional(c) in ("AL", "R") for c in line)


@lru_cache(maxsize=1024)
def left_to_right(line: str) -> str:
    """The glyphs in the order in which they stand, with Arabic and Persian letters joined up."""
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
