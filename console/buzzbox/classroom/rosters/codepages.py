"""Finds the code page of text that is not Unicode: the one in which it looks most like names.

A class list is too short for the usual statistics, so this goes by spelling and by the headings.
"""

# ruff: noqa: RUF001
import re
import unicodedata
from contextlib import suppress
from itertools import pairwise

from buzzbox.classroom.rosters.vocabulary import code_pages_of

_WESTERN = (
    "äöüßé",
    "éèêëçïîôâàû",
    "áéíóúñü",
    "ãõçáéíóúâêô",
    "åäöé",
    "æøåé",
    "àèéìòù",
    "áéíóúþðæö",
)
# Each code page, with a handicap for being rare, and the usual letters of each of its languages.
_PAGES = {
    "cp1252": (0, _WESTERN),
    "cp1250": (2, ("ąćęłńóśźż", "áčďéěíňřšťúůýžľô", "áéíóöőúüű", "ăâîşţ", "čćđšž")),
    "cp1254": (2, ("çğıöşüİ",)),
    "cp1257": (3, ("ąčęėįšųūž", "āčēģīķļņšūž")),
    "mac_roman": (2, _WESTERN),
    "cp850": (2.5, _WESTERN),
    "cp1251": (1, ("аеиноврлсктмдяйпьугбіч",)),
    "cp866": (3, ("аеиноврлсктмдяйпьугбч",)),
    "cp1253": (1, ("αάεέηήιίοόυύωώνρσςτκλμπγδ",)),
    "cp1255": (1, ("יוהלארמנתבשדכןםעח",)),
    "cp1256": (1, ("اليمنردحسعبهةوفزكت",)),
    "cp874": (2, ("านรอกเมยงวสลดทชพิีัุ์",)),
    "cp932": (0, ("田藤山川木本村井中野佐子太郎花美大小高橋松林",)),
    "gb18030": (1, ("王李张刘陈杨黄赵吴周徐孙马朱胡林小明华伟芳子",)),
    "cp950": (1, ("王李張劉陳楊黃趙吳周林蔡許鄭小明華婷雅子",)),
    "cp949": (1, ("김이박최정강조윤장임한민서지준현수영우은하",)),
}
# The bytes of the everyday characters, in the code pages that take two bytes for one.
_EVERYDAY = {
    "cp932": (b"\x81\x40", b"\x98\x72"),
    "gb18030": (b"\xb0\xa1", b"\xd7\xf9"),
    "cp950": (b"\xa4\x40", b"\xc6\x7e"),
    "cp949": (b"\xb0\xa1", b"\xc8\xfe"),
}
_PUNCTUATION = "\u00a0\u3000’‘“”–—•°º№،"
_ONLY_AT_THE_END = "ςךםןףץة"
_SAMPLE = 6000
_KNOWN_HEADING = 6


def code_page_of(data: bytes) -> str:
    costs = {}
    for page, (handicap, alphabets) in _PAGES.items():
        with suppress(UnicodeDecodeError):
            text = data.decode(page)
            costs[page] = handicap + _oddness(text, page, alphabets) - _headings(text, page)
    return min(costs, key=costs.__getitem__)  # cp850 decodes anything


def _headings(text: str, page: str) -> float:
    cells = set(re.split(r'[,;\t|"\r\n]', text[:1000])[:40])
    # ASCII headings are weak evidence: they read the same on a Mac, and English is used anywhere.
    found = [cell for cell in cells if len(cell) > 1 and page in code_pages_of(cell)]
    weak = 0 if page == "cp1252" else _KNOWN_HEADING / 2
    return sum(_KNOWN_HEADING if not cell.isascii() else weak * (len(cell) > 3) for cell in found)


def _oddness(text: str, page: str, alphabets: tuple[str, ...]) -> float:
    start = next((at for at, c in enumerate(text) if not c.isascii()), 0)
    sample = text[max(start - 20, 0) : start + _SAMPLE]
    found = re.findall(f"[^\\x00-@\\[-`{{-\\x7f{_PUNCTUATION}]+", sample)
    words = [word for word in found if not word.isascii()]
    letters = [c for word in words for c in word if not c.isascii()]
    # One class has names from many languages, so a foreign letter counts only once.
    foreign: float = min(
        len({c for c in letters if c.lower() not in a and c not in a}) for a in alphabets
    )
    if page in _EVERYDAY:
        low, high = _EVERYDAY[page]
        rare = sum(not low <= c.encode(page, "replace") <= high for c in letters)
        foreign = 3 * rare + foreign / 2 - sum(c in alphabets[0] for c in letters)
    return foreign + sum(map(_misspelt, words))


def _misspelt(word: str) -> float:
    scripts = {unicodedata.name(c, "?").split()[0] for c in word}
    faults = 4 * sum(unicodedata.category(c)[0] not in "LM" or c in "ªµƒˆˇ" for c in word)
    faults += 4 * ("LATIN" in scripts and len(scripts) > 1)
    faults += 3 * sum(a.islower() and b.isupper() for a, b in pairwise(word))
    faults += 3 * sum(c in _ONLY_AT_THE_END for c in word[:-1])
    faults += 2 * (word[:2].isupper() and not word.isupper())
    faults += 3 * unicodedata.category(word[0]).startswith("M")
    if scripts != {"LATIN"}:
        return faults + word[0].islower()
    faults += 3 * ("þ" in word[1:])  # it is a Turkish ş far more often
    shape = "".join("v" if _is_vowel(c) else "c" for c in word)
    marked = [at for at, c in enumerate(word) if not c.isascii()]
    faults += sum(shape[at - 1 : at + 2] in ("vvv", "ccc") for at in marked if at)
    return (
        faults + (not word[0].isascii() and word[0].islower()) + 3 * (len(marked) == len(word) > 2)
    )


def _is_vowel(letter: str) -> bool:
    return unicodedata.normalize("NFD", letter.lower())[0] in "aeiouyøæœı"
