"""Says who scored, and who has the floor after a miss. The rest is for the host to say."""

from buzzbox_engines.quiz.sight import Sight
from buzzbox_engines.quiz.state import Phase
from buzzbox_engines.speech import AFTER_A_BUZZER_MS, AFTER_A_STING_MS
from buzzbox_engines.views import Speech
from buzzbox_engines.words import say


def announcement(sight: Sight) -> Speech | None:
    if sight.answering is None:
        return None
    who = sight.side_name(sight.answering)
    if sight.phase is Phase.MARKED:
        return Speech((say("A point for {who}.", who=who),), sight.question, AFTER_A_STING_MS)
    if sight.wrong:
        return Speech((say("Over to {who}.", who=who),), sight.arming, AFTER_A_BUZZER_MS)
    return None
