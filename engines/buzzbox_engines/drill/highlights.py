"""Picks out the question on the table's screen, its mark and everyone's stars, for live events."""

from buzzbox_engines.drill.sight import Sight
from buzzbox_engines.drill.state import Stage
from buzzbox_engines.highlights import Decision, Highlights

EVERYONE = "★"  # the stars are shared, so no pupil has a score


def highlights(sight: Sight) -> Highlights:
    asked, stars = sight.asked, Highlights(scores={EVERYONE: sight.stars}, unit="stars")
    if asked and asked.who and asked.grades:
        seat, right = (asked.who.seat,), asked.grades[0].right
        decision = Decision(asked.id, winners=seat) if right else Decision(asked.id, losers=seat)
        return stars._replace(decision=decision)
    return stars._replace(cue=asked.id if asked and asked.stage is Stage.OPEN else None)
