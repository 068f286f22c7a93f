"""Announces a wound, a knock-out and who has won a round's relic."""

from buzzbox_engines.agent_p.sight import Sight
from buzzbox_engines.agent_p.state import Moment
from buzzbox_engines.speech import AFTER_A_STING_MS, knocked_out, names
from buzzbox_engines.views import Speech
from buzzbox_engines.words import say


def announcement(sight: Sight) -> Speech | None:
    news, world = sight.news, sight.world
    if news.moment is Moment.WOUND:
        out = [seat for seat in news.struck if seat not in world.still_in]
        sentences = knocked_out(out) or (say("{who} is hit!", who=names(news.struck)),)
    elif news.moment is Moment.RELIC and world.options.river:
        sentences = (say("The relic goes to {who}.", who=names(news.cast)),)
    else:
        return None
    return Speech(sentences, sight.steps, AFTER_A_STING_MS)
