"""Deals a game's questions: those of a pack that this box can ask, the freshest first."""

import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from buzzbox.core.capabilities import COLOURED_BUTTONS, Capabilities, Output
from buzzbox.i18n.text import left_to_right
from buzzbox.packs.store import Pack
from buzzbox.render.fonts import SMALL, covers
from buzzbox_engines.chance import Dice
from buzzbox_engines.events import Seat
from buzzbox_engines.questions import (
    LONGEST_PAPER,
    LONGEST_TYPED,
    MOST_CHOICES,
    Question,
    Style,
    number_in,
)

CHOICES_ON_KEYS = 3

_NAMES_OTHERS = re.compile(r"\b[A-F] ?(,|&|and|or|und|et|y|と|و) ?[A-F]\b")
_COMES_FIRST = re.compile(
    "(true|yes|wahr|richtig|ja|vrai|oui|verdadero|sí|正しい|はい|○|درست|صحیح|بله)$", re.IGNORECASE
)
_COMES_LAST = re.compile(r"^(all|none|neither|both) of (the above|these|them)", re.IGNORECASE)


class AnswerLimits(NamedTuple):
    """Says what the people who are about to play can all be asked."""

    most_choices: int
    can_type: bool
    can_enter_numbers: bool
    has_pages: bool  # for pictures and clips
    has_a_terminal: bool = False  # which, like a page, can show any script

    @staticmethod
    def of(box: Capabilities, people: Sequence[Seat]) -> "AnswerLimits":
        on_keys = [count for seat, count in keys_of(box).items() if seat in people]
        screens = all(Output("screen", seat) in box.outputs for seat in people)
        most = min((max(count, CHOICES_ON_KEYS) for count in on_keys), default=MOST_CHOICES)
        return AnswerLimits(most, not on_keys, screens, box.has_pages, box.one_terminal)

    @property
    def on_panels(self) -> bool:
        """Whether questions are read from panels: someone plays on keys, and there is no TV."""
        return not (self.can_type or self.has_pages)


ON_PHONES = AnswerLimits(MOST_CHOICES, can_type=True, can_enter_numbers=True, has_pages=True)


class DealOptions(NamedTuple):
    """Holds what the host has chosen. A `length` of 0 is all, and so are no `rounds`."""

    style: Style
    length: int
    shuffle: bool
    rounds: frozenset[str] = frozenset()

    @staticmethod
    def of(options: Any, rounds: frozenset[str]) -> "DealOptions":
        """Reads them from the options of a game that takes a pack."""
        return DealOptions(Style(options.style), options.length, options.shuffle, rounds)


class Deal(NamedTuple):
    """Holds the questions for one game, and how many others this box could not have asked."""

    questions: tuple[Question, ...]
    left_out: int


def keys_of(box: Capabilities) -> dict[Seat, int]:
    """Gives how many keys each seat has to choose with, unless it is a phone."""
    wired = {seat: count for seat, count in box.keys.items() if seat not in box.guests}
    return wired | dict.fromkeys(box.pads & wired.keys(), COLOURED_BUTTONS)


def screenless(box: Capabilities) -> tuple[Seat, ...]:
    return tuple(seat for seat in keys_of(box) if Output("screen", seat) not in box.outputs)


def fingerprint(question: Question) -> int:
    """Tells a question again, even in another pack or with its choices changed."""
    return zlib.crc32(f"{question.text}\0{question.answers[0]}".encode())


def usual_style(pack: Pack) -> Style:
    all_numbers = all(question.number is not None for question in pack.questions)
    return Style.CLOSEST if all_numbers else Style.EVERYONE


def deal(
    pack: Pack, options: DealOptions, limits: AnswerLimits, asked: Mapping[int, int], seed: int
) -> Deal:
    """`asked` gives, by fingerprint, a count that was higher the later the question was asked."""
    dice = Dice(seed)
    chosen = [q for q in pack.questions if not options.rounds or q.round in options.rounds]
    askable = [question for question in chosen if can_be_asked(question, options.style, limits)]
    fresh_first = sorted(
        askable, key=lambda q: (asked.get(fingerprint(q), 0), options.shuffle and dice.word())
    )
    picked = fresh_first[: options.length or LONGEST_PAPER]
    # Rounds keep their author's order, but for those whose every question has been asked lately.
    freshest = {q.round: asked.get(fingerprint(q), 0) for q in reversed(picked)}
    order = {name: at for at, name in enumerate(pack.rounds)}
    picked.sort(key=lambda question: (freshest[question.round], order[question.round]))
    dealt = (
        replace(
            q, choices=_choices(q, limits.most_choices, dice), media=pack.files.get(q.media, "")
        )
        for q in picked
    )
    return Deal(tuple(dealt), len(chosen) - len(askable))


def can_be_asked(question: Question, style: Style, limits: AnswerLimits) -> bool:
    if question.media and not limits.has_pages:
        return False
    if limits.on_panels and not (limits.has_a_terminal or _panels_can_spell(question)):
        return False
    if style is Style.CLOSEST:
        return limits.can_enter_numbers and question.number is not None
    if question.choices:
        return len(question.choices) <= limits.most_choices or not _is_in_a_fixed_order(question)
    is_short = min(map(len, question.answers)) <= LONGEST_TYPED
    if style is Style.BUZZ or (limits.can_type and is_short):
        return True
    return limits.can_enter_numbers and question.number is not None


def _panels_can_spell(question: Question) -> bool:
    words = "".join((question.text, *question.choices, question.answers[0]))
    return words.isascii() or all(map(_has_a_glyph, set(words)))


@lru_cache(maxsize=8192)
def _has_a_glyph(letter: str) -> bool:
    return letter.isspace() or covers(SMALL, left_to_right(letter))


def _is_in_a_fixed_order(question: Question) -> bool:
    """A choice such as "A and C" is only right with the others where its author put them."""
    return any(_NAMES_OTHERS.search(choice) for choice in question.choices)


def _choices(question: Question, most: int, dice: Dice) -> tuple[str, ...]:
    """Cuts them down to `most`, and puts them in an order that says nothing of which is right."""
    if not question.choices or _is_in_a_fixed_order(question):
        return question.choices
    mixed = dice.shuffled(question.choices)
    right = [choice for choice in mixed if choice in question.answers]
    wrong = [choice for choice in mixed if choice not in question.answers]
    kept = dice.shuffled([*right[:1], *wrong, *right[1:]][:most])
    if all(number_in(choice) is not None for choice in kept):
        return tuple(sorted(kept, key=lambda choice: number_in(choice) or 0))
    return tuple(
        sorted(kept, key=lambda c: (not _COMES_FIRST.match(c), bool(_COMES_LAST.match(c))))
    )
