"""Declares `poli`, The Poli Have Come: ship the most spice, and never be slowest in a raid."""

from buzzbox_engines.contract import Contest, Game, Guide, Needs, Pausing, Scene, ShortGame
from buzzbox_engines.poli import (
    art,
    bot,
    guide,
    highlights,
    rule_cards,
    rules,
    scene,
    screens,
    sight,
    state,
    tips,
)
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
    how_to_play=rule_cards.how_to_play,
    start=rules.start,
    step=guide.step,
    look=sight.look,
    draw=screens.draw,
    highlights=highlights.highlights,
    scene=Scene(__name__, scene.describe),
    placings=scene.placings,
    new_bot=bot.Memory,
    think=bot.think,
    for_a_night=(ShortGame(state.PRESETS[0], 46, 3), ShortGame(state.PRESETS[2], 125)),
    guide=Guide(guide.start, tips.tip, tips.under_the_tip),
    # A raid that is run again is no surprise. But a guided one may have no end to wait for.
    pausing=lambda state, asked_us: Pausing.VOID if state.lesson else Pausing.WAIT,
    contest=Contest(say("Poli points"), rules.final_points),
)
