"""Declares `quiz`, in which the first to buzz answers."""

from typing import TYPE_CHECKING

from buzzbox_engines.contract import BotSettings, Game, Guide, Scene
from buzzbox_engines.deferred import Deferred
from buzzbox_engines.emblems import BELL
from buzzbox_engines.events import MOST_SEATS
from buzzbox_engines.quiz import options, rule_cards
from buzzbox_engines.words import say

if TYPE_CHECKING:
    from buzzbox_engines.quiz import parts
else:
    parts = Deferred(f"{__name__}.parts")

GAME = Game(
    id="quiz",
    title=say("Quiz"),
    pitch=say("A host asks. Buzz first!"),
    icon=BELL,
    seats=range(2, MOST_SEATS + 1),
    asks_questions=True,
    options=options.Options,
    presets=options.PRESETS,
    defaults_for=options.defaults_for,
    needs=options.needs,
    check=options.check,
    how_to_play=rule_cards.how_to_play,
    guide=Guide(
        parts.guide.start, parts.guide.tip, parts.guide.under_the_tip, step=parts.guide.step
    ),
    start=parts.rules.start,
    step=parts.rules.step,
    look=parts.sight.look,
    draw=parts.screens.draw,
    highlights=parts.highlights.highlights,
    scene=Scene(__name__, parts.scene.describe),
    placings=parts.scene.placings,
    new_bot=BotSettings,
    think=parts.bot.think,
    admit=parts.rules.admit,
    pausing=parts.rules.pausing,
    waits_for_nobody=True,
    unseats=True,
    host_seat=lambda options: options.host,
    kept=parts.rules.kept,
)
