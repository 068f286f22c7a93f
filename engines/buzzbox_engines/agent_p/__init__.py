"""Declares `agent-p`, Secret Society Agent "P": an automatic opponent for one or two."""

from buzzbox_engines.agent_p import art, bot, guide, highlights, rules, scene, screens, sight, state
from buzzbox_engines.contract import BotSettings, Game, Scene, ShortGame
from buzzbox_engines.words import say

GAME = Game(
    id="agent-p",
    title=say('Agent "P"'),
    pitch=say("Keep the map from P"),
    icon=art.AGENT,
    seats=range(1, 3),
    options=state.Options,
    presets=state.PRESETS,
    needs=state.needs,
    how_to_play=screens.how_to_play,
    start=rules.start,
    step=rules.step,
    look=sight.look,
    draw=screens.draw,
    highlights=highlights.highlights,
    scene=Scene(__name__, scene.describe),
    placings=scene.placings,
    new_bot=BotSettings,
    think=bot.think,
    guide=guide.GUIDE,
    for_a_night=(ShortGame(state.PRESETS[0], 130, 80),),
    brings_an_opponent=True,
)
