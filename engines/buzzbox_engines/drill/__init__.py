"""Declares `drill`: counting drills for a classroom."""

from buzzbox_engines.contract import BotSettings, Game, Pausing, Scene, Takes
from buzzbox_engines.counting import FollowUps
from buzzbox_engines.drill import (
    art,
    bot,
    groups,
    guide,
    highlights,
    options,
    overview,
    roster,
    rules,
    scene,
    screens,
    sight,
)
from buzzbox_engines.drill.focus import lesson_on
from buzzbox_engines.drill.worksheets import worksheet
from buzzbox_engines.events import MOST_SEATS
from buzzbox_engines.words import say

GAME = Game(
    id="drill",
    title=say("Counting drills"),
    pitch=say("Count, and win stars together"),
    icon=art.STAR,
    seats=range(1, MOST_SEATS + 1),
    asks_questions=True,
    options=options.Options,
    presets=options.PRESETS,
    defaults_for=options.defaults_for,
    needs=options.needs,
    how_to_play=screens.how_to_play,
    start=rules.start,
    takes=Takes("pupils", rules.start, roster.changes, roster.renamed),
    follow_ups=FollowUps(lesson_on, worksheet),
    guide=guide.GUIDE,
    admit=groups.admit,
    overview=overview.overview,
    for_visitors=options.FOR_VISITORS,
    is_practice=True,
    step=rules.step,
    look=sight.look,
    draw=screens.draw,
    highlights=highlights.highlights,
    scene=Scene(__name__, scene.describe),
    new_bot=BotSettings,
    think=bot.think,
    pausing=lambda state, asked_us: Pausing.FREEZE,  # or the time so far would not count
    version=3,
)
