"""Announces who is robbed. Nothing is said until a raid is over, since it may be a silent one."""

from buzzbox_engines.events import Seat
from buzzbox_engines.race import Verdict
from buzzbox_engines.seats import seat_name
from buzzbox_engines.speech import AFTER_A_STING_MS
from buzzbox_engines.views import Speech
from buzzbox_engines.words import say


def robbed(victim: Seat, verdict: Verdict, number: int) -> Speech:
    who = seat_name(victim)
    if victim in verdict.absent:
        words = say("{who} missed it, and is robbed.", who=who)
    else:
        words = say("{who} came last, and is robbed.", who=who)
    return Speech((words,), number, AFTER_A_STING_MS)
