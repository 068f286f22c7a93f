"""Tells which pupil of a class each name on a newer list is.

A wrong match gives one child another's answers, and cannot be undone. So `recognised` goes only by
what is sure, and `respellings` makes guesses for the teacher to judge.
"""

import re
import unicodedata
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple, Protocol

from rapidfuzz.distance import OSA, Indel

from buzzbox.classroom.classes import Member, folded

MOST_COMPARISONS = 10_000  # beyond which the list is another class's, not a corrected one
# An Arabic keyboard has other letters for yeh, kaf and heh than a Persian one.
_SAME_LETTERS = str.maketrans(
    "\u064a\u0649\u0643\u0629\u06c0\u2019", "\u06cc\u06cc\u06a9\u0647\u0647'"
)
_OPTIONAL = re.compile("[\u0640\u064b-\u0652\u0654\u200c\u200d]")  # stretches, vowels and joiners
_OPTIONAL_SPACE = re.compile(r"(?<=[\u0600-\u06ff\u3040-\ud7a3]) ")


class Listed(Protocol):
    """Is a pupil on a list or in a class."""

    @property
    def name(self) -> str: ...

    @property
    def school_id(self) -> str | None: ...


class Respelling(NamedTuple):
    """Says that a new name may be that of a pupil whom the list leaves out."""

    member: Member
    is_likely: bool  # or else it may as well be a brother or a sister


def recognised(entries: Sequence[Listed], members: Sequence[Member]) -> dict[int, Member]:
    """Finds the member that each entry is, by its place. The surest signs are used first."""
    known: dict[int, Member] = {}

    def pair(
        sign: Callable[[Listed], Hashable],
        fits: Callable[[Listed, Member], bool] = lambda entry, member: True,
    ) -> None:
        taken, free = set(known.values()), defaultdict[Hashable, deque[Member]](deque)
        for member in members:
            if member not in taken and (mark := sign(member)):
                free[mark].append(member)
        for at, entry in enumerate(entries):
            queue = () if at in known else free[sign(entry)]
            if found := next((member for member in queue if fits(entry, member)), None):
                free[sign(entry)].remove(found)
                known[at] = found

    pair(lambda each: each.school_id and (_id(each), _words(each)))
    pair(lambda each: each.school_id and (_number(each), _words(each)))
    if _are_places(entries):
        pair(_words)
        pair(_unspaced)
        pair(_number, _have_like_given_names)
        return known
    pair(_id)
    # 123 stands for 0123 only if neither list has both, and one of them has lost all its zeros.
    twice = {n for side in (entries, members) for n, count in _numbers(side).items() if count > 1}
    lost_zeros = not all(any(_id(e).startswith("0") for e in side) for side in (entries, members))
    pair(
        _number,
        lambda e, m: _number(e) not in twice and (lost_zeros or _have_like_given_names(e, m)),
    )
    same_ids = _share_ids(entries, known)
    for sign in (lambda each: folded(each.name), _unspaced, _words):
        pair(sign, lambda entry, member: not (same_ids and entry.school_id and member.school_id))
    return known


def respellings(
    entries: Sequence[Listed], members: Sequence[Member], known: Mapping[int, Member]
) -> dict[int, Respelling]:
    """Guesses which of the entries that are not `known` are pupils under a corrected name."""
    taken = set(known.values())
    new = {at: _bare_words(entry) for at, entry in enumerate(entries) if at not in known}
    missing = {m: _bare_words(m) for m in members if m not in taken and not m.has_left}
    if len(new) * len(missing) > MOST_COMPARISONS:
        return {}
    same_ids = _share_ids(entries, known)
    close = sorted(
        (OSA.distance(" ".join(old), " ".join(words)), at, member, is_likely)
        for at, words in new.items()
        for member, old in missing.items()
        if not (same_ids and entries[at].school_id and member.school_id)
        and (is_likely := _is_likely(old, words)) is not None
    )
    rivals = Counter(each for _, at, member, _ in close for each in (at, member))
    found: dict[int, Respelling] = {}
    for _, at, member, is_likely in close:
        if at not in found and member not in taken:
            taken.add(member)
            found[at] = Respelling(member, is_likely and rivals[at] == rivals[member] == 1)
    return found


