"""Declares `kiri-ai`, the samurai duel: both choose in secret, and both cards show at once."""

from typing import TYPE_CHECKING

from buzzbox_engines.contract import BotSettings, Game, Guide, Needs, Scene, ShortGame, no_check
from buzzbox_engines.deferred import Deferred
from buzzbox_engines.kiri_ai import art, options, rule_cards
from buzzbox_engines.words import say

if TYPE_CHECKING:
    from buzzbox_engines.kiri_ai import parts
else:
    parts = Deferred(f"{__name__}.parts")

GAME = Game(
    id="kiri-ai",
    title=say("Kiri-ai"),
    pitch=say("Outguess the other samurai"),
    icon=art.DUEL,
    seats=range(2, 3),
    options=options.Options,
    presets=options.PRESETS,
    needs=lambda options: Needs(keys=3, own_screens=True),
    check=no_check,
    how_to_play=rule_cards.how_to_play,
    start=parts.rules.start,
    step=parts.guide.step,  # which is `rules.step`, outside a guided round
    look=parts.sight.look,
    draw=parts.screens.draw,
    highlights=parts.highlights.highlights,
    scene=Scene(__name__, parts.scene.describe),
    placings=parts.scene.placings,
    new_bot=BotSettings,
    think=parts.bot.think,
    guide=Guide(parts.guide.start, parts.guide.tip, parts.guide.under_the_tip),
    for_a_night=(ShortGame(options.PRESETS[1], 75),),
    for_visitors={"rules": "stances"},
)
