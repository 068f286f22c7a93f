"""Picks out each turn, who is ready, each blow that lands and the lives, for live events."""

from itertools import compress

from buzzbox_engines.highlights import Decision, Highlights
from buzzbox_engines.kiri_ai.sight import Sight
from buzzbox_engines.kiri_ai.state import Phase


def highlights(sight: Sight) -> Highlights:
    lives = Highlights(scores=dict(zip(sight.seats, sight.field.lives, strict=True)), unit="lives")
    if sight.phase is Phase.PLACING:
        return lives
    if sight.phase is Phase.CHOOSING:
        ready = compress(sight.seats, (samurai.ready for samurai in sight.seen))
        return lives._replace(cue=sight.turn, buzzes=tuple(ready))
    return lives._replace(buzzes=sight.seats, decision=_blows(sight))


def _blows(sight: Sight) -> Decision | None:
    if sight.phase is not Phase.BLOWS or (clash := sight.clash) is None:
        return None
    sides = zip(sight.seats, clash.before.lives, clash.after.lives, strict=True)
    hurt = tuple(seat for seat, before, after in sides if after < before)
    unhurt = tuple(seat for seat in sight.seats if seat not in hurt)
    return Decision(sight.clashes, unhurt, hurt) if hurt else None
