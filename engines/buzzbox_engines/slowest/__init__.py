"""Declares `slowest`, in which the last to press loses."""

from typing import TYPE_CHECKING

from buzzbox_engines.contract import BotSettings, Contest, Game, Guide, Scene
from buzzbox_engines.deferred import Deferred
from buzzbox_engines.slowest import art, options, rule_cards
from buzzbox_engines.words import say

if TYPE_CHECKING:
    from buzzbox_engines.slowest import parts
else:
    parts = Deferred(f"{__name__}.parts")

GAME = Game(
    id="slowest",
    title=say("Last one loses"),
    pitch=say("Press when you see GO!"),
    icon=art.SNAIL,
    seats=range(1, 9),
    options=options.Options,
    presets=options.PRESETS,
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
    contest=Contest(say("Best times"), parts.rules.best_times, is_a_time=True),
    for_visitors={"rounds": 5, "tie_break": True},
    for_a_night=options.FOR_A_NIGHT,
    feats=parts.rules.feats,
    pausing=parts.rules.pausing,
    waits_for_nobody=True,
    version=3,
)
