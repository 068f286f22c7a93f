"""Picks out each card that is turned, accusations, faults and the cards left, for live events."""

from buzzbox_engines.fiesen7.sight import Sight
from buzzbox_engines.highlights import Decision, Highlights


def highlights(sight: Sight) -> Highlights:
    return Highlights(
        cue=sight.flips if sight.top and not sight.unseen else None,
        buzzes=sight.accusers,
        decision=Decision(sight.flips, losers=sight.fault.seats) if sight.fault else None,
        scores={seat: sight.stacks[seat] for seat in sight.stacks},
        unit="cards",
    )
