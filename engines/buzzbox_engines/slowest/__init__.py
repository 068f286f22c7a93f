"""Declares `slowest`, in which the last to press loses."""

from buzzbox_engines.contract import BotSettings, Contest, Game, Scene
from buzzbox_engines.slowest import art, bot, guide, highlights, rules, scene, screens, sight, state
from buzzbox_engines.words import say

GAME = Game(
    id="slowest",
    title=say("Last one loses"),
    pitch=say("Press when you see GO!"),
    icon=art.SNAIL,
    seats=range(1, 9),
    options=state.Options,
    presets=state.PRESETS,
    needs=state.needs,
    how_to_play=screens.how_to_play,
    guide=guide.GUIDE,
    start=rules.start,
    step=rules.step,
    look=sight.look,
    draw=screens.draw,
    highlights=highlights.highlights,
    scene=Scene(__name__, scene.describe),
    placings=scene.placings,
    new_bot=BotSettings,
    think=bot.think,
    admit=rules.admit,
    contest=Contest(say("Best times"), rules.best_times, is_a_time=True),
    for_visitors={"rounds": 5, "tie_break": True},
    for_a_night=state.FOR_A_NIGHT,
    feats=rules.feats,
    pausing=rules.pausing,
    waits_for_nobody=True,
    version=3,
)
