"""What is wrong with the box, shown by turns with the keys' labels."""

from collections.abc import Iterable, Sequence

from buzzbox.timing.edges import Switch
from buzzbox_engines.events import SECOND
from buzzbox_engines.words import Message, say

TURN_US = 2 * SECOND
APOLOGY = say("The game broke. Sorry!")
APOLOGY_US = 10 * SECOND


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
