"""Says what a heading or a label means, in any of the languages of vocabulary.toml."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

GIVEN = ("preferred", "given", "legal_given")
FAMILY = ("preferred_family", "family", "legal_family")
WHOLE = ("pupil_name", "reversed", "name", "long_name", "pupil")
NAMING = (*WHOLE, *GIVEN, *FAMILY)
READINGS = ("reading", "given_reading", "family_reading")
_HEADINGS = (
    *NAMING,
    "particle",
    "second_family",
    "id",
    "email",
    "role",
    "status",
    "leaving",
    "visit",
    "other",
)
_ANDS = ("", "and", "und", "et", "y", "e", "en", "i", "a", "ve", "och", "og", "и", "و")
_LONGEST_HEADING = 60
# Turkish has a dotless i; Windows writes Persian with the Arabic yeh and kaf.
_SAME_LETTERS = str.maketrans("ıیىکł", "iييكl")


def key(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text.casefold()).translate(_SAME_LETTERS)
    return "".join(filter(str.isalnum, plain))


@cache
def _languages() -> list[dict[str, str]]:
    text = files(__package__).joinpath("vocabulary.toml").read_text(encoding="utf-8")
    return list(tomllib.loads(text).values())


@cache
def words(kind: str, code_page: str | None = None) -> dict[str, int]:
    """Ranks the words of this kind, in all languages or in those that share a code page."""
    lists = (w.get(kind, "") for w in _languages() if code_page in (None, w["code_page"]))
    keys = dict.fromkeys(key(word) for line in lists for word in line.split(",") if word)
    return {word: rank for rank, word in enumerate(keys)}


def is_a(kind: str, text: str) -> bool:
    return len(text) <= _LONGEST_HEADING and key(text) in words(kind)


def mentions(kind: str, text: str) -> bool:
    """Tells whether a word or phrase of this kind is somewhere in the text."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[: 2 * _LONGEST_HEADING])
    parts = [key(part) for part in re.split(r"[\W\d_]+", unicodedata.normalize("NFC", text))]
    phrases = {"".join(parts[at : at + n]) for at in range(len(parts)) for n in (1, 2, 3)}
    unspaced = (word for word in words(kind) if unicodedata.east_asian_width(word[0]) == "W")
    return not phrases.isdisjoint(words(kind)) or any(word in key(text) for word in unspaced)


@lru_cache(maxsize=4096)
def meaning(heading: str) -> str | None:
    """Names the kind of column that this heading stands over."""
    if len(heading) > _LONGEST_HEADING:
        return None
    if found := _meaning(key(heading)):
        return found
    # "Name (required)", or two languages in one cell. "Name (parent)" is something else.
    parts = [part for part in re.split(r"[/(\[\uff08\n]", heading) if key(part)]
    if len(parts) < 2 or mentions("private", heading) or mentions("staff", heading):
        return None
    first, *rest = (_meaning(key(part)) for part in parts)
    if first in WHOLE and rest[0] in (*GIVEN, *FAMILY, "reversed"):
        return rest[0]
    return None if first in NAMING and "other" in rest else first


def _meaning(word: str) -> str | None:
    if found := _known().get(word):
        return found
    for pupil in words("pupil"):
        rest = word.removeprefix(pupil) if word.startswith(pupil) else word.removesuffix(pupil)
        if rest != word and (found := _known().get(rest)):
            return "pupil_name" if found == "name" else found
    return None


def reading_in(heading: str) -> str | None:
    """Names the kind of reading under a heading such as フリガナ, 氏名カナ, セイ or よみ(名)."""
    word = key(heading[:_LONGEST_HEADING])
    if found := next((kind for kind in READINGS if word in words(kind)), None):
        return found
    for mark in words("reading"):
        rest = word.removeprefix(mark) if word.startswith(mark) else word.removesuffix(mark)
        kind = _meaning(rest) if rest != word else None
        if kind in GIVEN:
            return "given_reading"
        if kind in FAMILY:
            return "family_reading"
        if kind in WHOLE and rest not in words("pupil"):  # "Pupil reading" is a school subject
            return "reading"
    return None


@cache
def _known() -> dict[str, str]:
    known: dict[str, str] = {}
    for code_page in {language["code_page"] for language in _languages()}:
        given, family, name = (words(kind, code_page) for kind in ("given", "family", "name"))
        for firsts, seconds, kind in (
            (given | name, family, "name"),  # "First name and surname"
            (given, name, "name"),
            (family, given | name, "reversed"),
            (name, given, "reversed"),  # "Nom Prénom"
        ):
            known |= {a + link + b: kind for a in firsts for b in seconds for link in _ANDS}
    return known | {word: kind for kind in reversed(_HEADINGS) for word in words(kind)}
