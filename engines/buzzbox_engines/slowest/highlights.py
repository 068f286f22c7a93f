"""Picks out the signal, each press in time, each round's result and the lives, for live events."""

from buzzbox_engines.highlights import Decision, Highlights
from buzzbox_engines.slowest.sight import Sight
from buzzbox_engines.slowest.state import Phase


def highlights(sight: Sight) -> Highlights:
    decision, lives = None, sight.options.lives
    if sight.verdict:
        quickest = tuple(seat for seat in sight.verdict.first if seat not in sight.losers)
        decision = Decision(sight.attempt, quickest, sight.losers)
    return Highlights(
        cue=sight.attempt if sight.phase is Phase.GO else None,
        buzzes=sight.pressed,
        decision=decision,
        scores={s: lost if sight.rounds else lives - lost for s, lost in sight.losses.items()},
        unit="losses" if sight.rounds else "lives",
    )
