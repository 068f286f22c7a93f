"""Tells whether something that a guest has typed is too rude for the TV.

`glin-profanity` has the word lists, and sees through l33t, look-alike letters and spaced-out words.
It matches whole words, which lets Cassandra through. This adds what short texts need: people run
words together in a name, and Japanese has no spaces at all.

The lists are read from disk as this is imported, which only the web process does.
"""

import re
import unicodedata

from glin_profanity import Filter
from glin_profanity.data.dictionary import dictionary

from buzzbox.i18n.text import tidy

# Hardly any harmless word has one of these inside it, so they are found anywhere.
ANYWHERE = """
    fuck cunt nigger faggot asshole arsehole bitch blowjob dickhead shithead bullshit hitler
    ちんこ ちんぽ ちんちん まんこ おっぱい せっくす きんたま 死ね 殺す きちがい
    کسکش کصکش کونکش کسخل کصخل کسننه کصننه مادرجنده ننهجنده قحبه جاکش دیوث
"""
BUT_NOT_IN = re.compile("scunthorpe|ぱちんこ|がちんこ")
# The library's lists lack these. The second line is Japanese and Persian in Latin letters.
MORE_IN_LATIN = """
    arse dicks fag kkk nazi piss sluts wanker whore
    chinko chinpo manko unko oppai kir koskesh kooni jende jendeh
"""
MORE_IN_OTHER_SCRIPTS = "うんこ うんち くそ しね ばか あほ ぶす کص گوه کیرم کونت"
# The library's lists have these, but they are people's names or initials, or everyday words.
HARMLESS = """
    cumming lolita shota bs mf sm xx 3p
    いたずら ウェブカメラ エスコート カント ディック ファンタジー フック ラバー
    ユダヤ人 支配 人種 幼児 女王様 噴出 سوپر
"""

_SAME_LETTERS = {
    **{katakana: katakana - 0x60 for katakana in range(ord("ァ"), ord("ヶ") + 1)},  # as hiragana
    # An Arabic keyboard's letters as Persian ones, without the stroke that stretches a word, or
    # the two blessings that are one character each and would be spelt out at length.
    **str.maketrans("\u0643\u064a\u0649", "\u06a9\u06cc\u06cc", "\u0640\ufdfa\ufdfb"),
}
_L33T = str.maketrans("0134578@$!", "oieastbasi")
_NUMBER = re.compile(r"(?<!\S)\d{2,}(?!\S)")
_BETWEEN_WORDS = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])|\d+\b|\b\d+|_")
_NAME_AND_INITIAL = re.compile(r"[A-Z][a-z]+ [A-Z]\.?")


def is_rude(text: str) -> bool:
    """Judges a name, initials or a short answer, in English, Japanese and Persian at once."""
    text = _NUMBER.sub("", _folded(text))  # or 455 would be read as l33t
    letters = "".join(filter(str.isalpha, text.casefold().translate(_L33T)))
    suspect = BUT_NOT_IN.sub(" ", letters)
    if any(word in suspect for word in ANYWHERE.split()):
        return True
    readings = {text, _BETWEEN_WORDS.sub(" ", text)}
    if not _NAME_AND_INITIAL.fullmatch(text):  # such as Ana L
        readings.add(letters)
    return any(each.is_profane(reading) for each in _FILTERS for reading in readings)


def _folded(text: str) -> str:
    """Spells it one way, whichever keyboard it came from."""
    text = tidy(text).translate(_SAME_LETTERS)
    return unicodedata.normalize("NFKC", text).translate(_SAME_LETTERS)


def _filter(languages: list[str], more: str, *, latin: bool) -> Filter:
    """Accents mean nothing in a disguised English word, but they tell one kana from another."""
    listed = [_folded(word) for language in languages for word in dictionary.get_words(language)]
    return Filter(
        {
            "languages": languages,
            "custom_words": [*listed, *more.split()],
            "ignore_words": [*HARMLESS.split(), *_folded(HARMLESS).split()],
            "detect_leetspeak": latin,
            "normalize_unicode": latin,
        }
    )


_FILTERS = (
    _filter(["english"], MORE_IN_LATIN, latin=True),
    _filter(["japanese", "persian"], MORE_IN_OTHER_SCRIPTS, latin=False),
)