def is_same_name(one: Listed, other: Listed) -> bool:
    return _words(one) == _words(other) or _unspaced(one) == _unspaced(other)


def is_worn_id(entry: Listed, member: Member) -> bool:
    """Tells whether the entry's id is what a spreadsheet makes of the member's."""
    return _number(entry) == _number(member) and not _id(entry).startswith("0")


def _share_ids(entries: Sequence[Listed], known: Mapping[int, Member]) -> bool:
    """Tells whether the school's ids are unchanged. If so, a new id is always another child."""
    kept = (_number(entries[at]) == _number(member) != "" for at, member in known.items())
    return any(kept) and not _are_places(entries)


def _id(each: Listed) -> str:
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), folded(each.school_id or ""))
    return re.sub(r"^(\d+)[.,]0$", r"\1", text)


def _number(each: Listed) -> str:
    return _id(each).lstrip("0")


def _numbers(side: Sequence[Listed]) -> Counter[str]:
    return Counter(text.lstrip("0") for text in set(map(_id, side)))


def _are_places(entries: Sequence[Listed]) -> bool:
    """Ids that run 1, 2, 3 may be places in the register, which shift when a child joins."""
    return set(map(_number, entries)) == {str(n + 1) for n in range(len(entries))}


def _plain(each: Listed) -> str:
    return _OPTIONAL.sub("", folded(each.name).translate(_SAME_LETTERS))


def _words(each: Listed) -> tuple[str, ...]:
    return tuple(sorted(_plain(each).split()))


def _unspaced(each: Listed) -> str:
    """Drops the spaces that Japanese and Persian may as well be written without."""
    return _OPTIONAL_SPACE.sub("", _plain(each))


def _bare_words(each: Listed) -> list[str]:
    """Returns the words of a name without their accents, the given name first."""
    letters = re.sub("[\u0300-\u036f'.]", "", unicodedata.normalize("NFD", _plain(each)))
    words = unicodedata.normalize("NFC", letters).replace("-", " ").split() or [each.name]
    return words[::-1] if _is_wide(words[0]) else words


def _is_wide(word: str) -> bool:
    return unicodedata.east_asian_width(word[0]) == "W"


def _have_like_given_names(entry: Listed, member: Member) -> bool:
    """Brothers and sisters share the rest."""
    return Indel.normalized_similarity(_bare_words(entry)[0], _bare_words(member)[0]) > 0.5


def _is_likely(old: list[str], new: list[str]) -> bool | None:
    """Tells whether one name is likely to be the other corrected, or None if it cannot be."""
    if "".join(old) == "".join(new):
        return True
    if len(old) != len(new):  # a name was added or dropped
        short, long = sorted((old, new), key=len)
        return len(short) > 1 if short[0] == long[0] and set(short) <= set(long) else None
    if not all(map(_is_a_slip, old, new)):
        return None
    one, other = old[0], new[0]
    if one == other:
        return True
    # Tim and Tom, or Daniel and Daniela, are as likely to be twins.
    is_short = len(one) == len(other) <= 4 and sorted(one) != sorted(other)
    is_other_ending = one.rstrip("aeo") == other.rstrip("aeo")
    return old[1:] == new[1:] and not (is_short or is_other_ending or _is_wide(one))


def _is_a_slip(one: str, other: str) -> bool:
    """Tells a mistyped word from another word. Initials and numbers are never mistyped."""
    longest = max(len(one), len(other))
    if longest < (2 if _is_wide(one) else 3) or re.search(r"\d", one + other):
        return one == other
    return OSA.distance(one, other) <= (2 if longest >= 7 else 1)
