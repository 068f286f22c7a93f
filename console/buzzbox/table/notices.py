"""What is wrong with the box, shown by turns with the keys' labels."""

from collections.abc import Iterable, Sequence

from buzzbox.timing.edges import PAUSE_KEY, Switch
from buzzbox_engines.events import HOST, SECOND
from buzzbox_engines.words import Message, say

TURN_US = 2 * SECOND


def notices(faulty_keys: Iterable[Switch], parts: Iterable[Message]) -> list[Message]:
    return [*map(_faulty, sorted(faulty_keys)), *(say("{part}: lost", part=p) for p in parts)]


def _faulty(switch: Switch) -> Message:
    if switch.seat == HOST:
        return say("Pause key is faulty") if switch == PAUSE_KEY else say("Host key is faulty")
    return say("Seat {seat} key {key} is faulty", seat=switch.seat, key=switch.key)


def notice_at(all_notices: Sequence[Message], now_us: int) -> Message | None:
    turn, resting = divmod(now_us // TURN_US, 2)
    return all_notices[turn % len(all_notices)] if all_notices and not resting else None


def next_turn_us(now_us: int) -> int:
    return (now_us // TURN_US + 1) * TURN_US
