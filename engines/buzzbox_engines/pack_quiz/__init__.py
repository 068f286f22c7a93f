"""Declares `quiz` as it is played with a pack of questions."""

from typing import TYPE_CHECKING

from buzzbox_engines.contract import BotSettings, Game, Guide, Scene, Takes
from buzzbox_engines.deferred import Deferred
from buzzbox_engines.events import MOST_PLAYERS
from buzzbox_engines.pack_quiz import art, options, rule_cards
from buzzbox_engines.words import say

if TYPE_CHECKING:
    from buzzbox_engines.pack_quiz import parts
else:
    parts = Deferred(f"{__name__}.parts")

GAME = Game(
    id="pack-quiz",
    variant_of="quiz",
    title=say("Quiz packs"),
    pitch=say("The box asks. Everyone plays!"),
    icon=art.CARD,
    seats=range(1, MOST_PLAYERS + 1),
    asks_questions=True,
    options=options.Options,
    presets=options.PRESETS,
    needs=options.needs,
    check=options.check,
    how_to_play=rule_cards.how_to_play,
    guide=Guide(
        parts.rules.start_with_no_pack,
        parts.guide.tip,
        parts.guide.under_the_tip,
        step=parts.guide.step,
        takes=Takes("pack", parts.guide.start),
    ),
    start=parts.rules.start_with_no_pack,
    takes=Takes("pack", parts.rules.start, parts.roster.changes, parts.roster.renamed),
    step=parts.rules.step,
    look=parts.sight.look,
    draw=parts.screens.draw,
    highlights=parts.highlights.highlights,
    scene=Scene(__name__, parts.scene.describe),
    placings=parts.scene.placings,
    new_bot=BotSettings,
    think=parts.bot.think,
    for_a_night=options.FOR_A_NIGHT,
    for_visitors={"style": "everyone"},
    admit=parts.rules.admit,
    pausing=parts.rules.pausing,
    excuses_leavers=True,
    unseats=True,
    kept=parts.rules.kept,
)
