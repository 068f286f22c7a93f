"""Announces who lost a round and why. Nothing is said while the cue is awaited."""

from buzzbox_engines.race import Verdict
from buzzbox_engines.slowest.sight import Sight
from buzzbox_engines.speech import (
    AFTER_A_BUZZER_MS,
    AFTER_A_FANFARE_MS,
    AFTER_A_STING_MS,
    knocked_out,
    names,
)
from buzzbox_engines.views import Speech
from buzzbox_engines.words import Message, say


def round_lost(sight: Sight, verdict: Verdict) -> Speech | None:
    if not sight.losers:
        return None
    if sight.knocked_out:  # there is no time for the reason as well
        return Speech(knocked_out(sight.knocked_out), sight.attempt, AFTER_A_BUZZER_MS)
    return Speech((_why(sight, verdict),), sight.attempt, AFTER_A_STING_MS)


def _why(sight: Sight, verdict: Verdict) -> Message:
    if verdict.early and {*verdict.early} <= {*sight.wrong_key}:
        return say("Wrong button, {who}!", who=names(verdict.early))
    if verdict.early:
        return say("Too early, {who}!", who=names(verdict.early))
    if verdict.absent:
        return say("Wake up, {who}!", who=names(verdict.absent))
    return say("{who} came last.", who=names(sight.losers))


def best_time(time_us: int) -> Speech:
    words = say("Your best was {time} milliseconds.", time=time_us // 1000)
    return Speech((words,), after_ms=AFTER_A_FANFARE_MS)
