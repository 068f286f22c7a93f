"""Declares `fiesen7`, Die fiesen 7: count from 1 to 7 and back, and be first out of cards."""

from typing import TYPE_CHECKING

from buzzbox_engines.contract import Contest, Game, Guide, Scene
from buzzbox_engines.deferred import Deferred
from buzzbox_engines.fiesen7 import art, options, rule_cards
from buzzbox_engines.words import say

if TYPE_CHECKING:
    from buzzbox_engines.fiesen7 import parts
else:
    parts = Deferred(f"{__name__}.parts")

GAME = Game(
    id="fiesen7",
    title=say("Die fiesen 7"),
    pitch=say("Count to 7 and back"),
    icon=art.GANGSTER,
    seats=range(2, 7),
    options=options.Options,
    presets=options.PRESETS,
    defaults_for=options.defaults_for,
    needs=options.needs,
    check=options.check,
    how_to_play=rule_cards.how_to_play,
    start=parts.rules.start,
    step=parts.guide.step,  # which is `rules.step`, outside a guided round
    look=parts.sight.look,
    draw=parts.screens.draw,
    highlights=parts.highlights.highlights,
    scene=Scene(__name__, parts.scene.describe),
    placings=parts.scene.placings,
    new_bot=parts.bot.Memory,
    think=parts.bot.think,
    pausing=parts.rules.pausing,
    guide=Guide(parts.guide.start, parts.guide.tip, parts.guide.under_the_tip),
    for_a_night=options.FOR_A_NIGHT,
    feats=parts.rules.feats,
    version=2,
    contest=Contest(say("Longest runs"), parts.rules.longest_runs),
    for_visitors={"cards_each": 4, "clock_ms": 6000, "hints": True},
)
