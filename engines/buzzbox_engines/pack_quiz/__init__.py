"""Declares `quiz` as it is played with a pack of questions."""

from buzzbox_engines.contract import BotSettings, Game, Scene, Takes
from buzzbox_engines.events import MOST_PLAYERS
from buzzbox_engines.pack_quiz import (
    art,
    bot,
    guide,
    highlights,
    roster,
    rules,
    scene,
    screens,
    sight,
    state,
)
from buzzbox_engines.words import say

GAME = Game(
    id="pack-quiz",
    variant_of="quiz",
    title=say("Quiz packs"),
    pitch=say("The box asks. Everyone plays!"),
    icon=art.CARD,
    seats=range(1, MOST_PLAYERS + 1),
    asks_questions=True,
    options=state.Options,
    presets=state.PRESETS,
    needs=state.needs,
    how_to_play=screens.how_to_play,
    guide=guide.GUIDE,
    start=rules.start_with_no_pack,
    takes=Takes("pack", rules.start, roster.changes, roster.renamed),
    step=rules.step,
    look=sight.look,
    draw=screens.draw,
    highlights=highlights.highlights,
    scene=Scene(__name__, scene.describe),
    placings=scene.placings,
    new_bot=BotSettings,
    think=bot.think,
    for_a_night=state.FOR_A_NIGHT,
    for_visitors={"style": "everyone"},
    admit=rules.admit,
    pausing=rules.pausing,
    excuses_leavers=True,
    unseats=True,
    kept=rules.kept,
)
