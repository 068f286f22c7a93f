"""Declares `kiri-ai`, the samurai duel: both choose in secret, and both cards show at once."""

from buzzbox_engines.contract import BotSettings, Game, Guide, Needs, Scene, ShortGame
from buzzbox_engines.kiri_ai import art, bot, guide, highlights, rules, scene, screens, sight, state
from buzzbox_engines.words import say

GAME = Game(
    id="kiri-ai",
    title=say("Kiri-ai"),
    pitch=say("Outguess the other samurai"),
    icon=art.DUEL,
    seats=range(2, 3),
    options=state.Options,
    presets=state.PRESETS,
    needs=lambda options: Needs(keys=3, own_screens=True),
    how_to_play=screens.how_to_play,
    start=rules.start,
    step=guide.step,  # which is `rules.step`, outside a guided round
    look=sight.look,
    draw=screens.draw,
    highlights=highlights.highlights,
    scene=Scene(__name__, scene.describe),
    placings=scene.placings,
    new_bot=BotSettings,
    think=bot.think,
    guide=Guide(guide.start, guide.tip, guide.under_the_tip),
    for_a_night=(ShortGame(state.PRESETS[1], 75),),
    for_visitors={"rules": "stances"},
)
