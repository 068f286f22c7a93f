"""Picks out each loud raid, every raid's result and the points shipped, for live events."""

from buzzbox_engines.highlights import Decision, Highlights
from buzzbox_engines.poli.cards import score
from buzzbox_engines.poli.sight import Sight
from buzzbox_engines.poli.state import Stage


def highlights(sight: Sight) -> Highlights:
    raid = sight.raid
    shipped = Highlights(scores={seat: score(each) for seat, each in sight.shipments.items()})
    if raid and raid.verdict and raid.victim:
        quickest = tuple(seat for seat in raid.verdict.first if seat != raid.victim)
        decision = Decision(raid.number, quickest, (raid.victim,))
        return shipped._replace(buzzes=quickest, decision=decision)
    return shipped._replace(cue=raid.number if raid and raid.stage is Stage.RACING else None)
