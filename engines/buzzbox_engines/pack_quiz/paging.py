"""Cuts a pack's words into the pages of a small panel, and says how long each page stays.

An engine cannot measure type, so the widths here are never less than those of the smallest font.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

from buzzbox_engines.words import MAY_BREAK

T = TypeVar("T")

LINE_PX = 123  # which leaves room for an ellipsis
LETTERED_LINE_PX = LINE_PX - 15  # after "A: "
PAGE_LINES = 5  # between the status line and the keys' labels
ANSWER_LINES = 3  # which leaves room for who was right
LETTERS = "ABCDEF"

_WIDE = "\u3000-\u9fff\uff00-\uffef"
# Japanese may break between any two letters, but not before a stop or a small kana.
_WORD = re.compile(
    f"(?:[「\uff08]?[{_WIDE}][、。」ーっゃゅょッャュョ\uff01\uff09\uff1f]{{0,2}}|[^ {_WIDE}]+) ?"
)
_PERSIAN_PX = {**dict.fromkeys("آادذرزژو،؟", 4), **dict.fromkeys("سشصض", 9)}
_NARROW_WHEN_JOINED = re.compile("[بپتثنیل](?=[\u0627-\u064aپچژکگی])")


class Page(NamedTuple, Generic[T]):
    """Holds the lines that are shown together, and their place among the pages."""

    lines: tuple[T, ...]
    number: int  # from 0
    of: int


class ChoiceLine(NamedTuple):
    """Holds one line of a choice."""

    choice: int
    text: str


def width_px(text: str) -> int:
    return sum(map(_letter_px, text)) - 3 * len(_NARROW_WHEN_JOINED.findall(text))


def _letter_px(letter: str) -> int:
    if unicodedata.bidirectional(letter) == "AL":
        return _PERSIAN_PX.get(letter, 7)
    if letter >= "\u2020":
        return 8
    return 6 if letter.isdigit() else 5  # in Persian, a number is given wider digits


@lru_cache(maxsize=64)
def lines_of(text: str, room_px: int = LINE_PX) -> tuple[str, ...]:
    """Wraps between words, or inside one that no line could hold. A line keeps its last space."""
    lines, used_px = [""], 0
    for word in _WORD.findall(" ".join(text.split())):
        for piece in [word] if width_px(word.rstrip()) <= room_px else re.findall(". ?", word):
            if used_px + width_px(piece.rstrip()) > room_px:
                lines.append("")
                used_px = 0
            lines[-1] += piece
            used_px += width_px(piece)
    return tuple(lines)


def joined(lines: Sequence[str]) -> str:
    """Lets a screen wrap the lines afresh, knowing that it will never need more of them."""
    text = lines[0]
    for line in lines[1:]:
        breaks_anyway = text.endswith(" ") and line[0].isascii() and line[0].isalnum()
        text += line if breaks_anyway else MAY_BREAK + line
    return text.rstrip()


def shortened(text: str, most_lines: int = 1, room_px: int = LINE_PX) -> str:
    """Gives the start of a title or a name, with an ellipsis if there is more."""
    if len(lines := lines_of(text, room_px)) <= most_lines:
        return joined(lines)
    return joined(lines_of(text, room_px - 8)[:most_lines]) + "…"


def text_of(page: Page[str]) -> str:
    return joined(page.lines) + ("…" if page.number + 1 < page.of else "")


def pages_of(text: str, most_lines: int = PAGE_LINES) -> list[tuple[str, ...]]:
    lines = lines_of(text)
    return [lines[at : at + most_lines] for at in range(0, len(lines), most_lines)]


def choice_pages(choices: Sequence[str]) -> list[tuple[ChoiceLine, ...]]:
    """A choice is only split if no page could hold it."""
    pages: list[tuple[ChoiceLine, ...]] = []
    for at, choice in enumerate(choices):
        lines = tuple(ChoiceLine(at, each.rstrip()) for each in lines_of(choice, LETTERED_LINE_PX))
        if pages and len(pages[-1] + lines) <= PAGE_LINES:
            pages[-1] += lines
        else:
            pages += [lines[at : at + PAGE_LINES] for at in range(0, len(lines), PAGE_LINES)]
    return pages


def the_answer(choices: Sequence[str], answers: Sequence[str]) -> str:
    """Words it for the reveal: each right choice with its letter, or else the usual spelling."""
    right = (f"{LETTERS[at]}: {choice}" for at, choice in enumerate(choices) if choice in answers)
    return " / ".join(right) or answers[0]


def _ends_s(pages: Sequence[tuple[T, ...]]) -> list[int]:
    """A page stays a second for each line, and one more."""
    return [*accumulate(len(page) + 1 for page in pages)]


def seconds_to_turn(pages: Sequence[tuple[T, ...]]) -> int:
    """Says how long it takes to show every page once, or 0 if there is nothing to turn."""
    return _ends_s(pages)[-1] if len(pages) > 1 else 0


def turned_to(pages: Sequence[tuple[T, ...]], seconds_in: int) -> Page[T]:
    """After the last page comes the first again."""
    ends_s = _ends_s(pages)
    number = sum(end_s <= seconds_in % ends_s[-1] for end_s in ends_s)
    return Page(pages[number], number, len(pages))
