"""Words what the box says aloud in more than one game. Each game has a `speech.py` of its own.

Their Japanese is in kana alone, since the box's own voice cannot read kanji.
"""

from collections.abc import Sequence

from buzzbox_engines.events import Seat
from buzzbox_engines.seats import seat_name
from buzzbox_engines.views import Speech
from buzzbox_engines.words import Message, in_a_list, say

HUSH = Speech()
AFTER_A_STING_MS, AFTER_A_BUZZER_MS, AFTER_A_FANFARE_MS = 450, 900, 1300
MOST_NAMED = 3


def names(seats: Sequence[Seat | str]) -> Message:
    if len(seats) > MOST_NAMED:
        return say("{count} of you", count=len(seats))
    *some, last = map(seat_name, seats)
    return say("{some} and {last}", some=in_a_list(some), last=last) if some else last


def winning(winners: Sequence[Seat | str], team: Message | None = None) -> Speech:
    if not winners:
        return Speech((say("Nobody wins this time."),))
    if team or len(winners) == 1:
        words = say("The winner is {who}!", who=team or names(winners))
    else:
        words = say("{who} share the win!", who=names(winners))
    return Speech((words,), after_ms=AFTER_A_FANFARE_MS)


def knocked_out(seats: Sequence[Seat]) -> tuple[Message, ...]:
    if len(seats) > 1:
        return (say("{who} are out of the game.", who=names(seats)),)
    return (say("{who} is out of the game.", who=names(seats)),) if seats else ()
