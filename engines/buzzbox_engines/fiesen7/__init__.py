"""Declares `fiesen7`, Die fiesen 7: count from 1 to 7 and back, and be first out of cards."""

from buzzbox_engines.contract import Contest, Game, Guide, Scene
from buzzbox_engines.fiesen7 import art, bot, guide, highlights, rules, scene, screens, sight, state
from buzzbox_engines.words import say

GAME = Game(
    id="fiesen7",
    title=say("Die fiesen 7"),
    pitch=say("Count to 7 and back"),
    icon=art.GANGSTER,
    seats=range(2, 7),
    options=state.Options,
    presets=state.PRESETS,
    defaults_for=state.defaults_for,
    needs=state.needs,
    how_to_play=screens.how_to_play,
    start=rules.start,
    step=guide.step,  # which is `rules.step`, outside a guided round
    look=sight.look,
    draw=screens.draw,
    highlights=highlights.highlights,
    scene=Scene(__name__, scene.describe),
    placings=scene.placings,
    new_bot=bot.Memory,
    think=bot.think,
    pausing=rules.pausing,
    guide=Guide(guide.start, guide.tip, guide.under_the_tip),
    for_a_night=state.FOR_A_NIGHT,
    feats=rules.feats,
    version=2,
    contest=Contest(say("Longest runs"), rules.longest_runs),
    for_visitors={"cards_each": 4, "clock_ms": 6000, "hints": True},
)
