"""Declares `drill`: counting drills for a classroom."""

from typing import TYPE_CHECKING

from buzzbox_engines.contract import BotSettings, Game, Guide, Pausing, Scene, Takes
from buzzbox_engines.counting import FollowUps
from buzzbox_engines.deferred import Deferred
from buzzbox_engines.drill import art, checking, focus, options, rule_cards
from buzzbox_engines.events import MOST_SEATS
from buzzbox_engines.words import say

if TYPE_CHECKING:
    from buzzbox_engines.drill import parts
else:
    parts = Deferred(f"{__name__}.parts")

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
    check=checking.check,
    how_to_play=rule_cards.how_to_play,
    start=parts.rules.start,
    takes=Takes("pupils", parts.rules.start, parts.roster.changes, parts.roster.renamed),
    follow_ups=FollowUps(focus.lesson_on, parts.worksheets.worksheet),
    guide=Guide(
        parts.guide.start,
        parts.guide.tip,
        parts.guide.under_the_tip,
        is_quiet=parts.guide.is_quiet,
        step=parts.guide.step,
    ),
    admit=parts.groups.admit,
    overview=parts.overview.overview,
    for_visitors=options.FOR_VISITORS,
    is_practice=True,
    step=parts.rules.step,
    look=parts.sight.look,
    draw=parts.screens.draw,
    highlights=parts.highlights.highlights,
    scene=Scene(__name__, parts.scene.describe),
    new_bot=BotSettings,
    think=parts.bot.think,
    pausing=lambda state, asked_us: Pausing.FREEZE,  # or the time so far would not count
    version=3,
)
