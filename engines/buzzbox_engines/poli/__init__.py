"""Declares `poli`, The Poli Have Come: ship the most spice, and never be slowest in a raid."""

from buzzbox_engines.contract import Contest, Game, Needs, Pausing, Scene, ShortGame
from buzzbox_engines.poli import art, bot, rules, scene, screens, sight, state
from buzzbox_engines.poli.cards import Card
from buzzbox_engines.words import say

GAME = Game(
    id="poli",
    title=say("The Poli Have Come"),
    pitch=say("Ship spice, dodge raids"),
    icon=art.ICONS[Card.CHILI].beside(art.ICONS[Card.POLI], say("poli")),
    seats=range(3, 7),
    options=state.Options,
    presets=state.PRESETS,
    needs=lambda options: Needs(keys=3, own_screens=True),
    how_to_play=screens.how_to_play,
    start=rules.start,
    step=rules.step,
    look=sight.look,
    draw=screens.draw,
    scene=Scene(__name__, scene.describe),
    placings=scene.placings,
    new_bot=bot.Memory,
    think=bot.think,
    for_a_night=(ShortGame(state.PRESETS[0], 75), ShortGame(state.PRESETS[1], 125)),
    pausing=lambda state, asked_us: Pausing.WAIT,  # a raid that is run again is no surprise
    contest=Contest(say("Poli points"), rules.final_points),
)
