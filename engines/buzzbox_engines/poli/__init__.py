"""Declares `poli`, The Poli Have Come: ship the most spice, and never be slowest in a raid."""

from typing import TYPE_CHECKING

from buzzbox_engines.contract import (
    Contest,
    Game,
    Guide,
    Needs,
    Pausing,
    Scene,
    ShortGame,
    no_check,
)
from buzzbox_engines.deferred import Deferred
from buzzbox_engines.poli import art, options, rule_cards
from buzzbox_engines.poli.cards import Card
from buzzbox_engines.words import say

if TYPE_CHECKING:
    from buzzbox_engines.poli import parts
else:
    parts = Deferred(f"{__name__}.parts")

GAME = Game(
    id="poli",
    title=say("The Poli Have Come"),
    pitch=say("Ship spice, dodge raids"),
    icon=art.ICONS[Card.CHILI].beside(art.ICONS[Card.POLI], say("poli")),
    seats=range(3, 7),
    options=options.Options,
    presets=options.PRESETS,
    needs=lambda options: Needs(keys=3, own_screens=True),
    check=no_check,
    how_to_play=rule_cards.how_to_play,
    start=parts.rules.start,
    step=parts.guide.step,
    look=parts.sight.look,
    draw=parts.screens.draw,
    highlights=parts.highlights.highlights,
    scene=Scene(__name__, parts.scene.describe),
    placings=parts.scene.placings,
    new_bot=parts.bot.Memory,
    think=parts.bot.think,
    for_a_night=(ShortGame(options.PRESETS[0], 46, 3), ShortGame(options.PRESETS[2], 125)),
    guide=Guide(parts.guide.start, parts.tips.tip, parts.tips.under_the_tip),
    # A raid that is run again is no surprise. But a guided one may have no end to wait for.
    pausing=lambda state, asked_us: Pausing.VOID if state.lesson else Pausing.WAIT,
    contest=Contest(say("Poli points"), parts.rules.final_points),
)
