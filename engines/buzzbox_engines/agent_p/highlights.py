"""Picks out each round's start, who is struck and the points, for live events."""

from buzzbox_engines.agent_p.agent import P, Who
from buzzbox_engines.agent_p.sight import Sight
from buzzbox_engines.agent_p.state import Moment
from buzzbox_engines.highlights import Decision, Highlights


def highlights(sight: Sight) -> Highlights:
    world, news = sight.world, sight.news
    everyone: tuple[Who, ...] = (*world.players, P)
    return Highlights(
        cue=world.round if news.moment is Moment.KAYAK else None,
        decision=Decision(world.round, losers=news.struck) if news.struck else None,
        # Beside a real copy, the box does not know the scores.
        scores={who: world.score(who) for who in everyone if world.options.river},
    )
