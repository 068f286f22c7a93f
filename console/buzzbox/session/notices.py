"""What takes the place of the keys' labels for a while: a fault of the box, or a hint."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from buzzbox.core.edges import Switch
from buzzbox_engines.events import SECOND
from buzzbox_engines.words import Message, say

TURN_US = 2 * SECOND
APOLOGY = say("The game broke. Sorry!")
APOLOGY_US = 10 * SECOND


class Hint(NamedTuple):
    words: Message
    from_us: int
    until_us: int

    @staticmethod
    def at(at_us: int, words: Message, for_us: int = TURN_US) -> "Hint":
        return Hint(words, at_us, at_us + for_us)


def hint_at(hints: Iterable[Hint], now_us: int) -> Message | None:
    return next((hint.words for hint in hints if hint.from_us <= now_us < hint.until_us), None)


def next_hint_us(hints: Iterable[Hint], now_us: int) -> int | None:
    changes_us = (at_us for hint in hints for at_us in (hint.from_us, hint.until_us))
    return min((at_us for at_us in changes_us if at_us > now_us), default=None)


def key_notices(faulty: Iterable[Switch]) -> list[Message]:
    return [say("{key} is faulty", key=switch.name) for switch in sorted(faulty)]


def part_notices(lost: Iterable[Message], journal: Message | None) -> list[Message]:
    notices = [say("{part}: lost", part=part) for part in dict.fromkeys(lost)]
    return [*notices, journal] if journal else notices


def notice_at(all_notices: Sequence[Message], now_us: int) -> Message | None:
    turn, resting = divmod(now_us // TURN_US, 2)
    return all_notices[turn % len(all_notices)] if all_notices and not resting else None


def next_turn_us(now_us: int) -> int:
    return (now_us // TURN_US + 1) * TURN_US
