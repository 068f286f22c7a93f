"""Declares `quiz`, in which the first to buzz answers."""

from buzzbox_engines.contract import BotSettings, Game, Scene
from buzzbox_engines.emblems import BELL
from buzzbox_engines.events import MOST_SEATS
from buzzbox_engines.quiz import bot, guide, highlights, rules, scene, screens, sight, state
from buzzbox_engines.words import say

GAME = Game(
    id="quiz",
    title=say("Quiz"),
    pitch=say("A host asks. Buzz first!"),
    icon=BELL,
    seats=range(2, MOST_SEATS + 1),
    asks_questions=True,
    options=state.Options,
    presets=state.PRESETS,
    defaults_for=state.defaults_for,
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
    pausing=rules.pausing,
    waits_for_nobody=True,
    unseats=True,
    host_seat=lambda options: options.host,
    kept=rules.kept,
)
