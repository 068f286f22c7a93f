"""Declares `agent-p`, Secret Society Agent "P": an automatic opponent for one or two."""

from typing import TYPE_CHECKING

from buzzbox_engines.agent_p import art, options, rule_cards
from buzzbox_engines.contract import BotSettings, Game, Guide, Scene, ShortGame, no_check
from buzzbox_engines.deferred import Deferred
from buzzbox_engines.words import say

if TYPE_CHECKING:
    from buzzbox_engines.agent_p import parts
else:
    parts = Deferred(f"{__name__}.parts")

GAME = Game(
    id="agent-p",
    title=say('Agent "P"'),
    pitch=say("Keep the map from P"),
    icon=art.AGENT,
    seats=range(1, 3),
    options=options.Options,
    presets=options.PRESETS,
    needs=options.needs,
    check=no_check,
    how_to_play=rule_cards.how_to_play,
    start=parts.rules.start,
    step=parts.rules.step,
    look=parts.sight.look,
    draw=parts.screens.draw,
    highlights=parts.highlights.highlights,
    scene=Scene(__name__, parts.scene.describe),
    placings=parts.scene.placings,
    new_bot=BotSettings,
    think=parts.bot.think,
    guide=Guide(parts.guide.start, parts.guide.tip, parts.guide.under_the_tip, parts.guide.is_done),
    for_a_night=(ShortGame(options.PRESETS[0], 130, 80),),
    brings_an_opponent=True,
)
